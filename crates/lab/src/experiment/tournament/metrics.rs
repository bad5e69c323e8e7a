//! A tournament's metrics, and the one that ranks its entrants and can stop it.

use cardlab_core::Named;
use cardlab_core::catalog::{Spec, StrategyError};

use super::any_game::AnyGame;
use super::seating::{self, SEATS_OPTION};
use super::settings::{Entrant, RankRule, TournamentSettings};
use crate::experiment::labels;
use crate::game::{Description, Metric, Role};
use crate::stats::StopRule;

impl TournamentSettings {
    /// Adds the metrics that `specs` declare to the game's, once the entrants are known.
    pub(crate) fn add_metrics(
        &mut self,
        game: &dyn AnyGame,
        specs: &[Spec],
        opponents: usize,
    ) -> Result<(), StrategyError> {
        for metric in &game.description().metrics {
            if let Some((option, values)) = &metric.condition
                && self
                    .values(option)
                    .iter()
                    .any(|value| values.contains(value))
            {
                self.metrics.push(metric.clone());
            }
        }
        seating::complete(self, opponents).map_err(StrategyError::new)?;
        let Some(games) = self.metrics.first().map(|metric| metric.games) else {
            return Err(StrategyError::new(format!("{} has no metric", self.game)));
        };
        let declared = specs.iter().flat_map(|spec| game.catalog().metrics(spec));
        for name in labels::distinct(declared) {
            self.metrics.push(Metric {
                is_from_strategy: true,
                games,
                ..Metric::named(&name, &name)
            });
        }
        super::columns::check_names(self, game.description())
    }

    /// Sets the metric that ranks the entrants, and how.
    pub(super) fn choose_ranking(
        &mut self,
        game: &Description,
        rank_by: Option<&str>,
    ) -> Result<(), StrategyError> {
        let usual = usual_rank_index(self);
        let mut index = usual;
        if let Some(typed) = rank_by {
            index = self.measured_metric(game, typed)?;
        }
        let entrants_meet = self.seating.is_some()
            && self.against.is_empty()
            && self.values(SEATS_OPTION).is_empty();
        let is_by_mean = index > 0 || usual > 0 || (entrants_meet && rank_by.is_some());
        self.rank_by = is_by_mean.then(|| self.metrics[index].name.clone());
        self.ranking = Some(match entrants_meet && !is_by_mean {
            true => RankRule::RankedPairs,
            false => RankRule::Mean,
        });
        Ok(())
    }

    /// As [`TournamentSettings::find_metric`], and refuses a metric that the options leave unmeasured.
    pub(crate) fn measured_metric(
        &self,
        game: &Description,
        typed: &str,
    ) -> Result<usize, StrategyError> {
        let described = game.metrics.iter().position(|metric| metric.name == typed);
        let is_off =
            |(option, off): &&(String, String)| self.values(option) == std::slice::from_ref(off);
        let needed = match (self.find_metric(typed), described) {
            (Err(_), Some(at)) if game.metrics[at].condition.is_some() => {
                let (option, values) = game.metrics[at].condition.clone().unwrap_or_default();
                format!("{} among the {option}", values.join(" or "))
            }
            (Ok(at), _) if self.metrics[at].games == 0 => {
                let option = game.variant_option.as_deref().unwrap_or_default();
                format!("{} among the {option}", game.variants[at - 1].name)
            }
            (Ok(at), _) if self.metrics[at].is_cost => match game.off_value.as_ref().filter(is_off)
            {
                Some((option, off)) => format!("another {option} than {off}"),
                None => return Ok(at),
            },
            (found, _) => return found,
        };
        Err(StrategyError::new(format!(
            "the metric {typed} needs {needed}"
        )))
    }

    pub(crate) fn find_metric(&self, typed: &str) -> Result<usize, StrategyError> {
        // `win` is what `tune` and `solve` have always called it.
        let also_won = || self.metric_index("won").filter(|_| typed == "win");
        self.metric_index(typed).or_else(also_won).ok_or_else(|| {
            let known = self.metrics.iter().map(|metric| &*metric.name);
            Named::Metric.unknown(typed, known)
        })
    }
}

/// The game's first metric, unless all entrants make the same moves, and so differ only in cost.
/// A margin for `--precision` is meant in the first metric even then.
fn usual_rank_index(settings: &TournamentSettings) -> usize {
    let entrants = settings.entrants.len();
    // An entrant that lacks a passive option, as with `--arena none`, has no cost.
    let has_cost = |entrant: &&Entrant| {
        (settings.with_role(Role::Passive))
            .all(|option| entrant.options.text(&option.name).is_some())
    };
    let is_one_player = settings.entrants.iter().filter(has_cost).count() > 1
        && (1..entrants).all(|other| settings.make_same_moves(0, other));
    let has_margin = matches!(settings.stop, Some(StopRule::Precision(_)));
    let cost = (settings.swept_cost()).filter(|_| is_one_player && !has_margin);
    cost.unwrap_or(0)
}

pub(super) fn check_stop_rule(
    settings: &TournamentSettings,
    game: &dyn AnyGame,
    specs: &[Spec],
) -> Result<(), StrategyError> {
    let (metric, Some(rule)) = (settings.rank_metric(), settings.stop) else {
        return Ok(());
    };
    rule.check(metric.is_rate).map_err(StrategyError::new)?;
    let has_metric = |entrant: usize| {
        !metric.is_from_strategy
            || game
                .catalog()
                .metrics(&specs[entrant])
                .contains(&metric.name)
    };
    let can_settle =
        |&(a, b): &(usize, usize)| settings.may_differ(a, b) && has_metric(a) && has_metric(b);
    if rule == StopRule::Settled && !settings.pairs().iter().any(can_settle) {
        return Err(StrategyError::new(
            "[`until_settled`] needs two entrants that play differently; add a strategy with [`strategy`]",
        ));
    }
    Ok(())
}
