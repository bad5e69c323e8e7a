//! Plays one deal again, outside a tournament, to show it.

use std::path::PathBuf;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::Attachments;
use serde_json::Value as Json;

use super::refereed::{GameResult, check_seats};
use super::{Record, Sequential, Step, transcript};
use crate::Registry;
use crate::experiment::kind::Played;
use crate::experiment::tournament::{Request, SEATS_OPTION, TournamentRun};
use crate::experiment::{Error, Results, check_trust, labels};
use crate::game::{Legacy, OptionLists, Role, SeatPlan};

/// One deal as some strategies played it.
pub struct Replay<G: Sequential> {
    /// The strategy of each seat.
    pub players: Vec<String>,
    /// One for each variant that is played.
    pub games: Vec<Record<G>>,
}

/// The games of a replay, without their game's types.
pub enum Replayed {
    /// In the game's [own words](Sequential::show).
    Shown(String),
    /// By seating, and then by variant.
    Transcripts(Vec<Vec<Transcript>>),
}

/// A [`Record`] with its moves as text, and its first and last position as each seat saw them.
pub struct Transcript {
    pub(super) variant: usize,
    pub(super) views: [Vec<Json>; 2],
    pub(super) steps: Vec<Step<String>>,
    pub(super) result: GameResult,
}

impl Transcript {
    pub(super) fn of<G: Sequential>(
        variant: usize,
        start: &G::Position,
        mut record: Record<G>,
    ) -> Transcript {
        let views = [start, &record.position].map(|position| {
            let json = |seat| serde_json::to_value(G::view(position, seat)).unwrap_or_default();
            (0..record.counts.len()).map(json).collect()
        });
        let in_words = |Step { seat, mv, notes }: Step<G::Move>| Step {
            seat,
            mv: mv.to_string(),
            notes,
        };
        Transcript {
            variant,
            views,
            steps: record.steps.drain(..).map(in_words).collect(),
            result: GameResult::of(record),
        }
    }
}

/// Who plays the deal, and under which options.
#[derive(Default)]
pub struct ReplayRequest {
    pub game: String,
    pub options: OptionLists,
    pub strategy_seed: Option<u64>,
    /// One for each seat, or one for all.
    pub players: Vec<String>,
    /// If any, only the first move is shown that differs when these play: one for each seat, or
    /// one for seat 0.
    pub substitutes: Vec<String>,
    /// Whether to show the strategies' notes.
    pub explains: bool,
    /// Set by [`ReplayRequest::complete_from`].
    pub run: Option<StoredRun>,
}

/// What a replay takes from a run folder, besides the options.
pub struct StoredRun {
    folder: PathBuf,
    allows_exec: bool,
    attachments: Attachments,
    legacy: Legacy,
}

impl ReplayRequest {
    /// Takes what is not given from a tournament, and reads the strategies as its entrants' labels.
    pub fn complete_from(&mut self, run: &Results, allows_exec: bool) -> Result<(), Error> {
        let played = run.summary_as::<Played<TournamentRun>>();
        let Some(Played {
            kind: tournament, ..
        }) = played.filter(|played| played.kind.settings.game == self.game)
        else {
            let (name, game) = (run.name(), &self.game);
            return Err(Error::refused(format!(
                "{name} is not a tournament of {game}"
            )));
        };
        let settings = &tournament.settings;
        if self.players.is_empty() {
            self.players = match &settings.entrants[..] {
                [only] if !settings.multiplayer => vec![only.label.clone()],
                _ => settings.values(SEATS_OPTION).to_vec(),
            };
        }
        self.options.retain(|_, values| !values.is_empty());
        let names = settings
            .entrants
            .iter()
            .map(|entrant| (&*entrant.label, &*entrant.strategy));
        for typed in self.players.iter_mut().chain(&mut self.substitutes) {
            if let Ok(index) = labels::find(typed, names.clone()) {
                let entrant = &settings.entrants[index];
                typed.clone_from(&entrant.strategy);
                for setting in settings.with_role(Role::Swept) {
                    let value = entrant.options.text(&setting.name).map(str::to_owned);
                    self.options
                        .entry(setting.name.clone())
                        .or_insert(Vec::from_iter(value));
                }
            }
        }
        for setting in settings
            .options
            .iter()
            .filter(|option| option.name != SEATS_OPTION)
        {
            (self.options.entry(setting.name.clone())).or_insert(setting.values.clone());
        }
        self.strategy_seed.get_or_insert(settings.strategy_seed);
        self.run = Some(StoredRun {
            folder: run.folder().map(PathBuf::from).unwrap_or_default(),
            allows_exec,
            attachments: tournament.attachments.clone(),
            legacy: settings.legacy,
        });
        Ok(())
    }

