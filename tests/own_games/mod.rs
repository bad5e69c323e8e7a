mod duck;
mod seating;
mod whole_deals;

use cardlab::experiment::{Deals, Results, Tournament};

fn tournament(game: &str, strategies: &[&str], seeds: u64) -> Tournament {
    Tournament::new(game, Deals::seeds(0..seeds).unwrap()).with_strategies(strategies)
}

fn column(results: &Results, file: &str, name: &str) -> Vec<String> {
    let rows = results.table(file).unwrap();
    Vec::from_iter(rows.map(|row| row.unwrap().text(name).unwrap().to_owned()))
}
