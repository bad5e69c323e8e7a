//! Experiments without the command line.

use std::ops::ControlFlow;

use cardlab::arena::{self, BoxedPolicy};
use cardlab::cards::Deck;
use cardlab::catalog::{self, IntoPlayer, StrategyError};
use cardlab::experiment::{Deals, Error, Report, Results, Runner, Tournament, Tuning, compare};
use cardlab::game::{Description, Game, Metric, Options, Scorecard, Seat};
use cardlab::klondike::{Context, Entry, Move, Parameter, Solve, Strategy, View};
use cardlab::{Registry, ponte};

use super::support::Lab;

/// Takes the first move on offer, counts its decisions under `metric`, and panics at decision
/// number `patience`.
#[derive(Clone)]
struct Fragile {
    patience: i64,
    metric: &'static str,
}

impl Strategy for Fragile {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        self.patience -= 1;
        assert!(self.patience != 0, "out of patience");
        context.count(self.metric, -1);
        view.moves().first().copied()
    }
}

fn fragile(name: &str, declared: &str, metric: &'static str) -> Entry {
    let entry = Entry::new(name, "", move |settings| {
        let extra = settings.file("weights")?.map_or(0, <[u8]>::len);
        let patience = settings.integer::<i64>("games")? + extra as i64;
        Ok(Fragile { patience, metric })
    });
    (entry.parameter(Parameter::integer("games", 0, -9..=9, "")))
        .parameter(Parameter::file("weights", ""))
        .with_metric(declared, "")
}

/// Plays its lowest card, and counts its turns.
#[derive(Clone)]
struct Counting;

impl ponte::Strategy for Counting {
    fn choose(&mut self, view: &ponte::View<'_>, context: &mut Context) -> cardlab::cards::Card {
        context.count("turns", 1);
        view.legal().lowest().unwrap()
    }
}

fn runner() -> Runner<'static> {
    let counting = ponte::Entry::new("counting", "", |_| Ok(Counting)).with_metric("turns", "");
    let registry = Registry::builtin()
        .with_klondike(fragile("fragile", "debt", "debt"))
        .with_klondike(fragile("sloppy", "debt", "typo"))
        .with_klondike(fragile("clashing", "slots", "slots"))
        .with_ponte(counting)
        .with_arena(arena::Entry::new("mine", "", |_| {
            Ok("shift".parse::<BoxedPolicy>().unwrap())
        }))
        .with_game(HighCard, [bidder()]);
    Runner::new(registry).with_threads(2)
}

fn klondike(strategies: &[&str], seeds: u64) -> Tournament {
    Tournament::new("klondike", Deals::seeds(0..seeds).unwrap()).with_strategies(strategies)
}

fn column(results: &Results, file: &str, name: &str) -> Vec<String> {
    let rows = results.table(file).unwrap();
    rows.map(|row| row.unwrap().text(name).unwrap().to_owned())
        .collect()
}

#[test]
fn memory_and_folders_give_the_files_of_the_command_line() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s fast --rules paciencia,vegas1 --seeds 0..5 --out typed");
    let tournament = klondike(&["greedy", "fast"], 5).with_option("rules", ["paciencia", "vegas1"]);
    let in_memory = runner().run(&tournament).unwrap();
    runner().run_into(&tournament, lab.path("made")).unwrap();
    lab.assert_same_results("typed", "made");
    for results in [in_memory, runner().open(lab.path("typed")).unwrap()] {
        for name in ["games.csv", "summary.csv", "pairs.csv", "histograms.csv"] {
            let text = std::io::read_to_string(results.file(name).unwrap()).unwrap();
            assert_eq!(text, lab.read(&format!("typed/{name}")));
        }
        let rows = results.rows().unwrap().map(Result::unwrap).step_by(4);
        let cards: i64 = rows
            .map(|row| row.get::<i64>("foundation").unwrap().unwrap())
            .sum();
        let greedy = &results.standings()[0];
        assert_eq!(greedy.metrics["foundation"].value, cards as f64 / 5.0);
        assert_eq!(
            greedy.metrics["profit"].value,
            (5 * cards - 5 * 52) as f64 / 5.0
        );
        assert_eq!(
            results.pairs().len(),
            lab.column("typed/pairs.csv", "a").len()
        );
        assert!(
            Report::new("", &[&results])
                .unwrap()
                .html()
                .contains("<svg")
        );
    }
}

