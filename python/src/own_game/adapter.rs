//! Each method of the trait calls the Python method of its name, and checks the result.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use cardlab::cards::{Deck, Random};
use cardlab::catalog::{Context, Parameter, StrategyError};
use cardlab::game::{Description, Options};
use cardlab::sequential::{Player, Sequential};
use cardlab_lab::external::parameters::json;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyIterator, PyList, PyRange, PyTuple};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::rules::{Instance, Method, Move, Rules, Shared};
use super::strategy::Choice;
use super::{trial, value};
use crate::convert::{card_list, plain};
use crate::function::{RUN_HAS_ENDED, cause_of, not_a_choice, upgrade};
use crate::seat::{OwnedSeat, lock};

/// A registry outlives its run, so this refers to Python's objects only weakly.
pub struct OwnGame {
    pub description: Description,
    pub shared: Shared,
    /// From the options' values, as JSON, to an instance of the class.
    pub start: Weak<Py<PyAny>>,
    pub instances: Weak<Mutex<Vec<Arc<Instance>>>>,
    /// By that JSON.
    pub known_rules: Mutex<HashMap<String, Rules>>,
}

/// A position, or what a seat sees of one. It cannot be changed, so its clones share it.
#[derive(Clone)]
pub struct Value {
    pub rules: Rules,
    pub object: Arc<Py<PyAny>>,
}

#[derive(Clone)]
pub struct View {
    pub value: Value,
    /// The referee and the strategy both ask for them.
    moves: OnceLock<Vec<Move>>,
}

fn unexpected(result: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    not_a_choice(result, expected).map_or_else(|error| error, PyTypeError::new_err)
}

impl Value {
    fn new(rules: Rules, result: Bound<'_, PyAny>, expected: &str) -> PyResult<Value> {
        if result.is_none() {
            return Err(unexpected(&result, expected));
        }
        value::check(&result)?;
        let object = Arc::new(result.unbind());
        Ok(Value { rules, object })
    }

    /// `method` is the one that made it.
    pub fn to_json(&self, method: &str) -> Json {
        (self.rules).with(method, |it| value::to_json(self.object.bind(it.py)))
    }

    /// A position that gives this view.
    pub fn sample(&self, random: &mut Random) -> Value {
        let Value { rules, object } = self;
        rules.with("sample", |sample| {
            let context = Context::new(Random::from_seed(random.next_u64()));
            let random =
                (OwnedSeat::<Player<OwnGame>, Choice>::new(context).0).random(sample.py)?;
            Value::new(*rules, sample.call((&**object, random))?, "a position")
        })
    }

    /// What an optional method reads from this value, if the game has it.
    fn ask<T>(&self, name: &str, work: impl FnOnce(Method<'_, '_>) -> PyResult<T>) -> Option<T> {
        self.rules.has(name).then(|| self.rules.with(name, work))
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.to_json("view").serialize(serializer)
    }
}

fn whole_number(result: &Bound<'_, PyAny>) -> PyResult<i64> {
    plain(result).map_err(|_| unexpected(result, "a whole number"))
}

impl OwnGame {
    fn options_as_json(&self, options: &Options) -> Result<Json, StrategyError> {
        let parameters = (self.description.options.iter()).flat_map(|option| &option.parameter);
        let read = |parameter: &Parameter| {
            let text = options.text(parameter.name()).or(parameter.default_text());
            let value = parameter.read_plain(text.unwrap_or_default());
            Ok((
                parameter.name().to_owned(),
                json(&value.map_err(StrategyError::new)?),
            ))
        };
        parameters.map(read).collect()
    }

    fn instantiate(&self, options: Json) -> Result<Rules, String> {
        let (shared, owner) = (&self.shared, self.instances.upgrade().ok_or(RUN_HAS_ENDED)?);
        let instance = shared.interrupt.attach(|py| {
            let make = || {
                let object = upgrade(&self.start)?
                    .bind(py)
                    .call1((options.to_string(),))?;
                Instance::new(shared.clone(), object, options)
            };
            make().map_err(|error| cause_of(py, error, &shared.interrupt))
        });
        let class = &shared.class_name;
        let instance = Arc::new(instance.map_err(|cause| format!("{class}() failed: {cause}"))?);
        let rules = Rules::of(&instance);
        lock(&owner).push(instance);
        rules.around(|| trial::check(rules)).map(|()| rules)
    }
}

impl Sequential for OwnGame {
    type Rules = Rules;
    type Position = Value;
    type View<'a> = View;
    type Move = Move;
    type Moves = Vec<Move>;
    type Player = Player<OwnGame>;

