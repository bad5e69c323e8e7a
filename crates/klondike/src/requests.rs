//! Which stock and waste cards can be asked for in one step.

use cardlab_core::arena::Piles;
use cardlab_core::cards::{Card, CardSet};

use super::history::NO_HISTORY;
use super::table::{ACES, Table, set_of_code};
use super::talon::{each_size, sizes_below, sizes_up_to};
use super::{Move, MoveKind, MoveList, Pile, Sight, View};

impl View<'_> {
    /// The known stock and waste cards that draws and turn-overs alone can bring to the top of the
    /// waste. The card that is there now is not among them.
    #[inline]
    pub fn reachable(&self) -> CardSet {
        let [this_pass, next_pass] = self.reachable_sizes();
        each_size(this_pass | next_pass).fold(CardSet::EMPTY, |cards, size| {
            cards | set_of_code(self.table.talon_code(size, self.piles))
        })
    }

    /// Every legal request: the cards in the order that they would come up, each first to its
    /// foundation, then to the tableau from left to right.
    #[inline]
    pub fn requests(&self) -> MoveList {
        let mut requests = MoveList::EMPTY;
        self.add_requests(&mut requests);
        requests
    }

    /// [`View::moves`] without the draw or turn-over, then [`View::requests`]: the choices of a
    /// player who treats the stock as a pool of cards.
    #[inline]
    pub fn card_moves(&self) -> MoveList {
        let mut moves = MoveList::EMPTY;
        self.table.add_card_moves(CardSet::ALL, &mut moves);
        self.add_requests(&mut moves);
        moves
    }

    fn add_requests(&self, moves: &mut MoveList) {
        let (homeward, stackable) = (self.foundations_accept(), self.tableau_accepts());
        let card_at = |size| Card::from_known_code(self.table.talon_code(size, self.piles));
        for sizes in self.reachable_sizes() {
            // Few cards can be played. Finding them without a branch saves mispredictions.
            let useful = each_size(sizes).fold(0, |useful, size| {
                useful | u32::from((homeward | stackable).contains(card_at(size))) << size
            });
            for card in each_size(useful).map(card_at) {
                let request = |to| Move::new(MoveKind::Request, card, Pile::STOCK, to);
                if homeward.contains(card) {
                    moves.push(request(Pile::foundation(card.suit())));
                }
                for to in self.table.targets(card) {
                    moves.push(request(to));
                }
            }
        }
    }

    /// Whether `card` is among [`View::reachable`].
    #[inline(always)]
    pub(super) fn can_reach(&self, card: Card) -> bool {
        // Passing the parts keeps the view in registers on the paths that make no request.
        fn from_parts(table: &Table, piles: Option<&Piles>, sight: Sight, card: Card) -> bool {
            let history = &NO_HISTORY;
            View {
                table,
                piles,
                sight,
                history,
            }
            .is_reachable(card)
        }
        from_parts(self.table, self.piles, self.sight, card)
    }

    fn is_reachable(&self, card: Card) -> bool {
        let [this_pass, next_pass] = self.reachable_sizes();
        (self.table.waste_size_showing(card, self.piles))
            .is_some_and(|size| (this_pass | next_pass) & 1 << size != 0)
    }

    /// The sizes of the waste that show a reachable card: in this pass, and only in the next.
    /// Every later pass shows the same cards as the next.
    #[inline]
    pub(super) fn reachable_sizes(&self) -> [u32; 2] {
        let table = self.table;
        let mut this_pass = table.waste_sizes_after(table.waste_len);
        let mut next_pass = match table.turn_overs_left() {
            Some(0) => 0,
            _ => table.waste_sizes_after(0),
        };
        if !self.knows_stock() {
            this_pass = 0;
            next_pass &= sizes_up_to(table.waste_len);
        }
        if table.rules.automatic() && this_pass | next_pass != 0 {
            [this_pass, next_pass] = self.before_any_ace([this_pass, next_pass]);
        }
        [this_pass, next_pass & !this_pass & !(1 << table.waste_len)]
    }

    /// An ace that goes home by itself changes all later draws. So does, for all that the player
    /// knows, an unseen card that might be one.
    fn before_any_ace(&self, [this_pass, next_pass]: [u32; 2]) -> [u32; 2] {
        let has_unseen_stock = !self.knows_stock() && self.table.has_stock();
        if has_unseen_stock && !(self.unseen() & ACES).is_empty() {
            return [0, 0];
        }
        let is_ace =
            |&size: &u8| !(ACES & set_of_code(self.table.talon_code(size, self.piles))).is_empty();
        let before_ace = |sizes| Some(sizes & sizes_below(each_size(sizes).find(is_ace)?));
        match before_ace(this_pass) {
            Some(sizes) => [sizes, 0],
            None => [this_pass, before_ace(next_pass).unwrap_or(next_pass)],
        }
    }
}
