//! Strategies that fail, hang or change, played by a shell script.

use super::interruptions::{signal, start, wait_for_bytes};
use super::support::Lab;

const RUN: &str = "run -s 'exec:timeout=600 sh player.sh' --max-moves 8 --threads 1";

/// The player runs `on_start` as each game begins, and then always takes move `choice`.
fn write_player(lab: &Lab, on_start: &str, choice: &str) {
    let script = format!(
        r#"games=0
while read -r line; do case $line in
  *'"hello"'*) echo '{{"protocol":1}}' ;;
  *'"start"'*) games=$((games + 1)); {on_start} ;;
  *'"turn":'*) turn=${{line#*'"turn":'}}; echo "{{\"turn\":${{turn%%,*}},\"move\":{choice}}}" ;;
esac; done"#
    );
    lab.write("player.sh", script);
}

#[test]
fn failed_games_are_counted_with_the_command_that_shows_the_first() {
    let lab = Lab::new();
    // Each process's third deal is fatal from then on, so a new process fails on it too.
    let on_start = r#"[ $games = 3 ] && echo "$line" >> fatal; grep -qsF "$line" fatal && exit 1"#;
    write_player(&lab, on_start, "0");
    let ended = lab
        .run(&format!("{RUN} --seeds 10..16 --out a"))
        .expect(0, "2 games failed; the first, on seed 12");
    let replay = "cardlab replay -s 'exec:timeout=600 sh player.sh' --rules paciencia --sight table --max-moves 8 --seed 12";
    ended.expect(0, replay);
    assert_eq!(lab.column("a/summary.csv", "failures"), ["2"]);
    assert_eq!(
        lab.column("a/games.csv", "end")[2..4],
        ["crashed", "move-limit"]
    );
    assert_eq!(lab.column("a/timing.csv", "clock"), ["wall"]);
    lab.run(&format!("{RUN} --seeds 10..16 --strict --out -"))
        .expect(1, "--strict");
}

#[test]
fn a_timeout_marks_the_run_as_not_reproducible() {
    let lab = Lab::new();
    write_player(&lab, "sleep 600", "0");
    lab.run("run -s 'exec:timeout=1 sh player.sh' --seed 0 --out a")
        .expect(0, "not reproducible");
    assert!(lab.read("a/run.toml").contains("reproducible = false"));
}

#[test]
fn a_program_that_cannot_start_leaves_no_folder() {
    let lab = Lab::new();
    lab.run(&format!("{RUN} --seed 0 --out a"))
        .expect(2, "player.sh");
    assert!(lab.files("").is_empty());
}

#[test]
fn a_folder_starts_no_program_unless_allowed() {
    let lab = Lab::new();
    write_player(&lab, ":", "0");
    lab.ok(&format!("{RUN} --seeds 0..3 --shard 0/1 --out a"));
    lab.write(
        "player.sh",
        format!("touch started\n{}", lab.read("player.sh")),
    );
    for line in ["verify a", "resume a", "merge a --out b"] {
        lab.run(line)
            .expect(2, "add --allow-exec\n  exec:timeout=600 sh player.sh");
    }
    assert!(!lab.path("started").exists());
    lab.ok("verify a --allow-exec");
    assert!(lab.path("started").exists());
}

#[test]
fn a_changed_strategy_does_not_mix_into_an_old_run() {
    let lab = Lab::new();
    write_player(&lab, ":", "0");
    lab.ok(&format!("{RUN} --seeds 0..4 --summary-only --out old"));
    lab.ok(&format!("{RUN} --seeds 0..4 --shard 1/2 --out early"));
    write_player(&lab, ":", "null");
    lab.ok(&format!("{RUN} --seeds 0..4 --shard 0/2 --out late"));
    let before = lab.files("");
    lab.run("resume old --seeds 0..9 --allow-exec")
        .expect(1, "seed 0 no longer gives the rows that old recorded");
    lab.run("merge late early --out merged --allow-exec")
        .expect(1, "seed 2 no longer gives the rows that early");
    lab.run("verify old --allow-exec")
        .expect(1, "seed 0 gives other rows");
    assert!(lab.files("") == before);
}

#[test]
fn a_hung_run_holds_its_folder_and_stops_on_a_signal() {
    let lab = Lab::new();
    write_player(&lab, "[ $games = 2 ] && echo . > hung && sleep 600", "0");
    let mut child = start(&lab, &format!("{RUN} --seeds 0..5 --out a"));
    wait_for_bytes(&lab, "hung", 1, &mut child);
    lab.run("resume a --allow-exec")
        .expect(2, "another cardlab is writing a");
    signal(child, "INT").expect(130, "cardlab resume a --allow-exec");
    write_player(&lab, ":", "0");
    lab.ok("resume a --allow-exec");
    lab.ok(&format!("{RUN} --seeds 0..5 --out whole"));
    lab.assert_same_results("whole", "a");
}

/// Resigns every game but the `crashing` ones, in which it exits. They count from 1 over all starts.
fn write_crashing_player(lab: &Lab, crashing: &str) {
    let on_start = format!(
        r#"grep -qsF "$line" seen || echo "$line" >> seen
        case $(grep -nF "$line" seen | cut -d: -f1) in {crashing}) exit 1 ;; esac"#
    );
    write_player(lab, &on_start, "null");
}

#[test]
fn one_failure_that_is_gone_is_excused_and_marks_the_run() {
    let lab = Lab::new();
    write_crashing_player(&lab, "4|6");
    lab.ok(&format!("{RUN} --seeds 0..7 --summary-only --out a"));
    lab.ok(&format!("{RUN} --seeds 0..7 --shard 0/1 --out part"));
    assert!(lab.read("a/run.toml").contains("reproducible = true"));
    write_crashing_player(&lab, "4");
    for line in [
        "resume a --seeds 0..8",
        "resume a --seeds 0..9",
        "merge part --out b",
    ] {
        lab.run(&format!("{line} --allow-exec"))
            .expect(0, "does not fail now");
    }
    for folder in ["a", "b"] {
        assert!(
            lab.read(&format!("{folder}/run.toml"))
                .contains("reproducible = false")
        );
    }
    assert!(lab.ok("report a --out -").out.contains("not reproducible"));
}

#[test]
fn a_mended_program_does_not_mix_into_the_run_that_it_crashed_in() {
    // Several failures under one checksum, several under two, and one beside other changes.
    for (crashing, choice) in [("4|5", "null"), ("1|2", "null"), ("2", "$choice")] {
        let lab = Lab::new();
        write_crashing_player(&lab, crashing);
        lab.ok(&format!("{RUN} --seeds 0..6 --summary-only --out a"));
        lab.ok(&format!("{RUN} --seeds 0..6 --shard 0/1 --out part"));
        let on_start = r#"choice=null; [ "$line" = "$(sed -n 3p seen)" ] && choice=0"#;
        write_player(&lab, on_start, choice);
        for line in ["resume a --seeds 0..9", "merge part --out b"] {
            lab.run(&format!("{line} --allow-exec"))
                .expect(1, "a strategy has changed");
        }
    }
}
