//! One game's strategies, and building one from its [`Spec`].

use super::StrategyError;
use super::entry::Entry;

use super::parameter::Parameter;
use super::player::Player;
use super::settings::Settings;
use super::spec::{Spec, Value};
use super::strategy_file::{CheckFile, FileFormat};
use crate::Named;

/// The strategies of one game.
pub struct Catalog<P: Player> {
    entries: Vec<Entry<P>>,
    /// With the entry that plays such files.
    pub(super) file_format: Option<(FileFormat, Entry<P>)>,
}

impl<P: Player> Default for Catalog<P> {
    fn default() -> Self {
        Catalog {
            entries: Vec::new(),
            file_format: None,
        }
    }
}

impl<P: Player> Catalog<P> {
    /// Adds `entry` in place of any of the same name, so that a user's strategy keeps its name
    /// when a later release ships one like it.
    pub fn add(&mut self, entry: Entry<P>) {
        self.entries.retain(|old| old.name() != entry.name());
        self.entries.push(entry);
    }

    /// Lets a text file be a strategy, if its name ends in a dot and the name of `entry`.
    #[doc(hidden)]
    pub fn accept_files(&mut self, entry: Entry<P>, check: CheckFile) {
        let format = FileFormat {
            ending: entry.name().to_owned(),
            check,
            in_memory: Default::default(),
        };
        self.file_format = Some((format, entry));
    }

    /// Supplies the text of such a file, which then need not be on disk.
    #[doc(hidden)]
    pub fn add_file(&mut self, name: &str, text: &str) {
        if let Some((format, _)) = &mut self.file_format {
            (format.in_memory).insert(name.to_owned(), text.as_bytes().into());
        }
    }

    /// The entries in the order added.
    pub fn entries(&self) -> &[Entry<P>] {
        &self.entries
    }

    /// The entry called `name`.
    ///
    /// # Errors
    /// If there is none. The message suggests the closest name.
    pub fn entry(&self, name: &str) -> Result<&Entry<P>, StrategyError> {
        let names = || self.entries.iter().map(Entry::name);
        self.entries
            .iter()
            .find(|entry| entry.name() == name)
            .ok_or_else(|| Named::Strategy.unknown(name, names()))
    }

    /// Builds the strategy that `spec` describes.
    ///
    /// # Errors
    /// If the strategy cannot play under `setup`, or refuses its parameters.
    #[doc(hidden)]
    pub fn build(&self, spec: &Spec, setup: P::Setup) -> Result<P, StrategyError> {
        let entry = match (&spec.file, &self.file_format) {
            (Some(_), Some((_, entry))) => entry,
            _ => self.entry(spec.name())?,
        };
        let build_nested = |spec: &Spec, setup| self.build(spec, setup);
        entry
            .build(&Settings::new(
                self.parameters_of(spec),
                spec,
                setup,
                &build_nested,
            ))
            .map_err(|error| error.within(spec.name()))
    }

    /// In the order declared.
    #[doc(hidden)]
    pub fn parameters_of<'a>(&'a self, spec: &'a Spec) -> &'a [Parameter] {
        (spec.own_parameters())
            .unwrap_or_else(|| self.entry(spec.name()).map_or(&[], Entry::parameters))
    }

    /// Records that the command line knows the entries so far, so that commands may name them.
    #[doc(hidden)]
    pub fn put_on_command_line(&mut self) {
        for entry in &mut self.entries {
            entry.is_on_command_line = true;
        }
    }

    /// Whether `test` holds for the entry of `spec`, or of a strategy among its parameters.
    pub(super) fn uses_entry(&self, spec: &Spec, test: fn(&Entry<P>) -> bool) -> bool {
        let nested = |(_, value): &(String, Value)| matches!(value, Value::Strategy(inner) if self.uses_entry(inner, test));
        self.entry(spec.name()).is_ok_and(test) || spec.given().iter().any(nested)
    }
}
