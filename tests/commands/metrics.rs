//! Labels, metrics, lists of rules, and comparisons within a run and between runs.

use super::support::Lab;

#[test]
fn an_alias_keeps_its_name_and_answers_to_both() {
    let lab = Lab::new();
    let ended = lab.ok("run -s greedy -s fast --baseline fast --seeds 0..20 --out a");
    assert!(
        ended.out.contains("fast") && !ended.out.contains("reflex"),
        "{}",
        ended.out
    );
    assert_eq!(
        lab.column("a/games.csv", "entrant")[..2],
        ["greedy", "fast"]
    );
    assert_eq!(lab.column("a/games.csv", "strategy")[1], "reflex");
    let diffs =
        ["fast", "reflex"].map(|name| lab.ok(&format!("diff a greedy {name} --metric moves")).out);
    assert!(diffs[0].lines().count() > 1 && diffs[0] == diffs[1]);
    lab.ok("replay a --seed 3 -s fast");
}

#[test]
fn the_recorded_command_names_strategies_and_repeats_any_run() {
    let lab = Lab::new();
    lab.write(
        "mine.toml",
        "strategy = \"heuristic\"\n[parameters]\nhome = [1, 2]\n",
    );
    let commands = [
        "run -s fast -s 'rollout:samples=1,horizon=5|9,base=fast' --max-moves 4",
        "run -s fast -s mine.toml --rules paciencia,draw3 --arena none,shift --max-moves 9",
        "run --strategy=-x=greedy -s random --baseline=-x --rank-by moves --strategy-seed 3",
        "run -s greedy --arena garwick:equal=2,size=1,shift --slots 52..=54,70 --draw 1,2",
        "ponte run --strategy=-x=cheap -s random --baseline=-x --rules ponte++ --tricks 3 --sight all",
        "ponte run --seats search:samples=1,endgame=1,cheap,cheap,random --follow-suit --tricks 2",
    ];
    let recorded = commands.iter().enumerate().map(|(number, command)| {
        lab.ok(&format!("{command} --seeds 0..2 --out {number}"));
        let manifest: toml::Table = lab.read(&format!("{number}/run.toml")).parse().unwrap();
        manifest["command"].as_str().unwrap().to_owned()
    });
    let recorded: Vec<String> = recorded.collect();
    assert!(recorded[0].contains("-s fast=reflex"), "{}", recorded[0]);
    assert!(recorded[1].contains("--pin 1=reflex"), "{}", recorded[1]);
    lab.edit("mine.toml", "[1, 2]", "[3, 4]");
    for (number, command) in recorded.iter().enumerate() {
        lab.ok(&format!(
            "{} --out again-{number}",
            &command["cardlab".len()..]
        ));
        let rows = |folder: String| lab.read(&format!("{folder}/games.csv"));
        assert_eq!(
            rows(format!("{number}")),
            rows(format!("again-{number}")),
            "{command}"
        );
    }
}

#[test]
fn vegas_runs_have_a_profit() {
    let lab = Lab::new();
    let ended =
        lab.ok("run -s greedy -s random --rules vegas3 --rank-by profit --seeds 0..9 --out a");
    assert!(ended.out.contains("Entrant  Profit"), "{}", ended.out);
    let profit = |cards: &String| (5 * cards.parse::<i64>().unwrap() - 52).to_string();
    let expected: Vec<String> = lab
        .column("a/games.csv", "foundation")
        .iter()
        .map(profit)
        .collect();
    assert_eq!(lab.column("a/games.csv", "profit"), expected);
    assert!(
        lab.column("a/pairs.csv", "metric")
            .contains(&"profit".to_owned())
    );
    lab.run("run --rank-by profit --seed 0")
        .expect(2, "needs vegas1 or vegas3");
    lab.run("run --arena none --rank-by collisions")
        .expect(2, "needs another arena than none");
}

