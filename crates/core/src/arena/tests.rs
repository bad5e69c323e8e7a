//! Every policy against separate vectors, and the fast paths against plain arithmetic.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[cfg(target_arch = "x86_64")]
use super::allocator::PolicyState;
use super::garwick::Shares;
use super::method::Method;
use super::*;
use crate::cards::Random;

const PILES: usize = 13;
const POLICIES: [&str; 6] = [
    "garwick",
    "garwick-equal1-growth0-size0",
    "garwick-equal3-growth50-size47",
    "shift",
    "paired",
    "tuned",
];

/// Any order and any demands must be safe, so these are not Klondike's.
fn odd_tuning() -> &'static Tuning {
    static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
        let pairs = [[5, 0], [13, 12], [3, 9], [1, 7], [8, 2], [4, 11], [10, 6]];
        Tuning::new(&pairs.map(|piles| {
            let (when_full, decay) = (piles[0] * 15, 20 + piles[1] * 6);
            (piles, Demand { when_full, decay })
        }))
    });
    &TUNING
}

/// An arena beside the separate vectors that it must agree with.
#[derive(Clone)]
struct Twins {
    arena: Arena,
    model: Vec<Vec<u8>>,
}

impl Twins {
    fn new(policy: &str, slots: u8, sizes: &[u8]) -> Twins {
        let policy = policy.parse().unwrap();
        let mut arena = Arena::start(&policy, slots, sizes, odd_tuning)
            .unwrap()
            .unwrap();
        let mut values = 0..;
        let model: Vec<Vec<u8>> = (sizes.iter())
            .map(|&size| values.by_ref().take(size.into()).collect())
            .collect();
        for (pile, values) in model.iter().enumerate() {
            for (height, &value) in values.iter().enumerate() {
                arena.set_cell(arena.piles.address(pile, height as u8), value);
            }
        }
        Twins { arena, model }
    }

    fn without_vectors(mut self) -> Twins {
        self.arena.collide = Arena::collide_by_any_policy;
        #[cfg(target_arch = "x86_64")]
        if let PolicyState::Paired(pairs) = &mut self.arena.state {
            pairs.vectors = None;
        }
        self
    }

    fn counters(&self) -> Counters {
        self.arena.counters()
    }

    fn bases(&self) -> Vec<u8> {
        (0..self.model.len())
            .map(|pile| self.arena.piles.base(pile))
            .collect()
    }

    /// Pushes, and checks that the counters report exactly the piles whose address changed.
    fn push(&mut self, pile: usize, value: u8, following: u8) {
        let (bases, mut expected) = (self.bases(), self.counters());
        expected.collisions += u64::from(self.arena.room(pile) == 0);
        self.arena.push(pile, value, following);
        for (pile, values) in self.model.iter().enumerate() {
            if self.arena.piles.base(pile) != bases[pile] && !values.is_empty() {
                expected.reallocations += 1;
                expected.cards_moved += values.len() as u64;
            }
        }
        assert_eq!(self.counters(), expected);
        self.model[pile].push(value);
    }

    fn move_run(&mut self, from: usize, to: usize, count: usize) {
        let count = count.min(self.model[from].len());
        let lifted: Vec<u8> = (0..count).map(|_| self.arena.piles.pop(from)).collect();
        for (following, &value) in lifted.iter().enumerate() {
            assert_eq!(self.model[from].pop(), Some(value), "at depth {following}");
        }
        for (following, &value) in lifted.iter().enumerate().rev() {
            self.push(to, value, following as u8);
        }
    }

    fn assert_alike(&self) {
        let mut is_taken = vec![false; self.arena.piles.slots().into()];
        for (pile, values) in self.model.iter().enumerate() {
            let stored =
                (0..self.arena.piles.len(pile)).map(|height| self.arena.piles.get(pile, height));
            assert_eq!(&stored.collect::<Vec<u8>>(), values);
            for cell in self.arena.piles.extent(pile) {
                assert!(
                    !std::mem::replace(&mut is_taken[cell], true),
                    "cell {cell} is shared"
                );
            }
        }
    }
}

