//! A card player's rules of thumb, as points for each move on offer.
//!
//! The move with the most points is made, and a draw has none. So a move with negative points is put
//! off for as long as there is something to draw.

use cardlab::cards::{Card, CardSet};
use cardlab::klondike::{
    Context, Entry, Move, MoveKind, Parameter, Pile, Settings, Strategy, StrategyError, View,
};

/// Each weight's name, default and meaning, in the order of [`Weight`].
const WEIGHTS: [(&str, i64, &str); 14] = [
    ("uncover", 60, "turning up a face-down card"),
    ("depth", 5, "each face-down card in that pile"),
    ("home", 30, "a card to its foundation"),
    (
        "orphan",
        -15,
        "each card that might have needed it in the tableau",
    ),
    (
        "follow",
        20,
        "the next card of its suit being ready to follow",
    ),
    ("waste", 20, "a waste card to the tableau"),
    ("rank", 0, "each rank of that card above seven"),
    (
        "bury",
        -10,
        "covering a card, for each rank that it is nearer than 4 to its foundation",
    ),
    ("host", 40, "giving a covering card a place to go"),
    ("king", 0, "a waste king into an empty pile"),
    ("clear", -10, "emptying a pile"),
    ("vacancy", 60, "emptying a pile for a king that is waiting"),
    (
        "dig",
        20,
        "a move off the waste that bares a card that can move too",
    ),
    ("late", 10, "any move off the waste in the last pass"),
];

#[derive(Clone, Copy)]
enum Weight {
    Uncover,
    Depth,
    Home,
    Orphan,
    Follow,
    Waste,
    Rank,
    Bury,
    Host,
    King,
    Clear,
    Vacancy,
    Dig,
    Late,
}

/// For a move that cannot cost anything.
const ALWAYS: i32 = 10_000;

pub fn entry() -> Entry {
    let summary = "Rules of thumb, as points for each move; a draw scores 0";
    let entry = Entry::new("heuristic", summary, Heuristic::new).in_default_tournament();
    WEIGHTS
        .into_iter()
        .fold(entry, |entry, (name, default, meaning)| {
            let help = format!("Points for {meaning}");
            entry.parameter(Parameter::integer(name, default, -200..=200, &help))
        })
}

#[derive(Clone)]
struct Heuristic {
    weights: [i32; WEIGHTS.len()],
}

impl Strategy for Heuristic {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if (view.movable_to_foundation() | view.movable_to_tableau()).is_empty() {
            context.note("no card can move");
            return view.stock_move();
        }
        let mut best: Option<(i32, Move)> = None;
        for mv in &view.moves_of(worth_moving(view)) {
            if let Some(points) = self.points(view, mv) {
                context.score(mv, points);
                if best.is_none_or(|(most, _)| points > most) {
                    best = Some((points, mv));
                }
            }
        }
        best.map(|(_, mv)| mv)
    }

    #[inline(always)]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        let playable = view.foundations_accept() | view.tableau_accepts();
        let movable = view.movable_to_foundation() | view.movable_to_tableau();
        if (movable & worth_moving(view) & view.tableau_cards()).is_empty() {
            return Some(playable);
        }
        // A tableau move is being put off. These cards change its points from the top of the waste.
        // A follower is one rank above a card that a foundation takes.
        let followers = CardSet::from_bits(view.foundations_accept().bits() << 4);
        let influential = followers | CardSet::of_rank(Card::KING);
        ((view.waste_top() & influential).is_empty()).then_some(playable | influential)
    }
}

/// No other card is ever worth moving.
#[inline(always)]
fn worth_moving(view: &View<'_>) -> CardSet {
    let may_cover_a_ready_card = view.foundations_accept().children() & view.tableau_cards();
    view.movable_to_foundation() | view.run_heads() | view.waste_top() | may_cover_a_ready_card
}

impl Heuristic {
    fn new(settings: &Settings<'_>) -> Result<Heuristic, StrategyError> {
        let mut weights = [0; WEIGHTS.len()];
        for (weight, (name, ..)) in weights.iter_mut().zip(WEIGHTS) {
            *weight = settings.integer(name)?;
        }
        Ok(Heuristic { weights })
    }

