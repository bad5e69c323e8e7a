//! Deals the unseen cards uniformly among the deals that respect known voids.
//!
//! Dealing card by card to any seat that may take it would be biased. So the sampler groups the
//! cards by the seats that may hold them, counts the deals for each way to share out the groups,
//! picks a way by its count, and then shuffles each group.

use cardlab_core::cards::{Card, CardSet, Random, Suit};

use super::position::Position;
use super::rules::SEATS;
use super::view::View;

const OTHERS: usize = SEATS - 1;

impl View<'_> {
    /// A position that gives this same view. Each such position is equally likely.
    pub fn sample(&self, random: &mut Random) -> Position {
        self.sampler().sample(random)
    }

    /// Prepares for many [samples](View::sample) of this view.
    pub fn sampler(&self) -> Sampler {
        Sampler::new(self)
    }
}

/// Draws positions that agree with one [`View`]. Its use of random words is frozen.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// Holds the hands that the viewer sees.
    known: Position,
    /// The other seats, in playing order after the viewer.
    others: [usize; OTHERS],
    groups: Groups,
    shares: Vec<Share>,
}

/// The unseen cards, by the other seats that may hold them.
#[derive(Clone, Debug, Default)]
struct Groups {
    /// Only other seat `i` may hold `reserved[i]`.
    reserved: [CardSet; OTHERS],
    /// Only the two other seats after `i`, wrapping, may hold `barred[i]`.
    barred: [CardSet; OTHERS],
    /// Any of the three may hold these.
    free: CardSet,
}

/// One way to share out the groups, by numbers alone. What is left of a group was not dealt.
#[derive(Clone, Copy, Debug)]
struct Share {
    /// The deals of this share and all before it. Each card has four places, so at most 4^51.
    deals_so_far: u128,
    /// How many of `reserved[i]` go to other seat `i`.
    reserved: [usize; OTHERS],
    /// How many of `barred[i]` are dealt.
    barred: [usize; OTHERS],
    /// How many of those go to other seat `i + 1`.
    to_next: [usize; OTHERS],
    /// How many free cards go to each seat.
    free: [usize; OTHERS],
}

impl Sampler {
    fn new(view: &View<'_>) -> Sampler {
        let others: [usize; OTHERS] = std::array::from_fn(|i| (view.seat() + 1 + i) % SEATS);
        let mut hands = [CardSet::EMPTY; SEATS];
        hands[view.seat()] = view.hand();
        let (hands, groups) = match view.hands() {
            Some(all) => (all, Groups::default()),
            None => (hands, Groups::of(view, others)),
        };
        let sizes = view.hand_sizes();
        let room = others.map(|seat| sizes[seat] - hands[seat].len());
        Sampler {
            known: Position {
                record: *view.record,
                hands,
            },
            others,
            shares: groups.shares(room),
            groups,
        }
    }

    /// The same position as [`View::sample`] would give.
    pub fn sample(&self, random: &mut Random) -> Position {
        let share = self.pick_share(random);
        let mut hands = self.known.hands;
        let mut deal = |hands: &mut [CardSet; SEATS], cards: CardSet, takers: &[(usize, usize)]| {
            let mut pile = [Card::from_known_code(0); 52];
            for (place, card) in pile.iter_mut().zip(cards) {
                *place = card;
            }
            let pile = &mut pile[..cards.len()];
            random.shuffle(pile);
            let mut pile = pile.iter().copied();
            for &(other, count) in takers {
                hands[self.others[other % OTHERS]] |= pile.by_ref().take(count).collect();
            }
        };
        for (i, &cards) in self.groups.reserved.iter().enumerate() {
            if share.reserved[i] == cards.len() {
                hands[self.others[i]] |= cards;
            } else {
                deal(&mut hands, cards, &[(i, share.reserved[i])]);
            }
        }
        for (i, &cards) in self.groups.barred.iter().enumerate() {
            let to_next = share.to_next[i];
            let takers = [(i + 1, to_next), (i + 2, share.barred[i] - to_next)];
            deal(&mut hands, cards, &takers);
        }
        deal(
            &mut hands,
            self.groups.free,
            &[0, 1, 2].map(|i| (i, share.free[i])),
        );
        Position {
            hands,
            ..self.known
        }
    }

