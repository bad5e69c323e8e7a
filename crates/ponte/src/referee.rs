//! Plays one game between four strategies.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, FaultKind, Note, guard};

use super::game::{End, Failure, Game};
use super::position::Position;
use super::rules::{Rules, SEATS, TRICKS};
use super::strategy::{Player, Strategy};

/// Deals, asks each seat for a card in turn, and checks it. A [`Failure`] costs only the seat that
/// failed.
///
/// ```
/// use cardlab::Registry;
/// use cardlab::cards::Deck;
/// use cardlab::ponte::{Referee, Rules, Variant};
///
/// let rules = Rules::new(Variant::PontePlusPlus).with_follow_suit(true);
/// let cheap = Registry::builtin().ponte().player("cheap", rules)?;
/// let game = Referee::new(rules).play(&Deck::from_seed(7), [&cheap; 4]);
/// assert_eq!(game.tricks_won().iter().sum::<u8>(), 13);
/// # Ok::<(), cardlab::catalog::StrategyError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Referee {
    rules: Rules,
    strategy_seed: u64,
    keeps_notes: bool,
    stops_at_failure: bool,
}

impl Referee {
    /// A referee for `rules`, with strategy seed 0.
    pub const fn new(rules: Rules) -> Referee {
        Referee {
            rules,
            strategy_seed: 0,
            keeps_notes: false,
            stops_at_failure: false,
        }
    }

    /// The rules that it applies.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Gives the strategies other random numbers on the same deals.
    #[must_use]
    pub const fn with_strategy_seed(mut self, strategy_seed: u64) -> Referee {
        self.strategy_seed = strategy_seed;
        self
    }

    /// Keeps the strategies' [notes](Context::note).
    #[must_use]
    pub const fn with_notes(mut self) -> Referee {
        self.keeps_notes = true;
        self
    }

    /// With `true`, scores as format-1 run folders do: the first failure ends the game, and every
    /// seat's tricks count as they stood.
    pub(crate) const fn with_stop_at_failure(mut self, stops: bool) -> Referee {
        self.stops_at_failure = stops;
        self
    }

    /// Plays `deck`, with a fresh clone of `players[i]` in seat `i`.
    pub fn play(&self, deck: &Deck, players: [&Player; SEATS]) -> Game {
        self.play_announcing(deck, players, |_| ())
    }

    /// As [`Referee::play`], and calls `announce` with each seat that is about to choose.
    pub(crate) fn play_announcing(
        &self,
        deck: &Deck,
        players: [&Player; SEATS],
        mut announce: impl FnMut(usize),
    ) -> Game {
        let position = Position::deal(deck, self.rules);
        let mut seats = [0, 1, 2, 3].map(|seat| Seat {
            original: players[seat],
            player: None,
            context: self.context(&position, seat),
            has_failed: false,
        });
        let mut game = Game {
            position,
            failures: Vec::new(),
            notes: Vec::new(),
            counts: Default::default(),
        };
        while let Err((end, reason)) = catch(|| self.play_on(&mut game, &mut seats, &mut announce))
        {
            let seat = game.position.view().seat();
            seats[seat].has_failed = true;
            add_failure(&mut game, seat, end, reason);
            if self.stops_at_failure {
                break;
            }
        }
        for (number, seat) in seats.iter_mut().enumerate() {
            if game.position.is_over() && !seat.has_failed {
                announce(number);
                if let Err((end, reason)) = catch(|| seat.end_game(number, game.position)) {
                    add_failure(&mut game, number, end, reason);
                }
            }
            game.counts[number] = seat.context.take_counts();
        }
        // A strategy that has panicked may do so again as it is dropped.
        let _ = guard::catch(move || drop(seats));
        game
    }

