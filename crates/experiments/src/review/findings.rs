//! The files and figures of a review.

use cardlab_core::words::counted;
use cardlab_lab::findings::{Findings, Plot, Scale, Standing, Table, Unit, condition};
use cardlab_lab::runner::{Deals, Totals, shell_command};
use cardlab_lab::stats::Rate;
use cardlab_learn::review::MistakeKind;

use super::play::Reviewing;
use super::settings::ReviewedEntrant;
use super::tally::{Counts, Tally, WHOLE_WIN, mean_regret};

/// A sweep has too many for a section each.
const MAX_DETAILED_ENTRANTS: usize = 12;
const ABOUT: &str = "A game is thrown away if it was lost on a deal that can be won with every \
    card known. The move that lost it may still have been the right guess. Regret leaves such \
    luck out: it is the chance to win that a game's decisions gave away, in points, as a strong \
    player with the same sight judges them.";

/// An entrant's index, its description and its results.
type Row<'a> = (usize, (&'a ReviewedEntrant, &'a Counts));

pub(super) fn add(reviewing: &Reviewing, totals: &Totals<Tally>, out: &mut Findings) {
    let (settings, tally, deals) = (&reviewing.settings, &totals.tally, totals.deals);
    let rows = Vec::from_iter(settings.entrants.iter().zip(&tally.entrants).enumerate());
    let (labels, pairs) = (settings.labels(), tally.pair_rows(settings.tail));
    let regret = |counts: &Counts| mean_regret(counts.regret, settings.tail);
    add_files(reviewing, &rows, totals, out);
    let Some(run) = out.run else { return };

    let share = |games: u64| games as f64 / deals as f64;
    // Soft hyphens let the long headings break, so that six columns fit a phone.
    let outcomes = Table::of(&tally.entrants)
        .and(Table::of(&labels).text("Entrant", |label| label))
        .number("Won", Unit::Percent, |counts| share(counts.won))
        .number("Unwin\u{ad}nable", Unit::Percent, |counts| {
            share(counts.unwinnable)
        })
        .number("Thrown away", Unit::Percent, |counts| {
            share(counts.thrown_away)
        })
        .count("Un\u{ad}known", |counts| counts.unknown)
        .estimate("Regret", Unit::Points, regret);
    out.set_conditions(deals, conditions(&settings.entrants));
    out.heading(format!("Review of {}", out.deals));
    out.table("Every entrant", outcomes);
    out.paragraph(ABOUT);
    if let games @ 1.. = tally.entrants.iter().map(open_games).sum() {
        out.paragraph(out.spelled(&format!(
            "In {} the solver gave up before it had the verdict or the losing move; a larger \
             [`max_nodes`] may settle that.",
            counted(games, "game")
        )));
    }
    if labels.len() > 1 {
        let regrets = (labels.iter().cloned()).zip(tally.entrants.iter().map(regret));
        let plot = Plot::intervals(scale(), Some(0.0), regrets.collect());
        out.figure("regret", "Regret: the chance to win given away", plot);
    }
    let names = ("differences-regret", "Difference in regret");
    out.differences(names, scale(), pairs, &labels);
    for &row in rows.iter().take(MAX_DETAILED_ENTRANTS) {
        add_entrant(reviewing, row, run.all_deals().ok(), out);
    }
    if rows.len() > MAX_DETAILED_ENTRANTS {
        out.paragraph("kinds.csv has the other entrants.");
    }
}

