//! What a process is told, and how its answers are taken.

use cardlab::cards::Deck;
use cardlab::klondike::{Context, End, Move, Player, Referee, Rules, Setup, Sight, Strategy, View};
use cardlab::{Registry, ponte, sequential};
use serde_json::json;

use super::{FIRST_MOVE, PACIENCIA, Script, play};

const RESIGN: &str = "answer null";

#[derive(Clone)]
struct FirstMove;

impl Strategy for FirstMove {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
        view.moves().first().copied()
    }
}

#[test]
fn one_process_plays_every_game_as_rust_would_and_gets_to_finish() {
    let script = Script::new(FIRST_MOVE);
    let mut players = [script.player(""), script.player("")];
    for seed in 0..4 {
        let expected = play(PACIENCIA, seed, &mut Player::new(FirstMove));
        assert_eq!(
            play(PACIENCIA, seed, &mut players[seed as usize % 2]),
            expected
        );
    }
    drop(players);
    assert_eq!(script.lines("pids").len(), 1);
    assert!(script.0.path().join("finished").exists());
}

#[test]
fn the_klondike_messages_are_frozen() {
    let script = Script::new(RESIGN);
    for sight in [Sight::Table, Sight::All] {
        let (outcome, _) = play(Setup::new(Rules::VEGAS3, sight), 0, &mut script.player(""));
        assert_eq!(outcome.end, End::Resigned);
    }
    insta::assert_snapshot!(script.lines("input").join("\n"));
}

#[test]
fn unseen_cards_change_no_message() {
    let opening = |sight, swap: (usize, usize)| {
        let mut cards = Deck::from_seed(0).top_first();
        cards.swap(swap.0, swap.1);
        let script = Script::new(RESIGN);
        let deck = Deck::from_top(&cards).unwrap();
        Referee::new(Setup::new(Rules::DRAW3, sight)).play(&deck, &mut script.player(""));
        script.lines("input")
    };
    let (nothing, face_down, in_stock) = ((0, 0), (1, 2), (30, 40));
    for (sight, swap, is_seen) in [
        (Sight::Table, face_down, false),
        (Sight::Table, in_stock, false),
        (Sight::Stock, face_down, false),
        (Sight::Stock, in_stock, true),
        (Sight::All, face_down, true),
    ] {
        let (before, after) = (opening(sight, nothing), opening(sight, swap));
        assert_eq!(before[1], after[1], "the start, with its random number");
        assert_eq!(before[2] != after[2], is_seen, "{sight:?} {swap:?}");
    }
}

#[test]
fn requests_are_numbered_after_the_moves() {
    let setup = Setup::new(Rules::DRAW1, Sight::Stock);
    let opening = Script::new(RESIGN);
    play(setup, 0, &mut opening.player(""));
    let turn = &opening.messages()[2];
    let index = turn["moves"].as_array().unwrap().len();

    let script = Script::new(&format!("[ $turn = 0 ] && answer {index} || {RESIGN}"));
    let mut referee = Referee::new(setup);
    referee.play(&Deck::from_seed(0), &mut script.player(""));
    let card = referee.choices()[0].card().unwrap();
    assert_eq!(card.to_string(), turn["requests"][0]["card"]);
}

fn play_ponte(script: &Script) -> &'static str {
    let rules = ponte::Rules::new(ponte::Variant::PontePlusPlus).with_follow_suit(true);
    play_ponte_under(rules, script)
}

fn play_ponte_under(rules: ponte::Rules, script: &Script) -> &'static str {
    let player = (Registry::builtin().ponte()).player(&script.strategy(""), rules);
    let referee = sequential::Referee::new(&ponte::Ponte, rules);
    let game = referee.play(&Deck::from_seed(0), [&player.unwrap(); 4]);
    game.unwrap().end.name()
}

#[test]
fn the_ponte_messages_are_frozen() {
    let script = Script::new(FIRST_MOVE);
    assert_eq!(play_ponte(&script), "finished");
    let lines = script.lines("input");
    assert_eq!(lines.len(), 1 + 4 + 52 + 4);
    insta::assert_snapshot!([&lines[..11], &lines[60..]].concat().join("\n"));
}

#[test]
fn a_ponte_seat_is_sent_the_other_hands_only_with_sight_of_all() {
    for &sight in ponte::Sight::ALL {
        let script = Script::new(FIRST_MOVE);
        let rules = ponte::Rules::new(ponte::Variant::Ponte).with_sight(sight);
        play_ponte_under(rules.with_tricks(1).unwrap(), &script);
        let (start, turn) = (&script.messages()[1], &script.messages()[2]);
        assert_eq!(
            (&start["tricks"], &start["sight"]),
            (&json!(1), &json!(sight.name()))
        );
        let top = Deck::from_seed(0).top_first();
        let hands = json!([0, 1, 2, 3].map(|seat| [top[seat].to_string()]));
        assert_eq!(
            turn.get("hands"),
            (sight == ponte::Sight::All).then_some(&hands)
        );
    }
}

#[test]
fn the_counts_in_answers_add_up_for_each_game() {
    let script = Script::new(r#"answer '0,"counts":{"turns":1,"debt":-2}'"#);
    let (mut referee, mut player) = (Referee::new(PACIENCIA), script.player("metrics=turns,debt"));
    for seed in 0..2 {
        referee.play(&Deck::from_seed(seed), &mut player);
        let turns = referee.choices().len() as i64;
        assert_eq!(
            referee.counts(),
            [("debt".to_owned(), -2 * turns), ("turns".to_owned(), turns)]
        );
    }
}

#[test]
fn a_ponte_seat_cannot_resign_and_loses_by_a_crash() {
    assert_eq!(play_ponte(&Script::new(RESIGN)), "illegal");
    assert_eq!(play_ponte(&Script::new("exit")), "crashed");
}
