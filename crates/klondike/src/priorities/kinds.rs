//! The kinds of choice, and which of them a line can decide on.

use super::fact::Fact;
use super::list::{Condition, Line, Operand};

/// A set of kinds. Each choice is of exactly one.
pub(super) type Kinds = u16;

// The low byte holds the moves to a foundation, and the high one those to the tableau.
pub(super) const UNCOVERS: Kinds = 0x0101;
pub(super) const EMPTIES: Kinds = 0x0202;
/// From a face-up card. To the tableau, only if a foundation takes that card.
const BARES: Kinds = 0x0404;
pub(super) const FROM_WASTE: Kinds = 0x0808;
pub(super) const REQUEST: Kinds = 0x1010;
/// Any other move of part of a run.
pub(super) const SPLIT: Kinds = 0x2000;
pub(super) const WORRY_BACK: Kinds = 0x4000;
pub(super) const DRAW: Kinds = 0x8000;

pub(super) const FROM_TABLEAU: Kinds = UNCOVERS | EMPTIES | BARES | SPLIT;
pub(super) const FROM_TALON: Kinds = FROM_WASTE | REQUEST;
pub(super) const CARD: Kinds = FROM_TABLEAU | FROM_TALON | WORRY_BACK;
pub(super) const ALL: Kinds = CARD | DRAW;
pub(super) const TO_FOUNDATION: Kinds = CARD & 0x00FF;
pub(super) const TO_TABLEAU: Kinds = CARD & 0xFF00;
pub(super) const WHOLE_RUN: Kinds = (UNCOVERS | EMPTIES) & TO_TABLEAU;
pub(super) const PART_RUN: Kinds = (BARES | SPLIT) & TO_TABLEAU;

fn each(kinds: Kinds) -> impl Iterator<Item = Kinds> {
    (0..Kinds::BITS)
        .map(|bit| 1 << bit)
        .filter(move |kind| kinds & kind != 0)
}

/// The values that `fact` can have for a choice of one kind, a bit for each.
fn possible_values(fact: Fact, kind: Kinds) -> u32 {
    let all = (2 << fact.highest()) - 1;
    match fact {
        _ if fact.kinds() & kind == 0 => 1,
        Fact::FaceDown if kind & EMPTIES != 0 => 1,
        Fact::FaceDown if kind & UNCOVERS != 0 => all - 1,
        Fact::Rank | Fact::Source | Fact::Target | Fact::TalonPlace => all - 1,
        _ if fact.is_of_kind() => all - 1,
        _ => all,
    }
}

impl Condition {
    /// The values of its fact that satisfy it, a bit for each, unless that depends on more.
    pub(super) fn values(&self) -> Option<u32> {
        let Operand::Number(number) = self.operand else {
            return None;
        };
        let values =
            (0..=self.fact.highest()).filter(|&value| self.relation.holds(value.into(), number));
        Some(values.fold(0, |bits, value| bits | 1 << value))
    }
}

impl Line {
    /// The kinds that count in this line. Three do so only if it names them without `not`.
    pub(super) fn admitted_kinds(&self) -> Kinds {
        let unless_named = |fact, kinds| if self.names(fact) { 0 } else { kinds };
        ALL - unless_named(Fact::Draw, DRAW)
            - unless_named(Fact::FromFoundation, WORRY_BACK)
            - unless_named(Fact::PartRun, SPLIT)
    }

    /// The values that `fact` can have for a choice of `kind` that satisfies this line.
    fn values(&self, fact: Fact, kind: Kinds) -> u32 {
        let conditions = self
            .conditions
            .iter()
            .filter(|condition| condition.fact == fact);
        (conditions.filter_map(Condition::values)).fold(possible_values(fact, kind), |a, b| a & b)
    }

    /// The kinds of which some choice may satisfy this line.
    pub(super) fn kinds(&self) -> Kinds {
        let may_hold = |&kind: &Kinds| {
            (self.conditions.iter()).all(|condition| self.values(condition.fact, kind) != 0)
        };
        each(self.admitted_kinds()).filter(may_hold).sum()
    }

    /// The kinds of which each choice that satisfies `later` satisfies this line too.
    fn kinds_taken_from(&self, later: &Line) -> Kinds {
        let follows = |condition: &Condition, kind| match condition.values() {
            Some(values) => later.values(condition.fact, kind) & !values == 0,
            None => later.conditions.contains(condition),
        };
        let is_taken = |&kind: &Kinds| {
            self.conditions
                .iter()
                .all(|condition| follows(condition, kind))
        };
        each(self.admitted_kinds()).filter(is_taken).sum()
    }

    /// Why this line can never decide after the `earlier` ones, if that follows from their text.
    pub(crate) fn never_decides(&self, earlier: &[Line]) -> Option<&'static str> {
        let kinds = self.kinds();
        let taken = (earlier.iter()).fold(0, |taken, line| taken | line.kinds_taken_from(self));
        match (kinds, kinds & !taken) {
            (0, _) => Some("no choice satisfies it"),
            (_, 0) => Some("the lines above it take every choice that it would"),
            _ => None,
        }
    }
}
