//! Values on their way between Python and Rust.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck};
use cardlab::experiment::{Deals, Error};
use cardlab::klondike::Rules;
use cardlab::klondike::solver::Objective;
use cardlab_core::text::{Mention, spell_mentions};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyInt, PyList, PyString};

pub static BUILTIN: LazyLock<Registry> = LazyLock::new(Registry::builtin);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(with_keywords(error))
}

/// A message of the library, with the keywords and functions that it mentions.
pub fn with_keywords(message: impl Display) -> String {
    let keyword = |name: &str| match name {
        "from" | "except" => format!("{name}_"),
        _ => name.replace('-', "_"),
    };
    let message = message
        .to_string()
        .replace("with `with_worst`", "with worst=");
    spell_mentions(&message, &|mention| match mention {
        Mention::Setting(name, None) => format!("`{}`", keyword(name)),
        Mention::Setting(name, Some("true")) => format!("{name}=True"),
        Mention::Setting(name, Some(value)) => format!("{}={value:?}", keyword(name)),
        Mention::Command("strategies") => "`python -m cardlab strategies`".to_owned(),
        Mention::Command(name) => format!("cardlab.{name}()"),
    })
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn parse_or_default<T: FromStr<Err: Display> + Default>(text: Option<&str>) -> PyResult<T> {
    text.map_or_else(|| Ok(T::default()), parse)
}

/// Reads an argument, which may be a NumPy scalar.
pub fn plain<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> PyResult<T> {
    let is_scalar = !value.is_exact_instance_of::<PyInt>()
        && (value.getattr_opt(intern!(value.py(), "ndim"))?)
            .is_some_and(|axes| axes.eq(0).unwrap_or(false));
    match is_scalar {
        true => value.call_method0("item")?.extract().map_err(Into::into),
        false => value.extract().map_err(Into::into),
    }
}

/// An integer argument. One that is out of range is a `ValueError` that names it.
pub fn integer<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    T::try_from(value).map_err(|_| value_error(format!("{name}={value} is out of range")))
}

pub fn move_limit(max_moves: i128) -> PyResult<u32> {
    match max_moves {
        1..=1_000_000 => Ok(max_moves as u32),
        _ => Err(value_error(format!(
            "max_moves must be 1 to 1M, not {max_moves}"
        ))),
    }
}

/// The value of `threads`, which is every core by default.
pub fn thread_count(threads: Option<i128>) -> PyResult<usize> {
    match threads {
        None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        Some(threads @ 1..=4096) => Ok(threads as usize),
        Some(_) => Err(value_error(
            "give 1 to 4096 threads, or leave it out to use every core",
        )),
    }
}

