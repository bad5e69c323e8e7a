//! What a strategy's constructor is given.

use super::StrategyError;
use super::parameter::Parameter;
use super::player::Player;
use super::spec::{Spec, Value};

/// Builds the value of a parameter that is itself a strategy.
type BuildNested<'a, P> =
    &'a (dyn Fn(&Spec, <P as Player>::Setup) -> Result<P, StrategyError> + Sync);

/// The values of a strategy's parameters, and the game that it is about to play.
///
/// A getter fails only if the strategy asks for a parameter that it did not declare, or for the
/// wrong kind.
pub struct Settings<'a, P: Player> {
    parameters: &'a [Parameter],
    spec: &'a Spec,
    setup: P::Setup,
    build_nested: BuildNested<'a, P>,
}

impl<'a, P: Player> Settings<'a, P> {
    pub(super) fn new(
        parameters: &'a [Parameter],
        spec: &'a Spec,
        setup: P::Setup,
        build_nested: BuildNested<'a, P>,
    ) -> Self {
        Settings {
            parameters,
            spec,
            setup,
            build_nested,
        }
    }

    /// The game to be played. A strategy that cannot play it returns an error.
    pub fn setup(&self) -> P::Setup {
        self.setup
    }

    /// The value of a [`Parameter::integer`], as any integer type.
    ///
    /// # Errors
    /// Also if the value does not fit that type.
    pub fn integer<T: TryFrom<i64>>(&self, name: &str) -> Result<T, StrategyError> {
        match self.spec.value(name) {
            Some(&Value::Integer(number)) => T::try_from(number).map_err(|_| {
                StrategyError::new(format!("{name}={number} does not fit the strategy's type"))
            }),
            _ => Err(undeclared("integer", name)),
        }
    }

    /// The value of a [`Parameter::real`].
    pub fn real(&self, name: &str) -> Result<f64, StrategyError> {
        match self.spec.value(name) {
            Some(&Value::Real(number)) => Ok(number),
            _ => Err(undeclared("real", name)),
        }
    }

    /// The value of a [`Parameter::flag`].
    pub fn flag(&self, name: &str) -> Result<bool, StrategyError> {
        match self.spec.value(name) {
            Some(&Value::Flag(flag)) => Ok(flag),
            _ => Err(undeclared("flag", name)),
        }
    }

    /// The value of a [`Parameter::choice`].
    pub fn choice(&self, name: &str) -> Result<&'a str, StrategyError> {
        match self.spec.value(name) {
            Some(Value::Choice(word)) => Ok(word),
            _ => Err(undeclared("choice", name)),
        }
    }

    /// The contents of a [`Parameter::file`], if one was given.
    pub fn file(&self, name: &str) -> Result<Option<&'a [u8]>, StrategyError> {
        let is_declared = || self.parameters.iter().any(|p| p.name() == name);
        match self.spec.value(name) {
            Some(Value::File { bytes, .. }) => Ok(Some(bytes)),
            None if is_declared() => Ok(None),
            _ => Err(undeclared("file", name)),
        }
    }

    /// Whether a file is the copy in a run folder, which must go on playing as it did.
    #[doc(hidden)]
    pub fn is_stored(&self, name: &str) -> bool {
        matches!(self.spec.value(name), Some(&Value::File { is_stored, .. }) if is_stored)
    }

    /// Builds the value of a [`Parameter::strategy`].
    ///
    /// # Errors
    /// Also if that strategy cannot be built.
    pub fn strategy(&self, name: &str) -> Result<P, StrategyError> {
        self.strategy_for(name, self.setup)
    }

    /// As [`Settings::strategy`], for another setup, such as full sight on sampled deals.
    pub fn strategy_for(&self, name: &str, setup: P::Setup) -> Result<P, StrategyError> {
        match self.spec.value(name) {
            Some(Value::Strategy(spec)) => (self.build_nested)(spec, setup),
            _ => Err(undeclared("strategy", name)),
        }
    }

    #[doc(hidden)]
    pub fn spec(&self) -> &'a Spec {
        self.spec
    }
}

fn undeclared(kind: &str, name: &str) -> StrategyError {
    StrategyError::new(format!(
        "it reads {name:?} but does not declare it; add `.parameter(Parameter::{kind}({name:?}, ...))` to its entry"
    ))
}
