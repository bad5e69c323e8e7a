//! Sets a tournament against a solve of the same deals, in a report.

use cardlab_core::words::{counted, grouped};
use cardlab_lab::experiment::Results;
use cardlab_lab::experiment::join::DealRows;
use cardlab_lab::experiment::kind::Played;
use cardlab_lab::experiment::tournament::View;
use cardlab_lab::report::plot::{Scale, Unit};
use cardlab_lab::report::{Page, parts};
use cardlab_lab::runner::Error;
use cardlab_lab::stats::{Estimate, Rate};

use super::solving::Solving;
use crate::solver::Verdict;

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

/// Each player's share of the winnable deals, by the solve that has most of its deals. Returns the
/// ceiling, if all players have the same.
pub(super) fn add_shares(
    view: &View<'_>,
    page: &mut Page,
    tournament: &Results,
    all: &[&Results],
) -> Result<Option<(String, f64)>, Error> {
    let solves = all
        .iter()
        .filter_map(|&solve| Some((solve, solve.summary_as()?)));
    let by_solve = solves.map(|(solve, solved)| shares(view, tournament, solve, solved));
    let by_solve = by_solve.collect::<Result<Vec<_>, _>>()?;
    let players = view.players();
    let best = |(entrant, name): &(usize, String)| {
        let found = by_solve
            .iter()
            .map(|shares| shares[*entrant])
            .filter(|share| share.deals > 0);
        Some((name.clone(), found.max_by_key(|share| share.deals)?))
    };
    let shares: Vec<(String, Share)> = players.iter().filter_map(best).collect();
    let Some(&(_, first)) = shares.first() else {
        if !by_solve.is_empty() {
            page.paragraph(
                "No solve here can be joined to this run. That takes the same rules, and either \
                 both per-deal CSVs or the very same seeds.",
            );
        }
        return Ok(None);
    };
    add_section(page, &shares);
    let level = Rate::new(first.winnable, first.deals).value();
    let is_shared = shares.len() == players.len() && have_same_deals(&shares);
    let name = format!(
        "winnable with every card known ({})",
        counted(first.deals, "deal")
    );
    Ok(is_shared.then_some((name, level)))
}

fn have_same_deals(shares: &[(String, Share)]) -> bool {
    let counts = |(_, share): &(String, Share)| (share.deals, share.winnable);
    shares.iter().all(|of| counts(of) == counts(&shares[0]))
}

/// For each entrant. Without both per-deal CSVs, the two runs must hold the very same seeds.
fn shares(
    view: &View<'_>,
    tournament: &Results,
    solve: &Results,
    solved: &Played<Solving>,
) -> Result<Vec<Share>, Error> {
    let entrants = view.settings.entrants.iter();
    // Each entrant, and the place of its rules among the solved ones.
    let matched = entrants.enumerate().filter_map(|(entrant, of)| {
        let rules = of.options.parse("rules").ok()?;
        Some((
            entrant,
            solved
                .study
                .rules
                .iter()
                .position(|&solved| solved == rules)?,
        ))
    });
    let matched: Vec<(usize, usize)> = matched.collect();
    let mut shares = vec![Share::default(); view.settings.entrants.len()];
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
            let wins = view.totals.tally.entrants[entrant].metrics[0].moments.sum() as u64;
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

fn add_section(page: &mut Page, shares: &[(String, Share)]) {
    page.heading("Share of the winnable deals");
    page.paragraph("On the deals that were also solved. One that the solver left undecided counts as winnable.");
    let rate = |(_, share): &(String, Share)| Rate::new(share.wins, share.winnable).into();
    let rates: Vec<Estimate> = shares.iter().map(rate).collect();
    let (_, first) = shares[0];
    let is_shared = have_same_deals(shares);
    let counts = |share: &Share| {
        let [winnable, deals] = [share.winnable, share.deals].map(grouped);
        format!("{winnable} winnable of {deals}")
    };
    let name = |(name, share): &(String, Share)| match is_shared {
        true => name.clone(),
        false => format!("{name} ({})", counts(share)),
    };
    let caption = (
        "share-of-winnable",
        "Share of the winnable deals that were won",
    );
    let deals = match is_shared {
        true => format!("{} solved deals", counts(&first)),
        false => "Solved deals as labelled".to_owned(),
    };
    page.with_deals(&deals, |page| {
        let rows = shares.iter().map(name).zip(rates.clone());
        parts::intervals(
            page,
            caption,
            Scale::new("Share won", Unit::Percent),
            None,
            rows,
        );
    });
    let mut rows = Vec::new();
    for ((name, share), rate) in shares.iter().zip(Unit::Percent.estimates(&rates)) {
        let [deals, winnable, wins] = [share.deals, share.winnable, share.wins].map(grouped);
        rows.push(vec![name.clone(), deals, winnable, wins, rate]);
        if share.impossible_wins > 0 {
            let deals = counted(share.impossible_wins, "deal");
            page.warning(&format!(
                "{name} won {deals} that the solver calls unwinnable."
            ));
        }
    }
    page.table(
        "The counts",
        &["Entrant", "Deals", "Winnable", "Won", "Share"],
        1,
        &rows,
    );
}
