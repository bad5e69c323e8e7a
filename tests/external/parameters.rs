//! Programs that declare parameters.

use std::process::Command;

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;

use super::Script;

const DECLARED: &str = r#"[{"name":"depth","type":"integer","default":2,"lowest":0,"highest":9},
{"name":"shy","type":"flag","default":false}]"#;

/// Resigns at once, and counts its depth, or 2 if it was told none.
fn script(declared: &str) -> Script {
    let script = Script::new("");
    script.write(&format!(
        r#"cd "${{0%/*}}"
echo $$ >> pids
while read -r line; do
    printf '%s\n' "$line" >> input
    case $line in
    *'"hello"'*) echo '{{"protocol":1,"parameters":{}}}' ;;
    *'"depth"'*) depth=${{line#*'"depth":'}}; depth=${{depth%%,*}} ;;
    *'"turn"'*) echo '{{"turn":0,"move":null,"counts":{{"told":'${{depth:-2}}'}}}}' ;;
    esac
done
"#,
        declared.replace('\n', "")
    ));
    script
}

fn cardlab(script: &Script, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardlab"));
    command.current_dir(script.0.path());
    command.args(shlex::split(line).unwrap());
    command
}

fn said(ended: Assert) -> String {
    String::from_utf8_lossy(&ended.get_output().stderr).into_owned()
}

fn column(script: &Script, file: &str, name: &str) -> Vec<String> {
    let mut file = csv::Reader::from_path(script.0.path().join(file)).unwrap();
    let at = file.headers().unwrap().iter().position(|it| it == name);
    let cell = |row: csv::Result<csv::StringRecord>| row.unwrap()[at.unwrap()].to_owned();
    file.records().map(cell).collect()
}

#[test]
fn a_sweep_has_a_column_and_its_folder_starts_nothing_by_itself() {
    let script = script(DECLARED);
    let run = "run -s 'exec:metrics=told depth=0|5 sh ./strategy.sh' --seed 0 --threads 1 --out a";
    cardlab(&script, run).assert().success();
    assert_eq!(column(&script, "a/summary.csv", "depth"), ["0", "5"]);
    assert_eq!(column(&script, "a/games.csv", "told"), ["0", "5"]);
    assert_eq!(
        column(&script, "a/games.csv", "entrant")[1],
        "exec:depth=5 metrics=told sh ./strategy.sh"
    );
    let start = script
        .messages()
        .into_iter()
        .find(|it| it["type"] == "start");
    assert_eq!(
        start.unwrap()["parameters"].to_string(),
        r#"{"depth":0,"shy":false}"#
    );
    let starts = script.lines("pids").len();
    cardlab(&script, "verify a").assert().code(2);
    cardlab(&script, "replay a --seed 0").assert().code(2);
    assert_eq!(script.lines("pids").len(), starts);
    cardlab(&script, "verify a --allow-exec").assert().success();
}

#[test]
fn a_tuning_finds_the_best_value_and_its_file_starts_no_program() {
    let script = script(DECLARED);
    let tune = "tune -s 'exec:metrics=told sh ./strategy.sh' --objective told --generations 6 \
        --step 0.3 --deals 1 --threads 1 --out a";
    let tuned = said(cardlab(&script, tune).assert().success());
    let (_, flag) = tuned.split_once("them with ").expect(&tuned);
    let starts = script.lines("pids").len();
    let run = "run -s a/parameters.toml --seed 0";
    let refusal = said(cardlab(&script, run).assert().code(2));
    assert!(refusal.ends_with(&format!("give {flag}")), "{refusal}");
    assert_eq!(script.lines("pids").len(), starts);
    let run = format!("run {flag} --seed 0 --out b");
    cardlab(&script, &run).assert().success();
    let told: u8 = column(&script, "b/games.csv", "told")[0].parse().unwrap();
    assert!(told >= 8, "{told}");
    cardlab(&script, "verify a --allow-exec").assert().success();
}

#[test]
fn a_parameter_file_starts_no_nested_program() {
    let script = script(DECLARED);
    let file = "strategy = 'rollout'\n[parameters]\nothers = 'exec:depth=1 sh ./strategy.sh'\n\
        samples = [1, 2]";
    std::fs::write(script.0.path().join("a.toml"), file).unwrap();
    let refusal = said(cardlab(&script, "ponte run -s a.toml").assert().code(2));
    let flag = "-s 'rollout:others=(exec:depth=1 sh ./strategy.sh),samples=1|2'";
    assert!(refusal.contains(flag), "{refusal}");
    assert!(!script.0.path().join("pids").exists());
}

#[test]
fn a_refusal_quotes_the_whole_program() {
    let script = script(DECLARED);
    let file = "strategy = 'exec:true`] ; touch unquoted'";
    std::fs::write(script.0.path().join("a.toml"), file).unwrap();
    let refusal = said(cardlab(&script, "run -s a.toml").assert().code(2));
    let flag = "-s 'exec:true`] ; touch unquoted'";
    assert!(refusal.contains(flag), "{refusal}");
}

#[test]
fn a_bad_declaration_or_value_names_its_fault() {
    let one = |rest: &str| format!(r#"[{{"name":"depth",{rest}}}]"#);
    for (declared, fault) in [
        (DECLARED.to_owned(), "an integer from 0 to 9"),
        ("null".to_owned(), "takes no parameters"),
        ("{}".to_owned(), "cannot read its parameters"),
        (DECLARED.replace("shy", "depth"), "twice"),
        (DECLARED.replace("shy", "timeout"), "another name"),
        (DECLARED.replace("shy", "a b"), "only ASCII"),
        (one(r#""type":"integer","default":0.5"#), "must be integers"),
        (one(r#""type":"real","default":0,"lowest":0"#), "or neither"),
        (
            one(r#""type":"choice","default":"a","choices":["a","b,c"]"#),
            "must be words",
        ),
    ] {
        let run = "run -s 'exec:depth=10 sh ./strategy.sh' --seed 0";
        let script = script(&declared);
        let message = said(cardlab(&script, run).assert().code(2)).replace('\n', " ");
        assert!(message.contains(fault), "{declared}: {message}");
    }
}
