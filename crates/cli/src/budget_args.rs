//! The flags that limit a solver.

use cardlab_core::numbers;
use cardlab_lab::sequential::solve::Budget;

#[derive(clap::Args)]
pub(super) struct BudgetArgs {
    /// Give up on a deal after this many positions [default: 100M]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    max_nodes: Option<u64>,

    /// Give up on a deal that needs more than this many MiB on its thread [default: 896]
    #[arg(long, value_name = "MIB", value_parser = parse_memory, allow_negative_numbers = true)]
    memory: Option<u32>,
}

impl BudgetArgs {
    pub(super) fn or(&self, default: Budget) -> Budget {
        Budget {
            max_nodes: self.max_nodes.unwrap_or(default.max_nodes),
            memory_mib: self.memory.unwrap_or(default.memory_mib),
        }
    }
}

/// Plain digits only: to a person `512M` is a size, not 512 million.
fn parse_memory(typed: &str) -> Result<u32, String> {
    typed
        .parse()
        .map_err(|_| "give the mebibytes without a unit".to_owned())
}
