//! Tournaments of strategies that only a test would write.

use std::sync::Arc;

use super::*;
use crate::klondike::{
    Context, DEFAULT_MAX_MOVES, Entry, Move, Parameter, Rules, Sight, Strategy, View,
};
use crate::runner::{Folder, Job, Watcher, verify};

/// Takes the first move on offer, and panics at decision number `games`.
#[derive(Clone)]
struct Fragile(i64);

impl Strategy for Fragile {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
        self.0 -= 1;
        assert!(self.0 != 0, "out of patience");
        view.moves().first().copied()
    }
}

struct Nobody;

impl Watcher for Nobody {
    fn is_interrupted(&self) -> bool {
        false
    }
}

fn registry() -> Arc<Registry> {
    let entry = Entry::new("fragile", "", |settings| {
        let extra = settings.file("weights")?.map_or(0, <[u8]>::len);
        Ok(Fragile(settings.integer::<i64>("games")? + extra as i64))
    });
    let entry = entry.parameter(Parameter::integer("games", 0, -9..=9, ""));
    Arc::new(Registry::builtin().with_klondike(entry.parameter(Parameter::file("weights", ""))))
}

fn job(strategy: &str, storages: Vec<Storage>) -> Job<Tournament> {
    let request = Request {
        strategies: vec![strategy.to_owned()],
        rules: vec![Rules::PACIENCIA],
        sights: vec![Sight::Table],
        storages,
        max_moves: DEFAULT_MAX_MOVES,
        strategy_seed: 0,
        baseline: None,
        stop: None,
    };
    Job {
        study: Arc::new(Tournament::new(&request, &registry()).unwrap()),
        deals: Deals::seeds(5..9).unwrap(),
        threads: 2,
    }
}

#[test]
fn a_panic_loses_one_game_in_every_arena_that_shares_it() {
    let rows_of = |job: &Job<Tournament>| {
        let mut rows = Vec::new();
        let totals = job.stream(None, &mut rows, &mut Nobody).unwrap().totals;
        (String::from_utf8(rows).unwrap(), totals)
    };
    let sweep = job(
        "fragile:games=-1|7",
        vec![Storage::NONE, Storage::default()],
    );
    let (rows, totals) = rows_of(&sweep);
    assert_eq!(rows.matches(",crashed,").count(), 8);
    let (alone, _) = rows_of(&job("fragile:games=7", vec![Storage::default()]));
    assert!(alone.lines().all(|row| rows.contains(row)));

    let summary = String::from_utf8(sweep.study.summaries(&totals).remove(0).1).unwrap();
    let ends: Vec<Vec<&str>> = summary
        .lines()
        .map(|row| row.rsplit(',').take(2).collect())
        .collect();
    assert_eq!(
        ends,
        [
            ["parameter.games", "failures"],
            ["-1", "0"],
            ["-1", "0"],
            ["7", "4"],
            ["7", "4"]
        ]
    );
    let first = totals.failures.first.unwrap();
    assert!(first.reason.contains("out of patience"));
    assert_eq!(
        (totals.failures.count, first.position, first.entrant),
        (8, 0, 2)
    );
}

#[test]
fn a_folder_keeps_the_files_of_its_strategies() {
    let scratch = tempfile::tempdir().unwrap();
    let (weights, out) = (scratch.path().join("weights"), scratch.path().join("run"));
    std::fs::write(&weights, "123456").unwrap();
    let mut job = job(
        &format!("fragile:weights=({})", weights.display()),
        vec![Storage::NONE],
    );
    job.record(&out, None, true, &mut Nobody).unwrap();
    std::fs::remove_file(weights).unwrap();

    let folder = Folder::open(&out).unwrap();
    let (settings, files) = (
        folder.settings::<Tournament>().unwrap(),
        folder.attachments().unwrap(),
    );
    job.study = Arc::new(Tournament::from_settings(settings, &registry(), files).unwrap());
    assert_eq!(
        verify(&job, &folder, None, &mut Nobody)
            .unwrap()
            .replayed_deals,
        4
    );
}
