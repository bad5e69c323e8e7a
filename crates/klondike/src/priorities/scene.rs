//! Works out the facts of a position's choices.

use cardlab_core::cards::{Card, CardSet};

use super::fact::Fact;
use crate::stacking::PileSet;
use crate::table::{ACES, KINGS, MAJOR_SUITS, only_if, set_of_code};
use crate::{Move, MoveKind, Pile, View};

/// A set of choices: the cards that go to a foundation in the low half, those that go to the
/// tableau in the high half, and one bit for the draw or turn-over.
pub(super) type Choices = u128;

pub(super) const DRAW: Choices = 1 << 63;

/// The facts below [`Fact::SETS`], each as the choices of which it holds.
pub(super) type Sets = [Choices; Fact::SETS];

#[inline(always)]
pub(super) fn choices(to_foundation: CardSet, to_tableau: CardSet) -> Choices {
    Choices::from(to_foundation.bits()) | Choices::from(to_tableau.bits()) << 64
}

/// The moves of `cards`, wherever they go.
#[inline(always)]
pub(super) fn moves_of(cards: CardSet) -> Choices {
    choices(cards, cards)
}

#[inline(always)]
pub(super) fn contains(choices: Choices, mv: Move) -> bool {
    let bit = mv
        .card()
        .map_or(63, |card| card.code() + 64 * u8::from(mv.to().is_tableau()));
    choices >> bit & 1 != 0
}

/// The next lower card of each suit.
#[inline(always)]
fn lower(cards: CardSet) -> CardSet {
    CardSet::from_known_bits(cards.bits() >> 4)
}

#[inline(always)]
fn twins(cards: CardSet) -> CardSet {
    // A rank's four bits are black, red, red, black, so this reverses them.
    const CLUBS: u64 = 0x1_1111_1111_1111;
    let bits = cards.bits();
    let blacks = (bits & CLUBS) << 3 | bits >> 3 & CLUBS;
    CardSet::from_known_bits(blacks | (bits & CLUBS << 1) << 1 | bits >> 1 & CLUBS << 1)
}

/// The cards from which `links` lead to one of `ends`, where `before` gives the cards one step back.
#[inline(always)]
fn leading_to(ends: CardSet, links: CardSet, before: impl Fn(CardSet) -> CardSet) -> CardSet {
    let (mut all, mut last) = (CardSet::EMPTY, ends);
    while !last.is_empty() {
        all |= before(last);
        last = before(last) & links;
    }
    all
}

