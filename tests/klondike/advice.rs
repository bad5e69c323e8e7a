//! `Advisor`, short lines and `Reviewer`. That advice does not peek is tested in `unseen`.

use std::num::NonZeroU32;

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::review::{MistakeKind, Reviewer};
use cardlab::klondike::solver::{Objective, Revision, Solver, Verdict};
use cardlab::klondike::{
    Advisor, Context, End, Game, Move, MoveKind, Player, Position, Referee, Rules, Setup, Sight,
    Strategy, View,
};

use super::positions::{KNOWN, UNKNOWN, file};
use super::support::{player, random_rules, wander};

pub fn advisor(setup: Setup, samples: u32) -> Advisor {
    let advisor = Advisor::new(Registry::builtin().klondike(), setup).unwrap();
    advisor.with_samples(NonZeroU32::new(samples).unwrap())
}

fn verdict(position: &Position) -> Verdict {
    (Solver::new(Revision::LATEST).solve(position, Objective::Win, 1_000_000)).verdict
}

fn after(start: &Position, moves: &[Move]) -> Option<Position> {
    let mut position = *start;
    let is_legal = moves.iter().all(|&mv| position.play(mv).is_ok());
    is_legal.then_some(position)
}

#[test]
fn every_move_gets_one_row_and_the_best_comes_first() {
    for seed in 0..12 {
        let mut random = Random::from_seed(seed);
        let setup = Setup::new(random_rules(&mut random), Sight::ALL[seed as usize % 2]);
        let mut position = Position::deal(&Deck::from_seed(seed), setup.rules);
        for _ in 0..random.below(20) {
            let mv = wander(&position.view(setup.sight), &mut random);
            position = after(&position, mv.as_slice()).unwrap();
        }
        let view = position.view(setup.sight);
        let advice = advisor(setup, 2).advise(&view).unwrap();
        let offered = [&view.moves()[..], &view.requests()[..]].concat();
        assert_eq!(advice.moves().len(), offered.len());
        assert!(
            offered
                .iter()
                .all(|mv| advice.moves().iter().any(|row| row.0 == *mv))
        );
        assert!(
            advice
                .moves()
                .is_sorted_by(|a, b| a.1.win_chance >= b.1.win_chance)
        );
    }
}

#[test]
fn a_strategy_without_estimates_is_judged_by_its_games() {
    let setup = Setup::new(Rules::DRAW3, Sight::Table);
    let position = file(UNKNOWN).partial(setup.rules).unwrap();
    let mut greedy = Advisor::with_player(player("greedy", setup), setup);
    let advice = greedy.advise_partial(&position).unwrap();
    let (mv, estimate) = advice.moves()[0];
    let mut random = Random::from_seed(99);
    let (mut context, mut cards) = (Context::new(Random::from_seed(0)), 0.0);
    let mut greedy = player("greedy", setup);
    for _ in 0..2000 {
        let mut game = Game::from(after(&position.sample(&mut random), &[mv]).unwrap());
        game.play_out(&mut greedy, setup.sight, 2000, &mut context);
        cards += f64::from(game.foundation()) / 2000.0;
    }
    assert!(
        (estimate.foundation_mean - cards).abs() < 2.5,
        "{estimate:?} {cards}"
    );
}

#[test]
fn a_forgotten_waste_is_averaged_over_and_noted() {
    let setup = Setup::new(Rules::DRAW3, Sight::Table);
    let advise = |text: &str| {
        let position = file(text).partial(setup.rules).unwrap();
        advisor(setup, 8).advise_partial(&position).unwrap()
    };
    let whole = advise(UNKNOWN);
    assert_eq!(whole, advise(KNOWN));
    assert!(whole.notes().is_empty());
    let forgotten = advise(&UNKNOWN.replace("4S 8S 6S", "?? ?? ??"));
    assert_eq!(forgotten, advise(&KNOWN.replace("4S 8S 6S", "?? ?? ??")));
    assert!(forgotten.notes()[0].contains("optimistic"));
}

