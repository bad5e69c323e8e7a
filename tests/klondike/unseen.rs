//! Swapping unseen cards changes nothing that a strategy can observe or decide.

use std::cell::RefCell;
use std::rc::Rc;

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::klondike::{
    Advisor, Context, Game, Move, Pile, Player, Position, PositionBuilder, Referee, Rules, Setup,
    Sight, Strategy, View,
};
use cardlab_klondike::priorities::Fact;

use super::encoding::encoded;
use super::priorities::list_player;
use super::shipped;
use super::support::{random_rules, wander};

/// `deck` with the cards shuffled that are still unseen after `choices`, and the rows made by then.
fn with_unseen_swapped(
    deck: &Deck,
    setup: Setup,
    choices: &[Move],
    random: &mut Random,
) -> (Deck, u32) {
    let mut game = Game::from(Position::deal(deck, setup.rules));
    for &mv in choices {
        game.play(mv).unwrap();
    }
    let view = game.view(setup.sight);
    let unseen = view.unseen();
    let mut swapped: Vec<Card> = unseen.iter().collect();
    random.shuffle(&mut swapped);
    let cards = (deck.top_first()).map(|card| {
        if unseen.contains(card) {
            swapped.pop().unwrap()
        } else {
            card
        }
    });
    (Deck::from_top(&cards).unwrap(), view.moves_made())
}

/// Everything that a view answers.
fn observations(view: &View<'_>) -> String {
    let sets: [CardSet; 6] = [
        view.unseen(),
        view.reachable(),
        view.tableau_cards(),
        view.covering_cards(),
        view.movable_to_foundation(),
        view.movable_to_tableau(),
    ];
    let piles = Pile::ALL.map(|pile| (view.top(pile), view.face_down(pile), view.len(pile)));
    let cards: Vec<_> = (CardSet::ALL.iter())
        .map(|card| {
            (
                view.tableau_pile_of(card),
                view.move_to_tableau(card),
                view.move_to_foundation(card),
            )
        })
        .collect();
    let moves = [&view.moves()[..], &view.requests()[..]].concat();
    let effects: Vec<_> = moves
        .iter()
        .map(|&mv| (view.repeats(mv), view.uncovers(mv)))
        .collect();
    let sample = view.sample(&mut Random::from_seed(5));
    let state = (
        view.key(),
        view.has_occurred(),
        view.position(),
        encoded(view),
    );
    format!("{view:?} {sets:?} {piles:?} {cards:?} {moves:?} {effects:?} {sample:?} {state:?}")
}

/// Wanders, and writes down all that it can see.
#[derive(Clone)]
struct Spy(Rc<RefCell<Vec<String>>>);

impl Strategy for Spy {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let seen = observations(view);
        let sample = view.sample_game(context.random());
        assert_eq!(observations(&sample.view(view.sight())), seen);
        self.0.borrow_mut().push(format!("{seen} {sample:?}"));
        wander(view, context.random())
    }
}

#[test]
fn a_view_and_its_samples_ignore_unseen_cards() {
    for seed in 0..80 {
        let mut random = Random::from_seed(seed);
        let setup = Setup::new(
            random_rules(&mut random),
            [Sight::Table, Sight::Stock][seed as usize % 2],
        );
        let policy = ["garwick", "tuned", "none"][seed as usize % 3]
            .parse()
            .unwrap();
        let spy_on = |deck: &Deck, max_moves| {
            let log = Rc::default();
            let mut referee = Referee::new(setup).with_arena(&policy, 60).unwrap();
            referee = referee.with_max_moves(max_moves);
            referee.play(deck, &mut Player::new(Spy(Rc::clone(&log))));
            assert_eq!(referee.fault(), None);
            (log.take(), referee.choices().to_vec())
        };
        let deck = Deck::from_seed(seed);
        let (log, choices) = spy_on(&deck, 10 + random.below(60));
        let last = log.len() - 1;
        let (other, rows) = with_unseen_swapped(&deck, setup, &choices[..last], &mut random);
        assert_eq!(spy_on(&other, rows + 1).0, log, "seed {seed}");
    }
}

