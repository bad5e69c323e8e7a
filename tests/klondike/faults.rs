//! A strategy that misbehaves loses that game and no other.

use cardlab::cards::Deck;
use cardlab::klondike::{
    Context, End, Move, Outcome, Player, Referee, Rules, Setup, Sight, Strategy, View,
};

use super::support::player;

#[derive(Clone)]
struct Scripted<F>(F);

impl<F: FnMut(&View<'_>) -> Option<Move>> Strategy for Scripted<F> {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
        self.0(view)
    }
}

const SETUP: Setup = Setup::new(Rules::DRAW3, Sight::Table);

/// Plays seed 0 twice, then checks that the referee is as good as new.
fn play(
    script: impl FnMut(&View<'_>) -> Option<Move> + Clone + 'static,
) -> (Outcome, Option<String>) {
    let (deck, mut referee) = (Deck::from_seed(0), Referee::new(SETUP));
    let mut scripted = Player::new(Scripted(script));
    let outcome = referee.play(&deck, &mut scripted);
    let fault = referee.fault().map(str::to_owned);
    assert_eq!(referee.play(&deck, &mut scripted), outcome);
    let mut greedy = player("greedy", SETUP);
    assert_eq!(
        referee.play(&deck, &mut greedy),
        Referee::new(SETUP).play(&deck, &mut greedy)
    );
    assert_eq!(referee.fault(), None);
    (outcome, fault)
}

#[test]
fn a_panic_leaves_the_game_as_it_stood() {
    let mut decisions = 0;
    let (outcome, fault) = play(move |view| {
        decisions += 1;
        assert!(decisions < 2, "out of ideas");
        Some(view.moves()[0])
    });
    assert_eq!(
        (outcome.end, outcome.foundation, outcome.moves),
        (End::Crashed, 1, 1)
    );
    assert!(fault.unwrap().contains("out of ideas"));
}

#[test]
fn a_stale_move_is_illegal_and_says_why() {
    let mut first = None;
    let (outcome, fault) = play(move |view| Some(*first.get_or_insert(view.moves()[0])));
    assert_eq!((outcome.end, outcome.moves), (End::Illegal, 1));
    assert_eq!(
        fault.unwrap(),
        "AC t3>fC is not legal: AC is not ready to move from t3"
    );
}

#[test]
fn a_request_for_an_unseen_card_is_illegal() {
    let truth = cardlab::klondike::Position::deal(&Deck::from_seed(0), SETUP.rules);
    let request = truth.view(Sight::Stock).requests()[0];
    let (outcome, fault) = play(move |_| Some(request));
    assert_eq!(outcome.end, End::Illegal);
    assert!(fault.unwrap().contains("not known to bring up"));
}

#[test]
fn going_to_and_fro_meets_the_move_limit() {
    let (outcome, fault) = play(|view| {
        let moves = view.moves();
        let reversible = moves.iter().find(|mv| mv.from().is_foundation());
        reversible.or(moves.first()).copied()
    });
    assert_eq!(
        (outcome.end, outcome.moves, fault),
        (End::MoveLimit, 2000, None)
    );
}

#[test]
fn no_move_is_a_resignation() {
    assert_eq!(play(|_| None).0.end, End::Resigned);
}
