//! `submit.sh`, with stand-ins for Slurm's commands. CI runs it on a real Slurm too.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::support::{Ended, Lab};

/// Notes its options, and runs the job at once with an empty environment, as `--export=NONE` does.
const SBATCH: &str = r#"#!/bin/sh
tasks=${SBATCH_ARRAY_INX:-0-0}
while [ "${1#-}" != "$1" ]; do
    case $1 in --array=*) tasks=${1#*=} tasks=${tasks%\%*} ;; esac
    printf '%s ' "$1" >>jobs
    shift
done
echo "tasks=$tasks" >>jobs
for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
    env -i PATH=/usr/bin:/bin SLURM_ARRAY_TASK_ID="$task" "$@" >&2 || exit
done
wc -l <jobs | tr -d ' '
"#;
const RUN: &str = "run -s greedy --seeds 0..10";

fn submit(lab: &Lab, max_array_size: u32, arguments: &str) -> Ended {
    let scontrol = format!("#!/bin/sh\necho 'MaxArraySize            = {max_array_size}'");
    for (name, script) in [("bin/sbatch", SBATCH), ("bin/scontrol", &scontrol)] {
        lab.write(&format!("{name}.txt"), script);
        // A file that this process had open for writing may be "busy" in a child that it forked.
        let copy = Command::new("cp")
            .args([lab.path(&format!("{name}.txt")), lab.path(name)])
            .status();
        assert!(copy.unwrap().success());
        std::fs::set_permissions(lab.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!(
        "{}:{}",
        lab.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = Command::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/scripts/cluster/submit.sh"
    ));
    command
        .current_dir(lab.path(""))
        .env("PATH", path)
        .env("CARDLAB", env!("CARGO_BIN_EXE_cardlab"))
        .args(shlex::split(&format!("big {arguments} -- {RUN}")).unwrap());
    command.output().unwrap().into()
}

#[test]
fn the_array_option_goes_to_the_shards_only() {
    for option in ["--array=0-2%2", "--array 0-2%2", "-a 0-2%2", "-a%2"] {
        let lab = Lab::new();
        let ended = submit(&lab, 1001, &format!("3 {option} --time=5")).expect(0, "");
        assert_eq!(ended.out, "1 2\n");
        let jobs = lab.read("jobs");
        let (shards, merge) = jobs.split_once('\n').unwrap();
        assert!(
            shards.contains("--array=0-2%2 ") && shards.contains("--time=5"),
            "{jobs}"
        );
        assert!(
            !merge.contains("--array") && merge.contains("--time=5"),
            "{jobs}"
        );
    }
}

#[test]
fn a_task_uses_the_cpus_that_slurm_gave_it() {
    for (variables, threads) in [
        ("SLURM_CPUS_ON_NODE=5", 5),
        ("SLURM_CPUS_ON_NODE=5 SLURM_CPUS_PER_TASK=3", 3),
        ("SLURM_CPUS_ON_NODE=5 CARDLAB_THREADS=7", 7),
    ] {
        let lab = Lab::new();
        let mut command = Command::new("env");
        command
            .current_dir(lab.path(""))
            .args(format!("-i PATH=/usr/bin:/bin {variables}").split(' '))
            .arg(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/scripts/cluster/shard.sh"
            ))
            .args(["--cardlab", env!("CARGO_BIN_EXE_cardlab"), "big", "0/1"])
            .args(RUN.split(' '));
        Ended::from(command.output().unwrap()).expect(0, "");
        let manifest = lab.read("big/shard-0/run.toml");
        assert!(manifest.contains(&format!("threads = {threads}\n")));
    }
}

#[test]
fn more_shards_than_an_array_holds_go_into_several() {
    let lab = Lab::new();
    assert_eq!(
        submit(&lab, 2, "5 --array=0-4%1").expect(0, "").out,
        "1 2 3 4\n"
    );
    let jobs = lab.read("jobs");
    assert!(
        jobs.contains("afterany:2 ") && jobs.contains("afterok:1:2:3 "),
        "{jobs}"
    );
    lab.ok(&format!("{RUN} --out whole"));
    lab.assert_same_results("whole", "big/merged");
    submit(&lab, 2, "5 --array=3").expect(2, "MaxArraySize");
}