#[test]
fn a_cancelled_run_is_an_error_in_memory_and_resumes_in_a_folder() {
    let lab = Lab::new();
    let cancelling = || {
        runner().on_progress(|progress| match progress.done {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        })
    };
    let endless = klondike(&["greedy"], u64::MAX);
    assert!(matches!(
        cancelling().run(&endless),
        Err(Error::Interrupted)
    ));
    let first = cancelling().run_into(&endless, lab.path("a")).unwrap();
    assert!(!first.is_complete() && first.deals() > 0);
    assert_eq!(first.rows().unwrap().count() as u64, first.deals());
}

#[test]
fn a_panic_loses_one_game_in_every_arena_that_shares_it() {
    let sweep = klondike(&["fragile:games=-1|7"], 4).with_option("arena", ["none", "mine"]);
    let results = runner().run(&sweep).unwrap();
    assert_eq!(
        column(&results, "summary.csv", "failures"),
        ["0", "0", "4", "4"]
    );
    assert_eq!(
        column(&results, "summary.csv", "parameter.games"),
        ["-1", "-1", "7", "7"]
    );
    let alone = runner().run(&klondike(&["fragile:games=7"], 4).with_option("arena", ["shift"]));
    let shared = column(&results, "games.csv", "cards_moved")
        .into_iter()
        .skip(3)
        .step_by(4);
    assert_eq!(
        Vec::from_iter(shared),
        column(&alone.unwrap(), "games.csv", "cards_moved")
    );
    let first = results.first_failure().unwrap();
    assert!(first.reason.contains("out of patience"));
    assert_eq!((results.failed_games(), &*first.deal), (8, "seed 0"));
    assert_eq!(first.replay, None, "no command line knows the strategy");
}

#[test]
fn a_folder_keeps_the_files_of_its_strategies() {
    let lab = Lab::new();
    lab.write("weights", "123456");
    let strategy = format!("fragile:weights=({})", lab.path("weights").display());
    runner()
        .run_into(&klondike(&[&strategy], 4), lab.path("a"))
        .unwrap();
    std::fs::remove_file(lab.path("weights")).unwrap();
    assert_eq!(
        runner().verify(lab.path("a"), None).unwrap().replayed_deals,
        4
    );
    lab.ok("report a");
    lab.run("verify a").expect(2, "cannot play the run");
}

#[test]
fn a_strategy_has_metrics_of_its_own() {
    let tournament =
        klondike(&["greedy", "a=fragile", "b=fragile"], 2).with_option("max-moves", [3]);
    let tournament = tournament
        .with_option("rules", ["draw3"])
        .with_rank_by("debt");
    let results = runner().run(&tournament).unwrap();
    assert_eq!(
        column(&results, "games.csv", "debt"),
        ["", "-3", "-3", "", "-3", "-3"]
    );
    assert_eq!(
        column(&results, "summary.csv", "debt_mean"),
        ["", "-3.000000", "-3.000000"]
    );
    let pairs = results
        .pairs()
        .into_iter()
        .filter(|pair| pair.metric == "debt");
    assert_eq!(Vec::from_iter(pairs.map(|pair| pair.a + &pair.b)), ["ab"]);
    assert!(results.to_string().contains("3  greedy"), "{results}");

    let refusal = |name| runner().run(&klondike(&[name], 1)).unwrap_err().to_string();
    assert!(refusal("sloppy").contains("\"typo\", which it does not declare"));
    assert!(refusal("clashing").contains("a column \"slots\" already"));

    let ponte = Tournament::new("ponte", Deals::seeds(0..1).unwrap()).with_option("tricks", [3]);
    let results = runner()
        .run(&ponte.with_strategies(["counting", "cheap"]))
        .unwrap();
    assert_eq!(
        column(&results, "games.csv", "turns"),
        [["3"; 8], [""; 8]].concat()
    );
    assert_eq!(results.standings()[0].metrics["turns"].value, 3.0);
}

