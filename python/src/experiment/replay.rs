//! Plays one deal again, for `cardlab._replay` to show.

use std::sync::Arc;

use cardlab::experiment::{self, Error};
use cardlab_experiments::{KlondikeEntrant, Reviewed};
use cardlab_klondike::render;
use cardlab_lab::Registry;
use cardlab_lab::experiment::replay::ReplayRequest;
use cardlab_lab::runner::OneDeal;
use pyo3::prelude::*;

use super::deals::Deals;
use super::results::Results;
use crate::convert::note;
use crate::function::{Entrant, registry};
use crate::interrupt::Interrupt;
use crate::keywords::Keywords;

const KLONDIKE: &str = "klondike";

/// The step that lost a reviewed game, and a move that would have kept the win.
type Loss = (u32, String);

/// A deal of the run by its position, or any one deal.
#[derive(FromPyObject)]
pub enum Named<'py> {
    Position(u64),
    Deals(PyRef<'py, Deals>),
}

/// What is played. Klondike has a request for each game, since its entrants' options may differ.
#[derive(Clone)]
struct Prepared {
    requests: Vec<ReplayRequest>,
    deal: OneDeal,
    loss: Option<Loss>,
    note: Option<String>,
}

/// A `Playback` as JSON. `source` is the run and the game, which is empty for the run's own.
/// `seating` is the players and the substitutes.
#[pyfunction]
pub fn playback(
    py: Python<'_>,
    source: (Option<PyRef<'_, Results>>, String),
    deal: Option<Named<'_>>,
    seating: (Vec<String>, Vec<String>),
    entrants: Vec<Entrant>,
    keywords: Keywords<'_>,
) -> PyResult<(String, Option<Loss>)> {
    let ((run, game), (players, substitutes)) = (source, seating);
    let allows_exec = keywords.flag("allow_exec")?;
    let names = |entrant: &Entrant| (entrant.name.clone(), entrant.shown_name.clone());
    let request = ReplayRequest {
        game,
        players,
        substitutes,
        seat: keywords.integer("seat")?.or(Some(0)),
        strategy_seed: keywords.integer("strategy_seed")?,
        explains: keywords.flag("explain")?,
        options: keywords.clone().into_options()?.into_iter().collect(),
        shown_names: entrants.iter().map(names).collect(),
        run: None,
    };
    let interrupt = Interrupt::new();
    let registry = Arc::new(Registry::from(registry(&entrants, &interrupt)));
    let prepared = match run {
        Some(run) => of_run(request, deal, &run.0, allows_exec),
        None => alone(request, deal, &registry),
    };
    let mut prepared = prepared.map_err(|error| keywords.error(error))?;
    prepared.note.iter().try_for_each(|text| note(py, text))?;
    let loss = prepared.loss.take();
    let work = move || Ok(prepared.play(&registry));
    let played = interrupt.on_threads(py, 1, work)?.remove(0);
    Ok((played.map_err(|error| keywords.error(error))?, loss))
}

impl Prepared {
    fn play(&self, registry: &Registry) -> Result<String, Error> {
        let first = &self.requests[0];
        if first.game != KLONDIKE {
            return Ok(first.play(registry, &self.deal)?.to_json());
        }
        let mut plans = Vec::new();
        for request in &self.requests {
            plans.extend(request.plans(registry)?);
        }
        Ok(render::playback(registry, &plans, &self.deal, first)?.to_json())
    }
}

fn no_deal() -> Error {
    Error::refused("say which deal to replay, with [`seed`], [`deck`], [`position`] or [`row`]")
}

fn only(deals: &Deals) -> Result<&experiment::Deals, Error> {
    match deals.0.count() {
        1 => Ok(&deals.0),
        count => Err(Error::refused(format!(
            "a replay has one deal, not {count}"
        ))),
    }
}

fn alone(
    request: ReplayRequest,
    deal: Option<Named<'_>>,
    registry: &Registry,
) -> Result<Prepared, Error> {
    let Some(Named::Deals(deals)) = deal else {
        return Err(no_deal());
    };
    (registry.game(&request.game)?).check_defaults(&deals.0, &request.options)?;
    Ok(Prepared {
        requests: vec![request],
        deal: OneDeal::first_of(only(&deals)?)?,
        loss: None,
        note: None,
    })
}

fn of_run(
    given: ReplayRequest,
    named: Option<Named<'_>>,
    run: &experiment::Results,
    allows_exec: bool,
) -> Result<Prepared, Error> {
    let (deals, review) = (run.all_deals()?, Reviewed::of(run));
    let typed = review.as_ref().zip(given.players.first());
    let mut entrant = typed
        .map(|(review, typed)| review.entrant(typed))
        .transpose()?;
    let at = |position| OneDeal::at(deals, position).map(|deal| (deal, Some(position)));
    let (deal, position) = match (named, &review) {
        (Some(Named::Position(position)), _) => at(position)?,
        (Some(Named::Deals(named)), _) => deals.look_up(only(&named)?)?,
        (None, _) if deals.count() == 1 => at(0)?,
        (None, None) => return Err(no_deal()),
        (None, Some(review)) => {
            let (worst, position) = review.worst_game(entrant)?;
            entrant = Some(worst);
            at(position)?
        }
    };
    let (mut first, mut loss) = (given.clone(), None);
    if review.is_some() || KlondikeEntrant::all(run).is_ok() {
        first.substitutes.clear();
    }
    match &review {
        Some(review) => {
            let entrant = review.complete(&mut first, entrant, allows_exec)?;
            // Under other options it may be another game.
            let is_reviewed = given.strategy_seed.is_none()
                && (given.options.keys()).all(|name| ["arena", "slots"].contains(&&**name));
            if let Some(position) = position.filter(|_| is_reviewed) {
                loss = review.loss(entrant, position)?;
            }
        }
        None => first.complete_from(run, allows_exec)?,
    }
    let mut requests = vec![first];
    if requests[0].game == KLONDIKE && !given.substitutes.is_empty() {
        requests.push(rival(given, &requests[0], run, allows_exec)?);
    }
    Ok(Prepared {
        requests,
        note: position.is_none().then(|| deal.foreign_note(&run.name())),
        deal,
        loss,
    })
}

/// The game of Klondike that the substitute plays. What its name leaves open is as in `first`.
fn rival(
    mut request: ReplayRequest,
    first: &ReplayRequest,
    run: &experiment::Results,
    allows_exec: bool,
) -> Result<ReplayRequest, Error> {
    request.players = std::mem::take(&mut request.substitutes);
    if let Some(review) = Reviewed::of(run) {
        let Ok(entrant) = review.entrant(&request.players[0]) else {
            return Ok(ReplayRequest {
                players: request.players,
                ..first.clone()
            });
        };
        review.complete(&mut request, Some(entrant), allows_exec)?;
    } else {
        request.complete_from(run, allows_exec)?;
    }
    for (name, values) in &mut request.options {
        if values.len() > 1 {
            values.clone_from(&first.options[name]);
        }
    }
    Ok(request)
}
