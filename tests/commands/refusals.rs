//! Refusals that a program can match, and that each front end words in its own way.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use cardlab::Registry;
use cardlab::experiment::{Deals, Error, Named, Reason, Runner, Tournament, Tuning};
use cardlab::klondike::Solve;

use super::support::{DATA, Lab};

#[track_caller]
fn reason<T>(result: Result<T, Error>) -> Reason {
    match result.map(drop) {
        Err(Error::Refused(refusal)) => refusal.reason,
        other => panic!("no refusal: {other:?}"),
    }
}

fn runner<'a>() -> Runner<'a> {
    Runner::new(Registry::builtin()).with_threads(1)
}

fn tournament(game: &str, strategy: &str) -> Tournament {
    Tournament::new(game, Deals::seeds(0..2).unwrap()).with_strategies([strategy])
}

#[test]
fn a_wrong_name_or_setting_is_named() {
    let refuse = |tournament: Tournament| reason(runner().run(&tournament));
    let (greedy, klondike) = (
        || tournament("klondike", "greedy"),
        |strategy| tournament("klondike", strategy),
    );
    for (sort, tournament) in [
        (Named::Game, tournament("x", "greedy")),
        (Named::Strategy, klondike("x")),
        (Named::Strategy, klondike("rollout:base=x")),
        (Named::Parameter, klondike("heuristic:x=1")),
        (Named::Option, greedy().with_option("x", [1])),
        (Named::Arena, greedy().with_option("arena", ["x"])),
        (Named::Metric, greedy().with_rank_by("x")),
        (Named::Entrant, greedy().with_baseline("x")),
    ] {
        assert_eq!(refuse(tournament), Reason::Unknown(sort, "x".into()));
    }
    let solve = Solve::new("0".parse().unwrap());
    let tuning = Tuning::new("klondike", "heuristic");
    let ponte = tournament("ponte", "cheap");
    for (name, reason) in [
        ("rules", refuse(greedy().with_option("rules", ["x"]))),
        ("draw", refuse(greedy().with_option("draw", [99]))),
        ("max_moves", refuse(greedy().with_option("max-moves", [0]))),
        ("tricks", refuse(ponte.with_option("tricks", [99]))),
        ("samples", refuse(klondike("rollout:samples=-1"))),
        ("sight", refuse(klondike("solver"))),
        ("max_nodes", reason(runner().run(&solve.with_max_nodes(0)))),
        ("step", reason(runner().run(&tuning.with_step(9.0)))),
        ("threads", reason(runner().with_threads(0).run(&greedy()))),
        ("seeds", reason("5..x".parse::<Deals>())),
    ] {
        assert_eq!(reason, Reason::Setting(name.into()));
    }
    assert_eq!(reason(Deals::decks(["absent.txt"])), Reason::BadFile);
    assert_eq!(refuse(klondike("absent.toml")), Reason::BadFile);
}

#[test]
fn each_fault_of_a_folder_has_its_reason() -> Result<(), Error> {
    let (lab, greedy) = (Lab::new(), tournament("klondike", "greedy"));
    let folder = lab.path("a");
    assert_eq!(reason(runner().open(&folder)), Reason::NotARun);
    let results = runner().summary_only().run_into(&greedy, &folder)?;
    assert_eq!(reason(results.rows()), Reason::NoRows);
    assert_eq!(reason(runner().run_into(&greedy, &folder)), Reason::Exists);
    let manifest = lab.read("a/run.toml");
    for (old, new, expected) in [
        ("format = ", "format = 9", Reason::LaterFormat),
        ("format = ", "format ", Reason::Damaged),
    ] {
        lab.write("a/run.toml", manifest.replacen(old, new, 1));
        assert_eq!(reason(runner().open(&folder)), expected);
    }

    let verify = |name| reason(runner().verify(format!("{DATA}/format-2/{name}"), None));
    assert_eq!(verify("python"), Reason::Unplayable);
    assert_eq!(verify("unfinished-tuning"), Reason::Incomplete);

    let (busy, mut second) = (lab.path("busy"), None);
    let endless = Tournament::new("klondike", Deals::seeds(0..1 << 40)?);
    let interrupt = runner().on_progress(|progress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => {
            second.get_or_insert_with(|| reason(runner().resume(&busy)));
            ControlFlow::Break(())
        }
    });
    { interrupt }.run_into(&endless, &busy)?;
    assert_eq!(second, Some(Reason::Busy));
    Ok(())
}

