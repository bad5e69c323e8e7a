//! Naming, sweeping and building strategies.

use cardlab::Registry;
use cardlab::klondike::{Entry, Parameter, Rules, Setup, Sight};
use cardlab_core::catalog::{Attachments, Value};

pub fn registry() -> Registry {
    let wrapper = Entry::new("wrapper", "Plays as its base does", |settings| {
        settings.strategy("base")
    })
    .parameter(Parameter::integer("count", 3, -5..=5000, ""))
    .parameter(Parameter::real("rate", 0.5, 0.0..=1.0, ""))
    .parameter(Parameter::flag("eager", false, ""))
    .parameter(Parameter::choice("mode", "plain", &["plain", "fancy"], ""))
    .parameter(Parameter::strategy("base", "greedy", ""))
    .parameter(Parameter::file("weights", ""));
    let by_rules = |setup: Setup| format!("wrapper:count={}", setup.rules.draw());
    Registry::builtin()
        .with_klondike(wrapper)
        .with_klondike(Entry::alias("pick", "", by_rules))
        .with_klondike(Entry::alias("loop", "", |_| "loop".to_owned()))
}

fn expand(text: &str) -> Result<Vec<String>, String> {
    let setup = Setup::new(Rules::DRAW3, Sight::Table);
    match registry()
        .klondike()
        .expand(text, setup, &mut Attachments::from_disk())
    {
        Ok(specs) => Ok(specs.iter().map(ToString::to_string).collect()),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn names_are_canonical() {
    for (typed, name) in [
        (
            " wrapper: eager = true , count=1k",
            "wrapper:count=1000,eager=yes",
        ),
        (
            "wrapper:rate=.250,base=(greedy)",
            "wrapper:rate=0.25,base=greedy",
        ),
        (
            "wrapper:base=wrapper:count=1",
            "wrapper:base=(wrapper:count=1)",
        ),
        ("wrapper:base=pick", "wrapper:base=(wrapper:count=3)"),
        ("pick", "wrapper:count=3"),
    ] {
        assert_eq!(expand(typed).unwrap(), [name]);
    }
}

#[test]
fn a_sweep_makes_one_entrant_for_each_combination() {
    let entrants = expand("wrapper:count=1|2,base=greedy|(wrapper:mode=plain|fancy)").unwrap();
    assert_eq!(entrants.len(), 6);
    assert_eq!(entrants[0], "wrapper:count=1,base=greedy");
    assert_eq!(entrants[5], "wrapper:count=2,base=(wrapper:mode=fancy)");
}

#[test]
fn each_mistake_names_its_cure() {
    let huge_sweep = format!("wrapper:count={0},rate={0}", ["1"; 101].join("|"));
    for (typed, cure) in [
        ("gredy", "did you mean \"greedy\"?"),
        ("wrapper:cuont=1", "did you mean \"count\"?"),
        ("greedy:depth=1", "takes no parameters"),
        ("wrapper:count=6000", "an integer from -5 to 5000"),
        ("wrapper:rate=NaN", "a number from 0 to 1"),
        ("wrapper:count=1,2", "key=1|2"),
        ("wrapper:count=1,count=2", "given twice"),
        ("wrapper:base=(greedy", "brackets"),
        (
            "wrapper:weights=no-such-file",
            "cannot read \"no-such-file\"",
        ),
        ("pick:count=1", "stands for wrapper:count=3"),
        ("loop", "nested more than 8 deep"),
        (&huge_sweep, "more than 10000 entrants"),
        (&"x".repeat(70_000), "64 KiB"),
    ] {
        let error = expand(typed).unwrap_err();
        assert!(error.contains(cure), "{error}");
    }
}

#[test]
fn a_users_strategy_shadows_a_built_in() {
    let mine = Entry::alias("greedy", "", |_| "random".to_owned());
    let registry = Registry::builtin().with_klondike(mine);
    let spec = registry
        .klondike()
        .parse("greedy", Setup::default(), &mut Attachments::from_disk());
    assert_eq!(spec.unwrap().name(), "random");
}

#[test]
fn reading_an_undeclared_parameter_is_an_error() {
    let forgetful = Entry::new("forgetful", "", |settings| settings.strategy("base"));
    let registry = Registry::default().with_klondike(forgetful);
    let error = registry
        .klondike()
        .player("forgetful", Setup::default())
        .unwrap_err();
    assert!(
        error.to_string().contains("Parameter::strategy(\"base\""),
        "{error}"
    );
}

#[test]
fn parameter_files_load_or_say_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuned.toml");
    let load = |text: &str| {
        std::fs::write(&path, text).unwrap();
        expand(path.to_str().unwrap())
    };
    let file = "\u{feff}format = 1\r\nstrategy = \"wrapper\"\n[parameters]\nrate = 0.125\neager = true\ncount = [1, 2]\n";
    assert_eq!(
        load(file).unwrap()[1],
        "wrapper:count=2,rate=0.125,eager=yes"
    );
    assert!(load("format = 2").unwrap_err().contains("upgrade"));
    assert!(
        load("stratgy = \"greedy\"")
            .unwrap_err()
            .contains("did you mean \"strategy\"?")
    );
    assert!(
        load("strategy = \"exec\"")
            .unwrap_err()
            .contains("needs a command")
    );
}

#[test]
fn a_file_parameter_holds_the_files_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my weights, v2.bin");
    std::fs::write(&path, [1, 2, 3]).unwrap();
    let text = format!("wrapper:weights=({})", path.display());
    let spec = registry()
        .klondike()
        .parse(&text, Setup::default(), &mut Attachments::from_disk())
        .unwrap();
    assert_eq!(spec.to_string(), text);
    assert!(
        matches!(spec.value("weights"), Some(Value::File { bytes, .. }) if **bytes == [1, 2, 3])
    );
}
