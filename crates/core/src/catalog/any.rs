//! A catalog without its game's types, for code that serves every game.

use super::collection::Catalog;
use super::metric::Metric;
use super::numeric::Numeric;
use super::parameter::Parameter;
use super::player::Player;
use super::program::Programs;
use super::spec::{Spec, Value};

/// What a list of strategies says of one.
pub struct Listing<'a> {
    pub name: &'a str,
    pub summary: &'a str,
    pub parameters: &'a [Parameter],
    pub metrics: &'a [Metric],
    pub(crate) is_alias: bool,
    pub(crate) plays_by_default: bool,
    pub(super) records_all_values: bool,
    pub(super) programs: Option<&'a dyn Programs>,
}

/// The methods of [`Catalog`] that need no setup.
pub trait AnyCatalog {
    fn listings(&self) -> Vec<Listing<'_>>;
    /// The metrics that `spec` may count, each once: its own, then those of the strategies nested in
    /// it. Builds nothing and starts no program.
    fn metrics(&self, spec: &Spec) -> Vec<String>;
    /// Whether building or playing `spec` starts another program.
    fn runs_command(&self, spec: &Spec) -> bool;
    /// Whether the command line knows `spec` and every strategy nested in it.
    fn is_on_command_line(&self, spec: &Spec) -> bool;
    fn plays_timing_games(&self, spec: &Spec) -> bool;
    fn numeric_parameters(&self, spec: &Spec) -> Vec<Numeric>;
    fn assign(&self, spec: &mut Spec, path: &str, value: Value);

    fn is_alias(&self, name: &str) -> bool {
        self.listings()
            .iter()
            .any(|entry| entry.is_alias && entry.name == name)
    }

    /// Those that play in a tournament that names none.
    fn default_strategies(&self) -> Vec<String> {
        let quick = self
            .listings()
            .into_iter()
            .filter(|entry| entry.plays_by_default);
        quick.map(|entry| entry.name.to_owned()).collect()
    }
}

impl<P: Player> AnyCatalog for Catalog<P> {
    fn listings(&self) -> Vec<Listing<'_>> {
        let listings = self.entries().iter().map(|entry| Listing {
            name: entry.name(),
            summary: entry.summary(),
            parameters: entry.parameters(),
            metrics: entry.metrics(),
            is_alias: entry.is_alias(),
            plays_by_default: entry.plays_by_default(),
            records_all_values: entry.records_all_values,
            programs: entry.programs(),
        });
        listings.collect()
    }

    fn metrics(&self, spec: &Spec) -> Vec<String> {
        let entry = self.entry(spec.name());
        let mut names = entry.map_or(Vec::new(), |entry| entry.metric_names(spec));
        for (_, value) in spec.given.iter().chain(&spec.defaults) {
            if let Value::Strategy(inner) = value {
                let mut nested = self.metrics(inner);
                nested.retain(|name| !names.contains(name));
                names.append(&mut nested);
            }
        }
        names
    }

    fn runs_command(&self, spec: &Spec) -> bool {
        self.uses_entry(spec, |entry| entry.is_command())
    }

    fn is_on_command_line(&self, spec: &Spec) -> bool {
        !self.uses_entry(spec, |entry| !entry.is_on_command_line)
    }

    fn plays_timing_games(&self, spec: &Spec) -> bool {
        !self.uses_entry(spec, |entry| !entry.plays_timing_games())
    }

    fn numeric_parameters(&self, spec: &Spec) -> Vec<Numeric> {
        Catalog::numeric_parameters(self, spec)
    }

    fn assign(&self, spec: &mut Spec, path: &str, value: Value) {
        Catalog::assign(self, spec, path, value);
    }
}
