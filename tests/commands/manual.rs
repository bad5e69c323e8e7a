//! The README, the docs and `--help` say what the program does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::support::{Ended, Lab};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    let list = |folder: &str| {
        let entries = fs::read_dir(root.join(folder)).unwrap();
        entries.map(|entry| entry.unwrap().path())
    };
    let docs = list("docs").filter(|path| path.extension() == Some("md".as_ref()));
    let write_ups = list("results").map(|folder| folder.join("README.md"));
    let others = ["README.md", "CHANGELOG.md", "results/README.md"].map(|page| root.join(page));
    docs.chain(write_ups.filter(|path| path.exists()))
        .chain(others)
        .collect()
}

fn blocks<'a>(page: &'a str, fence: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(fence)
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
}

/// Blocks marked `sh` run, in one empty folder for each page. Those marked `bash` are long, need a
/// person or need the repository.
#[test]
fn the_examples_run() {
    let programs = Path::new(env!("CARGO_BIN_EXE_cardlab")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut lines = 0;
    for page in pages() {
        let (lab, text) = (Lab::new(), fs::read_to_string(&page).unwrap());
        let script: String = blocks(&text, "```sh\n").collect();
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", &script])
            .current_dir(lab.path("."))
            .env("PATH", &path);
        let ended = Ended::from(shell.output().unwrap());
        assert_eq!(ended.status, Some(0), "{}: {}", page.display(), ended.err);
        lines += script.lines().count();
    }
    assert!(lines > 30);
}

/// `.ci/checks/rust-strategies.sh` builds that file, and runs the tutorial's commands with it.
#[test]
fn the_tutorial_shows_the_example_strategy() {
    let read = |path| fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let page = read("docs/tutorial.md");
    let example = read("examples/strategy-file/digger.rs");
    let (_header, code) = example.split_once("\n\n").unwrap();
    assert_eq!(blocks(&page, "```rust\n").collect::<Vec<_>>(), [code]);
}

/// The names by which links point to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    headings
        .map(|line| line.replace(is_dropped, "").trim().replace(' ', "-"))
        .collect()
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1);
        let links = links.map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let is_found = target.exists()
                && (anchor.is_empty() || anchors(&target).iter().any(|name| name == anchor));
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_help_has_examples_and_every_shell_has_completions() {
    let lab = Lab::new();
    let (mut waiting, mut seen) = (vec![String::new()], 0);
    while let Some(command) = waiting.pop() {
        let help = lab.ok(&format!("{command} --help")).out;
        assert!(help.contains("Examples:\n  cardlab"), "{command}");
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let listed = listed
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.starts_with("   "));
        let names = listed.filter_map(|line| line.split_whitespace().next());
        waiting.extend(
            names
                .filter(|&name| name != "help")
                .map(|name| format!("{command} {name}")),
        );
        seen += 1;
    }
    assert!(seen > 20);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            lab.ok(&format!("completions {shell}"))
                .out
                .contains("follow-suit")
        );
    }
}
