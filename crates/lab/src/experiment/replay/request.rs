//! From entrants' labels and options to the strategies in the seats.

use std::iter::once;
use std::path::PathBuf;

use cardlab_core::Reason;
use cardlab_core::catalog::{Attachments, StrategyError};

use super::Playback;
use crate::Registry;
use crate::experiment::kind::Played;
use crate::experiment::tournament::{
    Entrant, Request, SEATS_OPTION, TournamentRun, TournamentSettings,
};
use crate::experiment::{Error, Results, check_trust, labels};
use crate::game::{Legacy, OptionLists, Role, SeatPlan};
use crate::runner::OneDeal;
use crate::sequential::{check_seats, playback};

/// Who plays the deal, and under which options.
#[derive(Clone, Default)]
pub struct ReplayRequest {
    /// If it is empty, a run's game is taken.
    pub game: String,
    pub options: OptionLists,
    pub strategy_seed: Option<u64>,
    /// One for each seat, or one for all.
    pub players: Vec<String>,
    /// With a run, one player takes only this seat, and a rival takes the others: the run's first
    /// opponent, or else the substitute if that is an entrant, or else the first other entrant.
    pub seat: Option<usize>,
    /// If any, the first move is shown that differs when these play: one for each seat, or one for
    /// the player's seat, which is 0 by default.
    pub substitutes: Vec<String>,
    /// Whether to show the strategies' notes.
    pub explains: bool,
    /// A strategy's name in the registry, and what to show in its place.
    pub shown_names: Vec<(String, String)>,
    /// Set by [`ReplayRequest::complete_from`].
    pub run: Option<StoredRun>,
}

/// What a replay takes from a run, besides the options.
#[derive(Clone)]
pub struct StoredRun {
    /// The folder, unless it may start programs.
    untrusted: Option<PathBuf>,
    strategies: Vec<String>,
    attachments: Attachments,
    legacy: Legacy,
}

impl StoredRun {
    pub fn new(
        run: &Results,
        allows_exec: bool,
        strategies: Vec<String>,
        attachments: &Attachments,
    ) -> StoredRun {
        StoredRun {
            untrusted: run.folder().filter(|_| !allows_exec).map(PathBuf::from),
            strategies,
            attachments: attachments.clone(),
            legacy: Legacy::default(),
        }
    }
}

impl ReplayRequest {
    /// Takes what is not given from a tournament, and reads the strategies as its entrants' labels.
    pub fn complete_from(&mut self, run: &Results, allows_exec: bool) -> Result<(), Error> {
        let tournament = run.summary_as::<Played<TournamentRun>>().map(|it| &it.kind);
        let Some(tournament) =
            tournament.filter(|it| self.game.is_empty() || it.settings.game == self.game)
        else {
            let text = format!("{} is not a tournament of {}", run.name(), self.game);
            return Err(Error::refused(text.trim_end_matches(" of ")));
        };
        let settings = &tournament.settings;
        self.game.clone_from(&settings.game);
        self.options.retain(|_, values| !values.is_empty());
        self.read_labels(settings)?;
        // As in a row of results, these are strategies, even if some entrant has that label.
        if let Some(strategies) = self.options.remove(SEATS_OPTION) {
            self.players = strategies;
        }
        self.fill_seats(settings)?;
        for setting in (settings.options.iter()).filter(|option| option.name != SEATS_OPTION) {
            // A passive option changes no move, so its first value will do.
            let count = if setting.role == Role::Passive {
                1
            } else {
                usize::MAX
            };
            let values = setting.values.iter().take(count).cloned();
            (self.options.entry(setting.name.clone())).or_insert(values.collect());
        }
        self.strategy_seed.get_or_insert(settings.strategy_seed);
        let entered = settings.entrants.iter().map(|entrant| &entrant.strategy);
        let strategies = entered.chain(&settings.against).cloned().collect();
        self.run = Some(StoredRun {
            legacy: settings.legacy,
            ..StoredRun::new(run, allows_exec, strategies, &tournament.attachments)
        });
        Ok(())
    }