    /// The deal, move by move.
    pub fn show(&self, registry: &Registry, deck: &Deck) -> Result<String, Error> {
        let game = registry.game(&self.game)?;
        let (description, seats) = (game.description(), game.description().seats);
        let mut attachments =
            (self.run.as_ref()).map_or_else(Attachments::from_disk, |run| run.attachments.clone());
        let request = Request {
            options: self.options.clone(),
            strategy_seed: self.strategy_seed.unwrap_or(0),
            ..Request::default()
        };
        let mut settings = request.empty_settings(&*game, &mut attachments)?;
        let options = settings.single_options(&*game, "a replay")?;

        let seatings = self.seatings(seats).map_err(Error::refused)?;
        let mut specs = Vec::new();
        for (place, text) in seatings.concat().iter().enumerate() {
            let spec = game.parse(text, &settings.all_options(&options), &mut attachments);
            specs.push(spec.map_err(|error| match seats {
                1 => error,
                _ => error.within(format!("seat {}", place % seats)),
            })?);
        }
        if let Some(run) = &self.run {
            let programs = specs
                .iter()
                .filter(|spec| game.catalog().runs_command(spec));
            let programs = labels::distinct(programs.map(ToString::to_string));
            check_trust(&run.folder, &programs, run.allows_exec)?;
            settings.legacy = run.legacy;
        }
        let plan =
            |(place, spec)| SeatPlan::new(&settings, &*game, &attachments, place, spec, &options);
        let plans: Vec<SeatPlan> = specs.into_iter().enumerate().map(plan).collect();
        let mut table = game.clone().table(&plans)?;
        let table = table
            .sequential()
            .ok_or_else(|| Error::refused(format!("{} has no replay", self.game)))?;
        let names = Vec::from_iter(plans.iter().map(|plan| plan.spec.to_string()));
        let places = Vec::from_iter(
            (0..seatings.len()).map(|at| Vec::from_iter(at * seats..(at + 1) * seats)),
        );
        let shown = table
            .replay(deck, &places, self.explains)
            .map_err(Error::Failed)?;
        Ok(match shown {
            Replayed::Shown(text) => text,
            Replayed::Transcripts(games) => transcript::show(description, &names, &games),
        })
    }

    /// The strategy of each seat, and then the same with the substitutes, if there are any.
    fn seatings(&self, seats: usize) -> Result<Vec<Vec<String>>, String> {
        let players = match &self.players[..] {
            [] if seats == 1 => {
                return Err("say which strategy plays, with [`strategy`]".to_owned());
            }
            [] => return Err("say who sits where, with [`seats`]".to_owned()),
            [one] => vec![one.clone(); seats],
            all => all.to_vec(),
        };
        let substitutes = match &self.substitutes[..] {
            [] => None,
            [one] => Some([std::slice::from_ref(one), &players[1..]].concat()),
            all => Some(all.to_vec()),
        };
        let seatings = Vec::from_iter([players].into_iter().chain(substitutes));
        seatings
            .iter()
            .try_for_each(|names| check_seats(seats, names.len()))?;
        Ok(seatings)
    }
}