/// Algorithm G, as plainly as it can be written.
fn plain_garwick(slots: u8, shares: Shares, sizes: &[usize], old_sizes: &[usize]) -> Vec<u8> {
    let grew: Vec<usize> = (sizes.iter().zip(old_sizes))
        .map(|(new, old)| new.saturating_sub(*old))
        .collect();
    let sum = |values: &[usize]| values.iter().sum::<usize>();
    let [equal, growth, size] = [shares.equal, shares.growth, shares.size].map(usize::from);
    let (n, inc, total) = (sizes.len(), sum(&grew), sum(sizes));
    let base = |j: usize| {
        let weight = equal * j * inc * total
            + growth * n * sum(&grew[..j]) * total
            + size * n * inc * sum(&sizes[..j]);
        sum(&sizes[..j])
            + (usize::from(slots) - total) * weight / ((equal + growth + size) * n * inc * total)
    };
    (0..n).map(|j| base(j) as u8).collect()
}

fn slots() -> impl Strategy<Value = u8> {
    prop_oneof![
        Just(52),
        Just(60),
        Just(64),
        Just(255),
        52..=66_u8,
        52..=255_u8
    ]
}

/// A few favoured targets let piles grow far beyond any in Klondike.
fn runs() -> impl Strategy<Value = Vec<(usize, usize, usize)>> {
    let target = prop_oneof![0..PILES, 0..2_usize, Just(PILES - 1)];
    prop::collection::vec((0..PILES, target, 1..=13_usize), 0..120)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_policy_agrees_with_separate_vectors(slots in slots(), runs in runs()) {
        for policy in POLICIES {
            let mut quick = vec![Twins::new(policy, slots, &[4; PILES])];
            #[cfg(target_arch = "x86_64")]
            if policy == "garwick" {
                let first = quick[0].clone();
                quick.extend(vector_garwick::paths(&first.arena.piles).map(|path| {
                    let mut twins = first.clone();
                    twins.arena.collide = path;
                    twins
                }));
            }
            let mut scalar = Twins::new(policy, slots, &[4; PILES]).without_vectors();
            for &(from, to, count) in &runs {
                for twins in quick.iter_mut().chain([&mut scalar]) {
                    twins.move_run(from, to, count);
                    twins.assert_alike();
                }
                for twins in &quick {
                    prop_assert_eq!(twins.bases(), scalar.bases());
                }
            }
        }
    }

    #[test]
    fn carrying_and_pouring_equal_single_pushes(slots in slots(), runs in runs()) {
        for policy in POLICIES {
            let [mut single, mut batched] = [(); 2].map(|()| Twins::new(policy, slots, &[4; PILES]));
            for (step, &(from, to, count)) in runs.iter().enumerate() {
                let (count, pours) = (count.min(single.model[from].len()), step % 2 == 0);
                if count == 0 || from == to {
                    continue;
                }
                let (times, each) = if pours { (count, 1) } else { (1, count) };
                (0..times).for_each(|_| single.move_run(from, to, each));
                if pours {
                    let last = batched.arena.pour(from, to, count as u8);
                    prop_assert_eq!(last, batched.arena.piles.peek(to));
                } else {
                    batched.arena.carry(from, to, count as u8, drop);
                }
                batched.model.clone_from(&single.model);
                batched.assert_alike();
                prop_assert_eq!(batched.counters(), single.counters());
            }
        }
    }

    #[test]
    fn garwick_gives_the_exact_quotients(slots in slots(), runs in runs(), policy in 0..3_usize) {
        let Method::Garwick(shares) = POLICIES[policy].parse().unwrap() else {
            unreachable!()
        };
        let mut twins = Twins::new(POLICIES[policy], slots, &[4; PILES]);
        let mut old_sizes = vec![4; PILES];
        for (from, to, _) in runs {
            let collisions = twins.counters().collisions;
            twins.move_run(from, to, 1);
            if twins.counters().collisions > collisions {
                let sizes: Vec<usize> = twins.model.iter().map(Vec::len).collect();
                prop_assert_eq!(twins.bases(), plain_garwick(slots, shares, &sizes, &old_sizes));
                old_sizes = sizes;
            }
        }
    }
}

