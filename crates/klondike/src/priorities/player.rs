//! Plays a list.

use std::rc::Rc;

use cardlab_core::cards::CardSet;

use super::fact::Fact;
use super::kinds::{self, Kinds};
use super::list::{Condition, Line, Operand, TieBreak};
use super::scene::{Choices, DRAW, Scene, Sets, choices, moves_of};
use crate::table::only_if;
use crate::{Context, Move, MoveKind, Passes, Strategy, View};

/// A line, sorted into what can be asked of all choices at once and what must be asked of each.
struct Rule {
    line: Line,
    /// What `replay --explain` says when it decides.
    reason: String,
    /// The choices that its ranks and its mention of `draw` allow.
    allowed: Choices,
    /// An index: 1 if it admits any part of a run, plus 2 if it admits worry backs.
    admits: usize,
    /// Each is one of the [`Sets`], and all ones if the rule wants its complement.
    set_tests: Vec<(usize, Choices)>,
    move_tests: Vec<Condition>,
}

struct Program {
    rules: Vec<Rule>,
    /// A bit for each fact that is named.
    facts: u64,
    /// The kinds of choice that some line may take.
    kinds: Kinds,
    looks_into_talon: bool,
    /// Whether a fact that is named can change with a draw, though the same cards stay in reach.
    notices_draws: bool,
}

/// The strategy of a list.
#[derive(Clone)]
pub(crate) struct ListPlayer {
    program: Rc<Program>,
    sets: Sets,
    /// In the last decision. After a draw, that move may lead to a new position.
    has_refused_repeat: bool,
}

impl Rule {
    fn new(line: &Line, reason: String) -> Rule {
        let admits = |kinds| usize::from(line.admitted_kinds() & kinds != 0);
        let mut rule = Rule {
            line: line.clone(),
            reason,
            allowed: if line.names(Fact::Draw) {
                Choices::MAX
            } else {
                !DRAW
            },
            admits: admits(kinds::SPLIT) + 2 * admits(kinds::WORRY_BACK),
            set_tests: Vec::new(),
            move_tests: Vec::new(),
        };
        for condition in &line.conditions {
            let index = condition.fact as usize;
            match condition.values() {
                Some(ranks) if condition.fact == Fact::Rank => {
                    let cards = CardSet::ALL
                        .iter()
                        .filter(|card| ranks >> card.rank() & 1 != 0);
                    rule.allowed &= moves_of(cards.collect()) | (DRAW * Choices::from(ranks & 1));
                }
                Some(0b10) if index < Fact::SETS => rule.set_tests.push((index, 0)),
                Some(0b01) if index < Fact::SETS => rule.set_tests.push((index, Choices::MAX)),
                _ => rule.move_tests.push(condition.clone()),
            }
        }
        rule
    }

    #[inline(never)]
    fn passes(&self, mv: Move, scene: &Scene<'_>, sets: &Sets) -> bool {
        let value = |fact| i64::from(scene.value(sets, fact, mv));
        self.move_tests.iter().all(|test| {
            let operand = match test.operand {
                Operand::Number(number) => number,
                Operand::Fact(fact) => value(fact),
                Operand::Parameter(_) => unreachable!("parameters have been given their values"),
            };
            test.relation.holds(value(test.fact), operand)
        })
    }

    #[inline(never)]
    fn prefers(&self, mv: Move, other: Move, scene: &Scene<'_>, sets: &Sets) -> bool {
        for &TieBreak { fact, is_most } in &self.line.tie_breaks {
            let (value, rival) = (scene.value(sets, fact, mv), scene.value(sets, fact, other));
            if value != rival {
                return (value > rival) == is_most;
            }
        }
        scene.place_on_offer(mv) < scene.place_on_offer(other)
    }
}

/// Whether `mv` moves a card back to an earlier position. Most moves are quickly seen not to.
#[inline(always)]
fn repeats(view: &View<'_>, mv: Move) -> bool {
    let may_repeat = match mv.kind() {
        MoveKind::TableauToFoundation => view.history.had_outside_tableau(mv.moved_card()),
        MoveKind::TableauToTableau => !view.run_heads().contains(mv.moved_card()),
        kind => kind == MoveKind::WorryBack,
    };
    may_repeat && view.repeats(mv)
}

impl ListPlayer {
    /// `lines` have numbers in place of parameters. `reason` describes the line with an index.
    pub(crate) fn new(lines: &[Line], reason: &dyn Fn(usize) -> String) -> ListPlayer {
        let mut rules: Vec<Rule> = (lines.iter().enumerate())
            .map(|(index, line)| Rule::new(line, reason(index)))
            .collect();
        rules.push(Rule::new(
            &Line::bare(Fact::Draw),
            "no line matches, so it draws".to_owned(),
        ));
        let facts = || lines.iter().flat_map(Line::mentions).map(|(fact, _)| fact);
        let kinds = lines.iter().fold(0, |kinds, line| kinds | line.kinds());
        let is_simple =
            |fact: Fact| fact.is_of_kind() || (Fact::Rank..=Fact::TargetGap).contains(&fact);
        let ties_draw_with_card =
            |line: &Line| line.kinds() & kinds::DRAW != 0 && line.kinds() & kinds::CARD != 0;
        let program = Program {
            facts: facts().fold(1 << Fact::Draw as u8, |bits, fact| bits | 1 << fact as u8),
            looks_into_talon: kinds & kinds::REQUEST != 0 || !facts().all(is_simple),
            // Such a line may prefer the draw to a request, and not to that card on the waste.
            notices_draws: lines.iter().any(ties_draw_with_card)
                || facts().any(|fact| {
                    matches!(
                        fact,
                        Fact::FromWaste | Fact::FromStock | Fact::Stock | Fact::FirstPass
                    )
                }),
            kinds,
            rules,
        };
        ListPlayer {
            program: Rc::new(program),
            sets: [0; Fact::SETS],
            has_refused_repeat: false,
        }
    }

