//! Sets a tournament against a solve of the same deals.

use std::collections::HashMap;

use super::solving::Solving;
use super::tournament::Tournament;
use crate::cards::Deck;
use crate::klondike::solver::Verdict;
use crate::runner::{Deal, Deals, Error, Folder, Rows};

/// One entrant on the deals that both runs hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    pub(crate) deals: u64,
    /// Those that the solver won or left undecided.
    pub(crate) winnable: u64,
    pub(crate) wins: u64,
    /// Wins of deals that the solver calls unwinnable. There should be none.
    pub(crate) impossible_wins: u64,
}

/// For each entrant, if the solve has its rules and some of its deals.
///
/// Without both per-deal CSVs, the two runs must hold the very same seeds.
pub(crate) fn shares(tournament: &Folder, solve: &Folder) -> Result<Vec<Option<Share>>, Error> {
    let rules = solve.settings::<Solving>()?.rules;
    let entrants = tournament.settings::<Tournament>()?.entrants;
    let places: Vec<Option<usize>> = (entrants.iter())
        .map(|entrant| (rules.iter()).position(|name| *name == entrant.rules.to_string()))
        .collect();
    if places.iter().all(Option::is_none) {
        return Ok(vec![None; places.len()]);
    }
    let shares = match (tournament.rows()?, solve.rows()?) {
        (Some(games), Some(verdicts)) => {
            let verdicts = Verdicts::read(solve, verdicts, rules.len())?;
            from_rows(tournament, games, &verdicts, &places)?
        }
        _ => from_totals(tournament, solve, &places)?,
    };
    let met = |share: Share| (share.deals > 0).then_some(share);
    Ok(shares.into_iter().map(met).collect())
}

fn from_rows(
    tournament: &Folder,
    games: Rows,
    verdicts: &Verdicts,
    places: &[Option<usize>],
) -> Result<Vec<Share>, Error> {
    let won = games.column("won")?;
    let mut shares = vec![Share::default(); places.len()];
    games.visit(
        tournament,
        &tournament.deals()?,
        places.len(),
        |deal, rows| {
            let Some(winnable) = verdicts.of(deal) else {
                return true;
            };
            for ((share, place), row) in shares.iter_mut().zip(places).zip(rows) {
                let Some(place) = *place else { continue };
                let is_won = &row[won] == "1";
                share.deals += 1;
                share.winnable += u64::from(winnable[place]);
                share.wins += u64::from(is_won);
                share.impossible_wins += u64::from(is_won && !winnable[place]);
            }
            true
        },
    )?;
    Ok(shares)
}

fn from_totals(
    tournament: &Folder,
    solve: &Folder,
    places: &[Option<usize>],
) -> Result<Vec<Share>, Error> {
    let seeds = tournament.finished_seeds()?;
    let are_same_deals = seeds.is_some() && seeds == solve.finished_seeds()?;
    let (played, solved) = (
        tournament.totals::<Tournament>()?,
        solve.totals::<Solving>()?,
    );
    let share = |(entrant, place): (usize, &Option<usize>)| {
        let counts = solved.tally.rules.get(place.filter(|_| are_same_deals)?)?;
        let wins = played.tally.entrants.get(entrant)?.wins;
        let winnable = counts.winnable + counts.unknown;
        Some(Share {
            deals: played.deals,
            winnable,
            wins,
            impossible_wins: wins.saturating_sub(winnable),
        })
    };
    let shares = places.iter().enumerate().map(share);
    Ok(shares.map(Option::unwrap_or_default).collect())
}

/// Which deals of a solve may be winnable, at a byte for each deal and rule set.
struct Verdicts {
    rule_sets: usize,
    winnable: Vec<bool>,
    index: Index,
}

/// From a deal to its place among the solved ones.
enum Index {
    FirstSeed(u64),
    SortedSeeds(Vec<(u64, u32)>),
    Decks(HashMap<Deck, usize>),
}

impl Verdicts {
    fn read(solve: &Folder, rows: Rows, rule_sets: usize) -> Result<Verdicts, Error> {
        let (verdict, deals) = (rows.column("verdict")?, solve.deals()?);
        let (mut winnable, mut index) = (Vec::new(), Index::empty(solve, &deals)?);
        rows.visit(solve, &deals, rule_sets, |deal, rows| {
            index.add(deal, winnable.len() / rule_sets);
            winnable.extend((rows.iter()).map(|row| &row[verdict] != Verdict::Unwinnable.name()));
            true
        })?;
        if let Index::SortedSeeds(seeds) = &mut index {
            seeds.sort_unstable();
        }
        Ok(Verdicts {
            rule_sets,
            winnable,
            index,
        })
    }

    fn of(&self, deal: &Deal<'_>) -> Option<&[bool]> {
        let place = match &self.index {
            Index::FirstSeed(first) => usize::try_from(deal.seed()?.checked_sub(*first)?).ok()?,
            Index::SortedSeeds(seeds) => {
                let found = seeds.binary_search_by_key(&deal.seed()?, |&(seed, _)| seed);
                seeds[found.ok()?].1 as usize
            }
            Index::Decks(decks) => *decks.get(&deal.deck())?,
        };
        self.winnable.chunks(self.rule_sets).nth(place)
    }
}

impl Index {
    fn empty(solve: &Folder, deals: &Deals) -> Result<Index, Error> {
        Ok(match solve.finished_seeds()? {
            Some(seeds) => Index::FirstSeed(seeds.first()),
            None if deals.are_files() => Index::Decks(HashMap::new()),
            None => Index::SortedSeeds(Vec::new()),
        })
    }

    fn add(&mut self, deal: &Deal<'_>, place: usize) {
        match self {
            Index::FirstSeed(_) => {}
            Index::SortedSeeds(seeds) => seeds.extend(deal.seed().map(|seed| (seed, place as u32))),
            Index::Decks(decks) => drop(decks.insert(deal.deck(), place)),
        }
    }
}
