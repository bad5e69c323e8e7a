//! `cardlab._native`: the Rust half of the Python package. `cardlab/_native.pyi` describes it.

mod convert;
mod experiment;
mod function;
mod interrupt;
mod keywords;
mod klondike;
mod own_game;
mod parameters;
mod policy;
mod ponte;
mod seat;
mod stepped;
mod thread_bound;

// Python aligns its objects to 16 bytes, and a Klondike table may need more. So tables are boxed.
const _: () = assert!(align_of::<(klondike::Game, klondike::View)>() <= 16);

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::convert::card;
    #[pymodule_export]
    use crate::experiment::{Deals, Experiment, Report, Results, Runner, compare, playback};
    #[pymodule_export]
    use crate::keywords::refuse_others;
    #[pymodule_export]
    use crate::klondike::{
        Game, Move, Solution, View, action_names, advise, klondike_environment, record_decisions,
        restore_game,
    };
    #[pymodule_export]
    use crate::own_game::{OwnView, check_hidden};
    #[pymodule_export]
    use crate::parameters::Parameters;
    #[pymodule_export]
    use crate::policy::{Collision, Layout, policy_names};
    #[pymodule_export]
    use crate::ponte::{
        PonteGame, PonteView, ponte_environment, ponte_odds, record_ponte_decisions,
        restore_ponte_game,
    };
    #[pymodule_export]
    use crate::seat::Stream;
    #[pymodule_export]
    use crate::stepped::Environment;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let handler = wrap_pyfunction!(crate::interrupt::wait_for_threads, module)?;
        let atexit = module.py().import("atexit")?;
        atexit.call_method1("register", (handler,)).map(drop)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const TRAINING_SEEDS_START: u64 = cardlab::cards::TRAINING_SEEDS_START;

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| cardlab::cli::run_stock(arguments))
    }

    /// The built-in strategies of both games.
    #[pyfunction]
    fn strategy_names() -> Vec<&'static str> {
        let registry = &*crate::convert::BUILTIN;
        let klondike = registry
            .klondike()
            .entries()
            .iter()
            .map(|entry| entry.name());
        klondike
            .chain(registry.ponte().entries().iter().map(|entry| entry.name()))
            .collect()
    }
}