    /// The choice, and the index of the line that makes it. The draw that every list ends with comes
    /// after its last line.
    #[inline(always)]
    pub(crate) fn decide(&mut self, view: &View<'_>) -> Option<(Move, usize)> {
        let scene = self.program.scene(view);
        self.decide_among(&scene, self.program.offers(&scene))
    }

    #[inline(always)]
    fn decide_among(&mut self, scene: &Scene<'_>, offers: [Choices; 4]) -> Option<(Move, usize)> {
        let (program, view) = (&*self.program, scene.view);
        scene.fill(&mut self.sets, program.facts);
        self.has_refused_repeat = false;
        let draw = DRAW * Choices::from(view.stock_move().is_some());
        for (index, rule) in program.rules.iter().enumerate() {
            let mut candidates = (offers[rule.admits % 4] | draw) & rule.allowed;
            for &(fact, flip) in &rule.set_tests {
                candidates &= self.sets[fact] ^ flip;
            }
            let mut best = None;
            while candidates != 0 {
                let (mut mv, mut other_targets) = scene.move_of(candidates.trailing_zeros());
                candidates &= candidates - 1;
                loop {
                    if rule.move_tests.is_empty() || rule.passes(mv, scene, &self.sets) {
                        if repeats(view, mv) {
                            self.has_refused_repeat = true;
                        } else if best.is_none_or(|best| rule.prefers(mv, best, scene, &self.sets))
                        {
                            best = Some(mv);
                        }
                    }
                    match other_targets.next() {
                        Some(to) => mv = Move::new(mv.kind(), mv.moved_card(), mv.from(), to),
                        None => break,
                    }
                }
            }
            if let Some(mv) = best {
                return Some((mv, index));
            }
        }
        None
    }
}

impl Program {
    #[inline(always)]
    fn scene<'a>(&self, view: &'a View<'a>) -> Scene<'a> {
        match self.looks_into_talon {
            true => Scene::new(view),
            false => Scene {
                view,
                in_reach: view.waste_top(),
            },
        }
    }

    /// The moves of cards on offer, for each value of [`Rule::admits`]. Kinds that no line takes
    /// may be left out.
    #[inline(always)]
    fn offers(&self, scene: &Scene<'_>) -> [Choices; 4] {
        let table = scene.view.table;
        let runs = table.run_starts() & table.wanted;
        let mut stackable = runs & table.heads | scene.in_reach & table.wanted;
        if self.kinds & kinds::PART_RUN != 0 && !(runs - table.heads).is_empty() {
            stackable |= runs & scene.on_ready_cards();
        }
        let usual = choices(table.next_up_among(table.tops | scene.in_reach), stackable);
        if self.kinds & (kinds::SPLIT | kinds::WORRY_BACK) == 0 {
            return [usual; 4];
        }
        let if_taken =
            |kinds, cards| choices(CardSet::EMPTY, only_if(self.kinds & kinds != 0, cards));
        let splits = if_taken(kinds::SPLIT, runs);
        let worries = if_taken(kinds::WORRY_BACK, table.worriable() & table.wanted);
        [
            usual,
            usual | splits,
            usual | worries,
            usual | splits | worries,
        ]
    }
}

impl Strategy for ListPlayer {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let scene = self.program.scene(view);
        let offers = self.program.offers(&scene);
        if offers[3] == 0 && !context.is_explaining() {
            self.has_refused_repeat = false;
            return view.stock_move();
        }
        let (mv, index) = self.decide_among(&scene, offers)?;
        if context.is_explaining() {
            context.note(&self.program.rules[index].reason);
        }
        Some(mv)
    }

    #[inline(always)]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        let (table, rules) = (view.table, view.rules());
        let keeps_reach = rules.passes() == Passes::Unlimited
            && !rules.automatic()
            && view.knows_stock()
            && table.waste_len % rules.draw() == 0;
        if keeps_reach && !self.program.notices_draws && !self.has_refused_repeat {
            return Some(CardSet::EMPTY);
        }
        // Otherwise a draw changes many facts, so no choice may be waiting.
        let takes_requests = self.program.kinds & kinds::REQUEST != 0;
        let scene = match takes_requests {
            // Draws may show cards that can then be requested.
            true if !view.knows_stock() && view.turn_overs_left() != Some(0) => return None,
            true if view.knows_stock() => Scene::new(view),
            _ => Scene {
                view,
                in_reach: CardSet::EMPTY,
            },
        };
        (self.program.offers(&scene)[3] == 0)
            .then(|| view.foundations_accept() | view.tableau_accepts())
    }
}
