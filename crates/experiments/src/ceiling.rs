//! Sets a tournament against a solve of the same deals, in a report.

use cardlab_core::words::{counted, grouped};
use cardlab_klondike::solver::Verdict;
use cardlab_lab::experiment::Results;
use cardlab_lab::experiment::join::DealRows;
use cardlab_lab::experiment::kind::Played;
use cardlab_lab::experiment::tournament::Scoreboard;
use cardlab_lab::findings::{Findings, Plot, Scale, Table, Unit};
use cardlab_lab::runner::Error;
use cardlab_lab::stats::{Estimate, Rate};

use super::solving::Solving;

const ABOUT: &str =
    "On the deals that were also solved. One that the solver left undecided counts as winnable.";
const NO_MATCH: &str = "No solve here can be joined to this run. That takes the same rules, and \
    either both per-deal CSVs or the very same seeds.";

/// One entrant on the deals that both runs hold.
#[derive(Clone, Copy, Default)]
struct Share {
    deals: u64,
    /// Those that the solver won or left undecided.
    winnable: u64,
    wins: u64,
    /// Wins of deals that the solver calls unwinnable. There should be none.
    impossible_wins: u64,
}

impl Share {
    fn counts(&self) -> String {
        let [winnable, deals] = [self.winnable, self.deals].map(grouped);
        format!("{winnable} winnable of {deals}")
    }

    fn rate(&self) -> Estimate {
        Rate::new(self.wins, self.winnable).into()
    }
}

/// Each player's share of the winnable deals, by the solve that has most of its deals. Returns the
/// ceiling, if all players have the same.
pub(super) fn add_shares(board: &Scoreboard<'_>, out: &mut Findings) -> Option<(String, f64)> {
    let tournament = out.run?;
    let solves = (out.report.iter()).filter_map(|&run| Some((run, run.summary_as()?)));
    let by_solve = solves.map(|(solve, solved)| shares(board, tournament, solve, solved));
    let by_solve: Result<Vec<_>, _> = by_solve.collect();
    let by_solve = by_solve.map_err(|error| out.error = Some(error)).ok()?;
    let players = board.players();
    let best = |(entrant, name): &(usize, String)| {
        let found = by_solve.iter().map(|shares| shares[*entrant]);
        let best = found.max_by_key(|share| share.deals)?;
        (best.deals > 0).then(|| (name.clone(), best))
    };
    let shares = Vec::from_iter(players.iter().filter_map(best));
    if shares.is_empty() && !by_solve.is_empty() {
        out.paragraph(NO_MATCH);
    }
    let &(_, first) = shares.first()?;
    let is_shared = (shares.iter()).all(|(_, share)| share.counts() == first.counts());
    add_section(&shares, is_shared, out);
    let deals = counted(first.deals, "deal");
    let name = format!("winnable with every card known ({deals})");
    let level = Rate::new(first.winnable, first.deals).value();
    (is_shared && shares.len() == players.len()).then_some((name, level))
}

/// For each entrant. Without both per-deal CSVs, the two runs must hold the very same seeds.
fn shares(
    board: &Scoreboard<'_>,
    tournament: &Results,
    solve: &Results,
    solved: &Played<Solving>,
) -> Result<Vec<Share>, Error> {
    let entrants = board.settings.entrants.iter();
    // Each entrant, and the place of its rules among the solved ones.
    let matched = entrants.enumerate().filter_map(|(entrant, own)| {
        let rules = own.options.parse("rules").ok()?;
        let place = solved.kind.rules.iter().position(|&set| set == rules)?;
        Some((entrant, place))
    });
    let matched: Vec<(usize, usize)> = matched.collect();
    let mut shares = vec![Share::default(); board.settings.entrants.len()];
    if !matched.is_empty() && tournament.has_rows() && solve.has_rows() {
        let (mut games, mut verdicts) = (DealRows::open(tournament)?, DealRows::open(solve)?);
        let (won, verdict) = (games.column("won")?, verdicts.column("verdict")?);
        games.join(&mut verdicts, |games, verdicts| {
            for &(entrant, place) in &matched {
                let is_won = &games[entrant][won] == "1";
                let is_winnable = &verdicts[place][verdict] != Verdict::Unwinnable.name();
                let share = &mut shares[entrant];
                share.deals += 1;
                share.winnable += u64::from(is_winnable);
                share.wins += u64::from(is_won);
                share.impossible_wins += u64::from(is_won && !is_winnable);
            }
        })?;
    } else if tournament.range_text().is_some() && tournament.range_text() == solve.range_text() {
        for (entrant, place) in matched {
            let counts = &solved.totals.tally.rules[place];
            let wins = board.totals.tally.entrants[entrant].metrics[0]
                .moments
                .sum() as u64;
            let winnable = counts.winnable + counts.unknown;
            shares[entrant] = Share {
                deals: tournament.deals(),
                winnable,
                wins,
                impossible_wins: wins.saturating_sub(winnable),
            };
        }
    }
    Ok(shares)
}

/// `is_shared` says whether all have the same deals.
fn add_section(shares: &[(String, Share)], is_shared: bool, out: &mut Findings) {
    out.heading("Share of the winnable deals");
    out.paragraph(ABOUT);
    out.deals = match is_shared {
        true => format!("{} solved deals", shares[0].1.counts()),
        false => "Solved deals as labelled".to_owned(),
    };
    let rows = shares.iter().map(|(name, share)| match is_shared {
        true => (name.clone(), share.rate()),
        false => (format!("{name} ({})", share.counts()), share.rate()),
    });
    let plot = Plot::intervals(Scale::new("Share won", Unit::Percent), None, rows.collect());
    let title = "Share of the winnable deals that were won";
    out.figure("share-of-winnable", title, plot);
    for (name, share) in shares.iter().filter(|(_, share)| share.impossible_wins > 0) {
        let deals = counted(share.impossible_wins, "deal");
        out.warning(format!(
            "{name} won {deals} that the solver calls unwinnable."
        ));
    }
    let table = Table::of(shares)
        .text("Entrant", |(name, _)| name)
        .count("Deals", |(_, share)| share.deals)
        .count("Winnable", |(_, share)| share.winnable)
        .count("Won", |(_, share)| share.wins)
        .estimate("Share", Unit::Percent, |(_, share)| share.rate());
    out.folded_table("The counts", table);
}
