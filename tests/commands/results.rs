//! What `run` writes and prints.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::process::Stdio;

use super::support::{Ended, Lab};

const KNOWN_ROWS: &str = include_str!("../data/greedy.csv");

fn first_cells(csv: &str, count: usize) -> Vec<Vec<&str>> {
    let rows = csv.lines().map(|row| row.split(',').take(count).collect());
    rows.collect()
}

#[test]
fn the_known_rows_of_greedy_are_reproduced() {
    let lab = Lab::new();
    let mut by_flags: BTreeMap<String, (String, String)> = BTreeMap::new();
    let (header, rows) = KNOWN_ROWS.split_once('\n').unwrap();
    for row in rows.lines() {
        let cells: Vec<&str> = row.split(',').collect();
        let flags = format!(
            "--rules {} --arena {} --slots {}",
            cells[1], cells[4], cells[5]
        );
        let (seeds, rows) = by_flags.entry(flags).or_default();
        *seeds += &format!("{}\n", cells[0]);
        *rows += &format!("{row},greedy\n");
    }
    for (flags, (seeds, rows)) in by_flags {
        lab.write("seeds.txt", seeds);
        let ended = lab.ok(&format!(
            "run -s greedy {flags} --seeds-file seeds.txt --out -"
        ));
        let expected = format!("{header},entrant\n{rows}");
        assert_eq!(first_cells(&ended.out, 15), first_cells(&expected, 15));
    }
}

#[test]
fn threads_change_no_byte() {
    let lab = Lab::new();
    for threads in [1, 2, 7] {
        lab.ok(&format!(
            "run -s greedy -s random --seeds 5..9k --threads {threads} --out {threads}"
        ));
    }
    lab.assert_same_results("1", "2");
    lab.assert_same_results("1", "7");
    let streamed = lab.ok("run -s greedy -s random --seeds 5..9k --out -").out;
    assert!(streamed == lab.read("1/games.csv"));
}

#[test]
fn an_entrants_rows_do_not_depend_on_the_others() {
    let lab = Lab::new();
    let sweep =
        "-s greedy -s random --rules draw3,paciencia --arena none,shift,garwick --slots 52,70";
    let together = lab.ok(&format!("run {sweep} --seeds 0..30 --out -")).out;
    // The labels say what varies in each run.
    let rows = HashSet::<_>::from_iter(first_cells(&together, 14));
    assert_eq!(rows.len(), 1 + 30 * 2 * 2 * 5);
    for flags in [
        "-s random --arena none",
        "-s random --rules draw3 --slots 52",
        "-s greedy --arena shift --slots 70",
    ] {
        let alone = lab.ok(&format!("run {flags} --seeds 0..30 --out -")).out;
        assert!(
            first_cells(&alone, 14).iter().all(|row| rows.contains(row)),
            "{flags}"
        );
    }
    let first: Vec<String> = (together.lines().skip(1).take(6))
        .map(|row| row.split(',').take(6).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        first,
        [
            "0 draw3 table greedy none ",
            "0 draw3 table greedy shift 52",
            "0 draw3 table greedy shift 70",
            "0 draw3 table greedy garwick 52",
            "0 draw3 table greedy garwick 70",
            "0 draw3 table random none ",
        ]
    );
}

#[test]
fn summaries_agree_with_the_rows() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s random --seeds 0..2000 --out a");
    let numbers = |file, heading| -> Vec<f64> {
        lab.column(file, heading)
            .iter()
            .map(|cell| cell.parse().unwrap())
            .collect()
    };
    let metrics = [
        "won",
        "foundation",
        "collisions",
        "reallocations",
        "cards_moved",
    ];
    let means = [
        "win_rate",
        "foundation_mean",
        "collisions_mean",
        "reallocations_mean",
        "cards_moved_mean",
    ];
    assert_eq!(lab.column("a/pairs.csv", "metric"), metrics);
    for (index, (metric, heading)) in metrics.into_iter().zip(means).enumerate() {
        let rows = numbers("a/games.csv", metric);
        let mean = [0, 1].map(|entrant| rows.iter().skip(entrant).step_by(2).sum::<f64>() / 2000.0);
        assert_eq!(numbers("a/summary.csv", heading), mean);
        assert!((numbers("a/pairs.csv", "difference")[index] - (mean[0] - mean[1])).abs() < 1e-6);
    }
    assert_eq!(
        numbers("a/histograms.csv", "games").iter().sum::<f64>(),
        4.0 * 2000.0
    );
    assert_eq!(numbers("a/timing.csv", "games"), [2000.0; 2]);
}

