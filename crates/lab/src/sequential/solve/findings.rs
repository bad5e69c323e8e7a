//! The files and figures of a solve.

use cardlab_core::words::{counted, printable};

use super::Verdict;
use super::settings::Settings;
use super::tally::{Counts, Tally};
use crate::experiment::tournament::Entrant;
use crate::findings::{Block, Findings, Plot, Scale, Standing, Table, Unit};
use crate::runner::Totals;
use crate::stats::{self, Estimate, Pair};

const ABOUT_UNDECIDED: &str = "A mean counts the best line found in such a case, and its interval \
    allows for all that the game does not rule out. Its entrant gets no paired test.";

/// One entrant's results.
struct Row<'a> {
    entrant: &'a Entrant,
    counts: &'a Counts,
    ceiling: Estimate,
    /// CPU time.
    seconds: f64,
}

impl Row<'_> {
    /// If the solve gives verdicts: how many deals are winnable, and how many unwinnable.
    fn verdicts(&self) -> (u64, u64) {
        let Counts {
            reached, unknown, ..
        } = self.counts;
        let winnable = reached.sum() as u64;
        (winnable, reached.count().saturating_sub(winnable + unknown))
    }

    fn seconds_per_search(&self) -> f64 {
        self.seconds / self.counts.nodes.count().max(1) as f64
    }
}

pub(super) fn add(settings: &Settings, totals: &Totals<Tally>, out: &mut Findings) {
    let (metric, deals) = (settings.metric(), totals.deals);
    let entrants = settings.setup.entrants.iter().zip(&totals.tally.entrants);
    let rows = Vec::from_iter(entrants.enumerate().map(|(at, (entrant, counts))| Row {
        entrant,
        counts,
        ceiling: counts.ceiling(metric),
        seconds: totals.timing.cpu_time(at).as_secs_f64(),
    }));
    let pairs = stats::compare(totals.tally.pairs.iter().filter_map(|pair| {
        Some(Pair {
            a: pair.entrants.0,
            b: pair.entrants.1,
            metric: settings.answer_column().to_owned(),
            paired: pair.paired(metric, deals)?,
        })
    }));
    let labels = Vec::from_iter(rows.iter().map(|row| row.entrant.label.clone()));
    out.pairs_csv(&pairs, &labels);
    add_files(settings, &rows, deals, out);
    if out.run.is_none() {
        return;
    }

    let shared = (settings.setup.options.iter()).filter(|option| {
        !option.values.is_empty() && settings.option_columns().all(|name| name != option.name)
    });
    let conditions =
        shared.map(|option| printable(&format!("{} {}", option.name, option.values.join(","))));
    out.set_conditions(
        deals,
        conditions.chain(["every card known".to_owned()]).collect(),
    );
    if !out.is_report() {
        out.paragraph(out.subtitle());
    }
    let scale = match settings.gives_verdicts() {
        true => Scale::new("Winnable", Unit::Percent),
        false => metric.scale(),
    };
    let bar = |row: &Row| match row.counts.unknown {
        0 => (row.entrant.label.clone(), row.ceiling),
        open => (
            format!("{} ({open} undecided)", row.entrant.label),
            row.ceiling,
        ),
    };
    let plot = Plot::intervals(scale.clone(), None, rows.iter().map(bar).collect());
    out.figure("ceiling", &format!("Ceiling: {}", scale.title), plot);
    out.table("Means", means(settings, &rows, &scale, deals));
    let notes = notes(settings, &rows, deals);
    let notes = notes.iter().map(|note| out.spelled(note)).collect();
    out.blocks.push(Block::Sentences(notes));
    if deals > 1 {
        let caption = ("differences-ceiling", "Difference in the ceiling");
        out.differences(caption, metric.difference_scale(), pairs, &labels);
    }
}

fn add_files(settings: &Settings, rows: &[Row], deals: u64, out: &mut Findings) {
    let start = || {
        let mut table = Table::of(rows);
        for name in settings.option_columns() {
            table = table.text(name, |row| {
                row.entrant.options.text(name).unwrap_or_default()
            });
        }
        if settings.seats() > 1 {
            table = table.text("against", |row| &row.entrant.strategy);
        }
        table.count("deals", |_| deals)
    };
    let (name, summary) = match settings.gives_verdicts() {
        true => (
            "winnable",
            (start().count("winnable", |row| row.verdicts().0))
                .count("unwinnable", |row| row.verdicts().1),
        ),
        false => (&*settings.metric().name, start()),
    };
    let ending = if settings.gives_verdicts() {
        "rate"
    } else {
        "mean"
    };
    let summary = (summary.count("unknown", |row| row.counts.unknown))
        .estimate(&format!("{name}_{ending}"), Unit::Plain, |row| row.ceiling)
        .number("nodes_mean", Unit::Plain, |row| row.counts.nodes.mean())
        .count("nodes_max", |row| row.counts.most_nodes);
    out.csv("summary.csv", summary);
    let timing = start()
        .number("seconds", Unit::Seconds, |row| row.seconds)
        .number("microseconds_per_deal", Unit::Plain, |row| {
            row.seconds * 1e6 / deals.max(1) as f64
        });
    out.csv("timing.csv", timing);
    out.standings.extend(rows.iter().map(|row| Standing {
        options: row.entrant.options.0.clone(),
        seconds_per_game: Some(row.seconds_per_search()),
        ..Standing::new(&row.entrant.label, &[(name, row.ceiling)])
    }));
}

fn means(settings: &Settings, rows: &[Row], scale: &Scale, deals: u64) -> Table {
    let is_proven = rows.iter().all(|row| row.counts.unknown == 0);
    let title = match (is_proven, settings.metric().is_lower_better) {
        (true, _) => scale.title.clone(),
        (false, false) => format!("{}, at least", scale.title),
        (false, true) => format!("{}, at most", scale.title),
    };
    let verdict = |row: &Row| match row.verdicts() {
        (0, 0) => Verdict::Unknown,
        (0, _) => Verdict::Unwinnable,
        _ => Verdict::Winnable,
    };
    let table = Table::of(rows).text("Game", |row| &row.entrant.label);
    let table = match deals == 1 && settings.gives_verdicts() {
        true => table.text("Verdict", verdict),
        false => (table.estimate(&title, scale.unit, |row| row.ceiling))
            .count("Unknown", |row| row.counts.unknown),
    };
    (table.count("Nodes", |row| row.counts.nodes.mean().round() as u64))
        .number("CPU time", Unit::Seconds, Row::seconds_per_search)
        .into()
}

fn notes(settings: &Settings, rows: &[Row], deals: u64) -> Vec<String> {
    let mut notes = Vec::new();
    if settings.seats() > 1 {
        notes.push("Each seat of each deal is one search, and means are per search.".to_owned());
    }
    if let unknown @ 1.. = rows.iter().map(|row| row.counts.unknown).sum() {
        let limits = if settings.seats() > 1 {
            "[`max_nodes`]"
        } else {
            "[`max_nodes`] or [`memory`]"
        };
        let cases = counted(unknown, "case");
        notes.push(format!(
            "The budget ran out in {cases}; a larger {limits} may settle more."
        ));
        notes.extend((deals > 1).then(|| ABOUT_UNDECIDED.to_owned()));
    }
    notes
}
