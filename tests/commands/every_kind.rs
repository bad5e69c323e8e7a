//! What the runner promises holds for the solver and for Ponte too.

use crate::support::Lab;

const COMMANDS: [&str; 4] = [
    "solve --rules paciencia,vegas3 --max-nodes 2000 --objective foundation",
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
    for command in COMMANDS {
        let lab = Lab::new();
        lab.ok(&format!("{command} --seeds 5..9 --out first"));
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
fn a_users_program_is_recorded_under_its_own_name() {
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
    assert_eq!(own["program"]["name"].as_str(), Some("my-lab"));
    assert_eq!(own["program"]["cardlab"], stock["program"]);
    assert!(own["program"].get("commit").is_none());
    assert!(
        lab.ok("report own --out -")
            .out
            .contains("my-lab, built on cardlab")
    );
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
