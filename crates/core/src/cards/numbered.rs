//! The deals that other programs know by number, such as `pysol:12345`. Frozen.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand_mt::Mt;

use super::card::{Card, Suit};
use super::deck::Deck;
use crate::{numbers, text};

const PILES: usize = 7;
const TABLEAU_CARDS: usize = 28;
/// Below this, PySolFC shuffles as Microsoft's FreeCell does.
const FIRST_LARGE_PYSOL: u128 = 32_000;

/// A program that numbers its deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dealer {
    PySol,
    /// PySolFC's numbers with `ms`, which have Microsoft's shuffle however large they are.
    PySolMs,
    Solvitaire,
    Greenfelt,
    KPat,
    /// Microsoft's FreeCell, whose deck goes to eight columns row by row.
    Microsoft,
}

impl Dealer {
    const PROGRAMS: [Dealer; 5] = [
        Dealer::PySol,
        Dealer::Solvitaire,
        Dealer::Greenfelt,
        Dealer::KPat,
        Dealer::Microsoft,
    ];

    /// Whether `typed` has a program's name, or starts with a number that only PySolFC writes:
    /// `#12`, `ms12` or `#ms12`.
    pub fn is_named_in(typed: &str) -> bool {
        let first = typed.split("..").next().unwrap_or_default().trim();
        let digits = ["#ms", "ms", "#"]
            .into_iter()
            .find_map(|mark| first.strip_prefix(mark));
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        typed.contains(':') || digits.is_some_and(is_number)
    }

    /// Splits `pysol:12` or `#12` into the program and `12`. A plain seed has no program.
    pub fn split(typed: &str) -> Result<(Option<Dealer>, &str), String> {
        if !Dealer::is_named_in(typed) {
            return Ok((None, typed));
        }
        let (name, rest) = typed.split_once(':').unwrap_or(("pysol", typed));
        let is_named = |dealer: &Dealer| {
            let names = [dealer.keyword(), dealer.name()];
            (names.iter()).any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        let unknown = || text::unknown("program", name, Dealer::PROGRAMS.map(Dealer::keyword));
        let dealer = (Dealer::PROGRAMS.into_iter().find(is_named)).ok_or_else(unknown)?;
        let rest = rest.trim_start();
        let rest = rest.strip_prefix('#').unwrap_or(rest);
        Ok(match (dealer, rest.strip_prefix("ms")) {
            (Dealer::PySol, Some(rest)) => (Some(Dealer::PySolMs), rest),
            _ => (Some(dealer), rest),
        })
    }

    fn keyword(self) -> &'static str {
        self.prefix().trim_end_matches(':')
    }

    /// What is written before a number.
    pub fn prefix(self) -> &'static str {
        match self {
            Dealer::PySol => "pysol:",
            Dealer::PySolMs => "pysol:ms",
            Dealer::Solvitaire => "solvitaire:",
            Dealer::Greenfelt => "greenfelt:",
            Dealer::KPat => "kpat:",
            Dealer::Microsoft => "microsoft:",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Dealer::PySol | Dealer::PySolMs => "PySolFC",
            Dealer::Solvitaire => "Solvitaire",
            Dealer::Greenfelt => "Greenfelt",
            Dealer::KPat => "KPat",
            Dealer::Microsoft => "Microsoft",
        }
    }

    /// The presets under which its deals are usually played.
    pub fn likely_rules(self) -> &'static str {
        match self {
            Dealer::PySol | Dealer::PySolMs | Dealer::KPat | Dealer::Microsoft => "draw1 or draw3",
            Dealer::Solvitaire | Dealer::Greenfelt => "draw3 or draw1",
        }
    }

    fn numbers(self) -> RangeInclusive<u128> {
        match self {
            Dealer::PySol => 1..=10_u128.pow(20) - 1,
            Dealer::PySolMs | Dealer::Microsoft => 1..=(1 << 33) - 1,
            Dealer::Solvitaire | Dealer::Greenfelt => 0..=u32::MAX.into(),
            Dealer::KPat => 1..=(1 << 31) - 1,
        }
    }
}

/// A number that its program has a deal for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DealNumber {
    dealer: Dealer,
    number: u128,
}

impl DealNumber {
    /// The one number for which a stored run may hold other cards: those of `PYSOL_MS_32000`.
    pub const PYSOL_32000: DealNumber = DealNumber {
        dealer: Dealer::PySol,
        number: FIRST_LARGE_PYSOL,
    };
    pub const PYSOL_MS_32000: DealNumber = DealNumber {
        dealer: Dealer::PySolMs,
        number: FIRST_LARGE_PYSOL,
    };

    pub fn new(dealer: Dealer, number: u128) -> Result<DealNumber, String> {
        let known = dealer.numbers();
        if known.contains(&number) {
            // One deal has one name.
            let dealer = match dealer {
                Dealer::PySolMs if number < FIRST_LARGE_PYSOL => Dealer::PySol,
                _ => dealer,
            };
            return Ok(DealNumber { dealer, number });
        }
        Err(format!(
            "{} has no deal {number}; its numbers go from {} to {}",
            dealer.name(),
            known.start(),
            known.end()
        ))
    }

    pub fn dealer(self) -> Dealer {
        self.dealer
    }

    pub fn number(self) -> u128 {
        self.number
    }

