//! Tells `run.toml` which commit the program was built from. Without git it says nothing.

use std::path::Path;
use std::process::Command;

/// What the program is made of. Other files may change without a rebuild, and are not "dirty".
const SOURCES: [&str; 6] = [
    "crates",
    "src",
    "strategies",
    "build.rs",
    "Cargo.toml",
    "Cargo.lock",
];

fn git(arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    let output = command
        .arg("--no-optional-locks")
        .args(arguments)
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}

/// Cargo would run the script on every build if a watched path did not exist.
fn watch(path: &str) {
    if Path::new(path).exists() {
        println!("cargo::rerun-if-changed={path}");
    }
}

fn main() {
    SOURCES.into_iter().for_each(watch);
    // A copy of the crate inside another repository is not that repository's commit.
    if !Path::new(".git").exists() {
        return;
    }
    let Some(commit) = git(&["rev-parse", "HEAD"]) else {
        return;
    };
    println!("cargo::rustc-env=CARDLAB_GIT_COMMIT={commit}");
    let Some(changes) = git(&[&["status", "--porcelain", "--"], &SOURCES[..]].concat()) else {
        return;
    };
    println!("cargo::rustc-env=CARDLAB_GIT_DIRTY={}", !changes.is_empty());
    // A clean build stays true to its commit until a source changes. A dirty one is worth
    // repeating after the next commit, if it is the kind that makes results.
    if !changes.is_empty() && std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        watch(&git(&["rev-parse", "--git-path", "logs/HEAD"]).unwrap_or_default());
    }
}
