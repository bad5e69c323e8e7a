//! The section of a solve, and what a solve adds to a tournament's.

use super::Run;
use super::page::Page;
use super::parts;
use crate::render::plot::{Estimate, Scale, Unit};
use crate::runner::{Error, Folder};
use crate::stats::Rate;
use crate::studies::ceiling::{self, Share};
use crate::studies::solving::{Counts, Solving};
use crate::studies::tournament::Tournament;
use crate::words::{compact, counted, duration, grouped};

impl Run<'_, Solving> {
    pub(super) fn add_to(&self, page: &mut Page) -> Result<(), Error> {
        let study = Solving::try_from(self.settings.clone()).map_err(Error::Refused)?;
        let names = study.rules.iter().map(ToString::to_string);
        let counts: Vec<(String, &Counts)> = names.zip(&self.totals.tally.rules).collect();
        let rates: Vec<Estimate> = counts.iter().map(|(_, of)| of.rate().into()).collect();
        page.heading("Winnable with every card known");
        page.paragraph(
            "An undecided deal counts as lost for an interval's lower end, and as won for its upper end.",
        );
        let caption = ("winnable", "Winnable deals, with 95% interval");
        let rows = counts
            .iter()
            .map(|(name, _)| name.clone())
            .zip(rates.clone());
        parts::intervals(
            page,
            caption,
            Scale::new("Winnable", Unit::Percent),
            None,
            rows,
        );

        let figures = counts
            .iter()
            .zip(Unit::Percent.estimates(&rates))
            .enumerate();
        let rows = figures.map(|(place, ((name, counts), rate))| {
            let seconds = self.totals.timing.cpu_time(place).as_secs_f64();
            vec![
                name.clone(),
                rate,
                grouped(counts.unknown),
                counts.foundation_mean().map_or("-".to_owned(), compact),
                compact(counts.nodes.mean()),
                duration(seconds / self.totals.deals as f64),
            ]
        });
        let headings = [
            "Rules",
            "Winnable",
            "Undecided",
            "Most cards",
            "Nodes",
            "Time",
        ];
        page.table(
            "Every rule set, per deal",
            &headings,
            1,
            &Vec::from_iter(rows),
        );

        let pairs = self.totals.tally.pair_rows();
        let names: Vec<String> = counts.into_iter().map(|(name, _)| name).collect();
        let caption = ("differences-winnable", "Difference in winnable deals");
        let scale = Scale::new("Percentage points", Unit::Points);
        parts::differences(page, caption, scale, pairs.iter().collect(), &names);
        Ok(())
    }
}

impl Run<'_, Tournament> {
    /// Each player's share of the winnable deals, by the solve that has most of its deals. Returns
    /// the ceiling, if all players have the same.
    pub(super) fn add_shares(
        &self,
        page: &mut Page,
        solves: &[&Folder],
    ) -> Result<Option<(String, f64)>, Error> {
        let by_solve = solves
            .iter()
            .map(|solve| ceiling::shares(self.folder, solve));
        let by_solve = by_solve.collect::<Result<Vec<_>, _>>()?;
        let players = self.players();
        let shares: Vec<(String, Share)> = (players.iter())
            .filter_map(|(place, player)| {
                let found = by_solve.iter().filter_map(|shares| shares[*place]);
                Some((player.name.clone(), found.max_by_key(|share| share.deals)?))
            })
            .collect();
        let Some(&(_, first)) = shares.first() else {
            if !solves.is_empty() {
                page.paragraph(
                    "No solve here can be joined to this run. That takes the same rules, and either \
                     both per-deal CSVs or the very same seeds.",
                );
            }
            return Ok(None);
        };
        add_shares(page, &shares);
        let has_the_same = |(_, share): &(String, Share)| {
            (share.deals, share.winnable) == (first.deals, first.winnable)
        };
        let level = Rate::new(first.winnable, first.deals).value();
        let is_shared = shares.len() == players.len() && shares.iter().all(has_the_same);
        Ok(is_shared.then(|| ("winnable with every card known".to_owned(), level)))
    }
}

fn add_shares(page: &mut Page, shares: &[(String, Share)]) {
    page.heading("Share of the winnable deals");
    page.paragraph("On the deals that were also solved. One that the solver left undecided counts as winnable.");
    let rate = |(_, share): &(String, Share)| Rate::new(share.wins, share.winnable).into();
    let rates: Vec<Estimate> = shares.iter().map(rate).collect();
    let caption = (
        "share-of-winnable",
        "Winnable deals that were won, with 95% interval",
    );
    let rows = shares
        .iter()
        .map(|(name, _)| name.clone())
        .zip(rates.clone());
    parts::intervals(
        page,
        caption,
        Scale::new("Share won", Unit::Percent),
        None,
        rows,
    );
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
