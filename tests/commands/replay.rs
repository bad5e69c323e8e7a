//! `replay` in each of its forms.

use super::support::{DATA, Lab};

#[test]
fn csv_is_the_known_trace_from_a_seed_a_file_or_a_run() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s random --rules paciencia,draw3 --seeds 0..3 --out run");
    lab.write("zero.txt", lab.ok("deal --seed 0").out);
    for rules in ["paciencia", "draw3"] {
        let known = lab.read(&format!("{DATA}/trace-{rules}-0.csv"));
        for game in ["--seed 0", "--deck zero.txt", "run --seed 0 -s greedy"] {
            assert_eq!(
                lab.ok(&format!("replay {game} --rules {rules} --format csv"))
                    .out,
                known
            );
        }
    }
}

#[test]
fn every_row_of_a_run_replays_to_its_own_figures() {
    let lab = Lab::new();
    let entrants = "-s random -s mine=heuristic:home=9 --arena shift,tuned --slots 55";
    lab.ok(&format!(
        "run {entrants} --rules vegas3 --strategy-seed 4 --seeds 3..5 --out run"
    ));
    let column = |name| lab.column("run/games.csv", name);
    for row in 0..8 {
        let [seed, strategy, arena] =
            ["seed", "strategy", "arena"].map(|name| column(name).remove(row));
        let replay = format!("replay run --seed {seed} -s {strategy} --arena {arena} --format csv");
        lab.write("trace.csv", lab.ok(&replay).out);
        for (in_trace, in_run) in [("step", "moves"), ("cards_moved", "cards_moved")] {
            assert_eq!(
                lab.column("trace.csv", in_trace).last(),
                Some(&column(in_run)[row])
            );
        }
    }
    lab.run("replay run --seed 3").expect(2, "several entrants");
}

#[test]
fn text_is_ascii_in_80_columns_in_every_arena() {
    let lab = Lab::new();
    for flags in [
        "--explain -s heuristic",
        "--format compact",
        "--slots 255 --rules draw3 --sight all",
        "--arena tuned --slots 52",
        "--arena none",
    ] {
        let text = lab.ok(&format!("replay --seed 7 {flags}")).out;
        assert!(text.contains("End: "), "{flags}");
        assert!(
            text.lines().all(|line| line.is_ascii() && line.len() <= 80),
            "{flags}"
        );
    }
}

#[test]
fn the_first_moves_as_text() {
    let replay = |flags| {
        Lab::new()
            .ok(&format!("replay --seed 7 --max-moves 3 {flags}"))
            .out
    };
    insta::assert_snapshot!(replay("--explain") + &replay("--format compact"));
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let lab = Lab::new();
    let shipped = lab.read(&format!("{DATA}/../../docs/arena-game.svg"));
    assert!(lab.ok("replay --seed 7 --format svg").out == shipped);
    lab.run("replay --seed 7 --format svg --arena none")
        .expect(2, "add --arena");
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text_in_the_picture() {
    let lab = Lab::new();
    lab.write("<b>&.txt", lab.ok("deal --seed 0").out);
    let picture = lab.ok("replay --deck '<b>&.txt' --format svg").out;
    assert!(picture.contains("&lt;b&gt;&amp;.txt") && !picture.contains("<b>"));
}

#[test]
fn a_wrong_trace_is_a_difference() {
    let lab = Lab::new();
    lab.write("trace.csv", lab.ok("replay --seed 0 --format csv").out);
    lab.run("replay --trace trace.csv --seed 0")
        .expect(0, "67 moves checked");
    lab.run("replay --trace trace.csv --seed 1")
        .expect(1, "trace.csv, line 2");
}

#[test]
fn the_collisions_that_are_drawn_add_up_to_the_counter() {
    let lab = Lab::new();
    for game in [
        "--seed 7",
        "--seed 0 --rules draw3",
        "--seed 1 --rules draw3 --arena shift --slots 52",
        "--seed 2 --rules draw1 --arena paired",
        "--seed 3 --rules vegas3 --arena tuned",
    ] {
        let replay = |format| lab.ok(&format!("replay {game} --format {format}")).out;
        lab.write("trace.csv", replay("csv"));
        let counter: usize = lab
            .column("trace.csv", "collisions")
            .pop()
            .unwrap()
            .parse()
            .unwrap();
        // Each format's key shows the mark once.
        for (format, mark) in [("svg", "<circle"), ("text", "!"), ("compact", "!")] {
            assert_eq!(
                replay(format).matches(mark).count(),
                counter + 1,
                "{game} {format}"
            );
        }
    }
}
