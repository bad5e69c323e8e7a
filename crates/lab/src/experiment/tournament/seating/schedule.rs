//! The games that one table plays on each deal.

use super::detail::{Layout, Scope};
use crate::experiment::command::texts;
use crate::experiment::tournament::TournamentSettings;
use crate::game::{Seating, Variant};

/// The option that fixes who sits where.
pub const SEATS_OPTION: &str = "seats";

/// With four seats, a deal takes `4 n (n - 1)` games between `n` strategies under each variant.
const MAX_STRATEGIES: usize = 32;

/// One game.
pub(super) struct Fixture {
    pub(super) variant: usize,
    /// For each seat, a place among the table's strategies: its entrants, and then any opponents.
    pub(super) players: Vec<usize>,
    /// The seat that plays against copies of one rival, and is the only one scored.
    pub(super) lone_seat: Option<usize>,
}

impl Fixture {
    /// The seats that count, each with its strategy's place.
    pub(super) fn scored(&self) -> impl Iterator<Item = (usize, usize)> {
        let seats = self.players.iter().copied().enumerate();
        seats.filter(|&(seat, _)| self.lone_seat.is_none_or(|lone| lone == seat))
    }
}

/// The games of one deal. All the tables of a tournament play the same schedule.
pub struct Schedule {
    pub(super) seating: Seating,
    pub(super) layout: Layout,
    /// The numbers of the variants that are played.
    pub(super) played: Vec<usize>,
    /// At one table.
    pub(crate) entrants: usize,
    pub(super) opponents: usize,
    /// False if the seats are fixed.
    pub(super) rotates: bool,
    /// In the order of the rows.
    pub(super) fixtures: Vec<Fixture>,
}

impl Schedule {
    /// `None` unless the game has several seats.
    pub(crate) fn of(settings: &TournamentSettings) -> Option<Schedule> {
        let entrants = settings.seating.as_ref().map(|_| settings.tables())?;
        let entrants = entrants.first().map_or(1, |table| table.len());
        Schedule::new(settings, entrants, settings.against.len())
    }

    pub(crate) fn new(
        settings: &TournamentSettings,
        entrants: usize,
        opponents: usize,
    ) -> Option<Schedule> {
        let seating = settings.seating.clone()?;
        let (seats, rotates) = (seating.seats, settings.values(SEATS_OPTION).is_empty());
        let played: Vec<usize> = match &seating.variant_option {
            None => vec![0],
            Some(option) => (0..seating.variants.len())
                .filter(|&at| settings.values(option).contains(&seating.variants[at].name))
                .collect(),
        };
        let rivals = match opponents {
            0 => 0..entrants,
            _ => entrants..entrants + opponents,
        };
        let mut fixtures = Vec::new();
        let mut add = |players: Vec<usize>, lone_seat| {
            fixtures.extend(played.iter().map(|&variant| Fixture {
                variant,
                players: players.clone(),
                lone_seat,
            }));
        };
        if !rotates {
            add((0..seats).collect(), None);
        }
        for lone in (0..entrants).filter(|_| rotates) {
            for rival in rivals.clone().filter(|&rival| rival != lone) {
                for seat in 0..seats {
                    let mut players = vec![rival; seats];
                    players[seat] = lone;
                    add(players, Some(seat));
                }
            }
        }
        let of_game = settings
            .metrics
            .iter()
            .filter(|metric| !metric.is_from_strategy);
        Some(Schedule {
            layout: Layout {
                seats,
                variants: seating.variants.len().max(1),
                metrics: of_game.count() - seating.variants.len(),
            },
            seating,
            played,
            entrants,
            opponents,
            rotates,
            fixtures,
        })
    }

    /// `None` in a game that has no variants.
    pub(super) fn variant(&self, number: usize) -> Option<&Variant> {
        self.seating.variants.get(number)
    }

    /// Each variant that is played, if the game has any, and then all together.
    pub(super) fn scopes(&self) -> impl Iterator<Item = Scope> + Clone {
        let named = self.played.iter().filter(|&&at| self.variant(at).is_some());
        named.map(|&at| Scope::Only(at)).chain([Scope::All])
    }

    /// How many of the variants that are played `scope` covers.
    pub(super) fn variants_in(&self, scope: Scope) -> u64 {
        self.played.iter().filter(|&&at| scope.covers(at)).count() as u64
    }

