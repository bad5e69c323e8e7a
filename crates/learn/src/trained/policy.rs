//! Scores a step directly, with no search: a few table rows about the card and its surroundings.

use cardlab_core::cards::{Card, CardSet};

use super::board::{Board, KINGS, Tableau, head, successors, tip};
use super::description::Block;
use super::features::{PAIRS, STATUSES, lower_suit_mates, pair_of};
use super::steps::Step;

/// The numbers in a row: one AVX2 register.
pub const WIDTH: usize = 16;
/// What 1.0 is in the table.
pub const ONE: f32 = 512.0;
/// The rows that describe one step.
pub const STEP_ROWS: usize = 14;

/// From the waste or the tableau, to a foundation or the tableau. Each has rows of its own.
const KINDS: usize = 4;
const RANK: Block<1> = Block::new(0, [13]);
/// Face-down cards in the source pile, or a third of the waste; cards that stay face up there.
const SOURCE: Block<2> = Block::new(RANK.end(), [9, 3]);
/// A third of the stock; a quarter of the face-down cards.
const STAGE: Block<2> = Block::new(SOURCE.end(), [9, 6]);
/// The twin's status and its way to go.
const TWIN: Block<2> = Block::new(STAGE.end(), [STATUSES, 4]);
const PARENTS: Block<1> = Block::new(TWIN.end(), [PAIRS]);
const CHILDREN: Block<1> = Block::new(PARENTS.end(), [PAIRS]);
const GRANDCHILDREN: Block<1> = Block::new(CHILDREN.end(), [PAIRS]);
/// The card's way to go; the status of the next higher card of its suit.
const CLIMB: Block<2> = Block::new(GRANDCHILDREN.end(), [6, STATUSES]);
/// Lower suit-mates in the waste, and unseen; children in the waste.
const BURIED: Block<3> = Block::new(CLIMB.end(), [3, 4, 3]);
/// The way to go of the tip that gets covered; the face-down cards beneath it.
const TARGET: Block<2> = Block::new(BURIED.end(), [5, 7]);
/// How playable the card that gets bared is; the same for the next in the waste.
const BARED: Block<2> = Block::new(TARGET.end(), [6, 6]);
/// Empty piles; kings that could move now; kings that may come.
const SPACE: Block<3> = Block::new(BARED.end(), [3, 3, 3]);
/// The children's ways to go.
const NEEDED: Block<2> = Block::new(SPACE.end(), [4, 4]);
/// How playable the top of the waste is; other heads that can move; the most face-down cards
/// beneath a head that this card or its twin could hold or compete with.
const RIVALS: Block<3> = Block::new(NEEDED.end(), [6, 2, 4]);
/// The rows of the table. Its last holds the weights of the output.
pub const ROWS: usize = KINDS * RIVALS.end() + 1;

pub struct Policy {
    pub table: Vec<[i16; WIDTH]>,
}

impl Policy {
    /// Reads a weight file: all the rows, little-endian.
    pub fn from_bytes(bytes: &[u8]) -> Option<Policy> {
        let rows = bytes.chunks_exact(2 * WIDTH);
        let row = |bytes: &[u8]| {
            std::array::from_fn(|i| i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]))
        };
        (bytes.len() == 2 * WIDTH * ROWS).then(|| Policy {
            table: rows.map(row).collect(),
        })
    }

    /// The best step, or the first of the best.
    #[inline(always)]
    pub fn choose(&self, board: &Board) -> Option<Step> {
        let scene = Scene::of(board);
        let mut best = (i32::MIN, None);
        board.steps(
            #[inline(always)]
            |step| {
                let score = self.score_of(&scene, step);
                if best.1.is_none() || score > best.0 {
                    best = (score, Some(step));
                }
            },
        );
        best.1
    }

    /// A draw scores 0.
    #[inline(always)]
    pub fn score_of(&self, scene: &Scene<'_>, step: Step) -> i32 {
        match scene.rows(step) {
            Some(rows) => self.score(&self.units(&rows)),
            None => 0,
        }
    }

    #[inline(always)]
    pub fn units(&self, rows: &[usize; STEP_ROWS]) -> [i16; WIDTH] {
        let mut units = [0_i16; WIDTH];
        for &row in rows {
            let row = &self.table[row];
            for i in 0..WIDTH {
                units[i] = units[i].wrapping_add(row[i]);
            }
        }
        for unit in &mut units {
            *unit = (*unit).max(0);
        }
        units
    }

    #[inline(always)]
    pub fn score(&self, units: &[i16; WIDTH]) -> i32 {
        let products = units.iter().zip(&self.table[ROWS - 1]);
        products.fold(0, |sum, (&unit, &weight)| {
            sum.wrapping_add(i32::from(unit) * i32::from(weight))
        })
    }
}

/// What the descriptions of all the steps of a board draw on.
pub struct Scene<'a> {
    board: &'a Board,
    tableau: Tableau,
    waste: CardSet,
    next_up: CardSet,
    /// The three bits of each card's status.
    planes: [u64; 3],
}