pub fn type_error(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name = found.get_type().name();
    let name = name.map_or_else(|_| "this".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {expected}, not {name}"))
}

pub fn python_error(error: Error) -> PyErr {
    match error {
        // A worker's refusal keeps only its text.
        Error::Refused(message)
            if ["unknown game", "unknown arena"]
                .iter()
                .any(|it| message.to_string().starts_with(it)) =>
        {
            value_error(format!(
                "{message}\none of your own must be given as code, with game= or arena="
            ))
        }
        Error::Refused(message) => value_error(message),
        Error::Write { ref source, .. } => {
            io::Error::new(source.kind(), with_keywords(format!("{error}: {source}"))).into()
        }
        other => PyRuntimeError::new_err(with_keywords(other)),
    }
}

/// Tells the user something, as the command line would on standard error.
pub fn note(py: Python<'_>, text: &str) -> PyResult<()> {
    py.import("cardlab._console")?
        .call_method1("note", (text,))
        .map(drop)
}

pub fn objective(name: &str) -> PyResult<Objective> {
    let known = [Objective::Win, Objective::Foundation].into_iter();
    let unknown = || {
        value_error(format!(
            "unknown objective {name:?}; give win or foundation"
        ))
    };
    { known }
        .find(|known| known.name() == name)
        .ok_or_else(unknown)
}

/// The deck of a seed, of a name such as `pysol:1`, of a file, or of 52 cards in dealing order.
/// With `has_default_rules` it refuses another program's deal, for which Klondike's are a guess.
pub fn deck(deal: &Bound<'_, PyAny>, has_default_rules: bool) -> PyResult<Deck> {
    let deals = if let Ok(seed) = plain(deal) {
        return Ok(Deck::from_seed(integer("seed", seed)?));
    } else if let Ok(name) = deal.extract::<&str>() {
        if name.trim().contains(' ') {
            return deck_of_cards(name.split_whitespace()).map_err(value_error);
        }
        name.parse()
    } else if let Ok(path) = deal.extract::<PathBuf>() {
        Deals::decks([path])
    } else {
        let names: Vec<String> = (deal.extract())
            .map_err(|_| type_error("a seed, a deal's name, a Path or 52 cards", deal))?;
        return deck_of_cards(names).map_err(value_error);
    };
    let deals = deals.map_err(python_error)?;
    if deals.count() != 1 {
        return Err(value_error(format!(
            "a game has one deal, not {}",
            deals.count()
        )));
    }
    if has_default_rules {
        Rules::default_for(&deals).map_err(value_error)?;
    }
    deals
        .notes()
        .iter()
        .try_for_each(|text| note(deal.py(), text))?;
    Ok(seeded_decks(&deals)?[0].1)
}

pub fn deck_of_cards(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Deck, String> {
    let cards = names.into_iter().map(|name| name.as_ref().parse::<Card>());
    let cards = cards
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| error.to_string())?;
    Deck::from_top(&cards).map_err(|error| error.to_string())
}

/// Each deal's seed, if it has one, and its deck.
pub fn seeded_decks(deals: &Deals) -> PyResult<Vec<(Option<u64>, Deck)>> {
    const MAX_DEALS: u64 = 10_000_000;
    if deals.count() > MAX_DEALS {
        return Err(value_error(format!(
            "give at most {MAX_DEALS} deals at a time"
        )));
    }
    let mut decks = Vec::new();
    let visited = deals.for_each(|deal| {
        decks.push((deal.seed(), deal.deck()));
        Ok(())
    });
    visited.map(|()| decks).map_err(python_error)
}

pub fn card_names(deck: &Deck) -> Vec<String> {
    deck.top_first().iter().map(Card::to_string).collect()
}

/// A `cardlab.Card`. Each is made once, since strategies ask for them at every decision.
pub fn card_name(py: Python<'_>, card: Card) -> &Bound<'_, PyString> {
    static CARDS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let make = |card: Card| {
        let class = py.import("cardlab._cards")?.getattr("Card")?;
        let name =
            (py.get_type::<PyString>()).call_method1("__new__", (class, card.to_string()))?;
        let attributes = name.getattr("__dict__")?;
        attributes.set_item("rank", card.rank())?;
        attributes.set_item("suit", card.suit().letter())?;
        attributes.set_item("is_red", card.is_red())?;
        PyResult::Ok(name.cast_into()?.unbind())
    };
    let make_all = || CardSet::ALL.iter().map(make).collect::<PyResult<_>>();
    let cards = CARDS.get_or_init(py, || make_all().expect("the package has the class"));
    cards[usize::from(card.code())].bind(py)
}

#[pyfunction]
pub fn card<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyString>> {
    Ok(card_name(py, parse(name)?).clone())
}

pub fn card_list(
    py: Python<'_>,
    cards: impl IntoIterator<Item = Card, IntoIter: ExactSizeIterator>,
) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, cards.into_iter().map(|card| card_name(py, card)))
}

/// A one-dimensional NumPy array that owns `bytes`. The stable ABI of Python 3.10 has no buffer
/// protocol, so arrays cross as `bytearray`, which NumPy wraps without a copy.
pub fn array<'py>(bytes: Bound<'py, PyByteArray>, dtype: &str) -> PyResult<Bound<'py, PyAny>> {
    static FROM_BUFFER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    (FROM_BUFFER.import(bytes.py(), "numpy", "frombuffer")?).call1((bytes, dtype))
}

pub fn array_of<'py>(py: Python<'py>, bytes: &[u8], dtype: &str) -> PyResult<Bound<'py, PyAny>> {
    array(PyByteArray::new(py, bytes), dtype)
}

/// Reads a row of integer actions: `count` of them, or any number.
pub fn actions(actions: &Bound<'_, PyAny>, count: Option<usize>) -> PyResult<Vec<i64>> {
    static ACTION_BYTES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let to_bytes = ACTION_BYTES.import(actions.py(), "cardlab._arrays", "action_bytes")?;
    let bytes = to_bytes.call1((actions, count))?;
    let words = bytes.extract::<&[u8]>()?.as_chunks().0;
    Ok(words.iter().copied().map(i64::from_ne_bytes).collect())
}

/// Calls a function of `cardlab._display`.
pub fn display<'py>(
    py: Python<'py>,
    function: &str,
    shown: impl IntoPyObject<'py>,
) -> PyResult<String> {
    let module = py.import("cardlab._display")?;
    module.call_method1(function, (shown,))?.extract()
}
