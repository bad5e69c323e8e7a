//! `--shard` and `merge`.

use super::support::Lab;

const RUN: &str = "run -s greedy -s random";

#[test]
fn merged_shards_are_the_single_run() {
    for flags in [
        "--seeds 3..1004",
        "--seeds 3..1004 --summary-only",
        "--seeds 3..5",
    ] {
        let lab = Lab::new();
        lab.ok(&format!("{RUN} {flags} --out whole"));
        for shard in 0..3 {
            lab.ok(&format!("{RUN} {flags} --shard {shard}/3 --out {shard}"));
        }
        lab.ok("verify 1 --sample 5");
        lab.ok("merge 2 0 1 --out merged");
        lab.assert_same_results("whole", "merged");
        lab.ok("resume merged --seeds 3..1500");
        lab.ok("resume whole --seeds 3..1500");
        lab.assert_same_results("whole", "merged");
        lab.ok("verify merged");
    }
}

#[test]
fn merge_names_the_shard_at_fault() {
    let lab = Lab::new();
    for (name, flags) in [
        ("first", "--seeds 0..9 --shard 0/2"),
        ("second", "--seeds 0..9 --shard 1/2"),
        ("thirds", "--seeds 0..9 --shard 1/3"),
        ("longer", "--seeds 0..10 --shard 1/2"),
        ("vegas", "--seeds 0..9 --shard 1/2 --rules vegas1"),
        ("brief", "--seeds 0..9 --shard 1/2 --summary-only"),
        ("whole", "--seeds 0..9"),
    ] {
        lab.ok(&format!("{RUN} {flags} --out {name}"));
    }
    for copy in ["again", "unfinished", "damaged"] {
        lab.copy("second", copy);
    }
    lab.edit("unfinished/run.toml", "complete = true", "complete = false");
    lab.edit("damaged/games.csv", "stuck", "stock");
    let before = lab.files("");
    for (others, message) in [
        ("", "missing shards: 1/2"),
        (
            "second again",
            "shard 1/2 is given twice, as second and as again",
        ),
        ("unfinished", "unfinished shards: unfinished"),
        (
            "thirds",
            "first and thirds are not shards of one experiment",
        ),
        ("longer", "their deals differ"),
        ("vegas", "the setting \"entrants\""),
        ("brief", "only one has the per-deal CSV"),
        ("whole", "whole is not a shard"),
        ("damaged", "games.csv is damaged"),
    ] {
        lab.run(&format!("merge first {others} --out merged"))
            .expect(2, message);
    }
    lab.run("merge first second --out whole")
        .expect(2, "already holds a run");
    lab.run("resume second --seeds 0..20")
        .expect(2, "extend the merged run");
    assert!(lab.files("") == before);
}
