//! `tune`: it learns, it repeats, and its result loads.

use super::support::Lab;

const SMALL: &str =
    "tune -s heuristic --only home,waste --generations 3 --deals 30 --test-deals 50";

#[test]
fn it_mends_a_bad_parameter_and_the_result_loads() {
    let lab = Lab::new();
    let search = "--only waste --step 0.3 --generations 8 --deals 200 --test-deals 2000";
    let tuned = lab.ok(&format!(
        "tune -s heuristic:waste=-100 --objective foundation {search} --out a"
    ));
    assert!(
        tuned.out.contains("The tuned parameters are better."),
        "{}",
        tuned.out
    );

    let first_seeds = lab.column("a/curve.csv", "first_seed");
    assert_eq!(first_seeds.len(), 8);
    assert!(
        first_seeds
            .iter()
            .all(|seed| seed.parse::<u64>().unwrap() >= 1 << 40)
    );
    let fresh = format!("{}..{}", 1_u64 << 39, (1_u64 << 39) + 2000);
    lab.ok(&format!("run -s a/parameters.toml --seeds {fresh} --out b"));
    let cards = |folder| {
        lab.column(&format!("{folder}/summary.csv"), "foundation_mean")
            .pop()
    };
    assert_eq!(cards("a"), cards("b"));
}

#[test]
fn only_the_tuning_seed_changes_the_result() {
    let lab = Lab::new();
    lab.ok(&format!("{SMALL} --threads 1 --out a"));
    lab.ok(&format!("{SMALL} --threads 5 --out b"));
    lab.ok(&format!("{SMALL} --tuning-seed 1 --out c"));
    lab.assert_same_results("a", "b");
    assert_ne!(lab.read("a/curve.csv"), lab.read("c/curve.csv"));
    lab.ok("verify a");
    lab.run("verify a --sample 5").expect(2, "has no sample");
    lab.run("resume a --seeds 0..9")
        .expect(2, "-s a/parameters.toml");
    lab.edit("a/curve.csv", "\n2,", "\n9,");
    lab.run("verify a").expect(1, "curve.csv differs in line 3");
}

#[cfg(unix)]
#[test]
fn a_killed_run_resumes_to_the_same_files() {
    let lab = Lab::new();
    let tune =
        "tune -s heuristic --only home --generations 60 --deals 300 --test-deals 9 --threads 1";
    let mut child = lab
        .command(&format!("{tune} --out killed"))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let curve = || std::fs::read_to_string(lab.path("killed/curve.csv")).unwrap_or_default();
    while curve().lines().count() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    lab.ok("resume killed");
    lab.ok(&format!("{tune} --out whole"));
    lab.assert_same_results("killed", "whole");
}

#[test]
fn mistakes_name_their_cure_and_leave_no_folder() {
    let lab = Lab::new();
    lab.run("tune -s greedy").expect(2, "no numeric parameter");
    lab.run("tune -s fast")
        .expect(2, "fast, which stands for reflex, has no numeric");
    lab.run("tune -s heuristic --only hom")
        .expect(2, "did you mean \"home\"");
    lab.run("tune -s heuristic --step 9").expect(2, "--step");
    assert!(lab.files(".").is_empty());
}
