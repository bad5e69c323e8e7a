//! The arena's vector at one moment, and what the last moves did to it.

use std::ops::Range;

use cardlab_core::arena::Counters;
use cardlab_core::cards::Card;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::palette::Colour;
use crate::{Frame, Pile};

const LETTERS: [char; 13] = [
    '#', 'w', '1', '2', '3', '4', '5', '6', '7', 'C', 'D', 'H', 'S',
];

/// The one character that stands for a pile in a strip.
pub fn pile_letter(pile: Pile) -> char {
    LETTERS[pile.index()]
}

/// `text` on the colour of `pile`.
pub(super) fn pile_tag(pile: Pile, text: String) -> Span<'static> {
    let colour = Colour::of(pile);
    let text_colour = Style::new().fg(Color::Indexed(colour.text_colour().0));
    Span::styled(text, text_colour.bg(Color::Indexed(colour.0)))
}

/// A cell that holds a card.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) pile: Pile,
    pub(super) card: Card,
    /// How many cells higher the card lies than before, or `None` if it has just landed.
    pub(super) shift: Option<i32>,
    /// How many pushes of this card collided. Only several moves together can make it more than one.
    pub(super) collisions: u32,
}

impl Cell {
    /// `!` for one collision, and their number for more.
    fn collision_mark(&self) -> Option<char> {
        match self.collisions {
            0 => None,
            1 => Some('!'),
            several => char::from_digit(several.min(9), 10),
        }
    }
}

pub struct Strip {
    pub(super) cells: Vec<Option<Cell>>,
    /// For each collision, the pile that the push found full, in the order of the piles.
    collided: Vec<Pile>,
    before: Counters,
    after: Counters,
}

impl Strip {
    /// The vector after `moves`, which follow `before`. `None` without an arena.
    pub fn of(before: &Frame, moves: &[Frame]) -> Option<Strip> {
        let after = moves.last().unwrap_or(before);
        let mut strip = Strip {
            cells: vec![None; after.piles()?.slots().into()],
            collided: Vec::new(),
            before: before.counters()?,
            after: after.counters()?,
        };
        let mut collisions_of_code = [0; 64];
        for (previous, frame) in std::iter::once(before).chain(moves).zip(moves) {
            for card in frame.collided(previous) {
                collisions_of_code[usize::from(card.code())] += 1;
                strip.collided.extend(frame.last_move().map(|mv| mv.to()));
            }
        }
        strip.collided.sort_unstable();

        let (old, new) = (before.piles()?, after.piles()?);
        for (index, pile) in Pile::ALL.into_iter().enumerate() {
            for height in 0..new.len(index) {
                let (code, address) = (new.get(index, height), new.address(index, height));
                let has_stayed = height < old.len(index) && old.get(index, height) == code;
                let shift = || i32::from(address) - i32::from(old.address(index, height));
                strip.cells[usize::from(address)] = Some(Cell {
                    pile,
                    card: Card::from_known_code(code),
                    shift: has_stayed.then(shift),
                    collisions: collisions_of_code[usize::from(code)],
                });
            }
        }
        Some(strip)
    }

    pub fn slots(&self) -> usize {
        self.cells.len()
    }

    /// The addresses, in pieces of at most `width`.
    pub fn bands(&self, width: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let slots = self.slots();
        (0..slots)
            .step_by(width)
            .map(move |start| start..slots.min(start + width))
    }

