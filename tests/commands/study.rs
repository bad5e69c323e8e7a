//! `study`: a command line in a TOML file.

use cardlab::cards::Random;

use super::support::Lab;

const STUDY: &str = r#"
seeds = "0..20"
rules = ["paciencia", "draw3"]
worry_back = false
max-moves = 1e3
strategy = ["greedy", { name = "heuristic", label = "ours", parameters = { home = [0, 30] } }]
"#;

#[test]
fn a_study_is_its_flags_and_later_flags_win() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    lab.ok("study study.toml --seed 4 --out a");
    let flags = "--rules paciencia,draw3 --worry-back no --max-moves 1000";
    lab.ok(&format!(
        "run -s greedy -s 'ours=heuristic:home=0|30' {flags} --seed 4 --out b"
    ));
    lab.assert_same_results("a", "b");
    let printed = lab.ok("study --print study.toml").out;
    lab.ok(&format!(
        "{} --out c",
        printed.trim().strip_prefix("cardlab").unwrap()
    ));
    assert_eq!(lab.column("c/summary.csv", "games"), ["20"; 6]);
}

#[test]
fn other_commands_are_studies_too() {
    let lab = Lab::new();
    for (study, header) in [
        ("command = 'solve'\nseed = 0", "seed,rules,verdict"),
        ("command = 'ponte compare'\nseed = 0", "file,rules,seat0"),
        (
            "command = 'ponte run'\nseed = 0\nstrategy = ['cheap', 'random']",
            "seed,rules,follow",
        ),
    ] {
        lab.write("study.toml", study);
        assert!(lab.ok("study study.toml --out -").out.starts_with(header));
    }
}

#[test]
fn mistakes_name_their_line_and_cure() {
    let lab = Lab::new();
    for (study, message) in [
        (
            "seed = 1\nrulez = 'draw3'",
            "line 2: unknown key \"rulez\"; did you mean \"rules\"?",
        ),
        (
            "[[strategy]]\nname = 'greedy'\nlable = 'x'",
            "line 3: unknown key \"lable\"",
        ),
        ("\nseeds = 5", "line 2"),
        ("strict = 'yes'", "true or false"),
        ("max_moves = 5\nmax-moves = 6", "given twice"),
        ("rules = []", "the list is empty"),
        ("command = 'resume'", "unknown command"),
        ("format = 2", "upgrade"),
        ("seeds = 0..5", "not valid TOML"),
        (
            "\nseed =\u{a0}5",
            "line 2: this is not valid TOML: it has a no-break space",
        ),
        ("# nothing", "it sets nothing"),
        (&"#".repeat((1 << 20) + 1), "limit of 1 MiB"),
    ] {
        lab.write("study.toml", study);
        lab.run("study study.toml").expect(2, message);
    }
    assert_eq!(lab.files(".").len(), 1);
}

#[test]
fn a_damaged_study_is_read_or_refused() {
    let (lab, mut random) = (Lab::new(), Random::from_seed(0));
    for _ in 0..150 {
        let mut bytes = STUDY.as_bytes().to_vec();
        let place = random.below(bytes.len() as u32) as usize;
        bytes[place] = random.pick(b"\0\n\"'=[]{},.-#9x\xff").unwrap();
        lab.write("study.toml", &bytes);
        let ended = lab.run("study --print study.toml");
        assert!(matches!(ended.status, Some(0 | 2)), "{}", ended.err);
    }
}