    /// Replaces each label by its entrant's strategy, and takes the options that it played under.
    fn read_labels(&mut self, settings: &TournamentSettings) -> Result<(), Error> {
        let given = self.options.clone();
        for typed in self.players.iter_mut().chain(&mut self.substitutes) {
            let named = entrants_named(typed, settings, &given)?;
            let Some(first) = named.first() else { continue };
            typed.clone_from(&first.strategy);
            for setting in settings.options.iter().filter(|it| it.role != Role::Fixed) {
                let (name, value) = (&setting.name, first.options.text(&setting.name));
                if given.contains_key(name) || named.iter().any(|it| it.options.text(name) != value)
                {
                    continue;
                }
                let values = Vec::from_iter(value.map(str::to_owned));
                if *self.options.entry(name.clone()).or_insert(values.clone()) != values {
                    return Err(Error::refused(format!(
                        "these entrants differ in [`{name}`], and a replay plays under one value"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Adds the players that the run leaves no doubt about, and a lone player's rivals.
    fn fill_seats(&mut self, settings: &TournamentSettings) -> Result<(), Error> {
        let entered = settings.entrants.iter().map(|entrant| &entrant.strategy);
        let (fixed, first) = (
            settings.values(SEATS_OPTION),
            &settings.entrants[0].strategy,
        );
        if self.players.is_empty() {
            self.players = if !fixed.is_empty() || (settings.multiplayer && self.seat.is_none()) {
                fixed.to_vec()
            } else if entered.clone().all(|other| other == first) {
                vec![first.clone()]
            } else {
                let labels = Vec::from_iter(settings.entrants.iter().map(|it| &*it.label));
                return Err(Error::refused(format!(
                    "say which entrant plays, with [`strategy`]: {}",
                    labels.join(", ")
                )));
            };
        }
        let (Some(seating), Some(seat), [player]) =
            (&settings.seating, self.seat, &self.players[..])
        else {
            return Ok(());
        };
        let others = entered.filter(|&other| other != player);
        let preferred = others.min_by_key(|&other| self.substitutes.first() != Some(other));
        let rival = settings.against.first().or(preferred);
        let mut players = match fixed {
            [] => vec![rival.unwrap_or(player).clone(); seating.seats],
            _ => fixed.to_vec(),
        };
        // In fixed seats, a player stays where it sat.
        let own = fixed.iter().position(|other| other == player);
        let seat = own
            .filter(|_| fixed.get(seat) != Some(player))
            .unwrap_or(seat);
        if let Some(taken) = players.get_mut(seat) {
            taken.clone_from(player);
        }
        self.seat = Some(seat);
        self.players = players;
        Ok(())
    }

    /// The seats of the players, and then those of the game with the substitutes.
    pub fn plans(&self, registry: &Registry) -> Result<Vec<SeatPlan>, Error> {
        let game = registry.game(&self.game)?;
        let seats = game.description().seats;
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
            specs.push(spec.map_err(|error| match &self.run {
                Some(run) if run.strategies.contains(text) => missing_strategy(&error),
                _ if seats == 1 => error,
                _ => error.within(format!("seat {}", place % seats)),
            })?);
        }
        if let Some(run) = &self.run {
            let programs = (specs.iter()).filter(|spec| game.catalog().runs_command(spec));
            let programs = labels::distinct(programs.map(ToString::to_string));
            if let Some(folder) = &run.untrusted {
                check_trust(folder, &programs, false)?;
            }
            settings.legacy = run.legacy;
        }
        let plan =
            |(place, spec)| SeatPlan::new(&settings, &*game, &attachments, place, spec, &options);
        Ok(specs.into_iter().enumerate().map(plan).collect())
    }

    /// The strategy of a seat, as the replay shows it.
    pub fn name_of(&self, plan: &SeatPlan) -> String {
        let text = plan.spec.to_string();
        (self.shown_names.iter()).fold(text, |text, (name, shown)| text.replace(name, shown))
    }

    /// Plays the deal of a sequential game.
    pub fn play(&self, registry: &Registry, deal: &OneDeal) -> Result<Playback, Error> {
        let (game, plans) = (registry.game(&self.game)?, self.plans(registry)?);
        let refuse = |what| Error::refused(format!("{} has no {what}", self.game));
        if deal.start.is_some() {
            return Err(refuse("positions"));
        }
        let mut table = game.clone().table(&plans)?;
        let table = table.sequential().ok_or_else(|| refuse("replay"))?;
        let places = Vec::from_iter(0..plans.len());
        let seatings = Vec::from_iter(places.chunks(game.description().seats).map(Vec::from));
        let names = Vec::from_iter(plans.iter().map(|plan| self.name_of(plan)));
        let replayed =
            (table.replay(&deal.deck, &seatings, &names, self.explains)).map_err(Error::Failed)?;
        let (game, options) = (game.description(), &plans[0].options);
        let unusual = game.options.iter().filter_map(|option| {
            let (name, value) = (&option.name, options.text(&option.name)?);
            let is_shown = name != SEATS_OPTION && game.variant_option.as_ref() != Some(name);
            (is_shown && value != option.default).then(|| format!("{name} {value}"))
        });
        let conditions = Vec::from_iter(once(deal.name()).chain(unusual)).join(", ");
        Ok(playback(game, &names, &conditions, replayed))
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
        check_seats(seats, players.len())?;
        let (seat, mut others) = (self.seat.unwrap_or(0), players.clone());
        if seat >= seats {
            return Err(format!("the seat must be 0 to {}, not {seat}", seats - 1));
        }
        match &self.substitutes[..] {
            [] => return Ok(vec![players]),
            [one] => others[seat].clone_from(one),
            all => others = all.to_vec(),
        }
        check_seats(seats, others.len())?;
        Ok(vec![players, others])
    }
}

/// The entrant with this label, or else those of one strategy that `typed` fits, preferably under
/// these `options`.
fn entrants_named<'a>(
    typed: &str,
    settings: &'a TournamentSettings,
    options: &OptionLists,
) -> Result<Vec<&'a Entrant>, Error> {
    let names = |entrant: &&'a Entrant| (&*entrant.label, &*entrant.strategy);
    let mut named = Vec::from_iter(&settings.entrants);
    named.retain(|entrant| labels::find(typed, once(names(entrant))).is_ok());
    let has_label = |entrant: &&Entrant| entrant.label == typed;
    let has_options = |entrant: &&Entrant| {
        let fits =
            |name, values: &[String]| entrant.options.text(name).is_none_or(|own| values == [own]);
        options.iter().all(|(name, values)| fits(name, values))
    };
    for is_preferred in [&has_label as &dyn Fn(&&Entrant) -> bool, &has_options] {
        if named.iter().any(is_preferred) {
            named.retain(is_preferred);
        }
    }
    if named
        .iter()
        .any(|entrant| entrant.strategy != named[0].strategy)
    {
        labels::find(typed, named.iter().map(names))?;
    }
    Ok(named)
}

fn missing_strategy(error: &StrategyError) -> StrategyError {
    Reason::Unplayable.refuse(format!(
        "this cardlab cannot play the game again: {error}\nif that is a Python strategy, give it \
         again, as in cardlab.replay(FOLDER, {{\"mine\": mine}}, seed=7)"
    ))
}
