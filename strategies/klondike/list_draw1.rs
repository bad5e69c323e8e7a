//! The best list that `scripts/reproduce/lists.sh` finds for `draw1`.

use cardlab::klondike::{Entry, Priorities};

pub fn entry() -> Entry {
    let list: Priorities = (include_str!("lists/draw1.priorities").parse()).expect("a valid list");
    list.entry(
        "list-draw1",
        "A priority list for draw1 with the sight table",
    )
}
