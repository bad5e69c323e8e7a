//! Finds one game of a tournament in its run folder.

use std::path::Path;
use std::sync::Arc;

use cardlab_core::catalog::{AnyCatalog, Attachments};
use cardlab_core::words::printable;
use cardlab_experiments::KlondikeEntrant as Entrant;
use cardlab_klondike::Klondike;
use cardlab_lab::Registry;
use cardlab_lab::experiment::check_trust;
use cardlab_lab::runner::{OneDeal, shell_command};

use super::exit::{OrBadInput, Stop};
use super::game_args::rules_flag_advice;
use super::one_game::{DEFAULT_STRATEGY, OneGame, OneGameArgs, opening};
use super::outcome;

const MAX_LISTED: usize = 12;

impl OneGameArgs {
    /// Unless `deal` is given, the flags choose it.
    pub(super) fn game_of_run(
        &self,
        dir: &Path,
        registry: &Arc<Registry>,
        deal: Option<OneDeal>,
    ) -> Result<OneGame, Stop> {
        if let Some(advice) = dir
            .to_str()
            .filter(|_| !dir.exists())
            .and_then(rules_flag_advice)
        {
            return Err(Stop::bad_input(format!(
                "there is no folder {}; {advice}",
                dir.display()
            )));
        }
        let results = outcome::open(dir, registry)?;
        let (entrants, mut attachments) = Entrant::all(&results)?;
        let entrant = self.entrant(dir, &entrants, registry, &attachments)?;
        let catalog = registry.catalog::<Klondike>();
        let strategy =
            (catalog.parse(&entrant.strategy, entrant.setup, &mut attachments)).or_bad_input()?;
        let program = catalog
            .runs_command(&strategy)
            .then(|| entrant.strategy.clone());
        check_trust(dir, program.as_slice(), self.allow_exec)?;
        let deal = match deal {
            Some(deal) => deal,
            None => self
                .deal
                .deal_of_run(dir, results.all_deals()?, self.position.as_deref())?,
        };
        let policy = Klondike::arenas(registry)
            .policy(&entrant.arena, &mut attachments)
            .or_bad_input()?;
        let arena = self.arena_over(policy, entrant.slots, registry)?;
        let (opening, position) = opening(&deal, entrant.setup.rules, arena)?;
        Ok(OneGame {
            opening,
            position,
            deal,
            sight: entrant.setup.sight,
            strategy,
            strategy_text: String::new(),
            strategy_seed: self.referee.strategy_seed.unwrap_or(entrant.strategy_seed),
            max_moves: self.referee.max_moves.unwrap_or(entrant.max_moves),
            trace: None,
        })
    }

    /// The one entrant that the flags fit. The flags may name an arena that the run lacks, since an
    /// arena changes no move.
    fn entrant<'a>(
        &self,
        dir: &Path,
        entrants: &'a [Entrant],
        registry: &Registry,
        attachments: &Attachments,
    ) -> Result<&'a Entrant, Stop> {
        let is_named = |entrant: &Entrant, typed: &str| {
            let spec = registry.catalog::<Klondike>().parse(
                typed,
                entrant.setup,
                &mut attachments.clone(),
            );
            [&entrant.label, &entrant.strategy]
                .into_iter()
                .any(|name| name == typed)
                || entrant.label.split(' ').next() == Some(typed)
                || spec.is_ok_and(|spec| spec.to_string() == entrant.strategy)
        };
        let fits = |entrant: &&Entrant| {
            let rules = self.rules.rules.unwrap_or(entrant.setup.rules);
            entrant.setup.rules == self.rules.changes.applied_to(rules)
                && self
                    .sight
                    .sight
                    .is_none_or(|sight| sight == entrant.setup.sight)
                && (self.strategy.as_deref()).is_none_or(|typed| is_named(entrant, typed))
        };
        let mut fitting: Vec<&Entrant> = entrants.iter().filter(fits).collect();
        prefer(&mut fitting, |entrant| {
            self.strategy.is_none() && entrant.strategy == DEFAULT_STRATEGY
        });
        let arena = self.policy(registry)?.map(|policy| policy.to_string());
        prefer(&mut fitting, |entrant| {
            Some(&entrant.arena) == arena.as_ref()
        });
        prefer(&mut fitting, |entrant| {
            entrant.slots.is_some() && entrant.slots == self.storage.slots
        });

        let storage = |entrant: &Entrant| {
            let policy =
                Klondike::arenas(registry).policy(&entrant.arena, &mut attachments.clone());
            let (policy, slots) = self
                .arena_over(policy.ok()?, entrant.slots, registry)
                .ok()?;
            Some((policy.to_string(), slots))
        };
        let is_alike = |a: &Entrant, b: &Entrant| a.plays_like(b) && storage(a) == storage(b);
        let problem = match fitting[..] {
            [first, ..] if fitting.iter().all(|other| is_alike(first, other)) => return Ok(first),
            [] => "no entrant that fits the flags",
            _ => "several entrants that fit the flags",
        };
        if fitting.is_empty() {
            fitting.extend(entrants);
        }
        Err(Stop::bad_input(format!(
            "{} has {problem}; choose one:{}",
            dir.display(),
            listed(&fitting)
        )))
    }
}

/// Keeps only the preferred entrants, if there are any.
fn prefer(entrants: &mut Vec<&Entrant>, is_preferred: impl Fn(&Entrant) -> bool) {
    if entrants.iter().any(|entrant| is_preferred(entrant)) {
        entrants.retain(|entrant| is_preferred(entrant));
    }
}

/// For each entrant, a line with the flags that tell it from the others.
fn listed(entrants: &[&Entrant]) -> String {
    let flags = |entrant: &Entrant| {
        [
            ("-s", Some(entrant.strategy.clone())),
            ("--rules", Some(entrant.setup.rules.to_string())),
            ("--sight", Some(entrant.setup.sight.to_string())),
            ("--arena", Some(entrant.arena.clone())),
            ("--slots", entrant.slots.map(|slots| slots.to_string())),
        ]
    };
    let all: Vec<_> = entrants.iter().map(|entrant| flags(entrant)).collect();
    let varies = |index: usize| all.iter().any(|flags| flags[index] != all[0][index]);
    let mut text = String::new();
    for flags in all.iter().take(MAX_LISTED) {
        let shown = (0..)
            .zip(flags)
            .filter(|&(index, _)| all.len() == 1 || index == 0 || varies(index));
        let words = shown.filter_map(|(_, (flag, value))| Some([flag, value.as_deref()?]));
        let command = shell_command(&words.flatten().collect::<Vec<_>>());
        text += &format!("\n {}", printable(command.trim_start_matches("cardlab")));
    }
    if all.len() > MAX_LISTED {
        text += &format!("\n  and {} more", all.len() - MAX_LISTED);
    }
    text
}
