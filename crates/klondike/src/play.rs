//! How a move changes the table, and the arena if there is one.

use cardlab_core::arena::Arena;
use cardlab_core::cards::{Card, CardSet};

use super::pile::COLUMNS;
use super::table::{
    ACES, HIDDEN_STARTS, KINGS, MAJOR_SUITS, TALON_CARDS, Table, only_if, set_of_code, top_of,
};
use super::{Move, MoveKind, Pile};

const STOCK: usize = Pile::STOCK.index();
const WASTE: usize = Pile::WASTE.index();

impl Table {
    /// Makes a legal move or request, and the automatic moves that follow. Returns whether one of
    /// those took an ace home.
    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move, mut arena: Option<&mut Arena>) -> bool {
        self.make(mv, arena.as_deref_mut());
        self.make_automatic_moves(arena)
    }

    /// Returns whether an ace went home.
    #[inline(always)]
    pub(super) fn make_automatic_moves(&mut self, arena: Option<&mut Arena>) -> bool {
        if !self.rules.automatic {
            return false;
        }
        (self.has_an_ace_on_top() || self.waste_top.is_empty())
            && self.make_all_automatic_moves(arena)
    }

    #[inline(never)]
    fn make_all_automatic_moves(&mut self, mut arena: Option<&mut Arena>) -> bool {
        let home = self.home;
        while let Some(mv) = self.automatic_move() {
            let arena = arena.as_deref_mut();
            match mv.kind {
                MoveKind::Draw => self.make(Move::DRAW, arena),
                kind @ MoveKind::WasteToFoundation => self.make(mv.known_as(kind), arena),
                _ => self.make(mv.known_as(MoveKind::TableauToFoundation), arena),
            }
        }
        self.home != home
    }

    #[inline(always)]
    fn has_an_ace_on_top(&self) -> bool {
        !((self.tops | self.waste_top) & ACES).is_empty()
    }

    /// The automatic move that is due, if any.
    #[inline(always)]
    pub(super) fn automatic_move(&self) -> Option<Move> {
        let home = |kind, from, ace: Card| Move::new(kind, ace, from, Pile::foundation(ace.suit()));
        if !self.rules.automatic {
            None
        } else if !(self.tops & ACES).is_empty() {
            let ace = self.leftmost(ACES).lowest()?;
            Some(home(MoveKind::TableauToFoundation, self.pile_of(ace), ace))
        } else if let Some(ace) = (self.waste_top & ACES).lowest() {
            Some(home(MoveKind::WasteToFoundation, Pile::WASTE, ace))
        } else {
            (self.waste_top.is_empty() && self.has_stock()).then_some(Move::DRAW)
        }
    }

    /// Makes a legal move or request, without the automatic moves that follow.
    #[inline(always)]
    pub(super) fn make(&mut self, mv: Move, arena: Option<&mut Arena>) {
        let (from, to) = (mv.from().index(), mv.to().index());
        self.moves = self.moves.wrapping_add(1);
        match (mv.kind, arena) {
            (MoveKind::Draw, arena) => {
                let size = self.talon_len.min(self.waste_len + self.rules.draw);
                self.draw_to(size, arena);
            }
            (MoveKind::TurnOver, arena) => self.turn_over(arena),
            (MoveKind::Request, arena) => self.make_request(mv, arena),
            (_, None) => self.move_card(mv, None),
            (MoveKind::TableauToTableau, Some(arena)) => {
                arena.carry(
                    from,
                    to,
                    self.run_of(mv).len() as u8,
                    #[inline(always)]
                    |bared| self.move_card(mv, Some(bared)),
                );
            }
            (_, Some(arena)) => arena.transfer(
                from,
                to,
                #[inline(always)]
                |bared| self.move_card(mv, Some(bared)),
            ),
        }
    }

    /// The cards that a move from a tableau pile takes.
    #[inline(always)]
    fn run_of(&self, mv: Move) -> CardSet {
        let card_and_lower = CardSet::from_known_bits(2 * CardSet::of(mv.moved_card()).bits() - 1);
        self.runs[mv.from().column()] & card_and_lower
    }

    /// Moves a card or a run. With an arena, the cards have already left their pile, and `bared` is
    /// the code that lay beneath them.
    #[inline(always)]
    fn move_card(&mut self, mv: Move, bared: Option<u8>) {
        let card = CardSet::of(mv.moved_card());
        match mv.kind {
            MoveKind::TableauToTableau => {
                let run = self.run_of(mv);
                self.take_from_tableau(mv.from(), card, run, bared);
                self.put_on_tableau(mv.to(), card, run);
            }
            MoveKind::TableauToFoundation => {
                self.take_from_tableau(mv.from(), card, card, bared);
                self.tops -= card;
                self.face_up -= card;
                self.home |= card;
            }
            MoveKind::WasteToFoundation => {
                self.take_from_waste(bared);
                self.home |= card;
            }
            MoveKind::WasteToTableau => {
                self.take_from_waste(bared);
                self.put_card_on_tableau(mv.to(), card);
            }
            MoveKind::WorryBack => {
                self.home -= card;
                self.put_card_on_tableau(mv.to(), card);
            }
            MoveKind::Draw | MoveKind::TurnOver | MoveKind::Request => unreachable!(),
        }
        self.is_idle_pass = false;
        self.find_wanted();
    }

    /// Jumps to the requested card and plays it. The draws and the turn-over on the way count as moves.
    #[inline(never)]
    fn make_request(&mut self, request: Move, mut arena: Option<&mut Arena>) {
        let piles = arena.as_deref().map(Arena::piles);
        let size =
            (self.waste_size_showing(request.moved_card(), piles)).expect("the request is legal");
        let mut sizes = self.waste_sizes_after(self.waste_len);
        let mut rows = 0;
        if sizes & 1 << size == 0 {
            rows += sizes.count_ones() + 1;
            if self.has_stock() {
                self.draw_to(self.talon_len, arena.as_deref_mut());
            }
            self.turn_over(arena.as_deref_mut());
            sizes = self.waste_sizes_after(0);
        }
        rows += (sizes & super::talon::sizes_up_to(size)).count_ones();
        self.moves = self.moves.wrapping_add(rows);
        self.draw_to(size, arena.as_deref_mut());
        match arena {
            Some(arena) => arena.transfer(WASTE, request.to().index(), |bared| {
                self.take_from_waste(Some(bared))
            }),
            None => self.take_from_waste(None),
        }
        match request.to().is_foundation() {
            true => self.home.insert(request.moved_card()),
            false => self.put_card_on_tableau(request.to(), CardSet::of(request.moved_card())),
        }
        self.is_idle_pass = false;
        self.find_wanted();
    }

    /// Draws until the waste has grown to `size` cards. The caller counts the rows.
    #[inline(always)]
    fn draw_to(&mut self, size: u8, arena: Option<&mut Arena>) {
        self.waste_top = set_of_code(match arena {
            Some(arena) => arena.pour(STOCK, WASTE, size - self.waste_len),
            None => self.talon_code(size, None),
        });
        self.waste_len = size;
    }

    #[inline(always)]
    fn turn_over(&mut self, arena: Option<&mut Arena>) {
        if let Some(arena) = arena {
            arena.pour(WASTE, STOCK, self.waste_len);
        }
        self.waste_len = 0;
        self.waste_top = CardSet::EMPTY;
        self.turn_overs = self.turn_overs.saturating_add(1);
        self.is_idle_pass = true;
    }

    #[inline(always)]
    fn take_from_waste(&mut self, bared: Option<u8>) {
        self.waste_len -= 1;
        self.talon_len -= 1;
        let beneath = match bared {
            Some(code) => code,
            None => {
                let beneath = self.talon[usize::from(self.waste_len).saturating_sub(1)];
                close_gap(&mut self.talon, self.waste_len);
                beneath
            }
        };
        self.waste_top = CardSet::from_known_bits(u64::from(self.waste_len > 0) << (beneath % 64));
    }

    /// Removes `run`, whose bottom card is `card`, and turns up a card that it leaves bare.
    #[inline(always)]
    fn take_from_tableau(&mut self, pile: Pile, card: CardSet, run: CardSet, bared: Option<u8>) {
        let column = pile.column();
        let mut left = self.runs[column] - run;
        let uncovers = !(self.covering() & card).is_empty();
        self.heads -= card;
        self.supported -= card;
        if !uncovers {
            self.tops |= top_of(left);
        } else {
            self.face_down[column] -= 1;
            let face_down = self.face_down[column];
            left = set_of_code(match bared {
                Some(code) => code,
                None => self.hidden[usize::from(HIDDEN_STARTS[column]) + usize::from(face_down)],
            });
            self.face_up |= left;
            self.tops |= left;
            self.heads |= left;
            self.supported |= only_if(face_down > 0, left);
        }
        self.runs[column] = left;
        self.openings.set(column, left);
    }

    /// Adds `run`, whose bottom card is `card`, to a pile.
    #[inline(always)]
    fn put_on_tableau(&mut self, pile: Pile, card: CardSet, run: CardSet) {
        let parent = top_of(self.runs[pile.column()]);
        self.runs[pile.column()] |= run;
        self.tops -= parent;
        self.heads |= only_if(parent.is_empty(), card);
        self.supported |= only_if(!(parent & MAJOR_SUITS).is_empty(), card);
        self.openings.set(pile.column(), run);
    }

    /// Adds a card that was not in the tableau.
    #[inline(always)]
    pub(super) fn put_card_on_tableau(&mut self, pile: Pile, card: CardSet) {
        self.put_on_tableau(pile, card, card);
        self.face_up |= card;
        self.tops |= card;
    }

    /// Comes after each move of a card, so that draws, which are most moves, find the set ready.
    #[inline(always)]
    pub(super) fn find_wanted(&mut self) {
        self.wanted = self.tops.children() | only_if(self.tops.len() < COLUMNS, KINGS);
    }
}

/// Moves the cards after `index` down by one. Blending whole words needs no loop over the cards.
#[inline(always)]
fn close_gap(talon: &mut [u8; TALON_CARDS], index: u8) {
    /// By index, the mask of the cards that stay.
    const STAYING: &[[u8; TALON_CARDS]; 32] = &{
        let mut masks = [[0; TALON_CARDS]; 32];
        let mut index = 1;
        while index < TALON_CARDS {
            masks[index] = masks[index - 1];
            masks[index][index - 1] = u8::MAX;
            index += 1;
        }
        masks
    };
    let staying = &STAYING[usize::from(index) % 32];
    let (words, masks) = (talon.as_chunks_mut::<8>().0, staying.as_chunks::<8>().0);
    let mut above = 0;
    for (bytes, &mask) in words.iter_mut().zip(masks).rev() {
        let (word, mask) = (u64::from_le_bytes(*bytes), u64::from_le_bytes(mask));
        let shifted = word >> 8 | above << 56;
        *bytes = (word & mask | shifted & !mask).to_le_bytes();
        above = word;
    }
}