#[test]
fn changes_to_the_rules_take_lists() {
    let lab = Lab::new();
    lab.ok("run -s greedy --rules draw1 --draw 1,3 --passes unlimited,3 --seed 0 --out a");
    let expected = [
        "draw1",
        "draw1-passes3-partial-worry-noauto",
        "draw3",
        "vegas3",
    ];
    assert_eq!(lab.column("a/summary.csv", "rules"), expected);
    assert_eq!(lab.column("a/summary.csv", "draw"), ["1", "1", "3", "3"]);
    assert_eq!(
        lab.column("a/games.csv", "entrant")[3],
        "greedy draw=3 passes=3"
    );
}

#[test]
fn a_sweep_of_passes_has_a_curve_for_each_preset() {
    let lab = Lab::new();
    let run = "run -s greedy --rules draw1,draw3 --runs whole --passes 1,2,unlimited --seed 0";
    let shown = lab.ok(&format!("{run} --out a")).out;
    assert!(shown.contains("runs whole") && shown.contains("greedy draw3 passes=2"));
    assert_eq!(
        lab.column("a/summary.csv", "passes")[1..4],
        ["2", "unlimited", "1"]
    );
    lab.ok("verify a");
    lab.ok("report a --out page");
    let curve = lab.read("page/sweep-passes-won.svg");
    assert!(curve.contains("greedy draw1 passes=*") && curve.contains("greedy draw3 passes=*"));
}

#[test]
fn a_sweep_pairs_entrants_that_differ_in_one_thing() {
    let lab = Lab::new();
    let ended = lab.ok("run -s greedy --arena garwick,tuned --slots 60..=67 --seeds 0..30 --out a");
    let (_, differences) = ended.out.split_once("Paired differences").unwrap();
    for slots in 60..=67 {
        let pair = format!("greedy tuned/{slots} - greedy garwick/{slots} ");
        assert!(differences.contains(&pair), "{differences}");
    }
    assert!(differences.contains("cards_moved"), "{differences}");
    assert_eq!(differences.matches(" - ").count(), 8);
    assert!(
        lab.column("a/pairs.csv", "b")
            .iter()
            .all(|b| b == "greedy garwick/60")
    );
}

#[test]
fn a_sweep_follows_labels_and_aliases_across_rules() {
    let run = "run -s 'my a=greedy' -s 'my b=fast' --rules paciencia,vegas1 --max-moves 9";
    let ended = Lab::new().ok(&format!("{run} --rank-by moves --seeds 0..10 --out a"));
    let (_, differences) = ended.out.split_once("Paired differences").unwrap();
    assert_eq!(differences.matches(" - ").count(), 4, "{differences}");
    assert_eq!(differences.matches("my b").count(), 4, "{differences}");
}

#[test]
fn counts_are_printed_as_whole_numbers() {
    let ended = Lab::new().ok("solve --max-nodes 5 --seeds 0..3 --out a");
    assert!(ended.out.contains("stops at 5 nodes"), "{}", ended.out);
}

#[test]
fn runs_are_compared_on_the_deals_that_they_share() {
    let lab = Lab::new();
    let seeds: Vec<String> = (20..90).rev().map(|seed| format!("{seed}\n")).collect();
    lab.write("seeds.txt", seeds.concat());
    for (game, a, b) in [
        ("run", "-s heuristic", "-s greedy"),
        (
            "ponte run --tricks 3",
            "-s cheap -s random",
            "-s random -s lowest",
        ),
    ] {
        let folder = &game[..3];
        lab.ok(&format!(
            "{game} {a} --seeds-file seeds.txt --out {folder}/a"
        ));
        lab.ok(&format!("{game} {b} --seeds 0..60 --out {folder}/b"));
        lab.ok(&format!("compare {folder}/a {folder}/b --out {folder}/c"));
        assert!(
            lab.column(&format!("{folder}/c/pairs.csv"), "games")
                .iter()
                .all(|of| of == "40")
        );
    }
    lab.ok("run -s heuristic -s greedy --seeds 20..60 --out both");
    let expected = lab
        .read("both/pairs.csv")
        .replace("heuristic,greedy", "run/a/heuristic,run/b/greedy");
    assert_eq!(lab.ok("compare run/a run/b --out -").out, expected);
    lab.run("report run/c")
        .expect(2, "name the folders of the compared runs");
    lab.run("compare pon/a pon/b")
        .expect(0, "differ in the rivals");
    lab.ok("run -s greedy --seeds 500..502 --out far");
    lab.run("compare run/a far").expect(2, "no deal in common");
    lab.run("compare run/a pon/a").expect(2, "different games");
}

