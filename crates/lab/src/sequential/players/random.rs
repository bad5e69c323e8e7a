//! `random`: the floor that any idea should beat.

use cardlab_core::catalog::{Context, Entry};

use super::trail::Trail;
use crate::game::Description;
use crate::sequential::{Player, Sequential, Strategy};

pub fn entry<G: Sequential>(game: &Description) -> Entry<G::Player> {
    let seats = game.seats;
    let summary = match seats {
        1 => "Any legal move that repeats no position, each as likely",
        _ => "Any legal move, each as likely",
    };
    let entry = Entry::new("random", summary, move |settings| {
        let trail = Trail::new::<G>(seats, settings.setup());
        Ok(Player::<G>::new(Uniform(trail)))
    });
    entry.in_default_tournament()
}

#[derive(Clone)]
struct Uniform(Trail);

impl<G: Sequential> Strategy<G> for Uniform {
    fn choose(&mut self, _: usize, view: &G::View<'_>, context: &mut Context) -> Option<G::Move> {
        let moves = self.0.begin_turn::<G>(view);
        context.note(format_args!("at random, among {}", moves.len()));
        context.random().pick(&moves)
    }
}