#[test]
fn garwick_matches_a_worked_example() {
    let mut twins = Twins::new("garwick", 20, &[2, 0, 3, 2]);
    twins.arena.piles.rebase(&std::array::from_fn(|pile| {
        *[0, 3, 6, 10].get(pile).unwrap_or(&20)
    }));
    for pile in [1, 2, 2] {
        twins.push(pile, 99, 0);
    }
    twins.assert_alike();
    assert_eq!(twins.bases(), [0, 2, 6, 17]);
    assert_eq!(
        [0, 1, 2, 3].map(|pile| twins.arena.piles.top(pile)),
        [2, 3, 11, 19]
    );
    assert_eq!(twins.counters().cards_moved, 3);
}

#[test]
fn shift_moves_as_many_cards_as_theory_says() {
    const PUSHES: u8 = 60;
    const TRIALS: u32 = 2000;
    let mut random = Random::from_seed(1);
    let mut moved = 0;
    for _ in 0..TRIALS {
        let mut twins = Twins::new("shift", PUSHES, &[0; PILES]);
        twins.arena.piles.rebase(&std::array::from_fn(
            |pile| if pile < PILES { 0 } else { PUSHES },
        ));
        for value in 0..PUSHES {
            twins.push(random.below(PILES as u32) as usize, value, 0);
        }
        moved += twins.counters().cards_moved;
    }
    let pushes = f64::from(PUSHES);
    let expected = pushes * (pushes - 1.0) / 4.0 * (1.0 - 1.0 / PILES as f64);
    let mean = moved as f64 / f64::from(TRIALS);
    assert!(
        (mean / expected - 1.0).abs() < 0.01,
        "{mean} against {expected}"
    );
}

#[test]
fn policies_read_back_from_their_names() {
    for name in POLICIES {
        assert_eq!(name.parse::<Method>().unwrap().to_string(), name);
    }
    assert_eq!("garwick-equal1-growth9-size0".parse(), Ok(Method::KNUTH));
    for bad in [
        "garwick-",
        "garwick-equal0-growth0-size0",
        "garwick-equal101-growth9-size0",
    ] {
        assert!(
            bad.parse::<Method>()
                .unwrap_err()
                .to_string()
                .contains("from 0 to 100 that are not all 0")
        );
    }
}

#[test]
fn a_list_of_policies_expands_to_the_names_in_rows() {
    let mut catalog = crate::catalog::Catalog::default();
    built_in_entries()
        .into_iter()
        .for_each(|entry| catalog.add(entry));
    let names = |list| -> Result<Vec<String>, crate::catalog::StrategyError> {
        let specs = catalog.expand_policies(list, &mut crate::catalog::Attachments::from_disk())?;
        let name = |spec| Ok(catalog.build_policy(spec)?.to_string());
        specs.iter().map(name).collect()
    };
    assert_eq!(
        names("none,garwick:equal=1|2,growth=9, garwick-equal2-growth4-size4").unwrap(),
        [
            "none",
            "garwick",
            "garwick-equal2-growth9-size0",
            "garwick-equal2-growth4-size4"
        ]
    );
    for (list, error) in [
        ("shift,tunde", "arena"),
        ("garwick-equal2", "cannot read the shares"),
        ("garwick:equal=0,growth=0", "above 0"),
    ] {
        assert!(names(list).unwrap_err().to_string().contains(error));
    }
}