    /// The deck from which cardlab deals the table that the program shows.
    pub fn deck(self) -> Deck {
        let cards = match self.dealer {
            Dealer::PySol if self.number >= FIRST_LARGE_PYSOL => pysol(large_pysol(self.number)),
            Dealer::PySol | Dealer::PySolMs => pysol(microsoft(self.number)),
            Dealer::KPat | Dealer::Microsoft => microsoft(self.number),
            Dealer::Solvitaire => solvitaire(self.number as u32),
            Dealer::Greenfelt => greenfelt(self.number as u32),
        };
        Deck::from_top(&cards).expect("a shuffle keeps every card")
    }
}

impl FromStr for DealNumber {
    type Err = String;

    fn from_str(typed: &str) -> Result<DealNumber, String> {
        let (Some(dealer), number) = Dealer::split(typed)? else {
            let typed = text::excerpt(typed);
            return Err(format!("{typed:?} names no program, as pysol:12345 does"));
        };
        // Solvitaire takes any signed number except -1, and seeds its generator with the same bits.
        if dealer == Dealer::Solvitaire
            && let Ok(negative @ ..=-2) = number.trim().parse::<i32>()
        {
            return DealNumber::new(dealer, negative.cast_unsigned().into());
        }
        let number = numbers::parse(number).map_err(|error| error.to_string())?;
        DealNumber::new(dealer, number)
    }
}

impl fmt::Display for DealNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.dealer.prefix(), self.number)
    }
}

/// The shuffle of Microsoft's FreeCell, top card first, as PySolFC extends it from 2^31 up.
fn microsoft(number: u128) -> [Card; 52] {
    let mut state = number as u32;
    let mut cards = shuffled(sorted_by_rank(Suit::ALL), |bound| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let pick = match number >> 31 {
            0 => state >> 16 & 0x7fff,
            1 => state >> 16 | 0x8000,
            _ => (state >> 16) + 1,
        };
        pick % bound
    });
    cards.reverse();
    cards
}

/// Top card first.
fn large_pysol(number: u128) -> [Card; 52] {
    use Suit::{Clubs, Diamonds, Hearts, Spades};
    // As Python's `random.Random`: the key is the number's words, lowest first, and a fraction has
    // 53 bits.
    let words = 0..=number.ilog2() / 32;
    let mut twister = Mt::new_with_key(words.map(|word| (number >> (32 * word)) as u32));
    let mut cards = shuffled(sorted_by_suit([Clubs, Spades, Hearts, Diamonds]), |bound| {
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1_u64 << 53) as f64 * f64::from(bound)) as u32
    });
    cards.reverse();
    cards
}

/// Lays shuffled cards out as PySolFC does.
fn pysol(cards: [Card; 52]) -> [Card; 52] {
    // All the face-down cards go first, in rows from right to left, and then the face-up ones.
    let face_down = (0..PILES).flat_map(|row| (row + 1..PILES).rev().map(move |pile| (pile, row)));
    let face_up = (0..PILES).rev().map(|pile| (pile, pile));
    in_dealing_order(cards, face_down.chain(face_up))
}

fn solvitaire(number: u32) -> [Card; 52] {
    use Suit::{Clubs, Diamonds, Hearts, Spades};
    let mut twister = Mt::new(number);
    // Boost's uniform integers: the words are cut into equal buckets, and the rest is drawn again.
    let mut cards = shuffled(sorted_by_rank([Clubs, Hearts, Spades, Diamonds]), |bound| {
        let bucket = ((1 << 32) / u64::from(bound)) as u32;
        loop {
            let pick = twister.next_u32() / bucket;
            if pick < bound {
                return pick;
            }
        }
    });
    // The stock takes the end of the deck, and the tableau goes on backwards from there.
    cards[..TABLEAU_CARDS].reverse();
    let rows = (0..PILES).flat_map(|row| (row..PILES).rev().map(move |pile| (pile, row)));
    in_dealing_order(cards, rows)
}

fn greenfelt(number: u32) -> [Card; 52] {
    const PASSES: usize = 7;
    let mut cards = sorted_by_suit(Suit::ALL);
    let mut state = u64::from(number);
    for step in 0..PASSES * 52 {
        // The generator of Park and Miller.
        state = state * 16_807 % ((1 << 31) - 1);
        cards.swap(step % 52, (state % 52) as usize);
    }
    cards.reverse();
    cards
}

fn sorted_by_rank(suits: [Suit; 4]) -> [Card; 52] {
    std::array::from_fn(|index| card(index / 4, suits[index % 4]))
}

fn sorted_by_suit(suits: [Suit; 4]) -> [Card; 52] {
    std::array::from_fn(|index| card(index % 13, suits[index / 13]))
}

fn card(rank_index: usize, suit: Suit) -> Card {
    Card::from_known_code((4 * rank_index + suit.index()) as u8)
}

/// The Fisher-Yates shuffle, from the last card down.
fn shuffled(mut cards: [Card; 52], mut below: impl FnMut(u32) -> u32) -> [Card; 52] {
    for last in (1..52).rev() {
        cards.swap(last, below(last as u32 + 1) as usize);
    }
    cards
}

/// Reorders the tableau's cards, which go to these piles and rows, as cardlab deals them: row by
/// row, from left to right.
fn in_dealing_order(cards: [Card; 52], places: impl Iterator<Item = (usize, usize)>) -> [Card; 52] {
    let mut ordered = cards;
    for (card, (pile, row)) in cards.into_iter().zip(places) {
        let in_earlier_rows: usize = (0..row).map(|earlier| PILES - earlier).sum();
        ordered[in_earlier_rows + pile - row] = card;
    }
    ordered
}
