//! Picks one deal out of a run's, to play it again.

use std::path::Path;

use cardlab_core::cards::Deck;
use cardlab_core::words::printable;

use super::deal::{Deal, Origin};
use super::deals::Deals;
use super::error::Error;
use crate::stats::format;

/// A [`Deal`] that owns its cards.
#[derive(Clone, Debug)]
pub struct OneDeal {
    pub deck: Deck,
    pub seed: Option<u64>,
    /// See [`Deal::name`].
    pub file_name: Option<String>,
    /// See [`Deal::start`].
    pub start: Option<String>,
}

impl OneDeal {
    pub fn of(deal: &Deal<'_>) -> OneDeal {
        OneDeal {
            deck: deal.deck(),
            seed: deal.seed(),
            file_name: deal.name().map(str::to_owned),
            start: deal.start().map(str::to_owned),
        }
    }

    pub fn first_of(deals: &Deals) -> Result<OneDeal, Error> {
        OneDeal::at(deals, 0)
    }

    pub fn at(deals: &Deals, position: u64) -> Result<OneDeal, Error> {
        let mut found = None;
        let visited = deals.visit(position..position + 1, |_, deal| {
            found.replace(OneDeal::of(deal)).is_none()
        });
        visited.map_err(Error::rereading_deals)?;
        found.ok_or_else(|| Error::refused("there is no such deal"))
    }

    /// `seed 7`, or the name of a file.
    pub fn name(&self) -> String {
        match self.seed {
            Some(seed) => format!("seed {seed}"),
            None => self.file_name.clone().unwrap_or("a saved deal".to_owned()),
        }
    }

    /// What to say if it is not among the deals of `run`.
    pub fn foreign_note(&self, run: &str) -> String {
        format!("note: {} is not a deal of {run}", printable(&self.name()))
    }
}

impl Deals {
    fn position_where(&self, is_it: &dyn Fn(&Deal<'_>) -> bool) -> Result<Option<u64>, Error> {
        let mut found = None;
        let visited = self.visit(0..self.count(), |position, deal| {
            found = is_it(deal).then_some(position);
            found.is_none()
        });
        visited.map(|()| found).map_err(Error::rereading_deals)
    }

    /// The position of the card file that rows call `typed`. The file itself may be gone.
    #[doc(hidden)]
    pub fn position_of_name(&self, typed: &Path) -> Result<Option<u64>, Error> {
        if !self.are_card_files() {
            return Ok(None);
        }
        let is_gone = !typed.exists();
        self.position_where(&|deal| {
            let Origin::File(file) = deal.0 else {
                return false;
            };
            typed == Path::new(&file.name)
                || typed == Path::new(&*format::text(&file.name))
                || (is_gone && typed.ends_with(&file.name))
                || (file.start.is_some() && typed == Path::new(&file.path))
        })
    }

    /// The first of the `named` deals, and its position among these if it is here.
    ///
    /// A numbered deal is taken from these, since a later release may deal other cards for it.
    #[doc(hidden)]
    pub fn look_up(&self, named: &Deals) -> Result<(OneDeal, Option<u64>), Error> {
        let deal = OneDeal::first_of(named)?;
        let own = match self.range_position(named) {
            Some(position) => position,
            None if named.are_card_files() || deal.seed.is_some() => None,
            None => self.position_where(&|other| other.name() == deal.file_name.as_deref())?,
        };
        if let Some(position) = own {
            return Ok((OneDeal::at(self, position)?, own));
        }
        // A range can be too long to search.
        let position = match self.range() {
            Some(_) => None,
            None => self.position_where(&|other| {
                other.deck() == deal.deck && other.start() == deal.start.as_deref()
            })?,
        };
        Ok((deal, position))
    }
}
