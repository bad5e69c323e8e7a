//! The floor that any idea should beat.

use cardlab::klondike::{Context, Entry, Move, Strategy, View};

pub fn entry() -> Entry {
    let summary = "Any move on offer, each as likely as the others";
    Entry::new("random", summary, |_| Ok(Uniform)).in_default_tournament()
}

#[derive(Clone)]
struct Uniform;

impl Strategy for Uniform {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let moves = view.moves();
        context.note(format_args!("one of {} moves, at random", moves.len()));
        context.random().pick(&moves)
    }
}
