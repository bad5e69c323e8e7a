//! `ponte solve`, as a real process.

use std::collections::HashMap;

use super::support::Lab;

#[test]
fn no_strategy_passes_the_ceiling_in_a_tournament() {
    let (lab, flags) = (Lab::new(), "--tricks 5 --seeds 0..15 --strategy-seed 4");
    lab.ok(&format!(
        "ponte solve --against random {flags} --out solved"
    ));
    let header = "seed,rules,seat,against,tricks,nodes,deck\n0,ponte,0,random,";
    assert!(lab.read("solved/verdicts.csv").starts_with(header));
    let [seeds, rules, seats, tricks] =
        ["seed", "rules", "seat", "tricks"].map(|name| lab.column("solved/verdicts.csv", name));
    let ceilings: HashMap<_, u8> = (0..seeds.len())
        .map(|row| {
            (
                [&seeds[row], &rules[row], &seats[row]].map(String::clone),
                tricks[row].parse().unwrap(),
            )
        })
        .collect();

    let entrants = "-s cheap -s counter -s highest -s search:samples=2";
    lab.ok(&format!(
        "ponte run {entrants} --against random {flags} --out played"
    ));
    let column = |name: &str| lab.column("played/games.csv", name);
    let (seeds, rules, mut gaps) = (column("seed"), column("rules"), Vec::new());
    for seat in 0..4 {
        let (players, tricks) = (
            column(&format!("player{seat}")),
            column(&format!("seat{seat}")),
        );
        for row in (0..seeds.len()).filter(|&row| players[row] != "random") {
            let ceiling = ceilings[&[seeds[row].clone(), rules[row].clone(), seat.to_string()]];
            gaps.push(i32::from(ceiling) - tricks[row].parse::<i32>().unwrap());
        }
    }
    assert_eq!(
        (gaps.len(), gaps.iter().min()),
        (4 * ceilings.len(), Some(&0))
    );
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let lab = Lab::new();
    for (flags, message) in [
        ("", "with --against"),
        ("--against exec:player", "written in Rust"),
        ("--against chep", "did you mean \"cheap\""),
        ("--against cheap --max-nodes 0", "--max-nodes takes 1 to"),
        (
            "--against cheap --rules ponte --until-settled",
            "two ceilings",
        ),
    ] {
        lab.run(&format!("ponte solve {flags} --out solved"))
            .expect(2, message);
        assert!(!lab.path("solved").exists());
    }
}
