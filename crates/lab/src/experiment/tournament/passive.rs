//! The passive options, which change only what is measured: when they are off, and tuning them.

use cardlab_core::catalog::{Attachments, Numeric, StrategyError, Value};

use super::any_game::AnyGame;
use crate::game::{Description, OptionLists, Options, Role};

impl Description {
    fn passive_options(&self) -> impl Iterator<Item = &String> {
        let passive = self
            .options
            .iter()
            .filter(|option| option.role == Role::Passive);
        passive.map(|option| &option.name)
    }

    /// Drops the passive options that mean nothing, since the one that measures is off.
    pub(super) fn drop_unused(&self, options: &mut Options) {
        if let Some((option, off)) = &self.off_value
            && options.text(option) == Some(off)
        {
            for other in self.passive_options().filter(|&other| other != option) {
                options.0.remove(other);
            }
        }
    }

    /// Turns the measuring off for a tuning whose objective is not a cost, to save its time.
    pub(crate) fn turn_off_costs(&self, options: &mut OptionLists) -> Result<(), StrategyError> {
        let cost = self.metrics.iter().rfind(|metric| metric.is_cost);
        let Some(((option, off), cost)) = self.off_value.as_ref().zip(cost) else {
            return Ok(());
        };
        let mut given = self.passive_options().filter_map(|name| options.get(name));
        if given.any(|values| values.iter().any(|value| value != off)) {
            return Err(StrategyError::new(format!(
                "the {option} changes no move; to tune it, add [`objective={}`]",
                cost.name
            )));
        }
        options.insert(option.clone(), vec![off.clone()]);
        Ok(())
    }
}

impl dyn AnyGame + '_ {
    /// The numbers of the [policy](crate::game::Game::policy) that a tuning searches for a cost,
    /// and whose they are.
    pub(crate) fn numeric_options(
        &self,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<(Vec<Numeric>, String), StrategyError> {
        let option = self.description().passive_options().next();
        Ok(match option.zip(self.policy(options, attachments)?) {
            Some((option, (spec, catalog))) => (
                catalog.numeric_parameters(&spec),
                format!("the {option} {}", spec.name()),
            ),
            None => (Vec::new(), self.description().name.clone()),
        })
    }

    /// Sets some of those numbers.
    pub(crate) fn assign_options(
        &self,
        options: &mut Options,
        values: &[(&str, Value)],
        attachments: &Attachments,
    ) {
        let (option, files) = (
            self.description().passive_options().next(),
            &mut attachments.clone(),
        );
        let (Some(option), Ok(Some((mut spec, catalog)))) = (option, self.policy(options, files))
        else {
            return;
        };
        for (path, value) in values {
            catalog.assign(&mut spec, path, value.clone());
        }
        // Values that the policy refuses are kept as written, and refused again with their table.
        let mut lists = OptionLists::from([(option.clone(), vec![spec.to_string()])]);
        let read = self
            .read_options(&mut lists, files)
            .ok()
            .and_then(|()| lists.get(option)?.first());
        options.set(option, read.cloned().unwrap_or_else(|| spec.to_string()));
    }
}
