//! The files and figures of a solve, whose entrants are its rule sets.

use cardlab_core::words::{counted, grouped};
use cardlab_klondike::solver::{Objective, Verdict};
use cardlab_lab::experiment::Results;
use cardlab_lab::findings::{
    Block, Findings, Plot, Scale, Standing, Table, Unit, condition, deals_of_pairs,
    histograms_table,
};
use cardlab_lab::runner::{Deals, Totals};
use cardlab_lab::stats::Estimate;

use super::play::Solving;
use super::tally::{Counts, Tally};

const ABOUT_UNDECIDED: &str =
    "An undecided deal counts as lost for an interval's lower end, and as won for its upper end.";

/// One rule set's results.
struct Row<'a> {
    rules: &'a str,
    counts: &'a Counts,
    winnable: Estimate,
    cards: Option<Estimate>,
    seconds: f64,
}

pub(super) fn add(solving: &Solving, totals: &Totals<Tally>, out: &mut Findings) {
    let (names, pairs) = (solving.names(), totals.tally.pair_rows());
    let counts = totals.tally.rules.iter().enumerate();
    let rows = Vec::from_iter(counts.zip(&names).map(|((at, counts), rules)| Row {
        rules,
        counts,
        winnable: counts.rate().into(),
        cards: counts.foundation(solving.tail),
        seconds: totals.timing.cpu_time(at).as_secs_f64(),
    }));
    out.pairs_csv(&pairs, &names);
    add_files(&rows, solving.question.objective, totals.deals, out);
    let Some(run) = out.run else { return };

    let has_deals =
        solving.positions.is_empty() && !run.all_deals().is_ok_and(Deals::are_positions);
    let (noun, deals) = (if has_deals { "deal" } else { "position" }, totals.deals);
    out.deals = counted(deals, noun);
    out.conditions = vec![condition("rules", &names), "every card known".to_owned()];
    let bars = rows.iter().map(|row| match row.counts.unknown {
        0 => (row.rules.to_owned(), row.winnable),
        open => (
            format!("{} ({} undecided)", row.rules, grouped(open)),
            row.winnable,
        ),
    });
    let plot = Plot::intervals(Scale::new("Winnable", Unit::Percent), None, bars.collect());
    out.figure("winnable", "Share that can be won", plot);
    out.table("Means", means(&rows, deals));
    let mut notes = Vec::new();
    if deals > 1 {
        let deals = &out.deals;
        notes.push(format!(
            "{deals} with every card known; means are per {noun}."
        ));
    }
    if (rows.iter()).any(|row| row.counts.unknown + row.counts.unproven() > 0) {
        notes.extend((deals > 1).then(|| ABOUT_UNDECIDED.to_owned()));
        notes.push(out.spelled(&format!(
            "The solver stops at {} nodes: a larger [`max_nodes`] or [`memory`] may settle what \
             is still open.",
            grouped(solving.question.budget.max_nodes)
        )));
    }
    out.blocks.push(Block::Sentences(notes));
    if deals > 1 || out.is_report() {
        // A pair's test leaves out the deals that are undecided under either of its rule sets.
        out.deals = deals_of_pairs(&pairs, noun) + " decided under both";
        let title = "Difference in the share that can be won";
        let scale = Scale::new("Percentage points", Unit::Points);
        out.differences(("differences-winnable", title), scale, pairs, &names);
    } else {
        add_line(solving, &rows, run, out);
    }
}

fn add_files(rows: &[Row], objective: Objective, deals: u64, out: &mut Findings) {
    let counts_cards = objective == Objective::Foundation;
    let unproven = |row: &Row| counts_cards.then(|| row.counts.unproven());
    let start = || (Table::of(rows).text("rules", |row| row.rules)).count("deals", |_| deals);
    let summary = start()
        .count("winnable", |row| row.counts.winnable)
        .count("unwinnable", |row| row.counts.unwinnable)
        .count("unknown", |row| row.counts.unknown)
        .estimate("winnable_rate", Unit::Percent, |row| row.winnable)
        .text("objective", |_| objective)
        .estimate("foundation_mean", Unit::Plain, |row| row.cards)
        .count("foundation_unproven", unproven)
        .number("nodes_mean", Unit::Plain, |row| row.counts.nodes.mean())
        .count("nodes_max", |row| row.counts.most_nodes);
    out.csv("summary.csv", summary);
    let each = |row: &Row| row.seconds / deals.max(1) as f64;
    let timing = start()
        .number("seconds", Unit::Seconds, |row| row.seconds)
        .number("microseconds_per_deal", Unit::Plain, |row| {
            row.seconds * 1e6 / deals.max(1) as f64
        });
    out.csv("timing.csv", timing);
    if counts_cards {
        let proven = (rows.iter()).map(|row| (row.rules, "foundation", &row.counts.proven));
        out.csv("histograms.csv", histograms_table(&Vec::from_iter(proven)));
    }
    for row in rows {
        let mut standing = Standing::new(row.rules, &[("winnable", row.winnable)]);
        (standing.metrics).extend(row.cards.map(|cards| ("foundation".to_owned(), cards)));
        standing.options.insert("rules".into(), row.rules.into());
        standing.seconds_per_game = Some(each(row));
        out.standings.push(standing);
    }
}

fn means(rows: &[Row], deals: u64) -> Table {
    let is_proven = rows.iter().all(|row| row.counts.unproven() == 0);
    let cards = if is_proven {
        "Most cards"
    } else {
        "Cards, at least"
    };
    let verdict = |row: &Row| match (row.counts.winnable, row.counts.unwinnable) {
        (0, 0) => Verdict::Unknown,
        (0, _) => Verdict::Unwinnable,
        _ => Verdict::Winnable,
    };
    let table = Table::of(rows).text("Rules", |row| row.rules);
    let table = match deals {
        1 => (table.text("Verdict", verdict)).count(cards, |row| Some(row.cards?.value as u64)),
        _ => (table.estimate("Winnable", Unit::Percent, |row| row.winnable))
            .count("Unknown", |row| row.counts.unknown)
            .number(cards, Unit::Plain, |row| Some(row.cards?.value)),
    };
    (table.count("Nodes", |row| row.counts.nodes.mean().round() as u64))
        .number("CPU time", Unit::Seconds, |row| row.seconds / deals as f64)
        .into()
}

/// The short line of a run of one deal under one rule set, if the solver has its answer.
fn add_line(solving: &Solving, rows: &[Row], run: &Results, out: &mut Findings) -> Option<()> {
    let (&[rules], [row]) = (&solving.rules[..], rows) else {
        return None;
    };
    let has_line = match solving.question.objective {
        Objective::Win => row.counts.winnable == 1,
        Objective::Foundation => row.counts.unproven() == 0,
    };
    let (deals, mut start) = (run.all_deals().ok().filter(|_| has_line)?, None);
    let visited = deals.visit(run.positions(), |index, deal| {
        start = solving.start(index, deal, rules).ok();
        false
    });
    let (cards, moves) = solving.short_line(run.positions().start, &visited.ok().and(start)?);
    (!moves.is_empty()).then(|| {
        out.paragraph(format!(
            "The way to {cards} cards, where stock> means drawing until that card comes:"
        ));
        let moves = moves.iter().map(ToString::to_string).collect();
        out.blocks.push(Block::Sequence(moves));
    })
}
