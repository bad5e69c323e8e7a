//! Signals, `kill -9` and a full disk.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::support::{Ended, Lab};

/// Short games, so that 20 MB of rows and a few checkpoints cost little.
const RUN: &str =
    "run -s greedy --max-moves 2 --arena none --rules draw2-unlimited-partial-worry-noauto";
const SEEDS: &str = "--seeds 0..250k";

pub fn start(lab: &Lab, line: &str) -> Child {
    let mut command = lab.command(line);
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Also returns if the child ends first.
pub fn wait_for_bytes(lab: &Lab, name: &str, bytes: u64, child: &mut Child) {
    let has_them = || {
        lab.path(name)
            .metadata()
            .is_ok_and(|file| file.len() >= bytes)
    };
    while !has_them() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(2));
    }
}

pub fn signal(child: Child, name: &str) -> Ended {
    let line = format!("kill -{name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &line])
            .status()
            .unwrap()
            .success()
    );
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_run_killed_at_many_points_resumes_to_the_same_bytes() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} {SEEDS} --out whole"));
    let start_or_resume = || match lab.path("killed").exists() {
        true => start(&lab, "resume killed"),
        false => start(&lab, &format!("{RUN} {SEEDS} --out killed")),
    };
    let kill = |mut child: Child| {
        child.kill().unwrap();
        let ended = Ended::from(child.wait_with_output().unwrap());
        assert!(matches!(ended.status, None | Some(0)), "{}", ended.err);
    };
    for milliseconds in 0..16 {
        let child = start_or_resume();
        sleep(Duration::from_millis(milliseconds * 2));
        kill(child);
    }
    let all = lab.path("whole/games.csv").metadata().unwrap().len();
    for eighths in 1..=8 {
        let mut child = start_or_resume();
        wait_for_bytes(&lab, "killed/games.csv", all * eighths / 8, &mut child);
        kill(child);
    }
    lab.ok("resume killed");
    lab.assert_same_results("whole", "killed");
}

#[test]
fn a_signal_keeps_the_finished_deals_and_says_how_to_go_on() {
    let lab = Lab::new();
    let mut line = format!("{RUN} --seeds 0..1e15 --threads 1 --out 'my run'");
    let mut bytes = 0;
    for name in ["INT", "TERM"] {
        let mut child = start(&lab, &line);
        wait_for_bytes(&lab, "my run/games.csv", bytes + 10_000, &mut child);
        signal(child, name).expect(130, "go on with: cardlab resume 'my run'");
        assert!(lab.read("my run/run.toml").contains("complete = false"));
        bytes = lab.read("my run/games.csv").len() as u64;
        line = "resume 'my run' --threads 1".to_owned();
    }
    let deals = &lab.column("my run/summary.csv", "games")[0];
    lab.ok(&format!("{RUN} --seeds 0..{deals} --out whole"));
    lab.assert_same_results("whole", "my run");
}

#[test]
fn a_signal_ends_a_run_that_is_blocked_on_a_pipe() {
    let lab = Lab::new();
    let mut child = start(&lab, &format!("{RUN} --seeds 0..1e15 --out -"));
    let mut unread = child.stdout.take().unwrap();
    std::io::Read::read_exact(&mut unread, &mut [0; 100_000]).unwrap();
    signal(child, "TERM").expect(130, "");
}

fn run_with_small_disk(lab: &Lab, blocks: u32, line: &str) -> Ended {
    let script = format!("ulimit -f {blocks}; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell
        .current_dir(lab.path(""))
        .args(["-c", &script, env!("CARGO_BIN_EXE_cardlab")]);
    shell.output().unwrap().into()
}

#[test]
fn a_failed_write_is_an_error_and_can_be_resumed() {
    let lab = Lab::new();
    let run = format!("{RUN} --seeds 0..20k");
    run_with_small_disk(&lab, 0, &format!("{run} --out full")).expect(1, "cannot write");
    assert_eq!(std::fs::read_dir(lab.path("")).unwrap().count(), 0);

    run_with_small_disk(&lab, 200, &format!("{run} --out full")).expect(1, "cardlab resume full");
    assert!(lab.read("full/run.toml").contains("complete = false"));
    assert!(lab.read("full/games.csv").ends_with('\n') && !lab.path("full/summary.csv").exists());
    lab.ok("resume full");
    lab.ok(&format!("{run} --out whole"));
    lab.assert_same_results("whole", "full");

    lab.ok(&format!("{run} --shard 0/1 --out part"));
    let before = lab.files("");
    run_with_small_disk(&lab, 200, "merge part --out merged").expect(1, "cannot write");
    assert!(lab.files("") == before);
}