#[test]
fn with_every_card_known_the_chances_are_the_solvers_and_lead_to_the_win() {
    let setup = Setup::new(Rules::VEGAS3, Sight::All);
    let mut advisor = advisor(setup, 1);
    let mut position = file(KNOWN).position(setup.rules).unwrap();
    let mut losing_moves = 0;
    for _ in 0..150 {
        let advice = advisor.advise(&position.view(Sight::All)).unwrap();
        for &(mv, estimate) in advice.moves() {
            let wins = verdict(&after(&position, &[mv]).unwrap()) == Verdict::Winnable;
            assert_eq!(estimate.win_chance, f64::from(wins), "{mv} in {position:?}");
            losing_moves += u32::from(!wins);
        }
        let Some(&(best, _)) = advice.moves().first() else {
            break;
        };
        position.play(best).unwrap();
    }
    assert!(position.is_won() && losing_moves > 0);
}

/// Without unseen cards beneath it, the estimate of a move is that of the position it leads to.
#[test]
fn learned_estimates_a_move_as_the_position_after_it() {
    let mut compared = 0;
    for (seed, &rules) in (0..10).zip(Rules::PRESETS.iter().cycle()) {
        let setup = Setup::new(rules, Sight::Stock);
        let (mut learned, mut random) = (player("learned", setup), Random::from_seed(seed));
        let mut position = Position::deal(&Deck::from_seed(seed), rules);
        for _ in 0..60 {
            let view = position.view(setup.sight);
            let Some(mv) = wander(&view, &mut random) else {
                break;
            };
            let next = after(&position, &[mv]).unwrap();
            let shows_nothing = next.view(setup.sight).unseen() == view.unseen();
            if let Some(estimate) = learned.estimate_move(&view, mv).filter(|_| shows_nothing) {
                let expected = learned.estimate(&next.view(setup.sight));
                assert_eq!(Some(estimate), expected, "{rules}: {mv} in {view:?}");
                compared += 1;
            }
            position = next;
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_strategy_that_fails_or_another_sight_is_an_error() {
    #[derive(Clone)]
    struct Panics;
    impl Strategy for Panics {
        fn choose(&mut self, _: &View<'_>, _: &mut Context) -> Option<Move> {
            panic!("no idea")
        }
    }
    let setup = Setup::default();
    let position = Position::deal(&Deck::from_seed(0), setup.rules);
    let mut advisor = Advisor::with_player(Player::new(Panics), setup);
    let mut error = |sight| {
        advisor
            .advise(&position.view(sight))
            .unwrap_err()
            .to_string()
    };
    assert!(error(Sight::Table).contains("no idea"));
    assert!(error(Sight::All).contains("not paciencia with sight all"));
}

#[test]
fn a_short_line_gets_as_far_and_can_spare_no_move() {
    let mut solver = Solver::new(Revision::LATEST);
    let (mut long_moves, mut short_moves) = (0, 0);
    for seed in 0..30 {
        let rules = match seed % 2 {
            0 => Rules::DRAW3,
            _ => random_rules(&mut Random::from_seed(seed)),
        };
        let start = Position::deal(&Deck::from_seed(seed), rules);
        let reached = solver.solve(&start, Objective::Foundation, 5000).reached;
        let line = solver.short_line();
        assert_eq!(after(&start, &line).unwrap().foundation(), reached);
        for index in 0..line.len() {
            let end = after(&start, &[&line[..index], &line[index + 1..]].concat());
            assert!(
                end.is_none_or(|end| end.foundation() < reached),
                "seed {seed}"
            );
        }
        if rules == Rules::DRAW3 && reached == 52 {
            let rows = |line: &[Move]| after(&start, line).unwrap().view(Sight::All).moves_made();
            long_moves += rows(&solver.line());
            short_moves += rows(&line);
        }
    }
    assert!(
        short_moves * 10 < long_moves * 9,
        "{short_moves} of {long_moves}"
    );
}

#[test]
fn the_step_of_a_loss_is_the_first_after_which_the_solver_finds_no_win() {
    let registry = Registry::builtin();
    let (mut by_a_move, mut by_giving_up) = (0, 0);
    let setup = Setup::new(Rules::DRAW3, Sight::All);
    let mut reviewer = Reviewer::new(registry.klondike(), setup).unwrap();
    let (mut referee, mut greedy) = (Referee::new(setup), player("greedy", setup));
    for deck in (0..20).map(Deck::from_seed) {
        let outcome = referee.play(&deck, &mut greedy);
        let review = reviewer.review(&deck, referee.choices()).unwrap();
        let start = Position::deal(&deck, setup.rules);
        let up_to = |step: u32| after(&start, &referee.choices()[..step as usize]).unwrap();
        assert_eq!(
            (review.is_won, review.verdict),
            (outcome.is_won(), verdict(&start))
        );
        let is_thrown_away = review.verdict == Verdict::Winnable && !review.is_won;
        assert_eq!(review.loss.is_some(), is_thrown_away);
        assert_eq!(review.regret(), f64::from(is_thrown_away));
        let Some(loss) = review.loss else { continue };
        let kept = after(&up_to(loss.step - 1), &[loss.better.unwrap()]).unwrap();
        assert_eq!(verdict(&kept), Verdict::Winnable);
        if loss.kind() == MistakeKind::GaveUp {
            assert_eq!(loss.step, outcome.moves + 1);
            assert!(matches!(outcome.end, End::Stuck | End::Resigned));
            by_giving_up += 1;
        } else {
            assert_eq!(loss.played, Some(referee.choices()[loss.step as usize - 1]));
            assert_eq!(verdict(&up_to(loss.step)), Verdict::Unwinnable);
            by_a_move += 1;
        }
    }
    assert!(
        by_a_move >= 3 && by_giving_up >= 1,
        "{by_a_move} {by_giving_up}"
    );
}

#[test]
fn a_request_that_loses_is_blamed_on_its_row_of_the_trace() {
    let setup = Setup::new(Rules::VEGAS1, Sight::All);
    let mut reviewer = Reviewer::new(Registry::builtin().klondike(), setup).unwrap();
    let mut by_a_draw = 0;
    for deck in (0..12).map(Deck::from_seed) {
        let start = Position::deal(&deck, setup.rules);
        let request = start.view(Sight::All).requests().last().copied();
        let loss = reviewer.review(&deck, request.as_slice()).unwrap().loss;
        if let Some(loss) = loss.filter(|loss| loss.kind() == MistakeKind::Draw) {
            let draws = vec![loss.played.unwrap(); loss.step as usize];
            assert_eq!(draws[0].kind(), MoveKind::Draw);
            assert_eq!(
                verdict(&after(&start, &draws[1..]).unwrap()),
                Verdict::Winnable
            );
            assert_eq!(
                verdict(&after(&start, &draws).unwrap()),
                Verdict::Unwinnable
            );
            by_a_draw += 1;
        }
    }
    assert!(by_a_draw > 0);
}

#[test]
fn regret_is_the_whole_chance_for_resigning_and_little_for_the_reference_player() {
    let setup = Setup::default();
    let mut reviewer = Reviewer::new(Registry::builtin().klondike(), setup).unwrap();
    let deck = Deck::from_seed(0);
    let mut judge = player("learned:network=paciencia-v2,depth=1", setup);
    let start = Position::deal(&deck, setup.rules);
    let chance = judge.estimate(&start.view(setup.sight)).unwrap().win_chance;
    let resigned = reviewer.review(&deck, &[]).unwrap();
    assert_eq!(resigned.regret_of(MistakeKind::GaveUp), resigned.regret());
    assert!(
        (resigned.regret() / chance - 1.0).abs() < 0.25,
        "{resigned:?} {chance}"
    );

    let mut referee = Referee::new(setup).with_max_moves(12);
    let mut regret = |mut player: Player| {
        referee.play(&deck, &mut player);
        let review = reviewer.review(&deck, referee.choices()).unwrap();
        review.regret() - review.regret_of(MistakeKind::GaveUp)
    };
    let (weak, strong) = (regret(player("random", setup)), regret(judge));
    assert!(strong < weak / 3.0, "{weak} {strong}");
}