#[test]
fn no_shipped_strategy_decides_by_unseen_cards() {
    let registry = Registry::builtin();
    let setups = [
        Setup::new(Rules::PACIENCIA, Sight::Table),
        Setup::new(Rules::DRAW3, Sight::Stock),
        Setup::new(Rules::VEGAS3, Sight::Table),
    ];
    let mut random = Random::from_seed(0);
    let mut decks_changed = 0;
    for (setup, seed) in setups.into_iter().zip(0..) {
        for (name, mut player) in shipped::quick_players(&registry, setup) {
            let deck = Deck::from_seed(seed);
            let mut referee = Referee::new(setup).with_max_moves(40);
            referee.play(&deck, &mut player);
            let choices = referee.choices().to_vec();
            for last in [0, choices.len() / 2, choices.len() - 1] {
                let (other, rows) =
                    with_unseen_swapped(&deck, setup, &choices[..last], &mut random);
                let mut referee = Referee::new(setup).with_max_moves(rows + 1);
                referee.play(&other, &mut player);
                assert_eq!(
                    referee.choices(),
                    &choices[..=last],
                    "{name} under {setup:?}"
                );
                decks_changed += u32::from(other != deck);
            }
        }
    }
    assert!(decks_changed >= 27);
}

#[test]
fn no_fact_of_a_priority_list_depends_on_unseen_cards() {
    let mut random = Random::from_seed(0);
    for fact in Fact::ALL.iter().map(|fact| fact.name()) {
        for seed in 0..60 {
            let sight = [Sight::Table, Sight::Table, Sight::Stock][seed as usize % 3];
            let setup = Setup::new(random_rules(&mut random), sight);
            // Cards are put off for a while, so that there are requests in the first pass.
            let test = ["", "not "][seed as usize % 2];
            let text = format!("draw and stock > 12\n{test}{fact}, most {fact}\nany");
            let mut player = list_player(&text, setup);
            let mut choices_on = |deck: &Deck, max_moves| {
                let mut referee = Referee::new(setup).with_max_moves(max_moves);
                referee.play(deck, &mut player);
                referee.choices().to_vec()
            };
            let deck = Deck::from_seed(seed);
            let choices = choices_on(&deck, 20 + random.below(30));
            for last in 0..choices.len() {
                let (other, rows) =
                    with_unseen_swapped(&deck, setup, &choices[..last], &mut random);
                assert_eq!(
                    choices_on(&other, rows + 1),
                    choices[..=last],
                    "{fact}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn advice_ignores_unseen_cards() {
    let setups = [
        Setup::new(Rules::PACIENCIA, Sight::Table),
        Setup::new(Rules::DRAW3, Sight::Table),
        Setup::new(Rules::DRAW1, Sight::Stock),
        Setup::new(Rules::VEGAS3, Sight::Table),
        Setup::new(Rules::VEGAS1, Sight::Stock),
    ];
    for (setup, seed) in setups.into_iter().zip(0..) {
        let (deck, mut random) = (Deck::from_seed(seed), Random::from_seed(seed));
        let mut referee = Referee::new(setup).with_max_moves(10);
        let greedy = super::support::player("greedy", setup);
        referee.play(&deck, &mut greedy.clone());
        let (other, _) = with_unseen_swapped(&deck, setup, referee.choices(), &mut random);
        assert_ne!(other, deck);
        for mut advisor in [
            super::advice::advisor(setup, 4),
            Advisor::with_player(greedy, setup),
        ] {
            let [first, second] = [deck, other].map(|deck| {
                let mut position = Position::deal(&deck, setup.rules);
                for &mv in referee.choices() {
                    position.play(mv).unwrap();
                }
                let typed = PositionBuilder::from_view(&position.view(Sight::All));
                let typed = typed.build_partial(setup.rules).unwrap();
                let advice = advisor.advise(&position.view(setup.sight)).unwrap();
                assert_eq!(advisor.advise_partial(&typed).unwrap(), advice);
                advice
            });
            assert!(!first.moves().is_empty());
            assert_eq!(first, second, "{setup:?}");
        }
    }
}
