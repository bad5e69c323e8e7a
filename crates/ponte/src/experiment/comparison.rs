//! Scores trick files, or the decks of seeds, under both rules.

use cardlab_lab::experiment::command::{flag_unless, stop_flags};
use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::tournament::seating::BySeat;
use cardlab_lab::findings::Findings;
use cardlab_lab::runner::cells::{push_number, push_text};
use cardlab_lab::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use cardlab_lab::stats::{Evidence, Histogram, StopRule, Tail};
use serde::{Deserialize, Serialize};

use super::lead::{SEAT_COLUMNS, SeatTally, by_seat};
use crate::{SEATS, TRICKS, Variant};

/// The columns of a scored file.
pub const SCORE_HEADER: &str = "file,rules,seat0,seat1,seat2,seat3";

/// A seat takes from 0 to 13 tricks.
const OUTCOMES: u64 = TRICKS as u64 + 1;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RuleComparison {
    /// The tricks that a seed's deck is cut to. Files have their own length, and none here.
    pub(crate) tricks: Option<usize>,
    pub(crate) stop: Option<StopRule>,
    /// `None` in the folders of earlier releases.
    pub(crate) tail: Option<Tail>,
}

/// For each seat, the deals by `14 * tricks in Ponte + tricks in Ponte++`. Every summary follows
/// from it, and a deal costs only four increments.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally([Histogram; SEATS]);

impl Tally {
    /// Each pair of results of `seat`, and the deals that gave it.
    fn results(&self, seat: usize) -> impl Iterator<Item = ([u64; 2], u64)> {
        let cells = 0..OUTCOMES * OUTCOMES;
        cells.map(move |cell| {
            (
                [cell / OUTCOMES, cell % OUTCOMES],
                self.0[seat].count_of(cell),
            )
        })
    }

    pub(crate) fn seats(&self, tail: Option<Tail>) -> BySeat {
        let seats = std::array::from_fn(|seat| {
            let mut tally = SeatTally::default();
            for (tricks, deals) in self.results(seat) {
                tally.add(tricks.map(|tricks| tricks as i64), deals);
            }
            tally
        });
        by_seat(seats, tail)
    }

    /// The deals on which `seat` took 0, 1, ... 13 tricks.
    pub(crate) fn distribution(&self, variant: Variant, seat: usize) -> [u64; TRICKS + 1] {
        let mut counts = [0; TRICKS + 1];
        for (tricks, deals) in self.results(seat) {
            counts[tricks[variant.index()] as usize] += deals;
        }
        counts
    }
}

impl RuleComparison {
    pub(super) fn checked(self) -> Result<RuleComparison, String> {
        match self.tricks {
            Some(tricks) if !(1..=TRICKS).contains(&tricks) => {
                Err(format!("a deck does not hold {tricks} tricks"))
            }
            _ => Ok(self),
        }
    }

    /// The exact distribution that the sample comes from, which is known only for seeds.
    pub(crate) fn odds(&self, variant: Variant, seat: usize) -> Option<Vec<f64>> {
        Some(crate::odds(variant, seat, self.tricks?))
    }
}

/// Appends a file's two rows. The row of a seed ends with it.
#[inline]
pub fn push_score_rows(
    rows: &mut Vec<u8>,
    file: &str,
    seed: Option<u64>,
    scores: [[u8; SEATS]; 2],
) {
    let mut digits = itoa::Buffer::new();
    let seed = seed.map(|seed| digits.format(seed).as_bytes());
    for (variant, won) in Variant::ALL.into_iter().zip(scores) {
        match seed {
            Some(seed) => {
                rows.extend_from_slice(seed);
                rows.extend_from_slice(b".txt");
            }
            None => push_text(rows, file),
        }
        rows.push(b',');
        rows.extend_from_slice(variant.name().as_bytes());
        for tricks in won {
            rows.push(b',');
            push_number(rows, tricks);
        }
        if let Some(seed) = seed {
            rows.push(b',');
            rows.extend_from_slice(seed);
        }
        rows.push(b'\n');
    }
}

impl Kind for RuleComparison {
    const SCHEMA: Schema = Schema {
        kind: "ponte-compare",
        rows_file: "tricks.csv",
        revision: None,
    };
    type Worker = ();
    type Tally = Tally;

    fn settings(&self) -> impl Serialize {
        self
    }

    fn restore(folder: &Folder, _: &Registry) -> Result<RuleComparison, Error> {
        RuleComparison::checked(folder.settings()?).map_err(|why| folder.damaged_manifest(&why))
    }

    fn worker(&self) -> Result<(), String> {
        Ok(())
    }

    fn empty_tally(&self) -> Tally {
        Tally::default()
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        for (total, later) in total.0.iter_mut().zip(&later.0) {
            total.merge(later);
        }
    }

    #[inline]
    fn play(
        &self,
        (): &mut (),
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let scores = match deal.cards() {
            Some(cards) => crate::score(cards),
            None => {
                let tricks = self.tricks.unwrap_or(TRICKS);
                crate::score(&deal.deck().top_first()[..SEATS * tricks])
            }
        };
        for (seat, results) in tally.0.iter_mut().enumerate() {
            results.add(OUTCOMES * u64::from(scores[0][seat]) + u64::from(scores[1][seat]));
        }
        if let Some(rows) = log.rows() {
            push_score_rows(rows, deal.name().unwrap_or(""), deal.seed(), scores);
        }
        Ok(())
    }

    fn header(&self, deals: &Deals) -> String {
        let seed = if deals.are_named() { "" } else { ",seed" };
        format!("{SCORE_HEADER}{seed}")
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        super::findings::add_comparison(self, totals, out);
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        let mut words = vec!["ponte".to_owned(), "compare".to_owned()];
        // Trick files are named without a flag.
        words.extend((deals.arguments().into_iter()).skip(usize::from(deals.are_card_files())));
        words.extend(flag_unless("tricks", self.tricks.unwrap_or(TRICKS), TRICKS));
        words.extend(stop_flags(self.stop));
        words
    }

    fn stop_rule(&self) -> Option<StopRule> {
        self.stop
    }

    fn reason_to_stop(&self, totals: &Totals<Tally>) -> Option<String> {
        let seats = totals.tally.seats(self.tail);
        let evidence = Evidence {
            samples: seats
                .seats
                .iter()
                .flat_map(|seat| seat.means.clone())
                .collect(),
            pairs: seats
                .seats
                .iter()
                .filter_map(|seat| seat.difference)
                .collect(),
        };
        self.stop?.reason(&evidence, "mean")
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = Variant::ALL.map(|variant| (variant.to_string(), variant.to_string()));
        RowLayout::new(Self::SCHEMA.rows_file, entrants.into(), SEAT_COLUMNS)
    }
}
