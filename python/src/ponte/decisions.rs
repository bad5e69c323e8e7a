//! Plays the games of `cardlab.ponte.decisions`.

use cardlab::cards::Card;
use cardlab::catalog::{AnyCatalog, Attachments, FaultKind};
use cardlab::ponte::{Context, Player, Ponte, Rules, SEATS, Strategy, View};
use cardlab::sequential::Referee;
use cardlab_lab::sequential::batched::play_in_step;
use pyo3::prelude::*;

use super::binding::RuleNames;
use crate::convert::value_error;
use crate::experiment::Deals;
use crate::function::{Entrant, RUN_HAS_ENDED};
use crate::interrupt::Interrupt;
use crate::keywords::Keywords;
use crate::stepped::decisions::{Record, Recorder};

/// Gives up once nobody waits for its games.
#[derive(Clone)]
struct Stoppable(Player, Interrupt);

impl Strategy for Stoppable {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        if !self.1.has_run_ended() {
            return self.0.choose(view, context);
        }
        context.fail(FaultKind::Crashed, RUN_HAS_ENDED);
        view.legal().lowest().expect("the seat holds a card")
    }

    fn on_game_end(&mut self, view: &View<'_>, context: &mut Context) {
        self.0.on_game_end(view, context);
    }
}

/// `names` are the strategy, and then any rival. Only the first gets rows.
fn play(recorder: &Recorder, rules: Rules, names: &[String]) -> PyResult<Vec<Record<Ponte>>> {
    let catalog = recorder.registry.ponte();
    let (mut players, mut batch_size, mut may_interleave) = (Vec::new(), 1, true);
    for name in names {
        let spec = catalog
            .parse(name, rules, &mut Attachments::from_disk())
            .map_err(value_error)?;
        let player = catalog.build(&spec, rules).map_err(value_error)?;
        if let Some(model) = player.batched() {
            batch_size = batch_size.max(model.batch_size());
            players.push(player);
        } else {
            may_interleave &= catalog.plays_timing_games(&spec) && !catalog.runs_command(&spec);
            players.push(Player::new(Stoppable(player, recorder.interrupt.clone())));
        }
    }
    let seatings: Vec<[usize; SEATS]> = match names.len() {
        1 => vec![[0; SEATS]],
        _ => Vec::from_iter((0..SEATS).map(|own| std::array::from_fn(|seat| (seat != own).into()))),
    };
    let referee = Referee::new(&Ponte, rules)
        .with_strategy_seed(recorder.strategy_seed)
        .with_notes();
    let mut records = Vec::new();
    while let Some(deals) = recorder.next_deals(if may_interleave { batch_size } else { 1 }) {
        for places in &seatings {
            let (decks, seated) = (
                &recorder.decks[deals.clone()],
                places.map(|place| &players[place]),
            );
            for (deal, game) in
                deals
                    .clone()
                    .zip(play_in_step(&referee, decks, &seated, &mut |_, _| ()))
            {
                let game = game.map_err(|reason| recorder.failure("Ponte", deal, &reason))?;
                if let Some(failure) = game.failures.first() {
                    return Err(recorder.failure(
                        &names[places[failure.seat]],
                        deal,
                        &failure.reason,
                    ));
                }
                let choices =
                    (game.steps.iter()).map(|step| (Some(step.mv), places[step.seat] == 0));
                records.push(Record {
                    deal,
                    choices: choices.collect(),
                });
            }
        }
    }
    Ok(records)
}

#[pyfunction]
pub fn record_ponte_decisions<'py>(
    py: Python<'py>,
    names: Vec<String>,
    entrants: Vec<Entrant>,
    deals: &Deals,
    rules: RuleNames,
    keywords: Keywords<'py>,
) -> PyResult<[Bound<'py, PyAny>; 6]> {
    let (recorder, rules) = (Recorder::new(&entrants, deals, &keywords)?, rules.read()?);
    recorder.record(py, rules, move |recorder| play(recorder, rules, &names))
}
