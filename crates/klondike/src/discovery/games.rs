//! Plays lists, on the threads of the current rayon pool.

use cardlab_core::cards::Deck;
use cardlab_lab::stats::Moments;
use serde::{Deserialize, Serialize};

use crate::experiment::game::profit_of;
use crate::priorities::list::Line;
use crate::priorities::player::ListPlayer;
use crate::{DEFAULT_MAX_MOVES, Game, Outcome, Player, Position, Referee, Setup};

/// The metric that a search raises.
#[derive(Clone, Copy)]
pub enum Objective {
    Won,
    Foundation,
    Profit,
}

impl Objective {
    pub fn of(self, outcome: &Outcome) -> i64 {
        match self {
            Objective::Won => outcome.is_won().into(),
            Objective::Foundation => outcome.foundation.into(),
            Objective::Profit => profit_of(outcome.foundation),
        }
    }

    /// About how much more a won game scores than a lost one.
    pub(super) fn win(self) -> f64 {
        match self {
            Objective::Won => 1.0,
            Objective::Foundation => 40.0,
            Objective::Profit => 200.0,
        }
    }
}

/// A function that plays one deal with `lines`.
pub(super) fn player_of(lines: &[Line], setup: Setup) -> impl FnMut(&Deck) -> Outcome + use<> {
    let mut referee = Referee::new(setup).without_arena().without_choices();
    let mut player = Player::new(ListPlayer::new(lines, &|_| String::new()));
    move |deck| referee.play(deck, &mut player)
}

/// Calls `work` with each of `items` and its index, in parallel.
pub(super) fn in_parallel<T: Send>(items: &mut [T], work: &(dyn Fn(usize, &mut T) + Sync)) {
    rayon::scope(|scope| {
        for (index, item) in items.iter_mut().enumerate() {
            scope.spawn(move |_| work(index, item));
        }
    });
}

/// The deals of `count` seeds, each with what `lines` make of it.
pub fn play(lines: &[Line], setup: Setup, first_seed: u64, count: u64) -> Vec<(Deck, Outcome)> {
    const PART: u64 = 128;
    let mut parts = vec![Vec::new(); count.div_ceil(PART) as usize];
    in_parallel(&mut parts, &|index, part| {
        let (mut play, start) = (player_of(lines, setup), index as u64 * PART);
        let decks = (start..count.min(start + PART)).map(|at| Deck::from_seed(first_seed + at));
        part.extend(decks.map(|deck| (deck, play(&deck))));
    });
    parts.concat()
}

/// What one line does for its list.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Worth {
    pub decisions: u64,
    /// For each deal, the list's score minus its score without the line.
    pub loss: Moments,
}

/// Adds these deals to the worth of each line.
pub fn weigh(
    lines: &[Line],
    (setup, objective): (Setup, Objective),
    deals: &[(Deck, Outcome)],
    worths: &mut [Worth],
) {
    let mut decisions = vec![0; lines.len() + 1];
    let count_decisions = || {
        let mut player = ListPlayer::new(lines, &|_| String::new());
        for (deck, _) in deals {
            let mut game = Game::from(Position::deal(deck, setup.rules));
            while game.end(DEFAULT_MAX_MOVES).is_none()
                && let Some((mv, line)) = player.decide(&game.view(setup.sight))
                && game.play(mv).is_ok()
            {
                decisions[line] += 1;
            }
        }
    };
    let leave_out = |index, worth: &mut Worth| {
        let mut play = player_of(&[&lines[..index], &lines[index + 1..]].concat(), setup);
        for (deck, outcome) in deals {
            (worth.loss).add(objective.of(outcome) - objective.of(&play(deck)));
        }
    };
    rayon::join(count_decisions, || in_parallel(worths, &leave_out));
    for (worth, count) in worths.iter_mut().zip(decisions) {
        worth.decisions += count;
    }
}
