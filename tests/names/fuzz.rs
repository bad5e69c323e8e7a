//! Fuzzing what is typed as a name or a range: what is accepted must read back unchanged.

use std::fmt::Display;

use cardlab::arena::BoxedPolicy;
use cardlab::cards::Random;
use cardlab::experiment::{Deals, Shard};
use cardlab::klondike::{Rules, Setup};
use cardlab_core::catalog::Attachments;

const SCRAPS: [&str; 20] = [
    "",
    "-",
    "0",
    "1",
    "9",
    "255",
    "4294967296",
    "no",
    "é",
    "\0",
    " ",
    ":",
    "=",
    ",",
    "|",
    "(",
    ")",
    "e",
    ".",
    "+",
];

fn mutated(text: &str, random: &mut Random) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let start = random.below(chars.len() as u32 + 1) as usize;
        let end = chars.len().min(start + random.below(3) as usize);
        chars.splice(start..end, random.pick(&SCRAPS).unwrap().chars());
    }
    chars.into_iter().collect()
}

fn fuzz<T: Display, E: Display>(samples: &[&str], parse: impl Fn(&str) -> Result<T, E>) {
    let mut random = Random::from_seed(9);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let text = mutated(random.pick(samples).unwrap(), &mut random);
        match parse(&text).map(|value| value.to_string()) {
            Ok(name) => {
                let again = parse(&name).ok().map(|value| value.to_string());
                assert_eq!(again, Some(name), "from {text:?}");
                accepted += 1;
            }
            Err(error) => refused += u32::from(!error.to_string().is_empty()),
        }
    }
    assert!(accepted > 100 && accepted + refused == 20_000);
    let message = parse(&"draw1-".repeat(1 << 20)).err().unwrap().to_string();
    assert!(message.len() < 500, "a long input is quoted in full");
}

#[test]
fn rules() {
    let samples = [
        "vegas3",
        "draw3-passes3-whole-noworry-auto",
        "draw2-unlimited-partial-worry-noauto",
    ];
    fuzz(&samples, str::parse::<Rules>);
}

#[test]
fn policies() {
    fuzz(
        &["tuned", "garwick-equal1-growth19-size3"],
        str::parse::<BoxedPolicy>,
    );
}

#[test]
fn strategies() {
    let registry = super::catalog::registry();
    let samples = [
        "wrapper:count=1e3,rate=0.25,eager=no",
        "wrapper:base=(wrapper:mode=fancy,base=pick)",
    ];
    fuzz(&samples, |text| {
        registry
            .klondike()
            .parse(text, Setup::default(), &mut Attachments::from_disk())
    });
}

#[test]
fn seed_ranges_and_shards() {
    fuzz(
        &[
            "0..1M",
            "1_000..=2e4",
            "7..18446744073709551615",
            "pysol:1..=99999999999999999",
            "greenfelt:815",
        ],
        |text| text.parse().map(|deals: Deals| deals.arguments().remove(1)),
    );
    fuzz(&["0/2", "17/1k"], str::parse::<Shard>);
}