/// A position, with the talon cards that can be played from it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) view: &'a View<'a>,
    /// The top of the waste, and the cards that a request reaches.
    pub(super) in_reach: CardSet,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn new(view: &'a View<'a>) -> Scene<'a> {
        // With one pass and an unseen stock there is never a request, which is quickly seen.
        let has_requests = view.knows_stock() || view.turn_overs_left() != Some(0);
        let requests = if has_requests {
            view.reachable()
        } else {
            CardSet::EMPTY
        };
        Scene {
            view,
            in_reach: view.waste_top() | requests,
        }
    }

    /// The choice with this bit in a set of [`Choices`]. If the card has several targets, this has
    /// the first, and the others follow.
    #[inline(always)]
    pub(super) fn move_of(&self, bit: u32) -> (Move, PileSet) {
        let table = self.view.table;
        if 1 << bit == DRAW {
            return (
                if table.has_stock() {
                    Move::DRAW
                } else {
                    Move::TURN_OVER
                },
                PileSet::EMPTY,
            );
        }
        let card = Card::from_known_code(bit as u8 % 64);
        let home = Pile::foundation(card.suit());
        let from = if table.face_up.contains(card) {
            table.pile_of(card)
        } else if table.waste_top.contains(card) {
            Pile::WASTE
        } else if table.home.contains(card) {
            home
        } else {
            Pile::STOCK
        };
        let mut targets = if bit < 64 {
            PileSet::EMPTY
        } else {
            table.targets(card)
        };
        (
            Move::of_card(card, from, targets.next().unwrap_or(home)),
            targets,
        )
    }

    /// Sorts choices as [`View::moves`] followed by [`View::requests`] does.
    pub(super) fn place_on_offer(&self, mv: Move) -> u32 {
        let (table, card) = (self.view.table, mv.moved_card());
        let within_kind = match mv.kind() {
            MoveKind::Request => {
                let place = self.talon_place(mv);
                let is_next_pass = table.waste_sizes_after(table.waste_len) >> place & 1 == 0;
                [is_next_pass.into(), place, mv.to().is_tableau().into()]
            }
            _ => [mv.from().index() as u8, Card::KING - card.rank(), 0],
        };
        let digits = within_kind.into_iter().chain([mv.to().index() as u8]);
        digits.fold(mv.kind() as u32, |place, digit| {
            place << 5 | u32::from(digit)
        })
    }

    fn talon_place(&self, mv: Move) -> u8 {
        let table = self.view.table;
        match mv.kind() {
            MoveKind::Request => table
                .waste_size_showing(mv.moved_card(), self.view.piles)
                .unwrap_or(0),
            _ => table.waste_len,
        }
    }

    /// The talon cards in reach that some pile takes.
    fn playable(&self) -> CardSet {
        self.in_reach & (self.view.foundations_accept() | self.view.tableau_accepts())
    }

    /// The tableau cards that lie on a face-up card which a foundation takes.
    #[inline(always)]
    pub(super) fn on_ready_cards(&self) -> CardSet {
        let table = self.view.table;
        let ready = table.next_up_among(table.face_up);
        let on_major_suit = table.on_major_suit();
        let on_minor_suit = table.face_up - table.heads - on_major_suit;
        (ready & MAJOR_SUITS).children() & on_major_suit
            | (ready - MAJOR_SUITS).children() & on_minor_suit
    }

    /// The choices of which [`Fact::Prepares`] holds.
    #[inline(always)]
    fn preparing(&self) -> Choices {
        let table = self.view.table;
        let covering = table.covering();
        let in_kings_way = only_if(
            !(covering & KINGS).is_empty(),
            table.heads - covering - KINGS,
        );
        let blockers = covering | in_kings_way;
        let chains = choices(
            leading_to(blockers & table.tops, self.in_reach | table.tops, lower),
            leading_to(blockers, self.in_reach, CardSet::parents) - table.face_up,
        );
        chains | moves_of(in_kings_way)
    }

    /// Works out those of the `sets` whose bits are in `wanted`.
    #[inline(always)]
    pub(super) fn fill(&self, sets: &mut Sets, wanted: u64) {
        let (table, in_reach) = (self.view.table, self.in_reach);
        let (covering, stacked) = (table.covering(), table.face_up - table.heads);
        let always = |holds: bool| if holds { Choices::MAX } else { 0 };
        // With no loop or jump, the processor predicts every test.
        macro_rules! sets {
            ($($fact:ident => $set:expr,)*) => {
                $(if wanted & 1 << Fact::$fact as u8 != 0 {
                    sets[Fact::$fact as usize] = $set;
                })*
            };
        }
        sets! {
            Any => !DRAW,
            Draw => DRAW,
            ToFoundation => choices(CardSet::ALL, CardSet::EMPTY),
            ToTableau => choices(CardSet::EMPTY, CardSet::ALL),
            FromTableau => moves_of(table.face_up),
            FromFoundation => moves_of(table.home),
            FromWaste => moves_of(table.waste_top),
            FromStock => moves_of(in_reach - table.waste_top),
            FromTalon => moves_of(in_reach),
            WholeRun => choices(CardSet::EMPTY, table.heads),
            PartRun => choices(CardSet::EMPTY, stacked),
            Uncovers => moves_of(covering),
            Empties => moves_of(table.heads - covering),
        }
        const OTHERS: u64 = (1 << Fact::SETS) - (1 << Fact::Safe as u8);
        if wanted & OTHERS == 0 {
            return;
        }
        sets! {
            Safe => moves_of(!(!table.home - ACES).parents()),
            Needed => moves_of((!(table.home | table.next_up() | stacked)).parents()),
            NextReady => moves_of(lower(table.tops | in_reach)),
            HostsCovering => moves_of(covering.parents()),
            HostsTalon => moves_of(in_reach.parents()),
            HostsUnseen => moves_of(self.view.unseen().parents()),
            Prepares => self.preparing(),
            TwinFaceUp => moves_of(twins(table.face_up | table.home)),
            TwoTargets => moves_of((table.tops & twins(table.tops)).children()),
            KingWaiting => always(!((covering | in_reach) & (KINGS - table.wanted)).is_empty()),
        }
    }

    /// The value of `fact` for one choice.
    pub(super) fn value(&self, sets: &Sets, fact: Fact, mv: Move) -> u8 {
        if let Some(&set) = sets.get(fact as usize) {
            return contains(set, mv).into();
        }
        let (view, table) = (self.view, self.view.table);
        let number = |pile: Pile| {
            if pile.is_tableau() {
                pile.column() as u8 + 1
            } else {
                0
            }
        };
        let face_down = |pile: Pile| table.face_down.get(pile.column()).copied().unwrap_or(0);
        let gap = |card: Card| (card.rank() - 1).saturating_sub(view.foundation_rank(card.suit()));
        match (fact, mv.card()) {
            (Fact::Stock, _) => table.stock_len(),
            (Fact::EmptyPiles, _) => view.empty_piles().count() as u8,
            (Fact::FirstPass, _) => (table.turn_overs == 0).into(),
            (_, None) => 0,
            (Fact::Rank, Some(card)) => card.rank(),
            (Fact::Source, _) => number(mv.from()),
            (Fact::Target, _) => number(mv.to()),
            (Fact::FaceDown, _) => face_down(mv.from()),
            (Fact::TargetFaceDown, _) => face_down(mv.to()),
            (Fact::Gap, Some(card)) => gap(card),
            (Fact::TargetGap, _) => view.tableau_cards_in(mv.to()).lowest().map_or(0, gap),
            (Fact::BaresPlayable, Some(card)) if mv.from().is_tableau() => {
                self.on_ready_cards().contains(card).into()
            }
            _ if mv.is_from_talon() => self.of_talon_card(fact, mv),
            _ => 0,
        }
    }

    fn of_talon_card(&self, fact: Fact, mv: Move) -> u8 {
        let (view, table, place) = (self.view, self.view.table, self.talon_place(mv));
        let card_at = |place| set_of_code(table.talon_code(place, view.piles));
        match fact {
            Fact::TalonPlace => place,
            Fact::EndsDraw => place.is_multiple_of(table.rules.draw).into(),
            Fact::LastPlayable => {
                let (playable, mut later) = (self.playable(), place + 1..=table.talon_len);
                later
                    .all(|place| (card_at(place) & playable).is_empty())
                    .into()
            }
            Fact::BaresPlayable => {
                let mut after = *table;
                match mv.to().is_tableau() {
                    true => after.put_card_on_tableau(mv.to(), CardSet::of(mv.moved_card())),
                    false => after.home.insert(mv.moved_card()),
                }
                after.find_wanted();
                let taken = after.wanted | after.next_up();
                (place > 1 && !(card_at(place - 1) & taken).is_empty()).into()
            }
            _ => {
                let mut table = view.table_with_cards();
                table.make(mv, None);
                let after = View {
                    table: &table,
                    piles: None,
                    ..*view
                };
                let mut after = Scene::new(&after);
                // A request may draw through the stock, whose cards the player does not know yet.
                if !view.knows_stock() {
                    after.in_reach -= view.unseen();
                }
                if fact == Fact::Opens {
                    return (after.playable() - self.in_reach).len().min(3) as u8;
                }
                let moves = choices(table.next_up(), table.wanted) & moves_of(after.in_reach);
                (after.preparing() & moves != 0).into()
            }
        }
    }
}