    /// How many of an entrant's games of a deal a figure covers: those in one seat, or in all.
    pub(super) fn games_per_deal(&self, scope: Scope, seat: Option<usize>) -> u64 {
        let rivals = self.opponents.max(self.entrants.saturating_sub(1));
        let seats = seat.map_or(self.layout.seats, |_| 1);
        self.variants_in(scope) * if self.rotates { rivals * seats } else { 1 } as u64
    }

    /// How many seats an entrant fills in a deal, alone or as a rival.
    pub(crate) fn seats_per_deal(&self) -> u64 {
        let players = self.fixtures.iter().flat_map(|game| &game.players);
        players.filter(|&&place| place == 0).count() as u64
    }

    /// The number, among a run's metrics, of the first metric under `scope`.
    pub(super) fn first_metric(&self, scope: Scope) -> usize {
        match scope {
            Scope::Only(variant) => 1 + variant,
            Scope::All => 0,
        }
    }

    /// The number of one of the game's metrics among a run's, where the variants' follow the first.
    pub(super) fn run_metric(&self, metric: usize) -> usize {
        metric + self.seating.variants.len() * usize::from(metric > 0)
    }

    /// Whether a folder's entrants, seats and variants fit each other.
    pub(crate) fn fits(settings: &TournamentSettings) -> bool {
        let Some(seating) = &settings.seating else {
            return true;
        };
        let (tables, of_game) = (
            settings.tables(),
            settings
                .metrics
                .iter()
                .filter(|metric| !metric.is_from_strategy),
        );
        let size = match settings.values(SEATS_OPTION) {
            [] => tables[0].len().min(MAX_STRATEGIES),
            _ => seating.seats,
        };
        (2..=16).contains(&seating.seats)
            && of_game.count() > seating.variants.len()
            && tables.iter().all(|table| table.len() == size)
            && Schedule::of(settings).is_some_and(|schedule| !schedule.fixtures.is_empty())
    }
}

/// Checks the entrants of a game with several seats, and sets how many games each metric adds up.
pub fn complete(settings: &mut TournamentSettings, opponents: usize) -> Result<(), String> {
    let Some(seats) = settings.seating.as_ref().map(|seating| seating.seats) else {
        return Ok(());
    };
    let entrants = settings.tables().first().map_or(1, |table| table.len());
    match (entrants, opponents) {
        _ if !settings.values(SEATS_OPTION).is_empty() => fix_seats(settings, seats, opponents)?,
        (1, 0) => {
            return Err(format!(
                "a tournament takes two strategies or more; add another [`strategy`], \
                name a rival with [`against`], or let one play itself with [`seats={}`]",
                vec!["A"; seats].join(",")
            ));
        }
        (count, _) | (_, count) if count > MAX_STRATEGIES => {
            return Err(format!(
                "every pair meets, so a tournament takes at most {MAX_STRATEGIES} strategies, \
                 not {count}; split it into several"
            ));
        }
        _ => {}
    }
    let schedule = Schedule::new(settings, entrants, opponents).expect("the game has seats");
    for (index, metric) in settings.metrics.iter_mut().enumerate() {
        let variant = index
            .checked_sub(1)
            .filter(|&at| schedule.variant(at).is_some());
        metric.games = schedule.games_per_deal(variant.map_or(Scope::All, Scope::Only), None);
        metric.is_minor |= variant.is_some() && schedule.played.len() == 1;
    }
    Ok(())
}

/// Labels each entrant with its seat, and records the strategies under the option.
fn fix_seats(
    settings: &mut TournamentSettings,
    seats: usize,
    opponents: usize,
) -> Result<(), String> {
    let tables = settings.tables();
    if opponents > 0 {
        return Err("give either fixed seats or opponents, not both".to_owned());
    } else if tables.is_empty() || tables.iter().any(|table| table.len() != seats) {
        return Err("[`seats`] takes one strategy a seat; give each key one value".to_owned());
    }
    let varying = texts(settings.varying());
    let varying = Vec::from_iter(varying.iter().map(String::as_str));
    for (index, entrant) in settings.entrants.iter_mut().enumerate() {
        let mut words = vec![format!("seat{}", index % seats), entrant.strategy.clone()];
        words.extend(entrant.options.label(&varying));
        entrant.label = words.join(" ");
        entrant.options.set("seat", index % seats);
    }
    let strategies = settings.entrants[..seats]
        .iter()
        .map(|entrant| entrant.strategy.clone());
    let option = settings
        .options
        .iter_mut()
        .find(|option| option.name == SEATS_OPTION);
    option.expect("it has values").values = strategies.collect();
    settings.strategies.clear();
    Ok(())
}
