//! A value network with a search. Its code is in the library, beside that of `cardlab train`.

pub use cardlab::klondike::learned_entry as entry;
