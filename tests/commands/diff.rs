//! Finding where two entrants differ: the deals, and then the move.

use super::support::Lab;

#[test]
fn the_list_is_the_deals_that_one_of_the_two_won() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s random -s new=heuristic --seeds 100..1100 --out a");
    let won = lab.column("a/games.csv", "won");
    let expected: Vec<String> = ((100..).zip(won.chunks(3)))
        .filter(|(_, won)| won[0] != won[2])
        .map(|(seed, _)| seed.to_string())
        .collect();
    assert!(expected.len() > 5);
    let listed = lab.run("diff a greedy new").expect(0, "--against new");
    lab.write("list.csv", listed.out);
    assert_eq!(lab.column("list.csv", "seed"), expected);

    lab.ok("run -s greedy --seeds-file list.csv --out again");
    assert_eq!(
        lab.column("again/games.csv", "won"),
        lab.column("list.csv", "a")
    );
    assert_eq!(
        lab.ok("diff a new new --metric moves").out,
        "seed,a,b,deck\n"
    );
}

#[test]
fn ponte_entrants_are_compared_by_their_own_tricks() {
    let lab = Lab::new();
    lab.ok("ponte run -s lowest -s cheap --seed 3 --out a");
    lab.write("list.csv", lab.ok("diff a").out);
    let (means, seats) = (
        lab.column("a/summary.csv", "tricks_mean"),
        lab.column("a/summary.csv", "seat"),
    );
    let overall: Vec<_> = means
        .iter()
        .zip(seats)
        .filter(|(_, seat)| seat == "all")
        .collect();
    for (side, row) in [("a", 2), ("b", 5)] {
        let tricks: f64 = lab.column("list.csv", side)[0].parse().unwrap();
        assert_eq!(format!("{:.6}", tricks / 8.0), *overall[row].0);
    }
}

#[test]
fn mistakes_name_their_cure() {
    let lab = Lab::new();
    lab.ok("run --seeds 0..3 --out a");
    lab.ok("run -s greedy -s random --seeds 0..3 --summary-only --out bare");
    lab.run("diff a").expect(2, "name two entrants");
    lab.run("diff a gredy random")
        .expect(2, "did you mean \"greedy\"");
    lab.run("diff a greedy random --metric win")
        .expect(2, "did you mean \"won\"");
    lab.run("diff bare").expect(2, "--summary-only");
}

#[test]
fn games_part_at_the_first_row_where_their_traces_do() {
    let lab = Lab::new();
    let trace = |name| {
        lab.ok(&format!("replay --seed 0 -s {name} --format csv"))
            .out
    };
    let (greedy, random) = (trace("greedy"), trace("random"));
    let step = greedy
        .lines()
        .zip(random.lines())
        .position(|(a, b)| a != b)
        .unwrap();
    lab.ok("run -s greedy -s any=random --seeds 0..2 --out a");
    for game in ["--against random", "a -s any --against greedy"] {
        let text = lab.ok(&format!("replay {game} --seed 0")).out;
        assert!(
            text.starts_with(&format!("The games part at move {step},")),
            "{text}"
        );
    }
    assert!(
        lab.ok("replay --seed random --against greedy")
            .out
            .contains("never part")
    );
}