    /// One character for each cell: the pile that owns it, or a dot.
    pub fn owners(&self, band: Range<usize>) -> Vec<Span<'static>> {
        self.spans(band, |cell| pile_letter(cell.pile))
    }

    /// As [`Strip::owners`], with the mark of a collision in place of its cell's pile.
    pub(super) fn owners_and_collisions(&self, band: Range<usize>) -> Vec<Span<'static>> {
        self.spans(band, |cell| {
            cell.collision_mark().unwrap_or(pile_letter(cell.pile))
        })
    }

    fn spans(&self, band: Range<usize>, symbol: fn(&Cell) -> char) -> Vec<Span<'static>> {
        let runs = self.runs(band).map(|(owner, cells)| match owner {
            Some(pile) => pile_tag(
                pile,
                self.cells[cells].iter().flatten().map(symbol).collect(),
            ),
            None => Span::raw("·".repeat(cells.len())),
        });
        runs.collect()
    }

    /// The stretches of `band` that one pile owns, or that are free.
    pub(super) fn runs(
        &self,
        band: Range<usize>,
    ) -> impl Iterator<Item = (Option<Pile>, Range<usize>)> {
        let owner = |cell: &Option<Cell>| cell.map(|cell| cell.pile);
        let mut end = band.start;
        let runs = self.cells[band].chunk_by(move |a, b| owner(a) == owner(b));
        runs.map(move |run| {
            end += run.len();
            (owner(&run[0]), end - run.len()..end)
        })
    }

    /// One character for each cell: `!` if the push of its card collided, or else `+` if the card
    /// has just landed, and `<` or `>` if it moved that way.
    pub fn marks(&self, band: Range<usize>) -> String {
        let mark = |cell: &Cell| {
            cell.collision_mark().unwrap_or(match cell.shift {
                None => '+',
                Some(..0) => '<',
                Some(0) => ' ',
                Some(1..) => '>',
            })
        };
        let cells = self.cells[band].iter();
        cells.map(|cell| cell.as_ref().map_or(' ', mark)).collect()
    }

    /// A line for each counter, with what the moves added to it.
    pub fn counters_in_words(&self) -> [String; 3] {
        let counter = |name, of: fn(Counters) -> u64| {
            let total = format!("{name:<13}{:>6}", of(self.after));
            match of(self.after) - of(self.before) {
                0 => total,
                added => format!("{total} (+{added})"),
            }
        };
        [
            counter("collisions", |counters| counters.collisions),
            counter("reallocations", |counters| counters.reallocations),
            counter("cards moved", |counters| counters.cards_moved),
        ]
    }

    pub(super) fn cards_just_moved(&self) -> u64 {
        self.after.cards_moved - self.before.cards_moved
    }

    /// `t6 collided` or `stock collided 3 times`, if any pile did.
    pub fn collision_in_words(&self) -> Option<String> {
        let names: Vec<&str> = self
            .collided
            .chunk_by(Pile::eq)
            .map(|same| same[0].name())
            .collect();
        let piles = names.join(", ");
        match self.collided.len() {
            0 => None,
            count if count == names.len() => Some(format!("{piles} collided")),
            count => Some(format!("{piles} collided {count} times")),
        }
    }

    /// The piles that lie elsewhere than before, and by how many cells: `t1 +2`.
    pub(super) fn shifts_in_words(&self) -> Vec<String> {
        let shift = |cell: &Option<Cell>| {
            let cell = (*cell)?;
            Some((cell.pile, cell.shift.filter(|&shift| shift != 0)?))
        };
        let mut shifts: Vec<(Pile, i32)> = self.cells.iter().filter_map(shift).collect();
        shifts.dedup_by_key(|(pile, _)| *pile);
        let in_words = |(pile, shift)| format!("{pile} {shift:+}");
        shifts.into_iter().map(in_words).collect()
    }
}

/// Every tenth address of `band`, each starting above its cell.
pub(super) fn ruler(band: Range<usize>) -> String {
    band.step_by(10)
        .map(|address| format!("{address:<10}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use cardlab_core::arena::BoxedPolicy;
    use cardlab_core::cards::Deck;

    use super::*;
    use crate::deal::Dealer;
    use crate::{LiveGame, Rules, Setup, Sight};

    /// A request is several moves, in which one card may land several times.
    #[test]
    fn the_marks_of_a_whole_request_add_up_to_the_counter() {
        let setup = Setup::new(Rules::DRAW3, Sight::Stock);
        let mut has_repeats = false;
        for seed in 0..20 {
            let (mut game, frames) = LiveGame::deal(
                &Deck::from_seed(seed),
                setup,
                &Dealer::new(&BoxedPolicy::GARWICK, 60).unwrap(),
                0,
            )
            .unwrap();
            let mut before = frames[0].clone();
            while let Some(&request) = game.view().requests().last() {
                let frames = game.play(request).unwrap();
                let strip = Strip::of(&before, &frames).unwrap();
                let marks = strip.marks(0..strip.slots());
                let drawn: u32 = marks
                    .replace('!', "1")
                    .chars()
                    .filter_map(|c| c.to_digit(10))
                    .sum();
                assert_eq!(
                    u64::from(drawn),
                    strip.after.collisions - strip.before.collisions
                );
                has_repeats |= marks.contains('2');
                before = frames.last().unwrap().clone();
            }
        }
        assert!(has_repeats);
    }
}
