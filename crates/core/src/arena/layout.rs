//! Where the piles lie, as a policy reads and changes it.

use super::piles::{LANES, Piles};

/// Where each pile lies in the vector. It holds the piles' sizes, and none of their cards.
///
/// Piles are numbered from 0; in Klondike, by `Pile::index`. A pile
/// that grows up holds the cells `base..base + len`, and one that grows down `base - len..base`.
///
/// The setters accept anything. The arena checks the layout once the policy has returned.
///
/// # Panics
/// Every method that takes a pile panics if there is no such pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    slots: usize,
    places: Vec<Place>,
    order: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    base: usize,
    len: usize,
    grows_down: bool,
}

impl Place {
    /// The first cell and the one after the last, or `None` if they lie outside any vector.
    fn extent(self) -> Option<(usize, usize)> {
        Some(match self.grows_down {
            true => (self.base.checked_sub(self.len)?, self.base),
            false => (self.base, self.base.checked_add(self.len)?),
        })
    }
}

impl Layout {
    /// The cells in the vector.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// How many piles there are.
    pub fn pile_count(&self) -> usize {
        self.places.len()
    }

    /// The cards stored in a pile. A card that is being pushed is not yet stored.
    pub fn len(&self, pile: usize) -> usize {
        self.places[pile].len
    }

    /// The cells that hold no card.
    pub fn free_cells(&self) -> usize {
        self.slots - self.places.iter().map(|place| place.len).sum::<usize>()
    }

    /// The address from which a pile grows.
    pub fn base(&self, pile: usize) -> usize {
        self.places[pile].base
    }

    /// Whether a pile grows toward cell 0.
    pub fn grows_down(&self, pile: usize) -> bool {
        self.places[pile].grows_down
    }

    /// The piles from the start of the vector to its end.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The cards that a pile can take before it collides with its neighbour or an end of the vector.
    pub fn room(&self, pile: usize) -> usize {
        let extent = |pile: usize| self.places[pile].extent().unwrap_or_default();
        let ((start, end), neighbour) = (extent(pile), self.pile_ahead(pile).map(extent));
        match self.grows_down(pile) {
            true => start.saturating_sub(neighbour.map_or(0, |below| below.1)),
            false => (neighbour.map_or(self.slots, |above| above.0)).saturating_sub(end),
        }
    }

    /// Gives a pile a new base.
    pub fn set_base(&mut self, pile: usize, base: usize) {
        self.places[pile].base = base;
    }

    /// Sets the way that a pile grows. Its base stays, so set that or [`pack`](Layout::pack) next.
    pub fn set_grows_down(&mut self, pile: usize, grows_down: bool) {
        self.places[pile].grows_down = grows_down;
    }

    /// Sets the order of the piles. Their bases stay, so set those or [`pack`](Layout::pack) next.
    pub fn set_order(&mut self, order: &[usize]) {
        order.clone_into(&mut self.order);
    }

    /// Sets every base, so that the piles follow each other in [`order`](Layout::order) from cell 0,
    /// with `gap_after(pile)` free cells after each.
    pub fn pack(&mut self, mut gap_after: impl FnMut(usize) -> usize) {
        let mut start = 0_usize;
        for &pile in &self.order {
            let place = &mut self.places[pile];
            let end = start.saturating_add(place.len);
            place.base = if place.grows_down { end } else { start };
            start = end.saturating_add(gap_after(pile));
        }
    }

    /// The layout of `piles`, which lie in the order of their numbers.
    pub(super) fn of(piles: &Piles) -> Layout {
        let mut layout = Layout {
            slots: 0,
            places: Vec::new(),
            order: Vec::new(),
        };
        layout.read(piles, &std::array::from_fn(|pile| pile as u8));
        layout
    }

    /// Forgets whatever a policy has done to this value, and describes `piles`.
    pub(super) fn read(&mut self, piles: &Piles, order: &[u8; LANES]) {
        self.slots = piles.slots().into();
        self.places.clear();
        self.places.extend((0..piles.count()).map(|pile| Place {
            base: piles.base(pile).into(),
            len: piles.len(pile).into(),
            grows_down: piles.grows_down(pile),
        }));
        self.order.clear();
        (self.order).extend(order[..piles.count()].iter().map(|&pile| usize::from(pile)));
    }

    /// The neighbour that a pile grows toward.
    pub(super) fn pile_ahead(&self, pile: usize) -> Option<usize> {
        let place = self.order.iter().position(|&other| other == pile)?;
        let ahead = match self.grows_down(pile) {
            true => place.checked_sub(1)?,
            false => place + 1,
        };
        self.order.get(ahead).copied()
    }

    /// Checks that `piles` can be laid out so. The error completes "its layout ...".
    pub(super) fn check(&self, piles: &Piles) -> Result<(), String> {
        let count = piles.count();
        let sizes = (0..count).map(|pile| usize::from(piles.len(pile)));
        if self.slots != usize::from(piles.slots())
            || !sizes.eq(self.places.iter().map(|at| at.len))
        {
            return Err("was made for other piles; change the one that is passed in".to_owned());
        }
        if self.order.len() != count || !(0..count).all(|pile| self.order.contains(&pile)) {
            return Err(format!(
                "has the order {:?}, which must name each of the piles 0 to {} once",
                self.order,
                count - 1
            ));
        }
        let mut previous = None;
        for &pile in &self.order {
            let Place { base, len, .. } = self.places[pile];
            let extent = self.places[pile].extent();
            let Some((start, end)) = extent.filter(|&(_, end)| end <= self.slots) else {
                return Err(format!(
                    "puts pile {pile}, with base {base} and {len} cards, outside the {} cells",
                    self.slots
                ));
            };
            if let Some((other, other_end)) = previous.filter(|&(_, other_end)| start < other_end) {
                return Err(format!(
                    "starts pile {pile} at cell {start}, but pile {other} comes before it and \
                     ends at {other_end}"
                ));
            }
            previous = Some((pile, end));
        }
        Ok(())
    }
}
