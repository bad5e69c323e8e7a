//! Perfect play with every card known: the ceiling, as an entrant.

use cardlab::klondike::solver::{Objective, Revision, Solver};
use cardlab::klondike::{
    Context, Entry, Estimate, Move, Parameter, Player, Position, Sight, Strategy, StrategyError,
    View,
};

pub fn entry() -> Entry {
    let summary = "Plays the line that the exact solver finds; needs the sight all";
    Entry::new("solver", summary, |settings| {
        if settings.setup().sight != Sight::All {
            return Err(StrategyError::new(
                "it must know every card: add [`sight=all`]",
            ));
        }
        Ok(Perfect {
            objective: match settings.choice("objective")? {
                "foundation" => Objective::Foundation,
                _ => Objective::Win,
            },
            max_nodes: settings.integer("nodes")?,
            fallback: settings.strategy("fallback")?,
            plan: None,
        })
    })
    .parameter(Parameter::choice(
        "objective",
        "win",
        &["win", "foundation"],
        "With foundation, a deal that cannot be won is played for the most cards",
    ))
    .parameter(
        Parameter::integer(
            "nodes",
            100_000_000,
            1..=1_000_000_000_000,
            "Positions that the solver may expand",
        )
        .effort(),
    )
    .parameter(Parameter::strategy(
        "fallback",
        "greedy",
        "Plays on where there is no line, or after its end",
    ))
}

#[derive(Clone)]
struct Perfect {
    objective: Objective,
    max_nodes: u64,
    fallback: Player,
    /// The moves to come, last first, each with the key of the position that it is for.
    plan: Option<Vec<(u64, Move)>>,
}

impl Strategy for Perfect {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        // A strategy that wraps this one, or a person who takes hints, may leave the line.
        let is_on_course =
            |plan: &Vec<(u64, Move)>| plan.last().is_none_or(|next| next.0 == view.key());
        let mut plan = match self.plan.take().filter(is_on_course) {
            Some(plan) => plan,
            None => self.solve(view.position()?, context),
        };
        let planned = plan.pop();
        self.plan = Some(plan);
        match planned {
            Some((_, mv)) => Some(mv),
            None => self.fallback.choose(view, context),
        }
    }

    // Without these, `advise` would solve the position anew for every sample of every move.
    fn estimate(&mut self, view: &View<'_>) -> Option<Estimate> {
        self.fallback.estimate(view)
    }

    fn estimate_move(&mut self, view: &View<'_>, mv: Move) -> Option<Estimate> {
        self.fallback.estimate_move(view, mv)
    }
}

impl Perfect {
    fn solve(&self, mut position: Position, context: &mut Context) -> Vec<(u64, Move)> {
        let mut solver = Solver::new(Revision::ONE);
        let solution = solver.solve(&position, self.objective, self.max_nodes);
        context.note(format_args!(
            "{} after {} nodes; the line reaches {} cards",
            solution.verdict, solution.nodes, solution.reached
        ));
        let keyed = solver.line().into_iter().map_while(|mv| {
            let key = position.view(Sight::All).key();
            position.play(mv).ok().map(|()| (key, mv))
        });
        let mut plan: Vec<_> = keyed.collect();
        plan.reverse();
        plan
    }
}
