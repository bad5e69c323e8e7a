//! The scoring player and nested rollouts of Yan, Diaconis, Rusmevichientong and Van Roy,
//! "Solitaire: Man Versus Machine" (2004).
//!
//! The paper's player sees every card. With less sight, the rollouts of each decision are played on
//! one sampled deal.

use cardlab::cards::{Card, CardSet, Random};
use cardlab::klondike::{
    Context, Entry, Move, MoveKind, Parameter, Passes, Pile, Position, Sight, Strategy, View,
};

pub fn entry() -> Entry {
    let summary = "The scoring player and nested rollouts of Yan and others (2004)";
    Entry::new("yan", summary, |settings| {
        Ok(Yan {
            levels: settings.integer("levels")?,
            scoring: Scoring {
                waste_home: settings.integer("waste-home")?,
                uncover: settings.integer("uncover")?,
            },
            plan: Vec::new(),
        })
    })
    .parameter(
        Parameter::integer(
            "levels",
            0,
            0..=5,
            "How deeply rollouts are nested; each level costs some 20 times the last",
        )
        .effort(),
    )
    .parameter(Parameter::integer(
        "waste-home",
        0,
        0..=10,
        "Points for the waste card going to a foundation: none in the paper, 10 in Windows",
    ))
    .parameter(Parameter::integer(
        "uncover",
        0,
        0..=10,
        "Points for turning up a face-down card: none in the paper, 5 in Windows",
    ))
}

#[derive(Clone)]
struct Yan {
    levels: u8,
    scoring: Scoring,
    /// The rest of a winning line, its last move first.
    plan: Vec<Move>,
}

impl Strategy for Yan {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if self.plan.is_empty() && self.levels > 0 {
            let position = view.sample(context.random());
            let line = (self.scoring).look_ahead(&position, self.levels, context.random());
            self.plan = line.unwrap_or_default();
        }
        let planned = self.plan.pop();
        // A line through guessed cards is only a hint, and hints could lead round in a circle.
        let is_guess = planned.is_some() && !view.unseen().is_empty();
        if is_guess {
            self.plan.clear();
        }
        if let Some(mv) = planned.filter(|&mv| !(is_guess && view.repeats(mv))) {
            context.note("a rollout won after this move");
            return Some(mv);
        }
        context.note("the highest score, then the highest priority");
        self.scoring.best_move(view, context.random())
    }
}

/// A move's score, and the priority that breaks ties between scores.
type Worth = (i32, i32);
const STOCK_MOVE: Worth = (0, 0);

#[derive(Clone, Copy)]
struct Scoring {
    waste_home: i32,
    uncover: i32,
}

impl Scoring {
    /// A winning line, last move first, that starts with any move and goes on with fewer levels.
    /// As in the paper, a level that finds none leaves the decision to the one below.
    fn look_ahead(self, position: &Position, levels: u8, random: &mut Random) -> Option<Vec<Move>> {
        let moves = position.view(Sight::All).moves();
        let mut trials = (0..levels)
            .rev()
            .flat_map(|level| moves.iter().map(move |&mv| (level, mv)));
        trials.find_map(|(level, mv)| {
            let mut next = *position;
            next.play(mv).ok()?;
            let mut line = self.play_out(next, level, random)?;
            line.push(mv);
            Some(line)
        })
    }

    /// The moves with which the player of so many levels wins, last move first.
    fn play_out(
        self,
        mut position: Position,
        levels: u8,
        random: &mut Random,
    ) -> Option<Vec<Move>> {
        let mut played = Vec::with_capacity(128);
        let mut line = loop {
            if position.is_won() {
                break Vec::new();
            }
            if levels > 0
                && let Some(line) = self.look_ahead(&position, levels, random)
            {
                break line;
            }
            let mv = self.best_move(&position.view(Sight::All), random)?;
            position.play(mv).ok()?;
            played.push(mv);
        };
        line.extend(played.iter().rev());
        Some(line)
    }

    fn best_move(self, view: &View<'_>, random: &mut Random) -> Option<Move> {
        let mut moves = view.moves();
        let best = moves.iter().filter_map(|&mv| self.worth(view, mv)).max()?;
        // The paper's player would now turn the waste over in vain, which counts as a loss.
        let is_in_a_loop = view.rules().passes() == Passes::Unlimited
            && view.stock_move().is_none()
            && !view.waste_top().is_empty();
        if is_in_a_loop && best < STOCK_MOVE {
            return None;
        }
        moves.retain(|mv| self.worth(view, mv) == Some(best));
        match *moves {
            [only] => Some(only),
            _ => random.pick(&moves),
        }
    }

    /// `None` for a move that the next could undo, which the scoring player never makes.
    fn worth(self, view: &View<'_>, mv: Move) -> Option<Worth> {
        let Some(card) = mv.card() else {
            return Some(STOCK_MOVE);
        };
        let for_a_new_card = if view.uncovers(mv) { self.uncover } else { 0 };
        match mv.kind() {
            MoveKind::TableauToFoundation => Some((5 + for_a_new_card, 0)),
            MoveKind::WasteToFoundation => Some((self.waste_home, 0)),
            MoveKind::WasteToTableau if is_king_without_queen(view, card) => Some((0, -1)),
            MoveKind::WasteToTableau => Some((5, 1)),
            MoveKind::TableauToTableau if view.run_heads().contains(card) => {
                Some((for_a_new_card, view.face_down_count(mv.from()) as i32 + 1))
            }
            _ => None,
        }
    }
}

/// Whether `card` is a king, and neither queen that could go on it is known to be within reach.
fn is_king_without_queen(view: &View<'_>, card: Card) -> bool {
    card.rank() == Card::KING && {
        let buried = Pile::TABLEAU
            .iter()
            .filter_map(|&pile| view.face_down(pile));
        let out_of_reach = view.unseen() | buried.flatten().collect();
        (CardSet::of(card).children() - out_of_reach).is_empty()
    }
}