#[test]
fn one_game_and_no_game_give_no_nan() {
    let lab = Lab::new();
    let printed = lab.ok("run -s greedy -s greedy --seed 3 --out one").out;
    assert!(
        printed.contains("greedy #2") && !printed.contains("NaN"),
        "{printed}"
    );
    lab.ok("run -s greedy -s random --seed 3 --shard 0/2 --out none");
    for content in lab.files("").into_values() {
        let text = String::from_utf8(content).unwrap();
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn labels_and_a_baseline_shape_the_pairs() {
    let lab = Lab::new();
    lab.ok("run -s '@old, slow=random' -s greedy -s new=greedy --baseline greedy --seeds 0..9 --arena none --out a");
    assert_eq!(
        lab.column("a/summary.csv", "strategy"),
        ["random", "greedy", "greedy"]
    );
    assert_eq!(
        lab.column("a/pairs.csv", "a"),
        ["'@old, slow", "'@old, slow", "new", "new"]
    );
    assert_eq!(lab.column("a/pairs.csv", "b"), ["greedy"; 4]);
}

#[test]
fn the_recorded_command_repeats_the_run() {
    let lab = Lab::new();
    lab.ok("run -s 'a b=random' -s greedy --draw 2 --sight all,table --arena shift,none --slots 52..55,99 \
        --max-moves 30 --strategy-seed 18446744073709551615 --seeds 18446744073709551610..=18446744073709551615 \
        --baseline 'greedy all none' --precision 1% --out a");
    let manifest: toml::Table = lab.read("a/run.toml").parse().unwrap();
    let command = manifest["command"]
        .as_str()
        .unwrap()
        .strip_prefix("cardlab")
        .unwrap();
    lab.ok(&format!("{command} --out b"));
    lab.assert_same_results("a", "b");
    lab.ok("verify a");
}

#[test]
fn a_stopping_rule_ends_at_the_same_look_on_any_threads() {
    let lab = Lab::new();
    for threads in [1, 7] {
        let line =
            format!("run -s greedy -s random --until-settled --threads {threads} --out {threads}");
        lab.run(&line)
            .expect(0, "stopped after 1,000 deals: the ranking is settled");
    }
    lab.assert_same_results("1", "7");
    assert_eq!(lab.column("1/games.csv", "seed").len(), 2000);
    lab.ok("verify 1");
    lab.run("resume 1 --seeds 0..2M")
        .expect(2, "its stopping rule ended it");
    lab.run("run -s greedy --precision 1% --seeds 0..120 --out short")
        .expect(0, "not met within 120 deals");
    lab.run("resume short --seeds 0..1M")
        .expect(0, "stopped after");
    lab.ok("run -s greedy --precision 0.01 --out long");
    lab.assert_same_results("short", "long");
}

#[test]
fn without_out_a_new_folder_is_made_each_time() {
    let lab = Lab::new();
    lab.run("run --seed random").expect(0, "seed ");
    lab.run("run --seed 1 --summary-only")
        .expect(0, "results are in results");
    let count = |name: &str| {
        lab.files("results/runs")
            .keys()
            .filter(|path| path.ends_with(name))
            .count()
    };
    assert_eq!((count("summary.csv"), count("games.csv")), (2, 1));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let lab = Lab::new();
    let mut command = lab.command("run -s greedy --seeds 0..1e15 --out -");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 1000])
        .unwrap();
    assert_eq!(
        Ended::from(child.wait_with_output().unwrap())
            .expect(0, "")
            .err,
        ""
    );
}
