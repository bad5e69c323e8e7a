//! What the runner promises holds for the solver and for Ponte too.

use cardlab::Registry;
use cardlab::experiment::{Deals, Runner, Tournament};

use super::support::Lab;

const COMMANDS: [&str; 5] = [
    "solve --rules paciencia,vegas3 --max-nodes 2000 --objective foundation",
    "ponte solve --against random --against cheap --tricks 4 --max-nodes 20 --strategy-seed 2",
    "ponte compare --tricks 9",
    "ponte run -s random -s counter -s cheap --follow-suit",
    "ponte run --seats random,lowest,highest,cheap",
];

#[test]
fn threads_shards_and_extension_change_no_byte() {
    for command in COMMANDS {
        let lab = Lab::new();
        lab.ok(&format!("{command} --seeds 0..30 --threads 1 --out whole"));
        lab.ok(&format!("{command} --seeds 0..11 --threads 7 --out grown"));
        lab.ok("resume grown --seeds 0..30");
        lab.assert_same_results("whole", "grown");
        for shard in 0..3 {
            lab.ok(&format!(
                "{command} --seeds 0..30 --shard {shard}/3 --out {shard}"
            ));
        }
        lab.ok("merge 2 0 1 --out merged");
        lab.assert_same_results("whole", "merged");
        assert!(lab.ok("verify merged").out.contains("no difference"));
    }
}

#[test]
fn the_recorded_command_repeats_the_run() {
    let tunings = [
        "tune -s heuristic:waste=3 --only home,waste --rules draw3 --objective foundation",
        "ponte tune -s search --only samples=1..4 --tricks 3 --against cheap --follow-suit",
    ];
    let search =
        "--generations 2 --population 4 --deals 2 --test-deals 3 --step 0.2 --tuning-seed 5";
    let runs = COMMANDS.map(|command| format!("{command} --seeds 5..9"));
    for command in runs
        .into_iter()
        .chain(tunings.map(|of| format!("{of} {search}")))
    {
        let lab = Lab::new();
        lab.ok(&format!("{command} --out first"));
        let manifest: toml::Table = lab.read("first/run.toml").parse().unwrap();
        let recorded = manifest["command"].as_str().unwrap();
        lab.ok(&format!(
            "{} --out second",
            recorded.strip_prefix("cardlab").unwrap()
        ));
        lab.assert_same_results("first", "second");
    }
}

#[test]
fn each_can_stop_at_a_precision() {
    for (command, margin) in [
        ("solve --rules draw1", "0.2"),
        ("ponte compare", "0.3"),
        ("ponte solve --against cheap --tricks 3", "0.3"),
        ("ponte run -s random -s cheap", "0.3"),
    ] {
        let lab = Lab::new();
        let run = |threads| {
            let flags = format!("--precision {margin} --threads {threads} --out {threads}");
            lab.run(&format!("{command} --seeds 0..1G {flags}"))
                .expect(0, "stopped after");
        };
        run(1);
        run(3);
        lab.assert_same_results("1", "3");
    }
}

#[test]
#[cfg(unix)]
fn a_renamed_cardlab_is_still_recorded_as_cardlab() {
    use std::os::unix::process::CommandExt;
    let lab = Lab::new();
    let mut command = lab.command("run -s greedy --seed 0 --out own");
    assert!(
        command
            .arg0("/home/someone/my-lab")
            .output()
            .unwrap()
            .status
            .success()
    );
    lab.ok("run -s greedy --seed 0 --out stock");
    let [own, stock] = ["own/run.toml", "stock/run.toml"]
        .map(|name| lab.read(name).parse::<toml::Table>().unwrap());
    assert!(own["command"].as_str().unwrap().starts_with("my-lab run "));
    assert_eq!(own["program"], stock["program"]);
    assert!(own["program"].get("version").is_some());
}

#[test]
fn a_users_program_is_recorded_under_its_own_name() {
    let lab = Lab::new();
    let tournament = Tournament::new("klondike", Deals::seeds(0..1).unwrap());
    let mut runner = Runner::new(Registry::builtin());
    runner
        .run_into(&tournament.with_strategies(["greedy"]), lab.path("own"))
        .unwrap();
    let program = std::env::current_exe().unwrap();
    let name = program.file_stem().unwrap().display();
    let report = lab.ok("report own --out -").out;
    assert!(report.contains(&format!("{name}, built on cardlab")));
}

#[test]
#[cfg(unix)]
fn a_users_program_may_be_called_cardlab() {
    let (tests, test) = (
        std::env::current_exe().unwrap(),
        "every_kind::a_users_program_is_recorded",
    );
    let folder = tempfile::tempdir_in(tests.parent().unwrap()).unwrap();
    let renamed = folder.path().join("cardlab");
    std::fs::hard_link(&tests, &renamed).unwrap();
    let output = std::process::Command::new(renamed)
        .arg(test)
        .output()
        .unwrap();
    let output = String::from_utf8_lossy(&output.stdout);
    assert!(output.contains("ok. 1 passed"), "{output}");
}

#[test]
fn quick_entrants_are_timed_alone() {
    for command in [
        "run -s greedy --max-moves 1 --arena none,garwick",
        "ponte run -s lowest -s highest",
    ] {
        let lab = Lab::new();
        lab.ok(&format!("{command} --seeds 0..63 --threads 1 --out a"));
        let checkpoint: serde_json::Value =
            serde_json::from_str(&lab.read("a/checkpoint.json")).unwrap();
        let samples = checkpoint["state"]["totals"]["timing"]["alone"]
            .as_array()
            .unwrap();
        let reported = lab.column("a/timing.csv", "seconds");
        assert_eq!(samples.len(), 2);
        for (sample, reported) in samples.iter().zip(reported) {
            let [time, deals] = ["nanoseconds", "deals"].map(|key| sample[key].as_f64().unwrap());
            assert!((time / deals * 63e-9 - reported.parse::<f64>().unwrap()).abs() < 1e-6);
        }
    }
}
