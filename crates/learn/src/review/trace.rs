//! The review of one trace, as `cardlab solve --trace` prints it.

use cardlab_core::words::wrap;
use cardlab_klondike::solver::{Objective, Solution, Solver, Verdict};
use cardlab_klondike::trace::Opening;
use cardlab_klondike::{Move, Position};
use cardlab_lab::experiment::command::texts;
use cardlab_lab::grid::sequence;

use super::loss::{Judge, Loss, StepRange};
use super::steps::GameSteps;

const MORE_BUDGET: &str = "a larger --max-nodes or --memory may settle";

/// What a game's deal allowed, what is still possible, and the move in between.
pub struct TraceReview {
    objective: Objective,
    deal: Solution,
    steps: GameSteps,
    now: Solution,
    /// The way from the end of the game to `now.reached` cards.
    line: Vec<Move>,
    /// `None` unless it is proven that a move gave something away.
    loss: Option<Result<Loss, StepRange>>,
}

impl TraceReview {
    /// Reviews the game that `choices`, which are legal, make of `opening`.
    pub fn new(
        solver: &mut Solver,
        objective: Objective,
        max_nodes: u64,
        opening: &Opening,
        choices: &[Move],
    ) -> TraceReview {
        let steps = GameSteps::new(Position::deal(&opening.deck, opening.rules), choices);
        let steps = steps.expect("the moves were checked");
        let mut judge = Judge {
            solver,
            objective,
            max_nodes,
        };
        let deal = judge.solve(&steps.positions[0]);
        let now = match choices {
            [] => deal,
            _ => judge.solve(steps.end()),
        };
        let line = judge.solver.short_line();
        let loss = match (judge.proven_value(&deal), judge.proven_value(&now)) {
            (Some(best), Some(left)) if left < best => Some(judge.find_loss(&steps, best)),
            _ => None,
        };
        TraceReview {
            objective,
            deal,
            steps,
            now,
            line,
            loss,
        }
    }

    pub fn text(&self, width: usize) -> String {
        let rows = self.steps.row_after(self.steps.moves.len()) - 1;
        let mut sentences = vec![format!("The deal is {}.", self.prospect(&self.deal))];
        match self.steps.end().foundation() {
            52 => sentences.push(format!("The game won it in {rows} steps.")),
            cards => {
                sentences.push(format!(
                    "After step {rows}, with {cards} of 52 cards on the foundations, the game is {}.",
                    self.prospect(&self.now)
                ));
                sentences.extend(self.giving_up().map(str::to_owned));
            }
        }
        sentences.extend(self.loss.as_ref().map(|loss| self.loss_in_words(loss)));
        if !self.line.is_empty() {
            sentences.push(format!("The way to {} cards from here:", self.now.reached));
        }
        let lines = sentences.iter().flat_map(|sentence| wrap(sentence, width));
        lines.map(|line| line + "\n").collect::<String>() + &sequence(&texts(&self.line), width)
    }

    /// A trace does not say whether its player resigned or has not finished.
    fn giving_up(&self) -> Option<&'static str> {
        (self.now.verdict == Verdict::Winnable).then_some(match self.steps.is_stuck {
            true => "It ended stuck after a pass in which nothing was played: gave-up.",
            false => "No move lost it. If the player resigned here, that is the mistake: gave-up.",
        })
    }

    fn loss_in_words(&self, loss: &Result<Loss, StepRange>) -> String {
        let prize = match self.deal.reached {
            52 => "the win".to_owned(),
            cards => format!("the chance of {cards} cards"),
        };
        match loss {
            Ok(loss) => {
                let played = loss.played.map(|played| format!(", {played},"));
                let better = loss.better.map(|mv| format!(" {mv} would have kept it."));
                let (played, better) = (played.unwrap_or_default(), better.unwrap_or_default());
                format!("Step {}{played} threw {prize} away.{better}", loss.step)
            }
            Err(steps) => format!(
                "One of the steps {} to {} threw {prize} away; {MORE_BUDGET} which.",
                steps.first_step, steps.last_step
            ),
        }
    }

    fn prospect(&self, solution: &Solution) -> String {
        match (solution.verdict, solution.foundation, self.objective) {
            (Verdict::Unknown, ..) => format!("unknown ({MORE_BUDGET} it)"),
            (Verdict::Unwinnable, Some(most), _) => format!("unwinnable: {most} cards at most"),
            (Verdict::Unwinnable, None, Objective::Foundation) => format!(
                "unwinnable: {} cards can be reached, perhaps more",
                solution.reached
            ),
            (verdict, ..) => verdict.to_string(),
        }
    }
}
