//! Ponte as a game that is played move by move.

use cardlab_core::cards::{Card, CardSet, Deck, Random};
use cardlab_core::catalog::StrategyError;
use cardlab_lab::game::{Description, Metric, Options, Role};
use cardlab_lab::sequential::{Replay, Sequential};
use cardlab_lab::stats::Tail;

use crate::{Parameter, Player, Position, Rules, SEATS, Sight, TRICKS, Variant, View, render};

const GAMES_COLUMNS: &str = "seed,rules,follow_suit,player0,player1,player2,player3,\
    seat0,seat1,seat2,seat3,end,deck,sight,tricks";
const SUMMARY_COLUMNS: &str =
    "entrant,rules,follow_suit,strategy,seat,deals,games,tricks_mean,tricks_low,tricks_high,failed";
const MOST: i64 = TRICKS as i64;

/// Tricks are hardly skewed, but in a game of few tricks even one may be rare.
pub(crate) const TRICKS_TAIL: Tail = Tail::of_jump(1);

/// Ponte and Ponte++, for a [`Referee`](cardlab_lab::sequential::Referee).
pub struct Ponte;

impl Sequential for Ponte {
    type Rules = Rules;
    type Position = Position;
    type View<'a> = View<'a>;
    type Move = Card;
    type Moves = CardSet;
    type Player = Player;

    /// The first legal card is the lowest.
    const STAND_IN: &'static str = "`lowest`";

    fn describe(&self) -> Description {
        let variants = Variant::ALL.map(|variant| (variant.name(), render::title(variant)));
        let follow_suit = "A seat that holds the suit led must play it";
        let tricks = "Deal each seat this many cards";
        let sights = Vec::from_iter(Sight::ALL.iter().map(|sight| sight.name()));
        let sight = "Which hands a strategy sees, its own or all four";
        let metric = Metric::mean("tricks", "Tricks per game").with_heading("Tricks");
        Description::new("ponte", "The trick games Ponte and Ponte++")
            .with_seats(SEATS)
            .with_variants("rules", &variants)
            .with_option_as(
                Role::Fixed,
                Parameter::flag("follow-suit", false, follow_suit),
            )
            .with_option_as(
                Role::Fixed,
                Parameter::integer("tricks", MOST, 1..=MOST, tricks),
            )
            .with_option_as(
                Role::Fixed,
                Parameter::choice("sight", sights[0], &sights, sight),
            )
            .with_metric(
                metric
                    .with_tail(TRICKS_TAIL)
                    .with_histogram_up_to(MOST as u64),
            )
            .with_columns(GAMES_COLUMNS, SUMMARY_COLUMNS)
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

    #[inline]
    fn bound(position: &Position, seat: usize) -> Option<i64> {
        let won = position.record.tricks_won;
        let lost = won.iter().sum::<u8>() - won[seat];
        Some(position.record.rules.tricks() as i64 - i64::from(lost))
    }

    fn show(start: &Position, replays: &[Replay<Ponte>], explains: bool) -> Option<String> {
        Some(render::replay(start, replays, explains))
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
