//! The section of a Klondike tournament.

use std::collections::HashSet;

use super::Run;
use super::page::Page;
use super::parts::{self, Contender, MOST_PANELS, MOST_ROWS};
use super::sweeps::{self, Swept};
use crate::render::plot::{Bars, Estimate, Histograms, Panel, Scale, Unit};
use crate::runner::{Error, Folder};
use crate::stats::PairRow;
use crate::studies::tournament::{Entrant, Tournament};
use crate::words::{compact, duration, grouped};

/// The arena's counters as a tally orders them: the metric, and its title.
const COSTS: [(&str, &str); 3] = [
    ("collisions", "Collisions per game"),
    ("reallocations", "Reallocations per game"),
    ("cards_moved", "Cards moved per game"),
];

pub(super) fn win_scale() -> Scale {
    Scale::new("Win rate", Unit::Percent)
}

fn foundation_scale() -> Scale {
    Scale::new("Foundation cards", Unit::Plain)
}

/// The label without the word that names the arena.
fn player_name(entrant: &Entrant) -> String {
    let policy = entrant.arena.to_string();
    let with_slots = format!("{policy}/{}", entrant.slots.unwrap_or(0));
    let mut words: Vec<&str> = entrant.label.split(' ').collect();
    let place = words
        .iter()
        .rposition(|word| [&policy, &with_slots].contains(&&word.to_string()));
    if let Some(place @ 1..) = place {
        words.remove(place);
    }
    words.join(" ")
}

