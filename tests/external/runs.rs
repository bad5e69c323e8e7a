//! External strategies in whole runs: their logs, their consent, and their end.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use assert_cmd::prelude::*;
use cardlab::Registry;
use cardlab::experiment::{Deals, Runner, Tournament};

use super::{FIRST_MOVE, Script};

fn cardlab(script: &Script, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardlab"));
    command.current_dir(script.0.path()).args(arguments);
    command
}

fn run(script: &Script, seeds: &str) -> Command {
    let mut command = cardlab(script, &["run", "--threads", "1", "--out", "run"]);
    command.args(["--seeds", seeds, "-s", &script.strategy("timeout=600")]);
    command
}

#[test]
fn a_crash_is_in_its_row_and_its_words_are_in_the_log() {
    let script = Script::new("[ -e failed ] || { : > failed; echo oops >&2; exit; }; answer 0");
    run(&script, "0..3").assert().success();
    let rows = script.lines("run/games.csv");
    let crashes: Vec<bool> = rows.iter().map(|row| row.contains(",crashed,")).collect();
    assert_eq!(crashes, [false, true, false, false]);
    assert!(script.lines("run/stderr.log")[0].ends_with("] oops"));
    assert!(script.0.path().join("finished").exists());
}

#[test]
fn a_flood_of_standard_error_is_cut_and_loses_no_game() {
    let script = Script::new("head -c 9000000 /dev/zero | tr '\\0' x >&2; answer null");
    run(&script, "0..1").arg("--strict").assert().success();
    let log = fs::read_to_string(script.0.path().join("run/stderr.log")).unwrap();
    assert!(log.len() < 5 << 20 && log.ends_with("the rest is dropped\n"));
}

#[test]
fn a_command_that_cannot_start_stops_the_run() {
    let script = Script::new("");
    script.write("exit 1");
    run(&script, "0..1M").assert().code(2);
    assert!(!script.0.path().join("run").exists());

    let breaks_itself = Script::new("echo 'exit 1' > strategy.sh; exit");
    run(&breaks_itself, "0..1M").assert().code(1);
}

#[test]
fn a_run_folder_starts_its_command_only_when_allowed() {
    let script = Script::new(FIRST_MOVE);
    run(&script, "0..2").assert().success();
    let starts = script.lines("pids").len();
    for command in [&["verify", "run"][..], &["replay", "run", "--seed", "0"]] {
        cardlab(&script, command).assert().code(2);
    }
    assert_eq!(script.lines("pids").len(), starts);
    let allowed = ["verify", "run", "--allow-exec"];
    cardlab(&script, &allowed).assert().success();
    assert!(script.lines("pids").len() > starts);
}

#[test]
fn no_descendant_outlives_cardlab() {
    for signal in ["INT", "TERM", "KILL"] {
        // The pipe ends only when the script and both its children are gone.
        let script = Script::new("trap '' INT TERM; exec 9> alive; sleep 600 & sleep 600");
        let alive = script.0.path().join("alive");
        Command::new("mkfifo").arg(&alive).assert().success();
        let mut command = run(&script, "0..10");
        let mut cardlab = command.stderr(Stdio::null()).spawn().unwrap();
        let kill = format!("kill -s {signal} {}", cardlab.id());
        let (ended, end) = mpsc::channel();
        std::thread::spawn(move || {
            let pipe = File::open(alive).unwrap();
            Command::new("sh").args(["-c", &kill]).assert().success();
            ended.send(std::io::read_to_string(pipe).is_ok())
        });
        assert_eq!(end.recv_timeout(Duration::from_secs(120)), Ok(true));
        let status = cardlab.wait().unwrap().code();
        assert_eq!(status, (signal != "KILL").then_some(130));
        assert!(
            script.lines("run/games.csv").len() <= 1,
            "a row for {signal}"
        );
    }
}

#[test]
fn suspending_cardlab_with_its_strategy_costs_no_game() {
    // cardlab wakes first, after the time limit, and finds no answer yet.
    let script =
        Script::new("kill -STOP $PPID; sleep 1.1; kill -CONT $PPID; sleep 0.1; answer null");
    let mut command = cardlab(&script, &["run", "--seed", "0", "--strict", "--out", "-"]);
    command.args(["-s", &script.strategy("timeout=1")]);
    command.assert().success();
}

#[test]
fn all_start_up_output_is_logged_and_stops_nothing() {
    let script = Script::new("answer null");
    let text = script.lines("strategy.sh").join("\n");
    script.write(&format!("seq 100 >&2; echo loading; printf ready\n{text}"));
    run(&script, "0..1").arg("--strict").assert().success();
    let log = script.lines("run/stderr.log");
    let logged = |text: &str| log.iter().any(|line| line.ends_with(text));
    assert!(
        (1..=100).all(|number| logged(&format!("] {number}"))),
        "{log:?}"
    );
    assert!(logged("ignored on standard output: loading") && logged("output: ready"));
}

#[test]
fn a_chance_kill_does_not_stop_resume_but_a_change_does() {
    let script = Script::new(
        "[ -e killed ] || { : > killed; kill -9 $$; }
         [ -e changed ] && [ $turn = 0 ] && answer 0 || answer null",
    );
    run(&script, "0..3").assert().success();
    let resume = |seeds| {
        cardlab(
            &script,
            &["resume", "run", "--allow-exec", "--seeds", seeds],
        )
    };
    let output = resume("0..4").assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("does not fail now"));
    let rows = script.lines("run/games.csv");
    assert!(rows.len() == 5 && rows[1].contains(",crashed,"));

    fs::write(script.0.path().join("changed"), "").unwrap();
    let output = resume("0..5").assert().failure();
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("has changed"));
}

#[test]
fn a_ponte_crash_leaves_the_process_of_another_entrant_alone() {
    let script = Script::new(r#"case $turn$line in 1*'"seat":0'*) exit ;; esac; answer 0"#);
    let seats = format!("{0},{0},lowest,lowest", script.strategy(""));
    let arguments = [
        "ponte",
        "run",
        "--rules",
        "ponte",
        "--seed",
        "0",
        "--threads",
        "1",
    ];
    let mut command = cardlab(&script, &arguments);
    command
        .args(["--seats", &seats, "--out", "run"])
        .assert()
        .success();
    assert!(script.lines("run/games.csv")[1].contains(",crashed"));
    let messages = script.messages();
    let starts = messages
        .iter()
        .filter(|of| of["type"] == "start" && of["seat"] == 1);
    assert_eq!(starts.count(), 1);
}

#[test]
fn a_finished_run_gets_no_more_standard_error() {
    let tournament = |script: &Script| {
        Tournament::new("klondike", Deals::seeds(0..1).unwrap())
            .with_strategies([script.strategy("")])
    };
    let [first, second] =
        ["first", "second"].map(|word| Script::new(&format!("echo {word} >&2; answer null")));
    let mut runner = Runner::new(Registry::builtin()).with_threads(1);
    runner
        .run_into(&tournament(&first), first.0.path().join("run"))
        .unwrap();
    runner.run(&tournament(&second)).unwrap();
    let log = first.lines("run/stderr.log").join("\n");
    assert!(
        log.contains("] first") && !log.contains("] second"),
        "{log}"
    );
}
