//! The commands that repeat a tournament, or show one of its games.

use cardlab_core::catalog::{Domain, Spec};

use super::run::TournamentRun;
use super::seating::SEATS_OPTION;
use super::settings::OptionValues;
use crate::experiment::command::{flag, flag_unless, join_list, stop_flags, texts};
use crate::game::{Description, GameOption, Role};
use crate::runner::Deals;

impl TournamentRun {
    pub(super) fn is_default(&self, option: &str) -> bool {
        let option = self.description().and_then(|game| game.option(option));
        option.is_some_and(|option| option.default == self.settings.values(&option.name).join(","))
    }

    /// Whether a command can name the entrant, and any opponents.
    fn is_on_command_line(&self, entrant: usize) -> bool {
        let Some(game) = self.game() else {
            return false;
        };
        let (entrant, files) = (
            &self.settings.entrants[entrant],
            &mut self.attachments.clone(),
        );
        let options = self.settings.all_options(&entrant.options);
        let seats = self.tables().first().map_or(&[][..], |table| &table.seats);
        let opponents = seats.iter().filter(|seat| seat.is_opponent);
        let is_known = |spec: &Spec| game.catalog().is_on_command_line(spec);
        (game.parse(&entrant.strategy, &options, files).as_ref()).is_ok_and(is_known)
            && opponents.map(|seat| &seat.spec).all(is_known)
            && (game.policy(&options, files)).is_ok_and(|policy| {
                policy.is_none_or(|(spec, catalog)| catalog.is_on_command_line(&spec))
            })
    }

    /// Whether a command can name every entrant.
    pub(crate) fn has_command(&self) -> bool {
        (0..self.settings.entrants.len()).all(|entrant| self.is_on_command_line(entrant))
    }

    /// The words that start one of the game's commands, such as `run`.
    pub(crate) fn verb(&self, verb: &str) -> Vec<String> {
        match self.description().is_some_and(|game| game.is_main) {
            true => texts([verb]),
            false => texts([&*self.settings.game, verb]),
        }
    }

    fn flags(
        &self,
        options: &[OptionValues],
        needed: impl Fn(&OptionValues) -> bool,
    ) -> Vec<String> {
        option_flags(
            self.description(),
            options,
            self.settings.strategy_seed,
            needed,
        )
    }

    pub(crate) fn option_flags(&self) -> Vec<String> {
        self.flags(&self.settings.options, |_| false)
    }

    pub(super) fn run_command(&self, deals: &Deals) -> Vec<String> {
        let (Some(game), true) = (self.game(), self.has_command()) else {
            return Vec::new();
        };
        let (settings, needed) = (&self.settings, game.option_needed_for(deals));
        let each = |name, values: &[String]| {
            Vec::from_iter(values.iter().flat_map(|option| flag(name, option)))
        };
        [
            self.verb("run"),
            each("strategy", &settings.strategies),
            each("against", &settings.against),
            self.flags(&settings.options_as_written(), |option| {
                needed
                    .as_ref()
                    .is_some_and(|(name, _)| option.name == *name)
            }),
            each("pin", &settings.pins),
            each("baseline", settings.baseline.as_slice()),
            each("rank-by", settings.rank_by.as_slice()),
            stop_flags(settings.stop),
            deals.arguments(),
        ]
        .concat()
    }

    /// `replay`, if the game has that command and it can name these entrants.
    fn replay_verb(&self, entrants: &[usize]) -> Option<Vec<String>> {
        let has_replay = self
            .description()
            .is_some_and(|value| value.is_main || value.is_sequential);
        let can_be_named = match self.settings.multiplayer {
            true => self.has_command(),
            false => entrants
                .iter()
                .all(|&option| self.is_on_command_line(option)),
        };
        (has_replay && can_be_named).then(|| self.verb("replay"))
    }

    /// The command that shows an entrant's game, without the deal and without who sits where.
    pub(super) fn replay_start(&self, index: usize) -> Option<Vec<String>> {
        let (settings, entrant) = (&self.settings, self.settings.entrants.get(index)?);
        let mut words = self.replay_verb(&[index])?;
        if !settings.multiplayer {
            words.extend(flag("strategy", &entrant.strategy));
        }
        let mut options = settings.options.clone();
        options.retain(|option| !settings.multiplayer || option.name != SEATS_OPTION);
        for option in options.iter_mut().filter(|game| game.role != Role::Fixed) {
            option.values = texts(entrant.options.text(&option.name));
        }
        // The deal that follows may be one for which an option has no default.
        Some(
            [
                words,
                self.flags(&options, |entrant| entrant.role == Role::Swept),
            ]
            .concat(),
        )
    }

    /// The command that shows where two entrants of the run in `folder` first differ, without the deal.
    pub(crate) fn divergence_command(&self, folder: &str, pair: [usize; 2]) -> Option<Vec<String>> {
        let (settings, [a, b]) = (&self.settings, pair.map(|at| &self.settings.entrants[at]));
        let Some(seating) = &settings.seating else {
            let seats = self.tables().iter().flat_map(|table| &table.seats);
            let mut programs = seats
                .filter(|seat| seat.runs_program)
                .map(|seat| seat.spec.to_string());
            let runs_program =
                programs.any(|program| program == a.strategy || program == b.strategy);
            let words = [
                self.replay_verb(&pair)?,
                texts([folder]),
                flag("strategy", &a.label),
                flag("against", &b.label),
                texts(runs_program.then_some("--allow-exec")),
            ];
            return Some(words.concat());
        };
        let mut seats =
            vec![settings.against.first().unwrap_or(&b.strategy).clone(); seating.seats];
        seats[0].clone_from(&a.strategy);
        let words = [
            self.replay_start(pair[0])?,
            flag(SEATS_OPTION, join_list(&seats)),
            flag("against", &b.strategy),
        ];
        (settings.values(SEATS_OPTION).is_empty() && a.options == b.options).then(|| words.concat())
    }
}

/// The flags of these options, without those that only repeat a default and are not `needed`.
pub(crate) fn option_flags(
    game: Option<&Description>,
    options: &[OptionValues],
    strategy_seed: u64,
    needed: impl Fn(&OptionValues) -> bool,
) -> Vec<String> {
    let mut words = Vec::new();
    for setting in options {
        let option = game.and_then(|game| game.option(&setting.name));
        let values = &setting.values;
        match option.filter(|_| !values.is_empty()) {
            Some(option) if option.default == values.join(",") && !needed(setting) => {}
            Some(option) if option.is_switch() => words.push(format!("--{}", option.name)),
            Some(option) => {
                words.extend(flag(&option.name, join_list(&with_ranges(option, values))))
            }
            None if game.is_some_and(|game| game.modifiers.contains(&setting.name)) => {
                words.extend(flag(&setting.name, join_list(values)))
            }
            None => {}
        }
    }
    [words, flag_unless("strategy-seed", strategy_seed, 0)].concat()
}

/// The values of an option, with each run of integers as a range: `52..=60,80`.
fn with_ranges(option: &GameOption, values: &[String]) -> Vec<String> {
    let domain = option
        .parameter
        .as_ref()
        .map(|parameter| parameter.domain());
    let is_next = |a: &String, b: &String| {
        matches!(domain, Some(Domain::Integer(_)))
            && a.parse::<u32>()
                .is_ok_and(|a| b.parse() == Ok(u64::from(a) + 1))
    };
    let written = values.chunk_by(is_next).map(|run| match run {
        [first, .., last] => format!("{first}..={last}"),
        single => single[0].clone(),
    });
    written.collect()
}
