//! A strategy's own metrics, and the call at the end of its game.

use cardlab::cards::Deck;
use cardlab::klondike::{
    Context, End, Entry, Move, Player, Referee, Rules, Setup, Sight, Strategy, View,
};

const SETUP: Setup = Setup::new(Rules::PACIENCIA, Sight::Table);

/// Makes the first move on offer, after `depth` levels of imagined games that count too.
#[derive(Clone)]
struct Counting {
    depth: u32,
}

impl Strategy for Counting {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if let Some(depth) = self.depth.checked_sub(1) {
            let mut game = view.sample_game(context.random());
            game.play_out(&mut Counting { depth }, Sight::Table, 3, context);
        }
        context.count("decisions", 1);
        view.moves().first().copied()
    }

    fn on_game_end(&mut self, view: &View<'_>, end: End, context: &mut Context) {
        context.count(end.name(), view.moves_made().into());
    }
}

#[test]
fn counts_cover_the_real_moves_of_the_last_game() {
    let (mut referee, mut player) = (Referee::new(SETUP), Player::new(Counting { depth: 2 }));
    for seed in 0..3 {
        let outcome = referee.play(&Deck::from_seed(seed), &mut player);
        let expected = [
            ("decisions".to_owned(), referee.choices().len() as i64),
            (outcome.end.name().to_owned(), outcome.moves.into()),
        ];
        assert_eq!(referee.counts(), expected);
    }
}

#[derive(Clone)]
struct Overflowing;

impl Strategy for Overflowing {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        context.count("huge", i64::MAX);
        view.moves().first().copied()
    }
}

#[test]
fn a_sum_that_overflows_fails_the_game() {
    let mut referee = Referee::new(SETUP);
    let outcome = referee.play(&Deck::from_seed(0), &mut Player::new(Overflowing));
    assert_eq!(outcome.end, End::Crashed);
    assert!(referee.fault().unwrap().contains("\"huge\" does not fit"));
}

#[test]
fn a_metric_needs_a_plain_name_of_its_own() {
    let declare = |name: &str| {
        let entry = Entry::new("mine", "", |_| Ok(Overflowing)).with_metric("first", "");
        entry.with_metric(name, "").metrics()[1].name().to_owned()
    };
    assert_eq!(declare("worry_backs_2"), "worry_backs_2");
    for name in ["first", "", "Nodes", "2nd", "a-b", "a,b", "=a", "né"] {
        assert!(
            std::panic::catch_unwind(|| declare(name)).is_err(),
            "{name}"
        );
    }
}