impl Scene<'_> {
    #[inline(always)]
    pub fn of(board: &Board) -> Scene<'_> {
        let tableau = board.tableau();
        let waste = !(board.foundation | board.unseen | tableau.face_up);
        let planes = [
            (board.unseen | tableau.open | in_waste(board, 1)).bits(),
            ((tableau.face_up - tableau.heads) | waste).bits(),
            (tableau.heads | waste).bits(),
        ];
        Scene {
            board,
            tableau,
            waste,
            next_up: board.next_up(),
            planes,
        }
    }

    /// Codes that no card has read as 0.
    #[inline(always)]
    fn status(&self, code: u8) -> usize {
        let bit = |plane: usize| (self.planes[plane] >> (code % 64) & 1) as usize;
        bit(0) | bit(1) << 1 | bit(2) << 2
    }

    #[inline(always)]
    fn pair(&self, code: u8) -> usize {
        pair_of(self.status(code) as u8, self.status(code ^ 3) as u8).into()
    }

    /// How many cards must go up before the card of `code` is on its foundation, itself included.
    #[inline(always)]
    fn way_to_go(&self, code: u8, most: usize) -> usize {
        Card::from_code(code).map_or(0, |card| {
            let needed = lower_suit_mates(card) | CardSet::of(card);
            (needed - self.board.foundation).len().min(most)
        })
    }

    /// For a set of one card or none, what `moved` does for it.
    #[inline(always)]
    fn playable(&self, card: CardSet, moved: CardSet) -> usize {
        let is_in = |cards: CardSet| usize::from(!(card & cards).is_empty());
        (5 * is_in(self.next_up))
            .max(4 * is_in(successors(moved)))
            .max(3 * is_in(self.tableau.wanted))
            .max(2 * is_in(moved.children()))
            .max(is_in(CardSet::ALL))
    }

    /// The rows of `step`. A draw has none.
    #[inline(always)]
    pub fn rows(&self, step: Step) -> Option<[usize; STEP_ROWS]> {
        let (board, tableau) = (self.board, &self.tableau);
        let (card, target) = match step {
            Step::Draw => return None,
            Step::Up(card) => (card, None),
            Step::Build { card, pile, .. } => (card, Some(usize::from(pile))),
        };
        let (code, moved) = (card.code(), CardSet::of(card));
        let source = board.pile_of(card);
        let (depth, left, bared) = match source {
            Some(pile) if target.is_some() => (board.face_down[pile], 0, CardSet::EMPTY),
            Some(pile) => {
                let rest = board.runs[pile] - moved;
                (board.face_down[pile], rest.len().min(2), tip(rest))
            }
            None => (board.waste_len / 3, 0, in_waste(board, 2)),
        };
        let covered = target.map_or([0, 0], |pile| {
            let way_to_go = board.runs[pile]
                .lowest()
                .map_or(0, |tip| self.way_to_go(tip.code(), 4));
            [way_to_go, board.face_down[pile].into()]
        });
        let face_down: u8 = board.face_down.iter().sum();
        let stock_len = board.talon_len - board.waste_len;
        let lower = lower_suit_mates(card);
        let child = (code ^ 1).wrapping_sub(4);
        let related = moved.children() | CardSet::of(card.twin());
        let mut stake = 0;
        for (&run, &beneath) in board.runs.iter().zip(&board.face_down) {
            stake = stake.max(u8::from(!(head(run) & related).is_empty()) * beneath.div_ceil(2));
        }
        let waste_top = in_waste(board, 1);
        let other_heads = (tableau.heads & (tableau.wanted | self.next_up & tableau.tips)) - moved;
        let mut rows = [
            RANK.row([(code / 4).into()]),
            SOURCE.row([depth.into(), left]),
            STAGE.row([stock_len.div_ceil(3).into(), (face_down / 4).into()]),
            TWIN.row([self.status(code ^ 3), self.way_to_go(code ^ 3, 3)]),
            PARENTS.row([self.pair((code ^ 1) + 4)]),
            CHILDREN.row([self.pair(child)]),
            GRANDCHILDREN.row([self.pair(code.wrapping_sub(8))]),
            CLIMB.row([self.way_to_go(code, 5), self.status(code + 4)]),
            BURIED.row([
                (lower & self.waste).len().min(2),
                (lower & board.unseen).len().min(3),
                (moved.children() & self.waste).len(),
            ]),
            TARGET.row(covered),
            BARED.row([
                self.playable(bared, moved),
                self.playable(in_waste(board, 3), moved | bared),
            ]),
            SPACE.row([
                tableau.empty_piles.min(2).into(),
                (KINGS & (tableau.heads | waste_top)).len().min(2),
                (KINGS & (board.unseen | self.waste)).len().min(2),
            ]),
            NEEDED.row({
                let ways = [self.way_to_go(child, 3), self.way_to_go(child ^ 3, 3)];
                [ways[0].min(ways[1]), ways[0].max(ways[1])]
            }),
            RIVALS.row([
                self.playable(waste_top, moved),
                usize::from(!other_heads.is_empty()),
                stake.into(),
            ]),
        ];
        let kind = 2 * usize::from(source.is_some()) + usize::from(target.is_some());
        for row in &mut rows {
            *row += kind * RIVALS.end();
        }
        Some(rows)
    }
}

/// The waste's card that is `depth` from the top, counting the top as 1.
#[inline(always)]
fn in_waste(board: &Board, depth: usize) -> CardSet {
    let card = board
        .talon
        .get(usize::from(board.waste_len).wrapping_sub(depth));
    card.map_or(CardSet::EMPTY, |&card| CardSet::of(card))
}