    fn pick_share(&self, random: &mut Random) -> &Share {
        let last = self.shares.last().expect("the true deal has a share");
        if self.shares.len() == 1 {
            return last;
        }
        let mask = last.deals_so_far.next_power_of_two() - 1;
        loop {
            let mut deal = u128::from(random.next_u64());
            if mask >> 64 != 0 {
                deal |= u128::from(random.next_u64()) << 64;
            }
            let index = (self.shares).partition_point(|share| share.deals_so_far <= deal & mask);
            if let Some(share) = self.shares.get(index) {
                return share;
            }
        }
    }
}

impl Groups {
    fn of(view: &View<'_>, others: [usize; OTHERS]) -> Groups {
        let mut groups = Groups::default();
        for suit in Suit::ALL {
            let group = match others.map(|seat| view.is_void(seat, suit)) {
                [false, false, false] => &mut groups.free,
                [true, false, false] => &mut groups.barred[0],
                [false, true, false] => &mut groups.barred[1],
                [false, false, true] => &mut groups.barred[2],
                [false, true, true] => &mut groups.reserved[0],
                [true, false, true] => &mut groups.reserved[1],
                [true, true, false] => &mut groups.reserved[2],
                [true, true, true] => continue,
            };
            *group |= view.unseen() & CardSet::of_suit(suit);
        }
        groups
    }

    /// Every share that exactly fills the `room` left in the three hands.
    fn shares(&self, room: [usize; OTHERS]) -> Vec<Share> {
        let sizes = |groups: [CardSet; OTHERS]| groups.map(CardSet::len);
        let (all_reserved, all_barred) = (sizes(self.reserved), sizes(self.barred));
        let sum = |counts: [usize; OTHERS]| counts.iter().sum::<usize>();
        let undealt = sum(all_reserved) + sum(all_barred) + self.free.len() - sum(room);
        let mut shares = Vec::new();
        let mut deals_so_far = 0;
        let at_least = |sizes: [usize; OTHERS]| sizes.map(|size| size.saturating_sub(undealt));
        let max_reserved = [0, 1, 2].map(|i| all_reserved[i].min(room[i]));
        for reserved in between(at_least(all_reserved), max_reserved) {
            let room = [0, 1, 2].map(|i| room[i] - reserved[i]);
            for barred in between(at_least(all_barred), all_barred) {
                // The free cards must fill whatever room the barred ones leave.
                let Some(free_dealt) = (sum(room).checked_sub(sum(barred)))
                    .filter(|&needed| needed <= self.free.len())
                else {
                    continue;
                };
                let ways_to_pick = binomials(all_reserved, reserved)
                    * binomials(all_barred, barred)
                    * binomial(self.free.len(), free_dealt);
                for to_next in between([0; OTHERS], barred) {
                    let room_for_free = |i: usize| {
                        let (before, after) = ((i + 2) % OTHERS, (i + 1) % OTHERS);
                        room[i].checked_sub(to_next[before] + barred[after] - to_next[after])
                    };
                    let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(room_for_free) else {
                        continue;
                    };
                    deals_so_far += ways_to_pick
                        * binomials(barred, to_next)
                        * binomial(a + b + c, a)
                        * binomial(b + c, b);
                    shares.push(Share {
                        deals_so_far,
                        reserved,
                        barred,
                        to_next,
                        free: [a, b, c],
                    });
                }
            }
        }
        shares
    }
}

/// Every triple from `low` to `high` inclusive, the last number changing fastest.
fn between(low: [usize; OTHERS], high: [usize; OTHERS]) -> impl Iterator<Item = [usize; OTHERS]> {
    let range = move |i: usize| low[i]..=high[i];
    range(0).flat_map(move |a| range(1).flat_map(move |b| range(2).map(move |c| [a, b, c])))
}

fn binomials(n: [usize; OTHERS], k: [usize; OTHERS]) -> u128 {
    (0..OTHERS).map(|i| binomial(n[i], k[i])).product()
}

fn binomial(n: usize, k: usize) -> u128 {
    let ways = (0..k).fold(1, |ways, i| ways * (n - i) as u64 / (i + 1) as u64);
    ways.into()
}
