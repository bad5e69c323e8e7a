//! `cardlab._native`: the Rust half of the Python package. `cardlab/_native.pyi` describes it.

mod convert;
mod environment;
mod function;
mod interrupt;
mod klondike;
mod ponte;
mod seat;
mod thread_bound;

// Python aligns its objects to 16 bytes, and a Klondike table may need more. So tables are boxed.
const _: () = assert!(
    align_of::<(
        klondike::Game,
        klondike::View,
        ponte::PonteGame,
        ponte::PonteView
    )>() <= 16
);

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::environment::Environment;
    #[pymodule_export]
    use crate::klondike::{
        Game, Move, Solution, View, action_names, klondike_environment, record_decisions,
        restore_game,
    };
    #[pymodule_export]
    use crate::ponte::{PonteGame, PonteView, ponte_environment, restore_ponte_game};
    #[pymodule_export]
    use crate::seat::Stream;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
