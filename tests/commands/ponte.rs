//! The `ponte` commands.

use super::support::{DATA, Lab};

#[test]
fn scores_are_the_known_ones() {
    let lab = Lab::new();
    lab.copy(&format!("{DATA}/ponte"), ".");
    let scored = lab.ok("ponte score example.txt seed-0.txt --format csv");
    assert_eq!(scored.out, lab.read("tricks.csv"));
    lab.run("ponte score").expect(2, "there is no carte.txt");
    lab.write("carte.txt", lab.read("example.txt"));
    insta::assert_snapshot!(lab.ok("ponte score").out);
}

#[test]
fn files_and_seeds_give_the_same_rows() {
    let lab = Lab::new();
    lab.ok("ponte generate --seeds 0..120 --tricks 7 --out files");
    lab.ok("ponte compare files --out a");
    lab.ok("ponte compare --seeds 0..120 --tricks 7 --out b");
    for column in ["file", "rules", "seat0", "seat1", "seat2", "seat3"] {
        assert_eq!(
            lab.column("a/tricks.csv", column),
            lab.column("b/tricks.csv", column)
        );
    }
    assert_eq!(lab.read("a/pairs.csv"), lab.read("b/pairs.csv"));
    lab.ok("ponte generate --seed 0 --out whole");
    assert_eq!(
        lab.read("whole/0.txt"),
        lab.read(&format!("{DATA}/ponte/seed-0.txt"))
    );
}

#[test]
fn one_bad_file_among_many_is_named_and_nothing_is_written() {
    let lab = Lab::new();
    lab.ok("ponte generate --seeds 0..50 --out files");
    let deck = lab.read("files/0.txt");
    let first = |cards| deck.lines().take(cards).collect::<Vec<_>>().join("\n");
    for (text, message) in [
        ("picche 1\ncuori 0".to_owned(), "31.txt, line 2"),
        ("picche 14".to_owned(), "31.txt, line 1"),
        ("cuor 2\npicche 1\npicche 2\npicche 3".to_owned(), "cuor"),
        ("fiori 2\nfiori 3\nfiori 2\nfiori 4".to_owned(), "line 3"),
        (first(7), "7 cards"),
        (deck.clone() + &first(4), "31.txt"),
    ] {
        lab.write("files/31.txt", text);
        lab.run("ponte compare files --out a").expect(2, message);
        assert!(!lab.path("a").exists());
    }
}

#[test]
fn recorded_play_scores_as_it_was_played() {
    let lab = Lab::new();
    let table = "--seats counter,random,cheap,highest --follow-suit";
    lab.ok(&format!("ponte run {table} --seeds 0..9 --out run"));
    for (place, rules) in ["ponte", "ponte++"].into_iter().enumerate() {
        lab.ok(&format!(
            "ponte generate {table} --seeds 0..9 --rules {rules} --out {rules}"
        ));
        lab.write(
            "scored.csv",
            lab.ok(&format!("ponte score {rules} --format csv")).out,
        );
        for seat in ["seat0", "seat1", "seat2", "seat3"] {
            let tricks =
                |file| Vec::from_iter(lab.column(file, seat).into_iter().skip(place).step_by(2));
            assert_eq!(tricks("scored.csv"), tricks("run/games.csv"));
        }
    }
    insta::assert_snapshot!(lab.ok(&format!("ponte replay {table} --seed 0")).out);
}

#[test]
fn every_strategy_takes_every_seat_against_every_other() {
    let lab = Lab::new();
    lab.ok("ponte run -s lowest -s highest -s cheap --seed 0 --out a");
    let games = lab.read("a/games.csv");
    assert_eq!(games.lines().count(), 1 + 3 * 2 * 4 * 2);
    for rules in ["ponte", "ponte++"] {
        assert_eq!(
            games
                .matches(&format!("0,{rules},0,cheap,cheap,lowest,cheap,"))
                .count(),
            1
        );
    }
}

#[test]
fn search_beats_the_strongest_others_outside_the_interval() {
    let lab = Lab::new();
    for (rival, flag) in [("cheap", ""), ("counter", "--follow-suit")] {
        lab.ok(&format!(
            "ponte run -s search:samples=8 -s {rival} {flag} --seeds 0..16 --out {rival}"
        ));
        let column = |name| lab.column(&format!("{rival}/pairs.csv"), name);
        let row = column("metric")
            .iter()
            .position(|metric| metric == "head_to_head");
        assert!(
            column("low")[row.unwrap()].parse::<f64>().unwrap() > 0.0,
            "{rival}"
        );
    }
}

#[test]
fn a_replay_starts_a_folders_program_only_when_allowed() {
    let lab = Lab::new();
    lab.copy(&format!("{DATA}/format-1"), ".");
    let seats = lab.column("ponte-whole/summary.csv", "strategy");
    let program = seats.iter().find(|name| name.starts_with("exec:")).unwrap();
    let replay = format!("ponte replay ponte-whole --seed 0 -s '{program}'");
    lab.run(&replay).expect(2, "--allow-exec");
    #[cfg(unix)]
    lab.ok(&format!("{replay} --allow-exec"));
}

#[test]
fn a_replay_takes_its_settings_and_labels_from_a_folder() {
    let lab = Lab::new();
    let game = "--tricks 3 --follow-suit --rules ponte++ --strategy-seed 4";
    lab.ok(&format!(
        "ponte run -s luck=random -s cheap {game} --seeds 0..3 --out a"
    ));
    assert_eq!(
        lab.ok("ponte replay a --seed 2 --seats luck,cheap,cheap,cheap")
            .out,
        lab.ok(&format!(
            "ponte replay --seed 2 --seats random,cheap,cheap,cheap {game}"
        ))
        .out
    );
}

#[test]
fn the_meetings_that_rank_are_listed_and_a_baseline_chooses_those_shown() {
    let lab = Lab::new();
    lab.ok(&format!(
        "ponte run {} --tricks 1 --seed 0 --out many",
        "-s cheap ".repeat(13)
    ));
    let metrics = lab.column("many/pairs.csv", "metric");
    assert_eq!(
        metrics
            .iter()
            .filter(|name| *name == "head_to_head")
            .count(),
        13 * 12 / 2
    );
    let text = lab
        .ok("ponte run -s cheap -s counter -s lowest --baseline lowest --seeds 0..10 --out b")
        .out;
    assert!(
        text.contains("counter - lowest") && !text.contains("counter - cheap"),
        "{text}"
    );
}
