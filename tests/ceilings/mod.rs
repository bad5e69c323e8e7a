//! The `solve` of any sequential game.

mod maze;
mod ponte;

use cardlab::Registry;
use cardlab::experiment::{Results, Runner};
use cardlab::sequential::Solve;

fn run(registry: Registry, solve: &Solve) -> Results {
    Runner::new(registry).run(solve).unwrap()
}

fn column(results: &Results, name: &str) -> Vec<String> {
    let rows = results.rows().unwrap();
    Vec::from_iter(rows.map(|row| row.unwrap().text(name).unwrap().to_owned()))
}
