//! `cardlab diff`: the deals on which two entrants differ.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use cardlab_core::words::{counted, printable};
use cardlab_lab::Registry;
use cardlab_lab::experiment::diff::Diff;
use cardlab_lab::runner::{path_argument, shell_command};

use super::exit::{CommandResult, note};
use super::outcome;

/// List the deals on which two entrants of a run differ
///
/// The list is CSV with each entrant's result, and --seeds-file reads it. The entrants of a solve
/// are its rule sets, and those of a Ponte comparison are ponte and ponte++.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab diff runs/main greedy heuristic > hard.csv
  cardlab run -s fast --seeds-file hard.csv
  cardlab replay runs/main --seed 7 -s greedy --against heuristic")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// One entrant, by its label; a run of two entrants needs none
    #[arg(requires = "b")]
    a: Option<String>,

    /// The other
    b: Option<String>,

    /// The column to compare [default: won, verdict, seat0 or tricks, by the kind of run]
    #[arg(long, value_name = "COLUMN")]
    metric: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let results = outcome::open(&args.folder, registry)?;
    let names = args.a.as_deref().zip(args.b.as_deref()).map(Into::into);
    let diff = Diff::new(&results, names, args.metric.as_deref())?;
    let has_files = results.all_deals()?.are_card_files();
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut count, mut first_deal) = (0, None);
    diff.write_csv(&mut out, &mut |deal| {
        count += 1;
        first_deal.get_or_insert_with(|| match deal.seed() {
            Some(seed) => vec!["--seed".to_owned(), seed.to_string()],
            None if !has_files => vec![format!("--seed={}", deal.name().unwrap_or_default())],
            None => vec![format!("--deck={}", deal.name().unwrap_or_default())],
        });
    })??;
    out.flush()?;

    let ([a, b], deals) = (&diff.labels, counted(count, "deal"));
    note(printable(&format!(
        "{a} (a) and {b} (b) differ in {} on {deals}",
        diff.metric
    )));
    let command = diff.divergence_command(&path_argument(&args.folder.to_string_lossy()));
    if let Some((mut words, deal)) = command.zip(first_deal) {
        words.extend(deal);
        let command = printable(&shell_command(&words));
        note(format_args!(
            "see the first move that differs with: {command}"
        ));
    }
    Ok(())
}
