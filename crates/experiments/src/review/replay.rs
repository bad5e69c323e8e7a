//! From a review to the replay of a game, and the move that lost it.

use cardlab_lab::experiment::kind::Played;
use cardlab_lab::experiment::replay::{ReplayRequest, StoredRun};
use cardlab_lab::experiment::{Error, Results, labels};

use super::play::Reviewing;

/// The results of a review.
pub struct Reviewed<'a> {
    results: &'a Results,
    played: &'a Played<Reviewing>,
}

impl<'a> Reviewed<'a> {
    /// `None` for another kind of run.
    pub fn of(results: &'a Results) -> Option<Reviewed<'a>> {
        let played = results.summary_as()?;
        Some(Reviewed { results, played })
    }

    /// The entrant with this label or strategy.
    pub fn entrant(&self, typed: &str) -> Result<usize, Error> {
        let entrants = self.played.kind.settings.entrants.iter();
        let names = entrants.map(|entrant| (&*entrant.label, &*entrant.strategy));
        Ok(labels::find(typed, names)?)
    }

    /// The entrant and the position of the game thrown away with the most regret.
    pub fn worst_game(&self, only: Option<usize>) -> Result<(usize, u64), Error> {
        let entrants = self.played.totals.tally.entrants.iter().enumerate();
        let worst = (entrants.filter(|&(entrant, _)| only.is_none_or(|only| only == entrant)))
            .filter_map(|(entrant, counts)| Some((entrant, counts.worst.first()?)))
            .min_by_key(|(_, game)| -game.regret);
        let none = || Error::refused("no game was thrown away; name one with [`seed`] or [`deck`]");
        worst
            .map(|(entrant, game)| (entrant, game.position))
            .ok_or_else(none)
    }

    /// Makes `request` play as `entrant` did, or as the only one. Returns that entrant.
    pub fn complete(
        &self,
        request: &mut ReplayRequest,
        entrant: Option<usize>,
        allows_exec: bool,
    ) -> Result<usize, Error> {
        let (reviewing, settings) = (&self.played.kind, &self.played.kind.settings);
        let Some(index) = entrant.or((settings.entrants.len() == 1).then_some(0)) else {
            return Err(Error::refused(format!(
                "say which entrant plays, with [`strategy`]: {}",
                settings.labels().join(", ")
            )));
        };
        let entrant = &settings.entrants[index];
        for (name, value) in [
            ("rules", entrant.rules.clone()),
            ("sight", entrant.sight.clone()),
            ("max-moves", settings.max_moves.to_string()),
            ("arena", "none".to_owned()),
        ] {
            request
                .options
                .entry(name.to_owned())
                .or_insert(vec![value]);
        }
        request.game = "klondike".to_owned();
        request.players = vec![entrant.strategy.clone()];
        request.strategy_seed.get_or_insert(settings.strategy_seed);
        let strategies = settings
            .entrants
            .iter()
            .map(|entrant| entrant.strategy.clone());
        let files = &reviewing.attachments;
        request.run = Some(StoredRun::new(
            self.results,
            allows_exec,
            strategies.collect(),
            files,
        ));
        Ok(index)
    }

    /// The step that lost a game, and a move that would have kept the win, if the review found them.
    pub fn loss(&self, entrant: usize, position: u64) -> Result<Option<(u32, String)>, Error> {
        let (finished, entrants) = (self.results.positions(), &self.played.totals.tally.entrants);
        let mut worst = entrants[entrant].worst.iter();
        if let Some(game) = worst.find(|game| game.position == position) {
            return Ok(Some((game.step, game.better.clone())));
        } else if !finished.contains(&position) || !self.results.has_rows() {
            return Ok(None);
        }
        let index = (position - finished.start) as usize * entrants.len() + entrant;
        let Some(row) = self.results.rows()?.nth(index).transpose()? else {
            return Ok(None);
        };
        Ok(row.get("step")?.zip(row.get("better")?))
    }
}
