//! A tournament whose strategies have been read, and are ready to be built on each thread.

use std::ops::Range;
use std::sync::Arc;

use cardlab_core::catalog::{Attachments, Spec, StrategyError};

use super::any_game::AnyGame;
use super::columns::{self, RowTemplate};
use super::contrasts;
use super::seating::{RowFormat, Schedule};
use super::settings::TournamentSettings;
use crate::game::{Description, Options, SeatPlan};

pub struct TournamentRun {
    pub settings: TournamentSettings,
    pub attachments: Attachments,
    /// `None` for a folder of a game that this program does not have.
    game: Option<Arc<dyn AnyGame>>,
    /// The tables, or why this program cannot play them.
    pub(super) lineup: Result<Vec<TablePlan>, StrategyError>,
    /// Those of `pairs.csv` come first.
    pub(super) pairs: Vec<(usize, usize)>,
    pub(super) clocks: Vec<usize>,
    /// `None` unless the game has several seats.
    pub(super) schedule: Option<Schedule>,
    /// For each entrant of a game without seating.
    pub(super) templates: Vec<RowTemplate>,
    /// For each table of a game with seating.
    pub(super) row_formats: Vec<RowFormat>,
    /// Whether a table that cannot be built just plays no games, as a tuning's candidate may.
    pub(super) skips_refused: bool,
}

pub(super) struct TablePlan {
    pub(super) entrants: Range<usize>,
    /// One for each entrant, and then any opponents.
    pub(super) seats: Vec<SeatPlan>,
    /// The names of each seat's own metrics.
    pub(super) declared: Vec<Vec<String>>,
}

impl TournamentRun {
    /// Builds no strategy, and so starts no other program.
    pub fn new(
        settings: TournamentSettings,
        game: Option<Arc<dyn AnyGame>>,
        mut attachments: Attachments,
    ) -> TournamentRun {
        let lineup = match &game {
            Some(game) => lineup(&settings, &**game, &mut attachments),
            None => Err(StrategyError::new(format!(
                "it does not have the game {:?}",
                settings.game
            ))),
        };
        let (pairs, clocks) = (contrasts::tallied_pairs(&settings), settings.clocks());
        let mut tournament = TournamentRun {
            schedule: Schedule::of(&settings),
            settings,
            attachments,
            game,
            lineup,
            pairs,
            clocks,
            templates: Vec::new(),
            row_formats: Vec::new(),
            skips_refused: false,
        };
        let (settings, game) = (&tournament.settings, tournament.description());
        if let Some(schedule) = &tournament.schedule {
            let format = |table: &TablePlan| {
                let entrant = &settings.entrants[table.entrants.start];
                RowFormat::new(settings, schedule, game, (entrant, &table.seats))
            };
            tournament.row_formats = tournament.tables().iter().map(format).collect();
        } else {
            let columns = columns::row_columns(settings, game, true);
            let template = |entrant| RowTemplate::new(settings, &columns, entrant);
            tournament.templates = settings.entrants.iter().map(template).collect();
        }
        tournament
    }

    /// Each entrant plays at a table of its own, with `opponents`, and is compared with the first.
    /// `specs` are the entrants' strategies. It writes no rows.
    pub(crate) fn of_candidates(
        settings: TournamentSettings,
        game: Arc<dyn AnyGame>,
        attachments: &Attachments,
        specs: &[Spec],
        opponents: &[Spec],
    ) -> TournamentRun {
        let table = |(index, spec): (usize, &Spec)| {
            let seated = std::iter::once(spec).chain(opponents);
            let seats = seated.map(|spec| (spec.clone(), &settings.entrants[index].options));
            TablePlan::new(&settings, &*game, attachments, index..index + 1, seats)
        };
        TournamentRun {
            lineup: Ok(specs.iter().enumerate().map(table).collect()),
            pairs: (1..specs.len()).map(|entrant| (entrant, 0)).collect(),
            clocks: (0..specs.len()).collect(),
            schedule: Schedule::new(&settings, 1, opponents.len()),
            attachments: attachments.clone(),
            game: Some(game),
            settings,
            templates: Vec::new(),
            row_formats: Vec::new(),
            skips_refused: true,
        }
    }

    /// Why the first table cannot be built, if it cannot.
    pub(crate) fn refusal(&self) -> Option<String> {
        let built = self.game.clone()?.table(&self.tables().first()?.seats);
        built.err().map(|error| error.to_string())
    }

    pub(crate) fn game(&self) -> Option<&Arc<dyn AnyGame>> {
        self.game.as_ref()
    }

    pub(crate) fn description(&self) -> Option<&Description> {
        self.game.as_ref().map(|game| game.description())
    }

    pub(super) fn tables(&self) -> &[TablePlan] {
        self.lineup.as_deref().unwrap_or_default()
    }
}

fn lineup(
    settings: &TournamentSettings,
    game: &dyn AnyGame,
    attachments: &mut Attachments,
) -> Result<Vec<TablePlan>, StrategyError> {
    let now = TournamentSettings::of_game(game.description(), 0);
    let mut described = now.metrics.iter().zip(&settings.metrics);
    if now.metrics.len() > settings.metrics.len()
        || described.any(|(now, then)| now.name != then.name)
    {
        return Err(StrategyError::new(
            "the game's metrics have changed since it began",
        ));
    } else if now.seating != settings.seating {
        return Err(StrategyError::new(
            "the game's seats have changed since it began",
        ));
    }
    let mut tables = Vec::new();
    for entrants in settings.tables() {
        let mut seats: Vec<(Spec, &Options)> = Vec::new();
        for entrant in &settings.entrants[entrants.clone()] {
            let spec = match seats.last().filter(|_| !settings.multiplayer) {
                Some((shared, _)) => shared.clone(),
                None => {
                    let options = settings.all_options(&entrant.options);
                    game.parse(&entrant.strategy, &options, attachments)?
                }
            };
            seats.push((spec, &entrant.options));
        }
        let options = seats[0].1;
        for text in &settings.against {
            seats.push((
                game.parse(text, &settings.all_options(options), attachments)?,
                options,
            ));
        }
        tables.push(TablePlan::new(settings, game, attachments, entrants, seats));
    }
    Ok(tables)
}

impl TablePlan {
    fn new<'a>(
        settings: &TournamentSettings,
        game: &dyn AnyGame,
        attachments: &Attachments,
        entrants: Range<usize>,
        seats: impl IntoIterator<Item = (Spec, &'a Options)>,
    ) -> TablePlan {
        let plan = |(place, (spec, options))| {
            let mut plan = SeatPlan::new(settings, game, attachments, place, spec, options);
            plan.is_opponent = place >= entrants.len();
            plan
        };
        let seats: Vec<SeatPlan> = seats.into_iter().enumerate().map(plan).collect();
        TablePlan {
            declared: seats
                .iter()
                .map(|seat| game.catalog().metrics(&seat.spec))
                .collect(),
            entrants,
            seats,
        }
    }
}
