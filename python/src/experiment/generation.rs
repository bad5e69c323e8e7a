//! `cardlab.ponte.generate`.

use std::path::PathBuf;

use cardlab_lab::experiment::command::split_list;
use cardlab_ponte::experiment::Generation;
use cardlab_ponte::{TRICKS, parse_tricks};
use pyo3::prelude::*;

use crate::convert::{parse, value_error};
use crate::keywords::Keywords;

pub fn generation(folder: PathBuf, keywords: Keywords<'_>) -> PyResult<Generation> {
    let tricks = keywords.take::<i128>("tricks")?;
    let tricks = tricks.map_or(Ok(TRICKS), |tricks| parse_tricks(&tricks.to_string()));
    let generation = Generation {
        folder,
        tricks: tricks.map_err(value_error)?,
        seats: keywords.text("seats")?.as_deref().map(split_list),
        variant: keywords.text("rules")?.as_deref().map(parse).transpose()?,
        follow_suit: keywords.flag("follow_suit")?,
        strategy_seed: keywords.integer("strategy_seed")?.unwrap_or(0),
    };
    keywords.finish().map(|()| generation)
}
