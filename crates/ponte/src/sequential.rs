//! Ponte as a game that is played move by move.

use cardlab_core::cards::{Card, CardSet, Deck, Random};
use cardlab_core::catalog::StrategyError;
use cardlab_lab::game::{Description, Metric, Options};
use cardlab_lab::sequential::Sequential;

use crate::{Player, Ponte, Position, Rules, SEATS, View};

impl Sequential for Ponte {
    type Rules = Rules;
    type Position = Position;
    type View<'a> = View<'a>;
    type Move = Card;
    type Moves = CardSet;
    type Player = Player;

    fn describe(&self) -> Description {
        Description::new("ponte", "The trick games Ponte and Ponte++")
            .with_seats(SEATS)
            .with_metric(Metric::mean("tricks", "Tricks per game"))
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        let rules = Rules::new(options.parse("rules")?)
            .with_follow_suit(options.flag("follow-suit"))
            .with_sight(options.parse("sight")?)
            .with_tricks(options.parse("tricks")?);
        rules.map_err(|error| StrategyError::new(error.to_string()))
    }

    #[inline]
    fn deal(deck: &Deck, rules: Rules) -> Position {
        Position::deal(deck, rules)
    }

    #[inline]
    fn turn(position: &Position) -> Option<usize> {
        (!position.is_over()).then(|| position.record.seat())
    }

    #[inline]
    fn view(position: &Position, seat: usize) -> View<'_> {
        View::new(&position.record, &position.hands, seat)
    }

    #[inline]
    fn moves(view: &View<'_>) -> CardSet {
        view.legal()
    }

    fn sample(view: &View<'_>, random: &mut Random) -> Position {
        view.sample(random)
    }

    #[inline]
    fn play(position: &mut Position, card: Card) {
        position.play_legal(card);
    }

    #[inline]
    fn score(position: &Position, seat: usize, _: usize) -> i64 {
        position.record.tricks_won[seat].into()
    }

    #[inline]
    fn is_legal(view: &View<'_>, card: Card) -> bool {
        view.legal().contains(card)
    }

    /// The seat, and then its hand in the order of the unshuffled deck.
    fn random_key(view: &View<'_>, seat: usize) -> [u8; 24] {
        let mut key = [0; 24];
        key[0] = seat as u8;
        let hand = &mut key[1..=view.hand().len()];
        for (byte, card) in hand.iter_mut().zip(view.hand()) {
            *byte = card.deck_index();
        }
        hand.sort_unstable();
        key
    }
}