    fn describe(&self) -> Description {
        self.description.clone()
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        let options = self.options_as_json(options)?;
        let key = options.to_string();
        if let Some(&rules) = lock(&self.known_rules).get(&key) {
            return Ok(rules);
        }
        let rules = self.instantiate(options).map_err(StrategyError::new)?;
        Ok(*lock(&self.known_rules).entry(key).or_insert(rules))
    }

    fn deal(deck: &Deck, rules: Rules) -> Value {
        rules.with("deal", |deal| {
            let cards = card_list(deal.py, deck.top_first())?.to_tuple();
            Value::new(rules, deal.call((cards,))?, "a position")
        })
    }

    fn turn(position: &Value) -> Option<usize> {
        position.rules.with("turn", |turn| {
            let (result, seats) = (turn.call((&*position.object,))?, turn.instance.shared.seats);
            match result.extract::<Option<usize>>() {
                Ok(None) => Ok(None),
                Ok(Some(seat)) if seat < seats && !result.is_instance_of::<PyBool>() => {
                    Ok(Some(seat))
                }
                _ => Err(unexpected(
                    &result,
                    &format!("None or a seat's number below seats = {seats}"),
                )),
            }
        })
    }

    fn view(position: &Value, seat: usize) -> View {
        let value = position.rules.with("view", |view| {
            let result = view.call((&*position.object, seat))?;
            Value::new(position.rules, result, "a view")
        });
        let moves = OnceLock::new();
        View { value, moves }
    }

    fn moves(view: &View) -> Vec<Move> {
        let Value { rules, object } = &view.value;
        let ask = |moves: Method<'_, '_>| {
            let result = moves.call((&**object,))?;
            let is_ordered = result.is_instance_of::<PyList>()
                || result.is_instance_of::<PyTuple>()
                || result.is_instance_of::<PyRange>()
                || result.is_instance_of::<PyIterator>();
            if !is_ordered {
                return Err(unexpected(&result, "a list of moves"));
            }
            let read = |mv| rules.move_of(moves.instance, mv?);
            match result.try_iter()?.map(read).collect::<PyResult<Vec<_>>>()? {
                legal if legal.is_empty() && moves.instance.shared.seats > 1 => Err(unexpected(
                    &result,
                    "at least one move; let `turn` skip such a seat, or add a move that passes",
                )),
                legal => Ok(legal),
            }
        };
        view.moves.get_or_init(|| rules.with("moves", ask)).clone()
    }

    fn sample(view: &View, random: &mut Random) -> Value {
        view.value.sample(random)
    }

    fn play(position: &mut Value, mv: Move) {
        *position = position.rules.with("play", |play| {
            let result = play.call((&*position.object, play.instance.object_of(play.py, mv)?))?;
            Value::new(position.rules, result, "the next position")
        });
    }

    fn score(position: &Value, seat: usize, metric: usize) -> i64 {
        position.rules.with("score", |score| {
            let result = score.call((&*position.object, seat))?;
            let name = &score.instance.shared.metrics[metric];
            let found = result.cast::<PyDict>().ok().map(|all| all.get_item(name));
            let value = found.transpose()?.flatten();
            (value.and_then(|value| whole_number(&value).ok())).ok_or_else(|| {
                unexpected(&result, &format!("a dict with a whole number for {name:?}"))
            })
        })
    }

    fn stand_in(view: &View) -> Option<Move> {
        let (value, legal) = (&view.value, Self::moves(view));
        let chosen = value.ask("stand_in", |stand_in| {
            let result = stand_in.call((&*value.object,))?;
            Move::find(&legal, &result)?.ok_or_else(|| unexpected(&result, "a legal move"))
        });
        chosen.or(legal.first().copied())
    }

    fn key(position: &Value) -> Option<impl Hash> {
        key_as_json(position).map(|key| key.to_string())
    }

    fn bound(position: &Value, seat: usize) -> Option<i64> {
        position.ask("bound", |bound| {
            whole_number(&bound.call((&*position.object, seat))?)
        })
    }

    fn heuristic(position: &Value) -> Option<i64> {
        position.ask("heuristic", |heuristic| {
            whole_number(&heuristic.call((&*position.object,))?)
        })
    }

    fn max_moves(rules: Rules) -> u32 {
        rules.instance().max_moves
    }

    fn around<T>(rules: Rules, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        rules.around(work)
    }
}

pub fn key_as_json(position: &Value) -> Option<Json> {
    position.ask("key", |key| {
        let key = Value::new(position.rules, key.call((&*position.object,))?, "a key")?;
        Ok(key.to_json("key"))
    })
}