    /// Plays until the game is over, or the seat to play fails.
    fn play_on(
        &self,
        game: &mut Game,
        seats: &mut [Seat<'_>; SEATS],
        announce: &mut impl FnMut(usize),
    ) -> Result<(), (End, String)> {
        while !game.position.is_over() {
            let view = game.position.view();
            let seat = &mut seats[view.seat()];
            let card = if seat.has_failed {
                seat.context
                    .note("its strategy has failed, so `lowest` plays");
                view.legal().lowest().expect("the seat holds a card")
            } else {
                announce(view.seat());
                let player = seat.player.get_or_insert_with(|| seat.original.clone());
                player.choose(&view, &mut seat.context)
            };
            if !seat.has_failed {
                check_fault(&mut seat.context)?;
            }
            (game.position.play(card)).map_err(|illegal| (End::Illegal, illegal.to_string()))?;
            if self.keeps_notes {
                game.notes.push(in_words(seat.context.take_notes()));
            }
        }
        Ok(())
    }

    /// The context that the strategy in `seat` starts with, for playing by hand from the deal
    /// `start`. Its random stream is keyed by the seat and its hand, in the unshuffled deck's order.
    ///
    /// # Panics
    /// If `seat` is over 3.
    pub fn context(&self, start: &Position, seat: usize) -> Context {
        let hand = start.hands[seat];
        let mut visible = [seat as u8; 1 + TRICKS];
        for (byte, card) in visible[1..].iter_mut().zip(hand) {
            *byte = card.deck_index();
        }
        let visible = &mut visible[..=hand.len()];
        visible[1..].sort_unstable();
        let mut context = Context::for_game(visible, self.strategy_seed);
        if self.keeps_notes {
            context.start_listening();
        }
        context
    }
}

struct Seat<'a> {
    original: &'a Player,
    /// Cloned at the seat's first turn, so that a panic in `clone` is this seat's failure.
    player: Option<Player>,
    context: Context,
    has_failed: bool,
}

impl Seat<'_> {
    fn end_game(&mut self, seat: usize, mut position: Position) -> Result<(), (End, String)> {
        // A view belongs to the seat to play.
        position.record.to_play = seat as u8;
        if let Some(player) = &mut self.player {
            player.on_game_end(&position.view(), &mut self.context);
        }
        check_fault(&mut self.context)
    }
}

fn catch(work: impl FnOnce() -> Result<(), (End, String)>) -> Result<(), (End, String)> {
    guard::catch(work).unwrap_or_else(|panic| Err((End::Crashed, panic)))
}

#[inline]
fn check_fault(context: &mut Context) -> Result<(), (End, String)> {
    let Some(fault) = context.take_fault() else {
        return Ok(());
    };
    let end = match fault.kind {
        FaultKind::Illegal => End::Illegal,
        FaultKind::Crashed => End::Crashed,
        FaultKind::Timeout => End::Timeout,
    };
    Err((end, fault.message))
}

fn add_failure(game: &mut Game, seat: usize, end: End, reason: String) {
    let view = game.position.view();
    game.failures.push(Failure {
        seat,
        end,
        reason,
        cards_played: view.history().len(),
        tricks_won: view.tricks_won()[seat],
    });
}

fn in_words(notes: Vec<Note>) -> Vec<String> {
    let words = |note| match note {
        Note::Reason(reason) => reason,
        Note::Score { choice, score } => format!("{choice}: {score}"),
    };
    notes.into_iter().map(words).collect()
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::Card;

    use super::*;
    use crate::{Variant, View};

    #[derive(Clone)]
    struct FailsWithCards(usize);

    impl Strategy for FailsWithCards {
        fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Card {
            assert_ne!(view.hand().len(), self.0);
            view.legal().lowest().unwrap()
        }
    }

    #[test]
    fn format_1_scoring_counts_a_failed_game_as_it_stood() {
        let [sound, failing] = [0, 11].map(|cards| Player::new(FailsWithCards(cards)));
        let referee = Referee::new(Rules::new(Variant::Ponte)).with_stop_at_failure(true);
        let game = referee.play(&Deck::from_seed(1), [&sound, &sound, &failing, &failing]);
        assert_eq!((game.end(), game.history().len()), (End::Crashed, 10));
        assert_eq!((game.failures().len(), game.failures()[0].seat()), (1, 2));
        assert_eq!(game.tricks_won().iter().sum::<u8>(), 2);
    }
}