#[test]
fn tuning_leaves_efforts_alone_and_says_when_it_had_no_signal() {
    let lab = Lab::new();
    let tune = "tune -s rollout:samples=1,base=greedy --max-moves 2 --generations 2 --deals 2";
    let ended = lab.ok(&format!("{tune} --out a"));
    assert!(ended.out.contains("no signal"), "{}", ended.out);
    let said = format!("{}{}", ended.out, ended.err);
    assert!(
        !said.contains("use them") && !said.contains("Try"),
        "{said}"
    );
    assert!(!lab.read("a/curve.csv").contains("samples"));
    assert_eq!(
        lab.column("a/curve.csv", "parameter.win-bonus"),
        ["200", "200"]
    );
    lab.ok(&format!("{tune} --only samples=1..2 --out b"));
    assert!(lab.read("b/curve.csv").contains("parameter.samples"));
    lab.run("ponte tune -s search").expect(2, "only by name");
}

#[test]
fn tuning_minimises_the_cards_that_an_arena_moves() {
    let lab = Lab::new();
    let tune = "tune -s greedy --arena garwick:equal=0,growth=0,size=9 --generations 6 --deals 20";
    let ended = lab.ok(&format!(
        "{tune} --objective cards_moved --test-deals 1000 --out a"
    ));
    assert!(
        ended.out.contains("are better") && ended.out.contains("garwick-equal"),
        "{}",
        ended.out
    );
    let moved = lab.column("a/summary.csv", "cards_moved_mean");
    assert!(moved[1].parse::<f64>().unwrap() < moved[0].parse().unwrap());
    lab.ok("verify a");
    lab.run(tune).expect(2, "--objective cards_moved");
}

#[test]
fn ponte_is_tuned_and_shows_the_first_card_that_differs() {
    let lab = Lab::new();
    let search = "--only samples=1..3 --against cheap --against random --generations 2 --deals 2";
    lab.ok(&format!("ponte tune -s search --tricks 3 {search} --out a"));
    let tricks: f64 = lab.column("a/summary.csv", "tricks_mean")[1]
        .parse()
        .unwrap();
    assert!(tricks > 0.0 && tricks <= 3.0);
    lab.ok("verify a");

    let ended = lab.ok("ponte replay --seed 7 --seats cheap,lowest,cheap,cheap --against cheap,highest,cheap,cheap");
    assert!(
        ended
            .out
            .contains("Ponte: the games first differ in trick 1, at seat 1"),
        "{}",
        ended.out
    );
    lab.ok("ponte run -s lowest -s cheap --rules ponte --tricks 4 --seeds 0..9 --out b");
    assert_eq!(lab.column("b/games.csv", "tricks"), ["4"; 72]);
    lab.run("diff b").expect(
        0,
        "ponte replay --rules ponte --tricks 4 --seats lowest,cheap,cheap,cheap",
    );
}

#[cfg(unix)]
#[test]
fn a_crash_in_ponte_costs_only_the_entrant_that_crashed() {
    let lab = Lab::new();
    lab.copy(&format!("{}/format-1", super::support::DATA), ".");
    let ended = lab.ok("ponte run -s cheap -s 'exec:sh quitter.sh' --seed 0 --out crashed");
    assert!(ended.out.contains(" 32\n"), "{}", ended.out);
    lab.ok("ponte run -s cheap -s lowest --seed 0 --out sound");
    let [crashed, sound] =
        ["crashed", "sound"].map(|of| lab.column(&format!("{of}/summary.csv"), "tricks_mean"));
    assert_eq!(crashed[..15], sound[..15]);
    assert_eq!(crashed[15..], ["0.000000"; 15]);
}
