//! Uncovers a face-down card whenever it can, and otherwise plays like another strategy.
//!
//! Copy this file to `strategies/klondike/` and add `digger,` to the list in `mod.rs` there.

use cardlab::klondike::{Context, Entry, Move, Parameter, Player, Strategy, View};

pub fn entry() -> Entry {
    let piles = ["deepest", "rightmost", "shallowest"];
    let pile = Parameter::choice("pile", "deepest", &piles, "The pile to uncover first");
    let otherwise = Parameter::strategy("otherwise", "greedy", "Plays the other moves");
    Entry::new("digger", "Uncovers a card whenever it can", |settings| {
        let weight = match settings.choice("pile")? {
            "deepest" => 1,
            "shallowest" => -1,
            _ => 0,
        };
        let otherwise = settings.strategy("otherwise")?;
        Ok(Digger { weight, otherwise })
    })
    .parameter(pile)
    .parameter(otherwise)
}

#[derive(Clone)]
struct Digger {
    /// Points for each face-down card in the pile.
    weight: i32,
    otherwise: Player,
}

impl Strategy for Digger {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let uncovering = view.moves().into_iter().filter(|&mv| view.uncovers(mv));
        // A tie goes to the pile further right.
        let best = uncovering.max_by_key(|mv| {
            let depth = view.face_down_count(mv.from()) as i32;
            (self.weight * depth, mv.from())
        });
        best.or_else(|| self.otherwise.choose(view, context))
    }
}
