//! Small random changes to a list.

use cardlab_core::cards::Random;
use serde::{Deserialize, Serialize};

use crate::priorities::fact::Fact;
use crate::priorities::list::{Condition, Line, Operand, Relation, TieBreak};

pub const MAX_CONDITIONS: usize = 3;
const MAX_TIE_BREAKS: usize = 2;
/// The facts that the search uses, from the first. Stored runs replay only while this stays.
const FACTS: usize = Fact::FirstPass as usize + 1;

/// Takes a line out, puts one in, or both. It names lines by their text, so it outlives other edits.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Edit {
    pub removed: Option<Line>,
    pub added: Option<Line>,
    /// The line that comes after the added one, if any.
    pub next: Option<Line>,
}

impl Edit {
    /// `None` if a line that it names is gone.
    pub fn apply(&self, lines: &[Line]) -> Option<Vec<Line>> {
        let mut lines = lines.to_vec();
        if let Some(removed) = &self.removed {
            lines.remove(lines.iter().position(|line| line == removed)?);
        }
        let place = match &self.next {
            Some(next) => lines.iter().position(|line| line == next)?,
            None => lines.len(),
        };
        lines.splice(place..place, self.added.clone());
        Some(lines)
    }
}

/// Makes random edits.
pub(super) struct Editor(pub Random);

impl Editor {
    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    fn fact(&mut self, is_wanted: impl Fn(Fact) -> bool) -> Fact {
        loop {
            let fact = Fact::ALL[self.below(FACTS)];
            if is_wanted(fact) {
                return fact;
            }
        }
    }

    fn condition(&mut self, fact: Fact) -> Condition {
        let holds = self.below(2) == 0;
        if fact.highest() == 1 {
            return Condition::plain(fact, holds || fact.is_of_kind() && self.below(3) > 0);
        }
        Condition::threshold(fact, holds, 1 + self.below(fact.highest().into()) as i64)
    }

    fn any_condition(&mut self) -> Condition {
        let fact = self.fact(|fact| fact != Fact::Any);
        self.condition(fact)
    }

    fn tie_break(&mut self) -> TieBreak {
        // These would break no tie, or would add choices to the line where a reader overlooks it.
        let unfit = [Fact::Any, Fact::Draw, Fact::FromFoundation, Fact::PartRun];
        TieBreak {
            fact: self.fact(|fact| !unfit.contains(&fact) && !fact.is_of_position()),
            is_most: self.below(2) == 0,
        }
    }

    fn new_line(&mut self) -> Line {
        let fact = self.fact(Fact::is_of_kind);
        let mut line = Line::bare(fact);
        for _ in 0..self.below(MAX_CONDITIONS) {
            line.conditions.push(self.any_condition());
        }
        line
    }

    fn change_condition(&mut self, line: &mut Line) {
        let at = self.below(line.conditions.len());
        let old = &line.conditions[at];
        match (self.below(5), old.as_threshold()) {
            (0, _) => drop(line.conditions.remove(at)),
            (1 | 2, Some((is_above, number))) => {
                let fact = old.fact;
                let step = [-2, -1, 1, 2][self.below(4)];
                line.conditions[at] = Condition::threshold(fact, is_above, number + step);
            }
            (2.., _) if line.conditions.len() < MAX_CONDITIONS && self.below(4) > 0 => {
                line.conditions.push(self.any_condition());
            }
            _ => line.conditions[at] = self.any_condition(),
        }
    }

    fn change_tie_break(&mut self, line: &mut Line) {
        let at = self.below(MAX_TIE_BREAKS.min(line.tie_breaks.len() + 1));
        if at < line.tie_breaks.len() && self.below(3) == 0 {
            line.tie_breaks.remove(at);
        } else {
            line.tie_breaks.insert(at, self.tie_break());
            line.tie_breaks.truncate(MAX_TIE_BREAKS);
        }
    }

    /// Drops, moves or changes one of `lines`, or adds a changed copy or a new line.
    pub fn edit(&mut self, lines: &[Line]) -> Edit {
        let mut rest = lines.to_vec();
        let mut place = self.below(lines.len());
        let mut line = lines[place].clone();
        let kind = self.below(20);
        let removed = (kind < 13).then(|| rest.remove(place));
        match kind {
            0 => {
                return Edit {
                    removed,
                    added: None,
                    next: None,
                };
            }
            1 | 2 => place = self.below(rest.len() + 1),
            3..=5 => self.change_tie_break(&mut line),
            6..=11 => self.change_condition(&mut line),
            12..=15 => {
                self.change_condition(&mut line);
                place = self.below(rest.len() + 1);
            }
            _ => line = self.new_line(),
        }
        line.conditions.sort();
        line.conditions.dedup();
        line.conditions
            .retain(|condition| condition.fact != Fact::Any);
        if line.conditions.is_empty() {
            line.conditions = Line::bare(Fact::Any).conditions;
        }
        Edit {
            removed,
            added: Some(line),
            next: rest.get(place).cloned(),
        }
    }
}

impl Condition {
    /// `fact` is at least `number`, or else below it, in the fewest words.
    fn threshold(fact: Fact, is_above: bool, number: i64) -> Condition {
        let (relation, number) = match is_above {
            _ if number == 1 => return Condition::plain(fact, is_above),
            true => (Relation::AtLeast, number),
            false => (Relation::AtMost, number - 1),
        };
        Condition {
            fact,
            relation,
            operand: Operand::Number(number),
        }
    }

    fn as_threshold(&self) -> Option<(bool, i64)> {
        let Operand::Number(number @ 0..100) = self.operand else {
            return None;
        };
        match self.relation {
            _ if self.fact.highest() == 1 => None,
            Relation::AtLeast => Some((true, number)),
            Relation::Greater | Relation::Is => Some((true, number + 1)),
            Relation::Less => Some((false, number)),
            Relation::AtMost | Relation::Not => Some((false, number + 1)),
            Relation::Equal | Relation::Unequal => None,
        }
    }
}
