//! A tiny network with no search. Its code is in the library, beside that of `cardlab train`.

pub use cardlab::klondike::reflex_entry as entry;
