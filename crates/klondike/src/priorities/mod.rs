//! Priority lists: strategies as a few lines of text.

pub(crate) mod fact;
mod kinds;
pub mod list;
mod parse;
pub(crate) mod player;
mod scene;

use std::str::FromStr;

use cardlab_core::catalog::{Catalog, Spec, Value};
pub use fact::Fact;
use list::{Line, Operand};
use player::ListPlayer;

use crate::{Entry, Parameter, Player, Settings, StrategyError};

/// A priority list, as read from the text of a `.priorities` file.
///
/// ```
/// use cardlab::Registry;
/// use cardlab::klondike::Priorities;
///
/// let list: Priorities = "uncovers, most face_down\nto_foundation\nany".parse()?;
/// let registry = Registry::builtin().with_klondike(list.entry("dig", "Turns cards up first"));
/// # Ok::<(), cardlab::klondike::StrategyError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Priorities {
    parameters: Vec<Parameter>,
    #[doc(hidden)]
    pub lines: Vec<Line>,
    /// Where each line is in the text, from 1.
    line_numbers: Vec<usize>,
}

/// Lets `catalog` play `.priorities` files.
pub(crate) fn accept_files(catalog: &mut Catalog<Player>) {
    let entry = Entry::new("priorities", "A priority list", |settings| {
        let text = settings.spec().file_text().unwrap_or_default();
        Ok(text.parse::<Priorities>()?.player(settings))
    });
    catalog.accept_files(entry, |text| {
        let list: Priorities = text.parse()?;
        Ok((list.parameters.clone(), list.notes()))
    });
}

impl FromStr for Priorities {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Priorities, StrategyError> {
        parse::parse(text).map_err(StrategyError::new)
    }
}

impl Priorities {
    /// The list as a strategy called `name`, with the parameters that it declares.
    ///
    /// # Panics
    /// As [`Entry::new`].
    pub fn entry(self, name: &str, summary: &str) -> Entry {
        let parameters = self.parameters.clone();
        let entry = Entry::new(name, summary, move |settings| Ok(self.player(settings)));
        parameters.into_iter().fold(entry, Entry::parameter)
    }

    /// A remark on each line that can never decide, and on each parameter that no line uses.
    pub fn notes(&self) -> Vec<String> {
        let note = |(index, line): (usize, &Line)| {
            let cause = line.never_decides(&self.lines[..index])?;
            Some(format!(
                "line {} can never decide: {cause}",
                self.line_numbers[index]
            ))
        };
        let is_used = |name: &str| {
            let mut conditions = self.lines.iter().flat_map(|line| &line.conditions);
            conditions.any(|condition| matches!(&condition.operand, Operand::Parameter(used) if **used == *name))
        };
        let names = self.parameters.iter().map(Parameter::name);
        let unused = (names.filter(|name| !is_used(name)))
            .map(|name| format!("no line uses the parameter {name}"));
        self.lines
            .iter()
            .enumerate()
            .filter_map(note)
            .chain(unused)
            .collect()
    }

    fn player(&self, settings: &Settings<'_>) -> Player {
        let lines = self.lines_with(settings.spec());
        let reason = |index| format!("line {}: {}", self.line_numbers[index], self.lines[index]);
        Player::new(ListPlayer::new(&lines, &reason))
    }

    /// The lines, with numbers in place of the parameters, from a `spec` of this list.
    #[doc(hidden)]
    pub fn lines_with(&self, spec: &Spec) -> Vec<Line> {
        let mut lines = self.lines.clone();
        for condition in lines.iter_mut().flat_map(|line| &mut line.conditions) {
            if let Operand::Parameter(name) = &condition.operand
                && let Some(&Value::Integer(number)) = spec.value(name)
            {
                condition.operand = Operand::Number(number);
            }
        }
        lines
    }
}
