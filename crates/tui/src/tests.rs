//! The screen and the scores, without a terminal.

use cardlab_core::cards::{Deck, Random};
use cardlab_klondike::solver::{Objective, Revision, Solver, Verdict};
use cardlab_klondike::{Entry, Pile, Player, Rules, Setup};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::*;

fn app(rules: Rules, seed: u64, (policy, slots): (&str, u8)) -> App {
    let (registry, setup) = (
        cardlab::Registry::builtin().into(),
        Setup::new(rules, Sight::Table),
    );
    let strategy = NamedStrategy::parse("greedy", setup, &registry);
    let options = GameOptions {
        opening: Opening {
            deck: Deck::from_seed(seed),
            seed: Some(seed),
            rules,
            policy: policy.parse().unwrap(),
            slots,
        },
        position: None,
        deal_name: format!("seed {seed}"),
        is_winnable: false,
        sight: setup.sight,
        choices: Vec::new(),
        file: None,
        strategy: strategy.unwrap(),
        strategy_seed: 0,
        max_moves: 2000,
        is_watched: false,
        style: TerminalStyle {
            has_colour: false,
            is_ascii: true,
            width: 80,
        },
    };
    App::new(options, Arc::new(registry), mpsc::channel().0)
}

fn type_in(app: &mut App, keys: &str) {
    for key in keys.chars() {
        app.handle(&Event::Key(KeyCode::Char(key).into()));
    }
}

fn drawn(app: &mut App, width: u16, height: u16) -> String {
    app.area = Rect::new(0, 0, width, height);
    let mut buffer = Buffer::empty(app.area);
    screen::draw(app, &mut buffer);
    let lines = buffer.content.chunks(width.into()).map(|cells| {
        let line: String = cells.iter().map(|cell| cell.symbol()).collect();
        format!("{}\n", line.trim_end())
    });
    lines.collect()
}

#[test]
fn the_table_and_the_help_fit_80_by_24() {
    let mut app = app(Rules::DRAW3, 7, ("garwick", 60));
    type_in(&mut app, "22 13");
    let table = drawn(&mut app, 80, 24);
    let screens = ["?", "?", "?Ny"].map(|keys| {
        type_in(&mut app, keys);
        drawn(&mut app, 80, 24)
    });
    insta::assert_snapshot!(table + &screens.concat());
}

#[test]
fn the_longest_help_fits_and_a_large_screen_has_large_cards() {
    let rules = "draw24-passes4000000000-whole-noworry-auto";
    let mut app = app(rules.parse().unwrap(), 7, ("garwick", 60));
    assert!(drawn(&mut app, 160, 50).contains(" +9C---------+ "));
    type_in(&mut app, "?");
    let help = drawn(&mut app, 80, 24);
    for part in [
        "all together",
        "never",
        "4000000000",
        "refilled",
        "goes back",
    ] {
        assert!(help.contains(part), "{help}");
    }
}

#[test]
fn a_small_d_puts_a_diamond_on_its_foundation_and_does_nothing_else() {
    let mut app = app(Rules::DRAW3, 7, ("none", 60));
    type_in(&mut app, "d1d");
    assert!(drawn(&mut app, 80, 24).contains("Space draws."));
    assert_eq!(app.view().moves_made(), 0);
    app.handle(&Event::Key(KeyCode::Esc.into()));
    // The ace could come down again on the two of spades.
    type_in(&mut app, "2dddDd");
    assert_eq!(app.view().moves_made(), 1);
    assert_eq!(app.view().len(Pile::FOUNDATIONS[1]), 1);
}

#[test]
fn a_new_game_is_winnable_under_other_rules_and_its_win_stays_on_show() {
    let mut app = app(Rules::DRAW1, 7, ("garwick", 60));
    // The solver's line asks for cards that only this sight shows.
    app.options.sight = Sight::All;
    app.change_strategy("best").unwrap();
    type_in(&mut app, "Nw");
    for key in [KeyCode::Up, KeyCode::Enter] {
        app.handle(&Event::Key(key.into()));
    }
    assert!(drawn(&mut app, 80, 24).contains("Looking for a winnable deal"));
    assert!(app.search_if_announced() && !app.search_if_announced());
    assert!(drawn(&mut app, 80, 24).contains("paciencia   winnable"));
    assert_eq!(app.strategy_thread.name(), "best");

    let mut solver = Solver::new(Revision::LATEST);
    let solution = solver.solve(&app.history.game().position(), Objective::Win, 100_000);
    assert_eq!(solution.verdict, Verdict::Winnable);
    for mv in solver.line() {
        (app.history.play(mv, history::Author::Person, Vec::new())).unwrap();
    }
    type_in(&mut app, " 1fx");
    assert!(drawn(&mut app, 80, 24).contains("The game is won in"));
    type_in(&mut app, "u");
    assert!(!drawn(&mut app, 80, 24).contains("The game is won in"));
}

