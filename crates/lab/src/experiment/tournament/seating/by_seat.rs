//! What each seat scores under each variant, whoever sits there.

use crate::findings::{Cell, Findings, Plot, Table};
use crate::game::Metric;
use crate::stats::{self, Estimate, Pair, PairRow, Paired, Sample};

pub struct BySeat {
    pub metric: Metric,
    /// The titles of the variants that were played, or the metric's heading if there are none.
    pub columns: Vec<String>,
    pub seats: Vec<SeatMeans>,
}

pub struct SeatMeans {
    /// One for each column.
    pub means: Vec<Sample>,
    /// The first less the second, deal by deal, if the game has two variants and both were played.
    pub difference: Option<Paired>,
}

impl BySeat {
    /// The rows of `pairs.csv` that set the first variant, at label `first`, against the next.
    pub fn pair_rows(&self, first: usize) -> Vec<PairRow> {
        let differences = self.seats.iter().filter_map(|seat| seat.difference);
        let mut rows = stats::compare(differences.map(|paired| Pair {
            a: first,
            b: first + 1,
            // The seats are one family for Holm's correction, so they are named only after it.
            metric: String::new(),
            paired,
        }));
        for (seat, row) in rows.iter_mut().enumerate() {
            row.pair.metric = format!("seat{seat}");
        }
        rows
    }

    /// `option` is the one that chooses the variants.
    pub fn add_to(&self, option: &str, out: &mut Findings) {
        let (seats, unit) = (
            Vec::from_iter(self.seats.iter().enumerate()),
            self.metric.scale().unit,
        );
        let (mut table, mut points) =
            (Table::of(&seats).text("Seat", |(seat, _)| seat), Vec::new());
        for (at, column) in self.columns.iter().enumerate() {
            table = table.estimate(column, unit, |(_, row)| Estimate::from(row.means[at]));
        }
        for (seat, row) in &seats {
            let name = |column| match self.columns.len() {
                1 => format!("seat {seat}"),
                _ => format!("seat {seat}, {column}"),
            };
            points.extend(
                self.columns
                    .iter()
                    .map(name)
                    .zip(row.means.iter().map(|&mean| mean.into())),
            );
        }
        let title = format!("{} by seat", self.metric.heading());
        out.figure(
            "seats",
            &title,
            Plot::intervals(self.metric.scale(), None, points),
        );

        let difference = |(seat, row): &(usize, &SeatMeans)| {
            Some((format!("seat {seat}"), row.difference?.into()))
        };
        if let ([first, second], Some(points)) =
            (&self.columns[..], seats.iter().map(difference).collect())
        {
            let plot = Plot::intervals(self.metric.difference_scale(), Some(0.0), points);
            let title = format!("{first} minus {second}, on the same cards");
            out.figure(&format!("differences-{option}"), &title, plot);
        }
        let cell = |row| difference(row).map_or(Cell::Empty, |(_, gap)| Cell::Difference(gap));
        out.folded_table("Every seat", table.cells("Paired difference", unit, cell));
    }
}