impl Run<'_, Tournament> {
    fn arenas_vary(&self) -> bool {
        let arena = |entrant: &Entrant| (entrant.arena, entrant.slots);
        (self.settings.entrants.windows(2)).any(|pair| arena(&pair[0]) != arena(&pair[1]))
    }

    /// For each entrant, its name wherever the arena makes no difference.
    fn player_names(&self) -> Vec<String> {
        let name = match self.arenas_vary() {
            true => player_name,
            false => |entrant: &Entrant| entrant.label.clone(),
        };
        self.settings.entrants.iter().map(name).collect()
    }

    /// The entrants by index, the best first. Of those that differ only in the arena, just one.
    pub(super) fn players(&self) -> Vec<(usize, Contender)> {
        let times = self.settings.times(&self.totals.timing);
        let counted = self
            .player_names()
            .into_iter()
            .zip(&self.totals.tally.entrants)
            .zip(times);
        let mut seen = HashSet::new();
        let mut players: Vec<(usize, Contender)> = counted
            .map(|((name, tally), time)| Contender {
                name,
                score: tally.win_rate().into(),
                seconds: time.seconds / self.totals.deals as f64,
            })
            .enumerate()
            .filter(|(_, player)| seen.insert(player.name.clone()))
            .collect();
        players.sort_by(|(_, a), (_, b)| b.score.value.total_cmp(&a.score.value));
        players
    }

    pub(super) fn add_to(&self, page: &mut Page, solves: &[&Folder]) -> Result<(), Error> {
        let (places, players): (Vec<usize>, Vec<Contender>) = self.players().into_iter().unzip();
        page.heading("Ranking");
        let caption = ("ranking", "Win rate, with 95% interval");
        parts::intervals(page, caption, win_scale(), None, parts::scores(&players));
        self.add_table(page);
        let ceiling = self.add_shares(page, solves)?;
        let pairs = self.totals.tally.pair_rows(&self.settings);
        self.add_differences(page, &pairs);
        self.add_histograms(page, &places, &players);
        if players.len() > 1 {
            page.heading("Strength against time");
            let caption = ("time", "Win rate against time per game");
            parts::against_time(page, caption, win_scale(), &players, ceiling);
        }
        self.add_sweeps(page, &places, &players);
        if self.arenas_vary() {
            self.add_arenas(page, &pairs);
        }
        Ok(())
    }

    fn add_table(&self, page: &mut Page) {
        let tallies = &self.totals.tally.entrants;
        let rates: Vec<Estimate> = tallies
            .iter()
            .map(|tally| tally.win_rate().into())
            .collect();
        let figures = (tallies.iter().zip(Unit::Percent.estimates(&rates)))
            .zip(self.settings.times(&self.totals.timing));
        let rows =
            self.settings
                .entrants
                .iter()
                .zip(figures)
                .map(|(entrant, ((tally, rate), time))| {
                    let slots = entrant
                        .slots
                        .map_or_else(String::new, |slots| format!("/{slots}"));
                    let setup = format!(
                        "{}, {}, {}{slots}",
                        entrant.rules, entrant.sight, entrant.arena
                    );
                    let clock = if time.is_wall_time { " (wall)" } else { "" };
                    let mut row = vec![
                        entrant.label.clone(),
                        setup,
                        rate,
                        compact(tally.foundation.mean()),
                    ];
                    row.extend(
                        tally
                            .mean_costs()
                            .map(|mean| mean.map_or("-".to_owned(), compact)),
                    );
                    row.push(duration(time.seconds / self.totals.deals as f64) + clock);
                    row.push(grouped(tally.failures));
                    row
                });
        let headings = [
            "Entrant",
            "Rules, sight, arena",
            "Win rate",
            "Cards",
            "Collisions",
            "Realloc.",
            "Moved",
            "Time",
            "Failed",
        ];
        page.table(
            "Every entrant, per game",
            &headings,
            2,
            &rows.collect::<Vec<_>>(),
        );
    }

    fn add_differences(&self, page: &mut Page, pairs: &[PairRow]) {
        let names = self.player_names();
        let of_players = |metric: &str| -> Vec<&PairRow> {
            let mut seen = HashSet::new();
            let is_new = |row: &&PairRow| {
                let (a, b) = (&names[row.comparison.a], &names[row.comparison.b]);
                row.comparison.metric == metric && a != b && seen.insert((a.min(b), a.max(b)))
            };
            pairs.iter().filter(is_new).collect()
        };
        let wins = of_players("won");
        if wins.is_empty() {
            return;
        }
        page.heading("Paired differences");
        page.paragraph(parts::ABOUT_DIFFERENCES);
        let caption = ("differences-won", "Difference in win rate");
        parts::differences(
            page,
            caption,
            Scale::new("Percentage points", Unit::Points),
            wins,
            &names,
        );
        let caption = ("differences-foundation", "Difference in foundation cards");
        parts::differences(
            page,
            caption,
            foundation_scale(),
            of_players("foundation"),
            &names,
        );
    }

    fn add_histograms(&self, page: &mut Page, places: &[usize], players: &[Contender]) {
        page.heading("Foundation cards");
        let panel = |(&place, player): (&usize, &Contender)| Panel {
            name: player.name.clone(),
            series: vec![Bars::of(
                self.totals.tally.entrants[place].by_foundation.iter(),
            )],
        };
        let panels = places.iter().zip(players).map(panel).collect();
        let histograms = Histograms {
            x_title: "Foundation cards".to_owned(),
            x_end: 52.0,
            series_names: Vec::new(),
            panels: page.at_most(MOST_PANELS, "entrants", panels),
        };
        let title = "Share of games by foundation cards at the end; 52 is a win";
        page.plot("foundation", title, |title| histograms.to_svg(title));
    }

    fn add_sweeps(&self, page: &mut Page, places: &[usize], players: &[Contender]) {
        let mut in_given_order: Vec<_> = places.iter().zip(players).collect();
        in_given_order.sort_by_key(|&(place, _)| place);
        let swept: Vec<Swept> = (in_given_order.into_iter())
            .map(|(&place, player)| Swept {
                label: &player.name,
                strategy: &self.settings.entrants[place].strategy,
                values: &self.settings.entrants[place].swept,
                scores: vec![
                    player.score,
                    self.totals.tally.entrants[place].foundation.into(),
                ],
            })
            .collect();
        sweeps::add(
            page,
            &swept,
            &[("won", win_scale()), ("foundation", foundation_scale())],
        );
    }

    fn add_arenas(&self, page: &mut Page, pairs: &[PairRow]) {
        page.heading("Arena");
        let (entrants, names) = (&self.settings.entrants, self.player_names());
        let labels: Vec<String> = entrants
            .iter()
            .map(|entrant| entrant.label.clone())
            .collect();
        let has_one_player = names.iter().all(|name| *name == names[0]);
        let slot_counts: HashSet<u8> = entrants
            .iter()
            .filter_map(|entrant| entrant.slots)
            .collect();
        for (cost, (metric, title)) in COSTS.into_iter().enumerate() {
            let (file, scale) = (format!("arena-{metric}"), Scale::new(title, Unit::Plain));
            let costs = (entrants.iter().zip(&names).zip(&self.totals.tally.entrants)).filter_map(
                |((entrant, name), tally)| {
                    Some((entrant, name, entrant.slots?, tally.costs[cost].into()))
                },
            );
            if slot_counts.len() > 1 {
                let points = costs.map(|(entrant, name, slots, mean)| match has_one_player {
                    true => (entrant.arena.to_string(), slots.into(), mean),
                    false => (format!("{name} {}", entrant.arena), slots.into(), mean),
                });
                let scales = (Scale::new("Slots", Unit::Count), scale.clone());
                parts::curves(page, (&file, &format!("{title}, by slots")), scales, points);
            } else {
                let rows = costs.map(|(entrant, _, _, mean)| (entrant.label.clone(), mean));
                parts::intervals(page, (&file, title), scale.clone(), Some(0.0), rows);
            }
            let same_games = pairs.iter().filter(|row| {
                row.comparison.metric == metric
                    && names[row.comparison.a] == names[row.comparison.b]
            });
            let same_games: Vec<&PairRow> = same_games.collect();
            if same_games.len() <= MOST_ROWS / 2 {
                let (file, title) = (
                    format!("differences-{metric}"),
                    format!("Difference in {}", title.to_lowercase()),
                );
                parts::differences(page, (&file, &title), scale, same_games, &labels);
            }
        }
    }
}