    fn times(&self, weight: Weight, count: impl Into<i32>) -> i32 {
        self.weights[weight as usize] * count.into()
    }

    /// `None` for a move that is never worth making. All others make progress that cannot be undone,
    /// or prepare such a move, so a game always ends.
    #[inline(always)]
    fn points(&self, view: &View<'_>, mv: Move) -> Option<i32> {
        let Some(card) = mv.card() else {
            return Some(0);
        };
        let arriving = match mv.kind() {
            MoveKind::TableauToTableau if !view.run_heads().contains(card) => {
                return self.splitting(view, card, mv.from());
            }
            MoveKind::TableauToTableau => self.burying(view, mv.to()),
            MoveKind::WasteToTableau => self.placing(view, card, mv.to()),
            _ => self.going_home(view, card),
        };
        Some(arriving + self.leaving(view, card, mv.from()))
    }

    #[inline(always)]
    fn going_home(&self, view: &View<'_>, card: Card) -> i32 {
        let settled = view.foundation_cards() | (view.tableau_cards() - view.run_heads());
        let orphans = (CardSet::of(card).children() - settled - view.foundations_accept()).len();
        let next = Card::new(card.rank() + 1, card.suit());
        let can_follow =
            next.is_some_and(|next| (view.tableau_tops() | view.waste_top()).contains(next));
        let is_safe =
            card.rank() <= 2 || (CardSet::of(card).children() - view.foundation_cards()).is_empty();
        i32::from(is_safe) * ALWAYS
            + self.times(Weight::Home, 1)
            + self.times(Weight::Orphan, orphans as u8)
            + self.times(Weight::Follow, can_follow)
    }

    #[inline(always)]
    fn placing(&self, view: &View<'_>, card: Card, target: Pile) -> i32 {
        let guests = CardSet::of(card).children() & view.covering_cards();
        self.times(Weight::Waste, 1)
            + self.times(Weight::Rank, i32::from(card.rank()) - 7)
            + self.times(Weight::Host, !guests.is_empty())
            + self.times(Weight::King, card.rank() == Card::KING)
            + self.burying(view, target)
    }

    #[inline(always)]
    fn burying(&self, view: &View<'_>, target: Pile) -> i32 {
        view.top(target).map_or(0, |top| {
            let to_go = top.rank() - view.foundation_rank(top.suit());
            self.times(Weight::Bury, 4_u8.saturating_sub(to_go))
        })
    }

    #[inline(always)]
    fn leaving(&self, view: &View<'_>, card: Card, source: Pile) -> i32 {
        let waiting_kings =
            (view.covering_cards() | view.waste_top()) & CardSet::of_rank(Card::KING);
        if source == Pile::WASTE {
            let wanted =
                view.foundations_accept() | view.tableau_accepts() | CardSet::of(card).children();
            let beneath = view.face_up(Pile::WASTE).rev().nth(1);
            self.times(
                Weight::Dig,
                beneath.is_some_and(|card| wanted.contains(card)),
            ) + self.times(Weight::Late, view.turn_overs_left() == Some(0))
        } else if view.covering_cards().contains(card) {
            let depth = view.face_down_count(source) as u8;
            self.times(Weight::Uncover, 1) + self.times(Weight::Depth, depth)
        } else if view.run_heads().contains(card) {
            let is_needed = !waiting_kings.is_empty() && view.empty_piles().next().is_none();
            self.times(Weight::Clear, 1) + self.times(Weight::Vacancy, is_needed)
        } else {
            0
        }
    }

    /// Part of a run moves only to bare a card that then goes home.
    #[inline(always)]
    fn splitting(&self, view: &View<'_>, card: Card, source: Pile) -> Option<i32> {
        let ready = view.foundations_accept();
        let mut parents = (CardSet::of(card).parents() & ready).iter();
        let bared = parents.find(|&parent| view.tableau_pile_of(parent) == Some(source))?;
        // If its twin is ready too, that goes first, or the run would go to and fro between them.
        (!ready.contains(bared.twin())).then(|| self.going_home(view, bared) - 1)
    }
}