/// The programs are what the user is asked to trust, so nothing in them is reworded.
#[cfg(unix)]
#[test]
fn the_command_line_adds_the_flag_and_quotes_programs_exactly() -> Result<(), Error> {
    let lab = Lab::new();
    lab.write("greets.sh", r#"read -r hello; echo '{"protocol":1}'"#);
    let program = &format!("sh {} '[`out`]'", lab.path("greets.sh").display());
    let external = tournament("klondike", &format!("exec:{program}"));
    runner().run_into(&external, lab.path("a"))?;
    assert_eq!(
        reason(runner().verify(lab.path("a"), None)),
        Reason::NeedsExec
    );
    let ended = lab.run("verify a").expect(2, "add --allow-exec\n");
    assert!(ended.err.contains(program), "{}", ended.err);
    lab.run("run --max-moves 0")
        .expect(2, "--max-moves must be");
    Ok(())
}

/// Each line of code under `path`, after its file's name, without comments and unit tests.
fn code(path: &Path) -> Vec<String> {
    let name = path.to_string_lossy().replace('\\', "/");
    if let Ok(entries) = fs::read_dir(path) {
        return Vec::from_iter(entries.flat_map(|entry| code(&entry.unwrap().path())));
    }
    if !name.ends_with(".rs") || name.ends_with("tests.rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    lines.map(|line| format!("{name}: {line}")).collect()
}

/// A flag that is a whole string is a word of a command, which is data.
fn names_a_flag(line: &str) -> bool {
    let is_flag = |(at, _)| {
        let rest: &str = &line[at + 2..];
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "-={}".contains(c));
        rest.starts_with(|c: char| c.is_alphabetic() || c == '{')
            && !(line[..at].ends_with('"') && after.starts_with('"'))
    };
    line.match_indices("--").any(is_flag) || line.contains(" -s\"") || line.contains("`cardlab ")
}

#[test]
fn the_library_mentions_only_real_settings_and_names_no_flag() {
    // What spells the flags, and text that is the same in every front end.
    const NO_ERRORS: [&str; 6] = [
        "runner/shell.rs",
        "ponte/src/experiment/findings.rs",
        "review/trace.rs",
        "{name} is incomplete",
        "{name} is only shard",
        "in place of the built-in one",
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (cli, library): (Vec<_>, Vec<_>) = ["crates", "src", "strategies"]
        .into_iter()
        .flat_map(|folder| code(&root.join(folder)))
        .map(|line| line[root.as_os_str().len()..].to_owned())
        .partition(|line| line.starts_with("/crates/cli") || line.starts_with("/crates/tui"));
    assert!(cli.iter().filter(|line| names_a_flag(line)).count() > 20);
    let is_wrong =
        |line: &&String| names_a_flag(line) && !NO_ERRORS.iter().any(|text| line.contains(text));
    assert_eq!(Vec::from_iter(library.iter().filter(is_wrong)), [""; 0]);

    let completions = Lab::new().ok("completions bash").out;
    let words = Vec::from_iter(completions.split([' ', '"']));
    let mentions = library.iter().flat_map(|line| line.split("[`").skip(1));
    let names = mentions.filter_map(|rest| rest.split(['`', '=']).next());
    let names = Vec::from_iter(names.filter(|name| name.starts_with(char::is_alphabetic)));
    assert!(names.len() > 50);
    for name in names {
        let flag = format!("--{}", name.replace('_', "-"));
        let word = name.strip_suffix("()").unwrap_or(&flag);
        assert!(words.contains(&word), "there is no {word}");
    }
}
