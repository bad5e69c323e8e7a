//! A process writes only to the folder that it opened, whatever happens to its path.

use std::fs;
use std::process::Child;

use super::interruptions::{signal, start, wait_for_bytes};
use super::support::{Ended, Lab};

const ENDLESS: [&str; 2] = [
    "run -s greedy --seeds 0..1e15 --summary-only --threads 1 --out x",
    "tune -s heuristic --generations 1000 --deals 1000 --threads 1 --out x",
];
const NEWCOMER: &str = "run -s random --seeds 0..5 --out x";

#[test]
fn a_run_follows_its_moved_folder() {
    for line in ENDLESS {
        let lab = Lab::new();
        let mut child = start(&lab, line);
        wait_for_bytes(&lab, "x/run.toml", 1, &mut child);
        fs::rename(lab.path("x"), lab.path("moved")).unwrap();
        lab.ok(NEWCOMER);
        let before = lab.files("x");
        let ended = signal(child, "INT").expect(130, "interrupted after");
        assert!(lab.files("x") == before, "{line}");
        assert!(lab.read("moved/run.toml").contains("ended = "));
        assert!(!cfg!(target_os = "linux") || ended.err.contains("/moved\n"));
    }
}

#[test]
fn a_run_whose_folder_was_deleted_or_emptied_fails() {
    for keeps_folder in [false, true] {
        let lab = Lab::new();
        let child = start_program(&lab);
        for name in lab.files("x").keys() {
            fs::remove_file(lab.path("x").join(name)).unwrap();
        }
        if !keeps_folder {
            fs::remove_dir(lab.path("x")).unwrap();
        }
        lab.ok(NEWCOMER);
        let before = lab.files("x");
        let ended = release_program(&lab, child).expect(1, "was deleted while this run");
        assert!(!ended.err.contains("resume"), "{}", ended.err);
        assert!(lab.files("x") == before);
    }
}

#[test]
fn a_programs_log_follows_the_moved_folder() {
    let lab = Lab::new();
    let child = start_program(&lab);
    fs::rename(lab.path("x"), lab.path("moved")).unwrap();
    lab.ok(NEWCOMER);
    release_program(&lab, child).expect(0, "x was moved during the run");
    assert!(!lab.path("x/stderr.log").exists());
    assert!(lab.read("moved/stderr.log").contains("last words"));
}

/// Starts a run of one game, whose program waits in its first turn.
fn start_program(lab: &Lab) -> Child {
    let script = r#"read -r hello; echo '{"protocol":1}'; read -r start; echo yes >waiting
        until [ -e go ]; do sleep 0.01; done; echo last words >&2"#;
    lab.write("player.sh", script);
    let mut child = start(
        lab,
        "run -s 'exec:timeout=600 sh player.sh' --seed 0 --out x",
    );
    wait_for_bytes(lab, "waiting", 1, &mut child);
    child
}

fn release_program(lab: &Lab, child: Child) -> Ended {
    lab.write("go", "");
    child.wait_with_output().unwrap().into()
}

#[test]
fn trick_files_follow_their_moved_folder() {
    let lab = Lab::new();
    let mut child = start(&lab, "ponte generate --seeds 0..1e15 --threads 1 --out x");
    wait_for_bytes(&lab, "x/0.txt", 1, &mut child);
    fs::rename(lab.path("x"), lab.path("moved")).unwrap();
    fs::create_dir(lab.path("x")).unwrap();
    let later = fs::read_dir(lab.path("moved")).unwrap().count() + 10;
    let is_written = |folder| lab.path(&format!("{folder}/{later}.txt")).exists();
    while !is_written("moved") && !is_written("x") && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    signal(child, "INT").expect(130, "");
    assert!(lab.files("x").is_empty());
}

#[test]
fn several_processes_generate_into_one_folder() {
    let lab = Lab::new();
    let line = "ponte generate --seeds 0..500 --threads 2 --out";
    for child in [0; 3].map(|_| start(&lab, &format!("{line} shared"))) {
        Ended::from(child.wait_with_output().unwrap()).expect(0, "500 trick files");
    }
    lab.ok(&format!("{line} alone"));
    assert!(lab.files("shared") == lab.files("alone"));
}
