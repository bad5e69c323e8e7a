//! One strategy's name, parameters and constructor.

use super::StrategyError;
use super::metric::{Metric, check_metric_name};
use super::parameter::{Parameter, assert_plain_name};
use super::player::{IntoPlayer, Player};
use super::program::Programs;
use super::settings::Settings;
use super::spec::Spec;

type Build<P> = Box<dyn Fn(&Settings<'_, P>) -> Result<P, StrategyError> + Send + Sync>;

enum Kind<P: Player> {
    Strategy(Build<P>),
    /// Takes the text after the colon as a command line.
    Command {
        build: Build<P>,
        programs: Box<dyn Programs>,
    },
    Alias(fn(P::Setup) -> String),
}

/// A strategy as a [`Catalog`](super::Catalog) knows it.
pub struct Entry<P: Player> {
    name: String,
    summary: String,
    parameters: Vec<Parameter>,
    metrics: Vec<Metric>,
    kind: Kind<P>,
    plays_by_default: bool,
    plays_timing_games: bool,
    pub(super) records_all_values: bool,
    pub(super) is_on_command_line: bool,
}

impl<P: Player> Entry<P> {
    /// A strategy called `name`, which `build` makes from its settings, once for each thread.
    ///
    /// # Panics
    /// If `name` holds anything but ASCII letters, digits, `-` and `_`.
    pub fn new<S: IntoPlayer<P>>(
        name: &str,
        summary: &str,
        build: impl Fn(&Settings<'_, P>) -> Result<S, StrategyError> + Send + Sync + 'static,
    ) -> Entry<P> {
        Entry::of_kind(name, summary, Kind::Strategy(boxed(build)))
    }

    /// A name for whichever strategy `resolve` picks under a setup. Results record that one.
    ///
    /// # Panics
    /// As [`Entry::new`].
    pub fn alias(name: &str, summary: &str, resolve: fn(P::Setup) -> String) -> Entry<P> {
        Entry::of_kind(name, summary, Kind::Alias(resolve))
    }

    /// A strategy written `name:COMMAND`, which starts that command.
    #[doc(hidden)]
    pub fn command<S: IntoPlayer<P>>(
        name: &str,
        summary: &str,
        programs: Box<dyn Programs>,
        build: impl Fn(&Settings<'_, P>) -> Result<S, StrategyError> + Send + Sync + 'static,
    ) -> Entry<P> {
        let build = boxed(build);
        Entry::of_kind(name, summary, Kind::Command { build, programs })
    }

    fn of_kind(name: &str, summary: &str, kind: Kind<P>) -> Entry<P> {
        assert_plain_name(name);
        Entry {
            name: name.to_owned(),
            summary: summary.to_owned(),
            parameters: Vec::new(),
            metrics: Vec::new(),
            kind,
            plays_by_default: false,
            plays_timing_games: true,
            records_all_values: false,
            is_on_command_line: false,
        }
    }

    /// Declares a parameter.
    #[must_use]
    pub fn parameter(mut self, parameter: Parameter) -> Entry<P> {
        self.parameters.push(parameter);
        self
    }

    /// Declares a metric: an integer for each game, which starts at 0 and which the strategy adds to
    /// with [`Context::count`](super::Context::count). It becomes a column of the results.
    ///
    /// # Panics
    /// If `name` is declared twice, does not start with a lower-case ASCII letter, or holds anything
    /// but those, digits and `_`.
    #[must_use]
    pub fn with_metric(mut self, name: &str, description: &str) -> Entry<P> {
        check_metric_name(name).unwrap_or_else(|error| panic!("{error}"));
        let is_new = self.metrics.iter().all(|metric| metric.name != name);
        assert!(is_new, "the metric {name:?} is declared twice");
        self.metrics.push(Metric {
            name: name.to_owned(),
            description: description.to_owned(),
        });
        self
    }

    /// Enters the strategy in tournaments that name none. It must be quick, under any setup.
    #[must_use]
    pub fn in_default_tournament(mut self) -> Entry<P> {
        self.plays_by_default = true;
        self
    }

    /// Keeps the strategy out of the extra games in which a run times its quick entrants. This is
    /// for one whose calls have effects, such as collecting data.
    #[must_use]
    pub fn without_timing_games(mut self) -> Entry<P> {
        self.plays_timing_games = false;
        self
    }

    /// Makes results record every parameter, defaults too, and give each a column. This is for a
    /// strategy whose defaults may change between runs.
    #[doc(hidden)]
    #[must_use]
    pub fn recording_all_values(mut self) -> Entry<P> {
        self.records_all_values = true;
        self
    }

    /// What `-s` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on how it plays.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its parameters in the order declared.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Its metrics in the order declared.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    pub(super) fn metric_names(&self, spec: &Spec) -> Vec<String> {
        match (&self.kind, &spec.command) {
            (Kind::Command { programs, .. }, Some(command)) => programs.metrics(command),
            _ => self
                .metrics
                .iter()
                .map(|metric| metric.name.clone())
                .collect(),
        }
    }

    pub(crate) fn plays_by_default(&self) -> bool {
        self.plays_by_default
    }

    pub(super) fn is_alias(&self) -> bool {
        matches!(self.kind, Kind::Alias(_))
    }

    pub(super) fn plays_timing_games(&self) -> bool {
        self.plays_timing_games
    }

    #[doc(hidden)]
    pub fn is_command(&self) -> bool {
        self.programs().is_some()
    }

    pub(super) fn programs(&self) -> Option<&dyn Programs> {
        match &self.kind {
            Kind::Command { programs, .. } => Some(&**programs),
            Kind::Strategy(_) | Kind::Alias(_) => None,
        }
    }

    /// The strategy that this entry stands for under `setup`, if it is an alias.
    #[doc(hidden)]
    pub fn alias_target(&self, setup: P::Setup) -> Option<String> {
        match self.kind {
            Kind::Alias(resolve) => Some(resolve(setup)),
            Kind::Strategy(_) | Kind::Command { .. } => None,
        }
    }

    pub(super) fn build(&self, settings: &Settings<'_, P>) -> Result<P, StrategyError> {
        match &self.kind {
            Kind::Strategy(build) | Kind::Command { build, .. } => build(settings),
            Kind::Alias(_) => Err(StrategyError::new("an alias is parsed, not built")),
        }
    }
}

fn boxed<P: Player, S: IntoPlayer<P>>(
    build: impl Fn(&Settings<'_, P>) -> Result<S, StrategyError> + Send + Sync + 'static,
) -> Build<P> {
    Box::new(move |settings| build(settings).map(IntoPlayer::into_player))
}
