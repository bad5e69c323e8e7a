//! The players' own board follows the referee's rules.

use cardlab_core::cards::{CardSet, Deck, Random};
use cardlab_core::cpu::assert_paths_agree;
use cardlab_klondike::solver::Objective;
use cardlab_klondike::{Pile, Position, Rules, Runs, Sight};

use super::board::{ACES, Board, Model};
use super::built_in::built_in;
use super::features::Survey;
use super::foresight::Foresight;
use super::network::{Network, Pass};
use super::policy::Policy;
use super::relaxation::Relaxation;
use super::simd::Plain;
use super::steps::Step;

#[path = "../../../../tests/learned/rule_sets.rs"]
mod rule_sets;
use rule_sets::rule_sets;

const EXTENDED: Model = Model {
    is_extended: true,
    knows_stock: true,
    needs_stock: true,
    is_mixed: true,
    objective: Objective::Win,
};

fn steps_of(board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    board.steps(|step| steps.push(step));
    steps
}

/// Plays random steps on the referee's table, and shows `check` each one with the positions before
/// and after it.
fn walk(rules: Rules, model: Model, seed: u64, mut check: impl FnMut(&Position, Step, &Position)) {
    let mut random = Random::from_seed(seed);
    let mut position = Position::deal(&Deck::from_seed(seed), rules);
    while let Some(step) = random.pick(&steps_of(&Board::of(&position.view(Sight::Stock), model))) {
        let before = position;
        let aces = |position: &Position| position.view(Sight::Stock).foundation_cards() & ACES;
        loop {
            let next = step.next_move(&position.view(Sight::Stock));
            let (mv, is_last) = next.unwrap_or_else(|| panic!("{rules}, seed {seed}: {step}"));
            position.play(mv).unwrap();
            if is_last {
                check(&before, step, &position);
            }
            // An automatic ace cuts a step short, and the player decides again.
            if is_last || (rules.automatic() && aces(&position) != aces(&before)) {
                break;
            }
        }
    }
}

#[test]
fn each_step_leads_where_the_referee_says() {
    let (mut checked, mut lowering) = (0, 0);
    for rules in rule_sets() {
        for seed in 0..40 {
            let model = [Model::default(), EXTENDED][seed as usize % 2];
            walk(rules, model, seed, |before, step, after| {
                let mut expected = Board::of(&before.view(Sight::Stock), model).after(step);
                Foresight::of(&before.view(Sight::All)).reveal(&mut expected);
                let found = Board::of(&after.view(Sight::Stock), model);
                assert_eq!(found, expected, "{rules}, seed {seed}: {step}");
                checked += 1;
                lowering += usize::from(step.lowers_cards());
            });
        }
    }
    assert!(
        checked > 50_000 && lowering > 100,
        "{checked} steps, {lowering} with worry back"
    );
}

#[test]
fn every_card_that_can_move_has_a_step_unless_one_is_forced() {
    for &rules in Rules::PRESETS {
        for seed in 0..100 {
            walk(rules, Model::default(), seed, |position, _, _| {
                let view = position.view(Sight::Table);
                let steps = steps_of(&Board::of(&view, Model::default()));
                if matches!(steps[..], [Step::Up(_)]) {
                    return;
                }
                let moves = if view.knows_stock() {
                    view.card_moves()
                } else {
                    view.moves()
                };
                let shifts: CardSet =
                    (view.tableau_cards() - view.run_heads()) | view.foundation_cards();
                for (mv, card) in moves.iter().filter_map(|mv| Some((mv, mv.card()?))) {
                    let has_step = steps.iter().any(|&step| match step {
                        Step::Up(other) => other == card && mv.to().is_foundation(),
                        Step::Build { card: other, .. } => other == card && mv.to().is_tableau(),
                        Step::Draw => false,
                    });
                    let is_left_out = mv.to().is_tableau() && (shifts | ACES).contains(card);
                    assert!(has_step || is_left_out, "{rules}, seed {seed}: {mv}");
                }
                assert_eq!(
                    steps.contains(&Step::Draw),
                    view.face_down(Pile::STOCK).is_none()
                );
            });
        }
    }
}

#[test]
fn vector_and_plain_instructions_give_the_same_forecast() {
    for name in ["draw3", "draw3-wide", "general"] {
        let network = Network::from_bytes(built_in(name).unwrap()).unwrap();
        for rules in rule_sets() {
            walk(rules, network.model, 1, |position, _, _| {
                for sight in [Sight::Table, Sight::Stock] {
                    let from = Board::of(&position.view(sight), network.model);
                    let steps = steps_of(&from).into_iter();
                    let boards: Vec<Board> = steps.map(|step| from.after(step)).collect();
                    let mut plain = vec![Pass::EMPTY; boards.len()];
                    network.run::<Plain>(&boards, &mut plain, &mut ());
                    for (board, plain) in boards.iter().zip(&plain) {
                        assert_eq!(network.forecast(board), plain.forecast, "{name}, {rules}");
                    }
                    // A processor with AVX-512 would not otherwise take this path.
                    #[cfg(target_arch = "x86_64")]
                    if let Some(proof) = cardlab_core::arena::Avx2::detect() {
                        let mut passes = vec![Pass::EMPTY; boards.len()];
                        let work = super::network::Forecasts(&network, &boards, &mut passes);
                        super::simd::avx2::run(proof, work);
                        for (pass, plain) in passes.iter().zip(&plain) {
                            assert_eq!(pass.forecast, plain.forecast, "{name}, {rules}");
                        }
                    }
                }
            });
        }
    }
}

#[test]
fn a_policy_chooses_the_same_on_every_path() {
    let policy = Policy::from_bytes(include_bytes!("../../weights/reflex.bin")).unwrap();
    for seed in 0..20 {
        walk(
            Rules::PACIENCIA,
            Model::default(),
            seed,
            |position, _, _| {
                let board = Board::of(&position.view(Sight::Table), Model::default());
                assert_paths_agree(
                    #[inline(always)]
                    || policy.choose(&board),
                );
            },
        );
    }
}

#[test]
fn until_a_card_is_seen_no_step_does_what_the_relaxation_rules_out() {
    let (mut raised, mut ruled_out) = (0, 0);
    let is_strict = |rules: &Rules| rules.runs() == Runs::Whole && !rules.worry_back();
    for rules in rule_sets().into_iter().filter(is_strict) {
        for seed in 0..40 {
            let (mut unseen, mut bound) = (CardSet::ALL, CardSet::ALL);
            walk(rules, EXTENDED, seed, |before, step, _| {
                let board = Board::of(&before.view(Sight::Stock), EXTENDED);
                if board.unseen != unseen {
                    unseen = board.unseen;
                    bound = Relaxation::new(&board, &Survey::<Plain>::of(&board))
                        .finish()
                        .up;
                    ruled_out += (!bound - unseen).len();
                }
                if let Step::Up(card) = step {
                    assert!(bound.contains(card), "{rules}, seed {seed}: {step}");
                    raised += 1;
                }
            });
        }
    }
    assert!(raised > 1000 && ruled_out > raised, "{raised} {ruled_out}");
}
