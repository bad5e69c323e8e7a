//! Which games have default rules, and which must be given some.

use cardlab::Registry;
use cardlab::cards::{DealFormat, Deck};
use cardlab::experiment::{Deals, Error, Runner, Tournament};
use cardlab::klondike::Solve;

use super::support::{DATA, Lab};

const REFUSAL: &str = "has no default rules; choose them with --rules, most likely draw";
const RUN: &str = "run -s greedy --threads 1 --out -";
const SOLVE: &str = "solve --max-nodes 100 --threads 1 --out -";

/// Seed 7 in three formats, a trace of its first move, and a list of deal numbers.
fn lab_with_files() -> Lab {
    let (lab, deck) = (Lab::new(), Deck::from_seed(7));
    lab.write("plain.txt", DealFormat::Deck.write(&deck));
    lab.write("pysol.txt", DealFormat::PySol.write(&deck));
    lab.write(
        "deals.csv",
        lab.ok("deal --deck pysol.txt --format csv").out,
    );
    let trace = lab.ok("replay --seed 7 --max-moves 1 --format csv").out;
    lab.write("trace.csv", trace);
    lab.write("list.txt", "greenfelt:1\n");
    lab
}

#[test]
fn every_command_refuses_a_position_or_another_programs_deal_without_rules() {
    let lab = lab_with_files();
    let mut lines = Vec::new();
    for command in [RUN, SOLVE, "replay", "advise -s greedy --samples 1"] {
        lines.push(format!("{command} --deck pysol.txt"));
        lines.push(format!("{command} --seed solvitaire:1 --draw 3"));
    }
    for command in [
        "solve --max-nodes 100",
        "replay",
        "advise -s greedy --samples 1",
    ] {
        lines.push(format!("{command} --deck pysol.txt --trace trace.csv"));
    }
    lines.extend([
        format!("{RUN} --deck plain.txt pysol.txt"),
        format!("{RUN} --seeds-file list.txt"),
        format!("{SOLVE} --position pysol.txt"),
        "advise -s greedy --samples 1 --position plain.txt".to_owned(),
    ]);
    for line in lines {
        lab.run(&line).expect(2, REFUSAL);
        lab.ok(&format!("{line} --rules paciencia"));
    }
    lab.run("play --seed pysol:1").expect(2, REFUSAL);
    lab.run("play --position pysol.txt").expect(2, REFUSAL);
}

#[test]
fn the_library_refuses_them_too() -> Result<(), Error> {
    let (mut runner, deals) = (
        Runner::new(Registry::builtin()),
        "pysol:1".parse::<Deals>()?,
    );
    for refused in [
        runner.run(&Tournament::new("klondike", deals.clone())),
        runner.run(&Solve::new(deals)),
        runner.run(&Solve::positions([format!("{DATA}/positions/known.txt")])?),
    ] {
        let cure = REFUSAL.replace("--rules", "[`rules`]");
        assert!(matches!(refused, Err(Error::Refused(why)) if why.contains(&cure)));
    }
    Ok(())
}

#[test]
fn seeds_our_own_files_and_study_files_keep_the_default() {
    let lab = lab_with_files();
    for deal in ["--seed 7", "--deck plain.txt", "--deck deals.csv"] {
        assert!(lab.ok(&format!("{RUN} {deal}")).out.contains(",paciencia,"));
    }
    for study in [
        "strategy = 'greedy'\nseed = 'pysol:1'",
        "command = 'solve'\nmax-nodes = 100\nposition = 'pysol.txt'",
    ] {
        lab.write("study.toml", study);
        let rows = lab.ok("study study.toml --out -").out;
        assert!(rows.contains(",paciencia,"), "{rows}");
        let printed = lab.ok("study --print study.toml --out -").out;
        assert_eq!(lab.ok(&printed["cardlab".len()..]).out, rows);
        let changed = lab.ok("study study.toml --rules draw3 --out -").out;
        assert!(changed.contains(",draw3,") && !changed.contains("paciencia"));
    }
}

#[test]
fn a_folder_keeps_its_rules_and_its_command_names_them() -> Result<(), Error> {
    let lab = Lab::new();
    lab.ok("run -s greedy --threads 1 --rules paciencia --seeds pysol:1..=2 --out a");
    // As 0.1.0 recorded it.
    lab.edit("a/run.toml", " --rules paciencia", "");
    let results = Runner::new(Registry::builtin()).open(lab.path("a"))?;
    let again = lab.ok(&format!(
        "{} --out -",
        &results.command()["cardlab".len()..]
    ));
    assert_eq!(again.out, lab.read("a/games.csv"));
    lab.ok("replay a --seed pysol:2");
    lab.ok("resume a --seeds pysol:1..=3");
    Ok(())
}
