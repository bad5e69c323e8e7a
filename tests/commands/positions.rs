//! `advise`, `solve --position`, `run --position` and `review`.

use cardlab::Registry;
use cardlab::experiment::{Deals, Report, Runner, Tournament};
use cardlab::klondike::{Entry, Review};

use super::support::{DATA, Lab};

fn lab_with_positions() -> Lab {
    let lab = Lab::new();
    for name in ["known.txt", "unknown.txt"] {
        lab.write(name, lab.read(&format!("{DATA}/positions/{name}")));
    }
    lab
}

#[test]
fn a_position_and_its_trace_get_the_same_advice() {
    let lab = lab_with_positions();
    let trace = lab.ok("replay --seed 3 --rules draw3 --format csv").out;
    lab.write("t.csv", Vec::from_iter(trace.lines().take(15)).join("\n"));
    let games = [
        "--position known.txt",
        "--position unknown.txt",
        "--seed 3 --trace t.csv",
    ];
    let [known, unknown, traced] = games.map(|game| {
        lab.ok(&format!(
            "advise {game} --rules draw3 --samples 4 --format csv"
        ))
        .out
    });
    assert!(known.starts_with("from,to,card,win_chance,foundation_mean\n"));
    assert!(known.contains("\nstock,waste,,0."), "{known}");
    assert_eq!([&known, &known], [&unknown, &traced]);

    let text = lab
        .ok("advise --position known.txt --rules draw3 -s greedy")
        .out;
    assert!(text.contains(&lab.read("unknown.txt")), "{text}");
    lab.run("advise --position unknown.txt --rules draw3 --sight stock -s greedy")
        .expect(0, "optimistic");
    lab.run("advise").expect(2, "name a game");
    lab.run("advise --position t.csv")
        .expect(2, "t.csv: it is neither a position");
}

#[test]
fn positions_are_solved_into_a_folder_that_needs_no_file() {
    let lab = lab_with_positions();
    lab.write(
        "lost.txt",
        "Foundations: C-K D-K H-K S-T\n:\n:\n: <KS> <JS> QS\n:\n:\n:\n:",
    );
    lab.ok(
        "solve --position known.txt lost.txt --rules draw3,draw1 --worry-back no --objective foundation --out a",
    );
    let column = |name| lab.column("a/verdicts.csv", name).join(" ");
    assert_eq!(column("deck"), "known.txt known.txt lost.txt lost.txt");
    assert_eq!(column("verdict"), "winnable winnable unwinnable unwinnable");
    assert_eq!(column("seed").trim(), "");
    assert!(
        lab.read("a/run.toml")
            .contains("--position known.txt lost.txt")
    );

    let one = lab
        .ok("solve --position known.txt --rules draw3 --out b")
        .out;
    let (_, line) = one.split_once("The way to 52 cards").unwrap();
    assert!(
        lab.ok("resume b").out.ends_with(line),
        "a folder that is opened again finds the same line"
    );
    lab.run("solve --position unknown.txt --rules draw3")
        .expect(2, "cardlab advise");
    lab.write("known.txt", "gone");
    lab.ok("verify a");
}

#[test]
fn a_tournament_from_positions_is_kept_in_its_folder() {
    let lab = lab_with_positions();
    let endgame = "Foundations: C-K D-K H-K S-T\nPass: 2\nTalon: JS\n:\n: <KS> QS\n:\n:\n:\n:\n:";
    lab.write("=end.txt", endgame);
    let run = "run -s greedy -s random --position known.txt =end.txt";
    lab.run(run).expect(2, "a position has no default rules");
    lab.run(&format!("{run} --rules vegas1"))
        .expect(2, "=end.txt: it is pass 2");
    lab.run(&format!("{run} --rules draw3 --arena shift"))
        .expect(2, "has no arena");
    lab.ok(&format!(
        "{run} --rules draw3 --sight all --max-moves 60 --out a"
    ));
    let moves = lab.column("a/games.csv", "moves");
    assert_eq!(lab.column("a/games.csv", "won")[2], "1");
    assert_eq!(moves[2], "4");

    let alone = "replay -s random --position known.txt --rules draw3 --sight all --max-moves 60 --format csv";
    let trace = lab.ok(alone).out;
    assert_eq!((trace.lines().count() - 1).to_string(), moves[1]);
    lab.write("known.txt", "gone");
    let stored = "replay a -s random --position known.txt --format csv";
    assert_eq!(lab.ok(stored).out, trace);
    lab.ok("verify a");
    lab.ok("resume a");
    lab.ok("review a -s greedy --max-nodes 100 --out b");
    assert_eq!(lab.column("b/reviews.csv", "won")[1], "1");
    lab.run("run --deck a/inputs/deals.csv")
        .expect(2, "deals.csv");
}

