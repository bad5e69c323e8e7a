//! The two baselines of Bjarnason, Fern and Tadepalli, "Lower Bounding Klondike Solitaire with
//! Monte-Carlo Planning" (2009). Both request stock cards and never repeat a position.

use cardlab::cards::{Card, CardSet};
use cardlab::klondike::{
    Context, End, Entry, Move, MoveKind, Parameter, Pile, Sight, Strategy, View,
};

pub fn entry() -> Entry {
    let summary = "The greedy and random players of Bjarnason, Fern and Tadepalli (2009)";
    Entry::new("bjarnason", summary, |settings| {
        Ok(Bjarnason {
            is_greedy: settings.choice("order")? == "greedy",
            breaks_ties_at_random: settings.choice("ties")? == "random",
            pruning: match settings.choice("prune")? {
                "runs" => Pruning::Runs,
                "all" => Pruning::All,
                _ => Pruning::None,
            },
            has_found_the_win: false,
        })
    })
    .parameter(Parameter::choice(
        "order",
        "greedy",
        &["greedy", "random"],
        "Prefer moves by their kind, or take any",
    ))
    .parameter(Parameter::choice(
        "ties",
        "first",
        &["first", "random"],
        "Which of equally preferred moves the greedy order takes",
    ))
    .parameter(Parameter::choice(
        "prune",
        "none",
        &["none", "runs", "all"],
        "Leave out the idle moves of part of a run, or all idle moves, as their 2007 paper does",
    ))
}

#[derive(Clone)]
struct Bjarnason {
    is_greedy: bool,
    breaks_ties_at_random: bool,
    pruning: Pruning,
    has_found_the_win: bool,
}

impl Strategy for Bjarnason {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let is_plain_greedy = self.is_greedy && !self.breaks_ties_at_random;
        if is_plain_greedy || self.sees_the_win(view, context) {
            return FirstPreferred(self.pruning).choose(view, context);
        }
        context.note("at random, among moves that repeat no position");
        self.random_move(view, context)
    }
}

impl Bjarnason {
    /// Picks again until a move repeats no position. Testing them all would cost more.
    fn random_move(&self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let mut moves = view.choices();
        moves.retain(|mv| self.pruning.keeps(view, mv));
        loop {
            let mut best = moves;
            if self.is_greedy {
                let least = moves.iter().map(|&mv| preference(view, mv)).min();
                best.retain(|mv| Some(preference(view, mv)) == least);
            }
            let picked = context.random().pick(&best)?;
            if !view.repeats(picked) {
                return Some(picked);
            }
            moves.retain(|mv| mv != picked);
        }
    }

    /// Whether no card is face down in the tableau, and the greedy order wins from here.
    fn sees_the_win(&mut self, view: &View<'_>, context: &mut Context) -> bool {
        if !self.has_found_the_win
            && view.covering_cards().is_empty()
            && view.face_down(Pile::STOCK).is_some()
        {
            let mut game = view.sample_game(context.random());
            let end = game.play_out(
                &mut FirstPreferred(self.pruning),
                Sight::All,
                ENDING_ROWS,
                context,
            );
            self.has_found_the_win = end == End::Won;
        }
        self.has_found_the_win
    }
}

/// Enough for 24 requests of a whole pass each, and the moves between them.
const ENDING_ROWS: u32 = 1000;

struct FirstPreferred(Pruning);

impl Strategy for FirstPreferred {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        context.note("the first move of the best kind that repeats no position");
        let (mut best, mut least) = (None, u8::MAX);
        for mv in &view.choices() {
            let preference = preference(view, mv);
            if preference < least && self.0.keeps(view, mv) && !view.repeats(mv) {
                (best, least) = (Some(mv), preference);
            }
        }
        best
    }
}

/// The paper's order, lowest first. Its players know the stock, so the draw's place is ours.
#[inline(always)]
pub fn preference(view: &View<'_>, mv: Move) -> u8 {
    match (mv.to().is_foundation(), view.uncovers(mv), mv.kind()) {
        (true, true, _) => 0,
        (true, false, _) => 1,
        (false, true, _) => 2,
        (_, _, MoveKind::WasteToTableau | MoveKind::Request) => 3,
        (_, _, MoveKind::WorryBack) => 5,
        (_, _, MoveKind::TableauToTableau) => 6,
        _ => 4,
    }
}

/// Which moves that the next could undo are made only if they open the way for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    None,
    Runs,
    All,
}

impl Pruning {
    #[inline(always)]
    pub fn keeps(self, view: &View<'_>, mv: Move) -> bool {
        let Some(card) = mv
            .card()
            .filter(|_| self != Pruning::None && mv.to().is_tableau())
        else {
            return true;
        };
        let is_thorough = self == Pruning::All;
        if is_thorough && card.rank() == Card::KING && view.empty_piles().next() != Some(mv.to()) {
            return false;
        }
        match mv.kind() {
            MoveKind::WorryBack if is_thorough => {
                let waiting = view.run_heads() | view.waste_top() | view.reachable();
                let two_below = CardSet::of_rank(card.rank().saturating_sub(2).max(Card::ACE));
                card.rank() > 2
                    && !(two_below - view.foundation_cards()).is_empty()
                    && !(CardSet::of(card).children() & waiting).is_empty()
            }
            MoveKind::TableauToTableau if !view.run_heads().contains(card) => {
                let exposed = view.face_up(mv.from()).rfind(|c| c.rank() > card.rank());
                exposed.is_some_and(|exposed| view.foundations_accept().contains(exposed))
            }
            _ => true,
        }
    }
}