#[test]
fn a_solve_a_tuning_and_a_comparison_run_in_memory() {
    let solve = Solve::new(Deals::seeds(0..4).unwrap()).with_option("rules", ["draw1"]);
    let solved = runner().run(&solve.with_option("draw", [1, 3])).unwrap();
    assert_eq!(column(&solved, "summary.csv", "rules"), ["draw1", "draw3"]);
    let winnable = column(&solved, "summary.csv", "winnable")[1]
        .parse::<f64>()
        .unwrap();
    assert_eq!(
        solved.standings()[1].metrics["winnable"].value,
        winnable / 4.0
    );

    let tuning = Tuning::new("klondike", "heuristic")
        .only(["home"])
        .with_deals(5);
    let tuned = runner().run(&tuning.with_generations(1)).unwrap();
    assert!(tuned.standings()[1].strategy.starts_with("heuristic:home="));

    assert_eq!(tuned.standings()[0].parameters["home"], "30");

    let [a, b] = [4, 9].map(|seeds| runner().run(&klondike(&["greedy"], seeds)).unwrap());
    let first = &compare(&[&a, &b]).unwrap().pairs()[1];
    assert_eq!(
        (&*first.a, first.deals, first.difference.value),
        ("run1/greedy", 4, 0.0)
    );
    assert!(
        compare(&[&a, &solved])
            .unwrap_err()
            .to_string()
            .contains("not a tournament")
    );
}

/// Each seat gets a card, and scores its rank if that is at least its bid.
struct HighCard;

struct Bidder(i64);

impl catalog::Player for Bidder {
    type Setup = ();
}

impl IntoPlayer<Bidder> for Bidder {
    fn into_player(self) -> Bidder {
        self
    }
}

fn bidder() -> catalog::Entry<Bidder> {
    catalog::Entry::new("bidder", "", |settings| {
        Ok(Bidder(settings.integer("bid")?))
    })
    .parameter(Parameter::integer("bid", 12, -1..=13, ""))
}

impl Game for HighCard {
    type Player = Bidder;
    type Table = Vec<Bidder>;

    fn describe(&self) -> Description {
        let points = Metric::mean("points", "Points").with_histogram();
        Description::new("high-card", "")
            .multiplayer()
            .with_metric(points)
    }

    fn setup(&self, _: &Options) -> Result<(), StrategyError> {
        Ok(())
    }

    fn table(&self, seats: Vec<Seat<Bidder>>) -> Result<Vec<Bidder>, StrategyError> {
        seats.iter().map(Seat::player).collect()
    }

    fn play(&self, table: &mut Vec<Bidder>, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        for (seat, (Bidder(bid), card)) in table.iter().zip(deck.top_first()).enumerate() {
            assert!(*bid != 0, "no bid");
            scorecard.set(
                seat,
                0,
                if i64::from(card.rank()) >= *bid {
                    *bid
                } else {
                    0
                },
            );
        }
    }
}

#[test]
fn a_game_of_ones_own_is_played_guarded_and_tuned() {
    let play = |strategy| {
        let tournament = Tournament::new("high-card", Deals::seeds(0..3).unwrap());
        runner().run(&tournament.with_strategies([strategy]))
    };
    let results = play("bidder:bid=1|13").unwrap();
    let columns = "seed,strategy,points,end,deck,entrant";
    assert_eq!(results.rows().unwrap().columns().join(","), columns);
    assert_eq!(results.standings()[0].metrics["points"].value, 1.0);
    assert_eq!(
        column(&play("bidder:bid=0").unwrap(), "games.csv", "end"),
        ["crashed"; 3]
    );
    assert!(
        play("bidder:bid=-1")
            .unwrap_err()
            .to_string()
            .contains("points must be 0 to")
    );

    // A bid of 7 earns the most: 7 points on 7 ranks of 13.
    let tuning = Tuning::new("high-card", "bidder")
        .only(["bid=1..13"])
        .with_step(0.3);
    let tuned = runner()
        .run(&tuning.with_generations(8).with_deals(300))
        .unwrap();
    assert!(
        tuned.pairs()[0].difference.interval.unwrap().low > 1.0,
        "{tuned}"
    );
}

#[test]
fn a_tuning_is_shown_by_a_program_that_lacks_its_game() {
    let lab = Lab::new();
    let tuning = Tuning::new("high-card", "bidder").only(["bid=1..13"]);
    let tuning = tuning.with_generations(2).with_deals(20);
    let tuned = runner().run_into(&tuning, lab.path("a")).unwrap();
    let opened = Runner::new(Registry::builtin()).open(lab.path("a"));
    let opened = opened.unwrap();
    let gain = |results: &Results| results.pairs()[0].difference.value;
    assert_eq!(gain(&opened), gain(&tuned));
    assert_eq!(column(&opened, "curve.csv", "generation"), ["1", "2"]);
    assert!(lab.ok("report a --out -").out.contains("Learning curve"));
    lab.run("verify a").expect(2, "cannot play");
}
