//! The best list that `scripts/reproduce/lists.sh` finds for `draw3`.

use cardlab::klondike::{Entry, Priorities};

pub fn entry() -> Entry {
    let list: Priorities = (include_str!("lists/draw3.priorities").parse()).expect("a valid list");
    list.entry(
        "list-draw3",
        "A priority list for draw3 with the sight stock",
    )
}