#[test]
fn a_panic_behind_the_chance_to_win_becomes_a_message() {
    let broken = Entry::new("best", "", |_| -> Result<Player, _> { panic!("broken") });
    let registry = Arc::new(cardlab::Registry::builtin().with_klondike(broken).into());
    let (sender, messages) = mpsc::channel();
    let mut chances = chances::Chances::start(registry, sender);
    let app = app(Rules::DRAW3, 7, ("none", 60));
    // The thread must live to answer again.
    for _ in 0..2 {
        chances.ask(app.history.game().clone());
        let Ok(Message::Chances(question, answer)) = messages.recv() else {
            panic!("the thread has ended");
        };
        assert!(chances.receive(question, answer));
        let words = chances.in_words("draw".parse().unwrap()).unwrap();
        assert!(
            words.contains("the strategy failed") && words.ends_with("broken"),
            "{words}"
        );
    }
}

#[test]
fn the_standard_score_follows_windows() {
    let scores = |rules, turns: &[&str]| {
        let mut app = app(rules, 7, ("none", 60));
        let after = |keys: &&str| {
            type_in(&mut app, keys);
            app.history.standard_score()
        };
        turns.iter().map(after).collect::<Vec<_>>()
    };
    // An ace goes up and uncovers a king, a queen goes on the king, and the waste is turned over.
    assert_eq!(
        scores(Rules::DRAW1, &["22", " w2", &" ".repeat(23), " ", "u"]),
        [15, 20, 20, 0, 20]
    );
    // The ace comes down again on the two of spades.
    assert_eq!(scores(Rules::DRAW1, &["22", " w2", "D3"]), [15, 20, 5]);
    let pass = " ".repeat(9);
    assert_eq!(
        scores(Rules::DRAW3, &["22", &pass.repeat(3), &pass]),
        [15, 15, 0]
    );
}

#[test]
fn any_input_on_any_screen_leaves_a_game_that_undoes_to_the_deal() {
    give_random_input(2);
}

#[test]
#[ignore = "takes half a minute: .ci/checks/long-tests.sh runs it"]
fn any_input_at_length() {
    give_random_input(15);
}

fn give_random_input(games: u32) {
    let mut random = Random::from_seed(0);
    let mut moves = 0;
    for (seed, &rules) in (0..games.into()).zip(Rules::PRESETS.iter().cycle()) {
        let policy = random.pick(&["garwick", "tuned", "none"]).unwrap();
        let slots = random.pick(&[52, 60, 255]).unwrap();
        let mut app = app(rules, seed, (policy, slots));
        let dealt = format!("{:?}", app.view());
        for _ in 0..400 {
            let letter = KeyCode::Char(random.pick(b"1234567wCDHScd  faur?").unwrap().into());
            let keys = [
                letter,
                letter,
                letter,
                KeyCode::Up,
                KeyCode::Down,
                KeyCode::Left,
                KeyCode::Enter,
            ];
            app.handle(&Event::Key(random.pick(&keys).unwrap().into()));
            let button = random
                .pick(&[MouseButton::Left, MouseButton::Right])
                .unwrap();
            app.handle(&Event::Mouse(MouseEvent {
                kind: random
                    .pick(&[MouseEventKind::Down(button), MouseEventKind::Up(button)])
                    .unwrap(),
                column: random.below(70) as u16,
                row: random.below(30) as u16,
                modifiers: KeyModifiers::NONE,
            }));
            let (width, height) = random
                .pick(&[(80, 24), (80, 24), (131, 50), (1, 1), (79, 5)])
                .unwrap();
            drawn(&mut app, width, height);
        }
        moves += app.view().moves_made();
        app.go_to(0);
        assert_eq!(format!("{:?}", app.view()), dealt);
    }
    assert!(moves > 10 * games, "only {moves} moves were made");
}