fn add_files(reviewing: &Reviewing, rows: &[Row], totals: &Totals<Tally>, out: &mut Findings) {
    let (labels, tail, deals) = (
        reviewing.settings.labels(),
        reviewing.settings.tail,
        totals.deals,
    );
    let regret = |totals| mean_regret(totals, tail);
    let start = || (Table::of(&labels).text("entrant", |label| label)).count("games", |_| deals);
    let outcomes = Table::of(&totals.tally.entrants)
        .count("won", |counts| counts.won)
        .count("unwinnable", |counts| counts.unwinnable)
        .count("thrown_away", |counts| counts.thrown_away)
        .count("unknown", |counts| counts.unknown)
        .estimate("regret_mean", Unit::Points, |counts| regret(counts.regret));
    out.csv("summary.csv", start().and(outcomes));
    let mut kinds = Vec::new();
    for &(_, (entrant, counts)) in rows {
        let of_entrant = MistakeKind::ALL.iter().zip(counts.kinds);
        kinds.extend(of_entrant.map(|(kind, costs)| (&entrant.label, kind, costs)));
        let share = |games| Rate::new(games, deals).into();
        let means = [
            ("regret", regret(counts.regret)),
            ("won", share(counts.won)),
            ("thrown_away", share(counts.thrown_away)),
        ];
        let options = [("rules", &entrant.rules), ("sight", &entrant.sight)];
        let mut standing = Standing::new(&entrant.label, &means);
        standing.strategy.clone_from(&entrant.strategy);
        standing.options = options
            .map(|(name, value)| (name.into(), value.clone()))
            .into();
        standing.move_limits = counts.move_limits;
        out.standings.push(standing);
    }
    let kinds = Table::of(&kinds)
        .text("entrant", |(label, ..)| label)
        .text("kind", |(_, kind, _)| kind)
        .count("losses", |(.., costs)| costs.losses)
        .estimate("regret_mean", Unit::Points, |(.., costs)| {
            regret(costs.regret)
        });
    out.csv("kinds.csv", kinds);
    out.pairs_csv(&totals.tally.pair_rows(tail), &labels);
    let seconds = |&(at, _): &Row| totals.timing.cpu_time(at).as_secs_f64();
    let times = Table::of(rows).number("seconds", Unit::Seconds, seconds);
    out.csv("timing.csv", start().and(times));
}

fn scale() -> Scale {
    Scale::new("Regret per game, in percentage points", Unit::Points)
}

fn conditions(entrants: &[ReviewedEntrant]) -> Vec<String> {
    let options = (entrants.iter()).map(|entrant| (entrant.rules.clone(), entrant.sight.clone()));
    let (rules, sights): (Vec<_>, Vec<_>) = options.unzip();
    vec![condition("rules", &rules), condition("sight", &sights)]
}

/// The games whose verdict or losing move the solver did not find.
fn open_games(counts: &Counts) -> u64 {
    let located: u64 = counts.kinds.iter().map(|kind| kind.losses).sum();
    counts.unknown + counts.thrown_away.saturating_sub(located)
}

/// An entrant's regret by kind of move, and its worst games with the commands that replay them.
fn add_entrant(reviewing: &Reviewing, row: Row, deals: Option<&Deals>, out: &mut Findings) {
    let (index, (entrant, counts)) = row;
    let (label, kinds) = (&entrant.label, counts.costly_kinds());
    out.conditions = conditions(std::slice::from_ref(entrant));
    out.heading(format!("Where {label} goes wrong"));
    if kinds.is_empty() {
        return out.paragraph("No move gave anything away.");
    }
    let regret = |totals| mean_regret(totals, reviewing.settings.tail);
    let rows = (kinds.iter()).map(|(kind, costs)| (kind.to_string(), regret(costs.regret)));
    let plot = Plot::intervals(scale(), Some(0.0), rows.collect());
    let title = format!("Regret of {label} by kind of move");
    out.figure(&format!("kinds {label}"), &title, plot);
    let table = Table::of(&kinds)
        .text("Kind of move", |(kind, _)| kind)
        .estimate("Regret", Unit::Points, |(_, costs)| regret(costs.regret))
        .count("Games lost", |(_, costs)| costs.losses);
    out.table("Each kind of move", table);

    let Some(deals) = deals else { return };
    for game in &counts.worst {
        let loss = match &*game.played {
            "" => format!("gave up before step {}", game.step),
            played => format!("lost at step {} by {played}", game.step),
        };
        let points = 100.0 * game.regret as f64 / WHOLE_WIN as f64;
        let sentence = format!("Regret {points:.0}, {loss}; {} keeps the win.", game.better);
        if let Some((replay, deal)) =
            (reviewing.replay_words(index)).zip(deals.arguments_of(game.position))
        {
            let words = [&replay[..], &deal].concat();
            out.paragraph(sentence);
            out.command(shell_command(&words));
        } else {
            let deal = deals.describe(game.position);
            out.paragraph(format!("{sentence} The deal is {deal}."));
        }
    }
}
