//! The best list that `scripts/reproduce/lists.sh` finds for `paciencia`.

use cardlab::klondike::{Entry, Priorities};

pub fn entry() -> Entry {
    let list: Priorities =
        (include_str!("lists/paciencia.priorities").parse()).expect("a valid list");
    list.entry(
        "list-paciencia",
        "A priority list for paciencia with the sight table",
    )
}