#[test]
fn a_trace_that_ends_while_winnable_is_called_gave_up() {
    let lab = Lab::new();
    lab.ok("run -s greedy --rules draw3 --sight all --seeds 0..20 --out a");
    lab.ok("review a --out r");
    let column = |name| lab.column("r/reviews.csv", name);
    let mut seen = Vec::new();
    for (seed, kind) in column("kind").iter().enumerate() {
        if kind.is_empty() || seen.contains(kind) {
            continue;
        }
        let game = format!("--seed {seed} --rules draw3");
        lab.write("t.csv", lab.ok(&format!("replay {game} --format csv")).out);
        let said = lab.ok(&format!("solve {game} --trace t.csv")).out;
        let step = format!(
            "Step {}, {}, threw",
            column("step")[seed],
            column("played")[seed]
        );
        assert_eq!(said.contains("gave-up"), kind == "gave-up", "{said}");
        assert_eq!(said.contains(&step), kind != "gave-up", "{said}");
        seen.push(kind.clone());
    }
    assert!(seen.len() > 1 && seen.contains(&"gave-up".to_owned()));
}

#[test]
fn a_review_is_sharded_verified_and_reported_like_any_run() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s x<b>=random --seeds 0..3 --sight all --out a");
    let text = lab.ok("review a --out r --threads 2").out;
    assert_eq!(
        lab.column("r/reviews.csv", "won"),
        lab.column("a/games.csv", "won")
    );
    let first = lab.read("r/reviews.csv");
    assert!(first.starts_with("seed,entrant,won,verdict,step,kind,played,better,regret,deck\n"));
    assert!(
        first.contains("\n0,greedy,0,winnable,22,tableau-to-tableau,5H t4>t1,"),
        "{first}"
    );
    let replay = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("cardlab "));
    lab.ok(replay.unwrap());

    for shard in 0..2 {
        lab.ok(&format!("review a --shard {shard}/2 --out s{shard}"));
    }
    lab.ok("merge s0 s1 --out merged");
    lab.assert_same_results("r", "merged");
    lab.ok("verify r --sample 1");
    lab.ok("report r --out page");
    let page = lab.read("page/index.html");
    assert!(page.contains("Where x&lt;b&gt; goes wrong") && page.contains("cardlab replay a"));
}

#[test]
fn a_review_takes_only_the_games_of_a_klondike_tournament() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s random --sight all --seeds 0..4 --shard 1/2 --out a");
    lab.write("rows.csv", lab.ok("review a -s random --out -").out);
    assert_eq!(lab.column("rows.csv", "seed"), ["2", "3"]);
    assert_eq!(lab.column("rows.csv", "entrant"), ["random", "random"]);
    lab.run("review a -s gredy")
        .expect(2, "did you mean \"greedy\"");

    lab.ok("solve --seed 0 --out solved");
    lab.run("review solved")
        .expect(2, "not a tournament of Klondike");
    lab.copy(&format!("{DATA}/format-1/tournament"), "old");
    lab.ok("review old --max-nodes 1000 --shard 0/3 -s greedy --out -");
}

#[test]
fn a_review_offers_no_command_for_a_strategy_that_no_command_line_knows() {
    let lab = Lab::new();
    let own = Entry::new("own", "Greedy by another name", |settings| {
        (Registry::builtin().klondike()).player("greedy", settings.setup())
    });
    let mut runner = Runner::new(Registry::builtin().with_klondike(own));
    let tournament = Tournament::new("klondike", Deals::seeds(0..1).unwrap())
        .with_option("sight", ["all"])
        .with_strategies(["own", "greedy"]);
    let games = runner.run(&tournament).unwrap();
    let review = (runner.run_into(&Review::new(&games).unwrap(), lab.path("r"))).unwrap();
    let report = Report::new("", &[&review]).unwrap();
    // The program that opens the folder lacks the strategy altogether.
    let reopened = lab.ok("report r --out -").out;
    for text in [&review.to_text(200), report.html(), &reopened] {
        assert_eq!(text.matches("cardlab replay").count(), 1, "{text}");
        assert!(text.contains("The deal is seed 0."), "{text}");
    }
}

#[test]
fn a_strategy_that_has_changed_since_the_tournament_is_not_reviewed() {
    let tournament = Tournament::new("klondike", Deals::seeds(0..1).unwrap());
    let games = Runner::new(Registry::builtin()).run(&tournament.with_strategies(["greedy"]));
    let review = Review::new(&games.unwrap()).unwrap();
    let changed = Entry::new("greedy", "No longer greedy", |settings| {
        Registry::builtin()
            .klondike()
            .player("random", settings.setup())
    });
    let error = Runner::new(Registry::builtin().with_klondike(changed))
        .run(&review)
        .unwrap_err();
    assert!(
        error.to_string().contains("has the strategy changed?"),
        "{error}"
    );
}
