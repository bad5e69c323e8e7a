//! The builder and position files.

use cardlab::cards::{DealFormat, Deck, Random};
use cardlab::klondike::{
    Game, Pile, Position, PositionBuilder, PositionFile, Rules, Setup, Sight, Strategy, View,
};
use proptest::prelude::*;

use super::support::{player, random_rules, wander};

pub const KNOWN: &str = include_str!("../data/positions/known.txt");
pub const UNKNOWN: &str = include_str!("../data/positions/unknown.txt");
const JSON: &str = r#"{
  "tableau piles": [["KC", "QD"], ["QH"], ["10d", "2H"], ["8d", "10s", "5D", "4C"],
    ["Ad", "Qc", "9c", "7d", "8H", "7S", "6D", "5C", "4D", "3C"], ["6h", "3s", "QS", "JD"],
    ["9d", "5h", "8c", "As", "9H"]],
  "stock": ["7H", "2D", "3D", "2C", "KH", "6C", "7C", "10C", "10H", "JC", "JS", "4H"],
  "waste": ["4S", "8S", "6S", "2S", "JH", "KS", "9S", "AC", "KD", "3H", "5S"],
  "foundations": ["AH"]
}"#;

pub fn file(text: &str) -> PositionFile {
    PositionFile::parse("p", text.as_bytes()).unwrap()
}

fn refusal(text: &str, rules: Rules) -> String {
    let position = PositionFile::parse("p", text.as_bytes()).and_then(|file| file.partial(rules));
    position.expect_err(text).to_string()
}

#[test]
fn the_known_files_are_seed_3_after_14_moves_of_greedy() {
    let setup = Setup::new(Rules::DRAW3, Sight::Table);
    let mut game = Game::from(Position::deal(&Deck::from_seed(3), setup.rules));
    let mut greedy = player("greedy", setup);
    let mut context = cardlab::klondike::Context::new(Random::from_seed(0));
    for _ in 0..14 {
        let mv = greedy.choose(&game.view(setup.sight), &mut context);
        game.play(mv.unwrap()).unwrap();
    }
    for (text, sight) in [(KNOWN, Sight::All), (UNKNOWN, Sight::Table)] {
        let piles = PositionBuilder::from_view(&game.view(sight));
        assert_eq!(file(text).piles(), &piles);
        assert_eq!(piles.to_string(), text);
    }
}

#[test]
fn a_built_position_plays_as_the_one_that_it_was_written_from() {
    let answers = |view: View<'_>| {
        let sets = [
            view.covering_cards(),
            view.run_heads(),
            view.tableau_accepts(),
        ];
        let mut moves = view.card_moves().to_vec();
        moves.retain(|&mv| view.is_legal(mv));
        format!(
            "{view:?} {sets:?} {moves:?} {} {:?}",
            view.key(),
            view.turn_overs_left()
        )
    };
    for seed in 0..60 {
        let mut random = Random::from_seed(seed);
        let rules = random_rules(&mut random);
        let mut played = Position::deal(&Deck::from_seed(seed), rules);
        let mut built = played;
        for step in 0..120 {
            if step % 10 == 0 {
                let text = PositionBuilder::from_view(&played.view(Sight::All)).to_string();
                built = file(&text).position(rules).unwrap();
            }
            assert_eq!(
                answers(built.view(Sight::Table)),
                answers(played.view(Sight::Table))
            );
            let Some(mv) = wander(&played.view(Sight::Table), &mut random) else {
                break;
            };
            played.play(mv).unwrap();
            built.play(mv).unwrap();
        }
    }
}

#[test]
fn other_spellings_give_the_same_piles() {
    let (foundations, rest) = KNOWN.split_once('\n').unwrap();
    let spellings = [
        JSON.to_owned(),
        JSON.replace(r#"["AH"]"#, r#"["", "", ["AH"], []]"#),
        format!("My game\n{JSON}"),
        format!("Game 3: help!\n\n{}", KNOWN.replace('\n', "\r\n")),
        format!("{rest}{foundations}  # at last"),
        KNOWN.replace("Pass: 1\n", "").replace("\n: ", "\n"),
        KNOWN
            .replace("C-0 D-0 H-A S-0", "AH")
            .replace("Talon", "Stock"),
        KNOWN.to_lowercase().replace(' ', ";").replace("th", "10♥"),
    ];
    for text in spellings {
        assert_eq!(file(&text).piles(), file(KNOWN).piles(), "{text}");
    }
    let hidden = file(&JSON.replace("10d", "##").replace("7H", "??"));
    let unknown = hidden.partial(Rules::DRAW3).unwrap().unknown();
    assert_eq!(
        unknown,
        ["10D", "7H"].iter().map(|c| c.parse().unwrap()).collect()
    );
}

#[test]
fn solvitaires_piles_may_come_longest_first() {
    let mut json: serde_json::Value = serde_json::from_str(JSON).unwrap();
    json["tableau piles"].as_array_mut().unwrap().reverse();
    let reversed = file(&json.to_string());
    assert_eq!(reversed.piles(), file(KNOWN).piles());
    assert!(reversed.notes()[0].contains("from t7 down to t1"));
}

#[test]
fn a_deal_is_the_position_before_the_first_move() {
    let deck = Deck::from_seed(0);
    for format in [DealFormat::Deck, DealFormat::PySol, DealFormat::Solvitaire] {
        let position = file(&format.write(&deck))
            .position(Rules::PACIENCIA)
            .unwrap();
        let dealt = Position::deal(&deck, Rules::PACIENCIA);
        assert_eq!(format!("{position:?}"), format!("{dealt:?}"));
    }
    let titled = format!("seed,deck,cards\n{}", DealFormat::Deck.write(&deck));
    let read = cardlab::cards::DeckFile::parse("titled", titled.as_bytes());
    assert_eq!(read.unwrap().deck(), deck);
    let pysol = DealFormat::PySol.write(&deck);
    let pasted = format!("# from the Passatempo forum\nFoundations: H-0 C-0 D-0 S-0\n{pysol}");
    let marked = pasted.replace("Talon:", "Talon: ==>");
    assert_eq!(file(&marked).piles(), file(&pysol).piles());
    let several = format!("{}\n{pysol}", DealFormat::MinimalKlondike.write(&deck));
    assert!(refusal(&several, Rules::DRAW3).contains("several deals with [`deck`]"));
    let mistyped = format!("Pass 2\n{}", DealFormat::PySol.write(&deck));
    assert!(refusal(&mistyped, Rules::DRAW3).starts_with("p, line 1:"));
}

#[test]
fn what_is_impossible_is_named() {
    let cases = [
        (KNOWN, ": QH", ": QD", "QD is there twice: in t1 and in t2"),
        (KNOWN, "C-0", "C-A", "AC is there twice: in waste and in fC"),
        (
            KNOWN,
            "KC QD",
            "QD KC",
            "run on t1 is broken: KC cannot lie on QD",
        ),
        (
            KNOWN,
            "KC QD",
            "<KC> QD",
            "t1 has more face-down cards than it was dealt",
        ),
        (KNOWN, ": QH", ": <QH>", "the top card of t2 is face down"),
        (
            KNOWN,
            "<TD> 2H",
            "2H <TD>",
            "line 7: a face-down card lies on a face-up one",
        ),
        (KNOWN, "4S 8S ", "", "50 cards, not 52; missing: 4S 8S"),
        (
            KNOWN,
            "Pass: 1",
            "Pass: 4",
            "pass 4 through the stock, and vegas3 allows only 3",
        ),
        (KNOWN, "Pass: 1", "Pass: 0", "count from 1"),
        (
            KNOWN,
            "Pass: 1",
            "Pass: two",
            "line 2: the pass is a whole number",
        ),
        (
            KNOWN,
            "Pass: 1",
            "Pass: 1\nPass: 2",
            "line 3: a second \"Pass\" line",
        ),
        (KNOWN, "Waste", "Wsate", "did you mean \"waste\""),
        (KNOWN, "H-A", "H-X", "line 1: \"H-X\" is not a foundation"),
        (KNOWN, "S-0", "H-0", "fH is given twice"),
        (KNOWN, ": QH\n", "", "6 tableau piles, not 7"),
        (KNOWN, "9H\n", "9H\n:", "line 12: there are more than 7"),
        (KNOWN, "JD", "JX", "line 10: \"JX\" is not a card"),
        (
            KNOWN,
            "7H\n: KC QD",
            "7H KC QD\n:",
            "hold 25 cards, and only 24",
        ),
        (UNKNOWN, "5S", "??", "top card of the waste is face up"),
        (
            UNKNOWN,
            "QH",
            "??",
            "line 6: a face-up card of t2 cannot be unknown",
        ),
        (UNKNOWN, "Talon: ??", "Talon:", "51 cards, not 52"),
        (JSON, "[\"AH\"]", "[\"AH\", \"3H\"]", "fH has a gap"),
        (
            JSON,
            "\"waste\"",
            "\"cells\"",
            "line 6: not a position in Solvitaire's JSON",
        ),
        (JSON, "\"QH\"", "12", "12 is not a card"),
    ];
    for (text, old, new, message) in cases {
        assert!(text.contains(old));
        let error = refusal(&text.replacen(old, new, 1), Rules::VEGAS3);
        assert!(error.contains(message), "{new}: {error}");
    }
    let ace_on_unknown = UNKNOWN.replace("2H", "AD");
    assert!(refusal(&ace_on_unknown, Rules::PACIENCIA).contains("automatic move turns up"));
    let unknown = file(UNKNOWN).position(Rules::DRAW3).unwrap_err();
    assert!(
        unknown
            .to_string()
            .contains("25 are written as ??; [`advise()`]")
    );
    let misplaced = file(KNOWN).piles().clone().tableau(Pile::WASTE, [], []);
    let error = misplaced.build(Rules::DRAW3).unwrap_err();
    assert_eq!(error.to_string(), "waste is not a tableau pile");
}

/// An error names the file and is safe to print. A position has 52 cards, and can be played.
fn check_outcome(bytes: &[u8], seed: u64) {
    let mut random = Random::from_seed(seed);
    let rules = random_rules(&mut random);
    match PositionFile::parse("p", bytes).and_then(|file| file.partial(rules)) {
        Err(error) => {
            let message = error.to_string();
            assert!(
                message.starts_with("p:") || message.starts_with("p, line"),
                "{message}"
            );
            assert!(
                !message.contains(char::is_control) && message.len() < 1000,
                "{message}"
            );
        }
        Ok(partial) => {
            let mut position = partial.sample(&mut random);
            for _ in 0..20 {
                let view = position.view(Sight::All);
                PositionBuilder::from_view(&view).build(rules).unwrap();
                if let Some(mv) = wander(&view, &mut random) {
                    position.play(mv).unwrap();
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_are_read_or_refused(bytes: Vec<u8>) {
        check_outcome(&bytes, 0);
    }

    #[test]
    fn any_edit_of_a_position_is_read_or_refused(
        text in prop::sample::select(&[KNOWN, UNKNOWN, JSON][..]),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..4usize, r#"[ \n:<>?#",{}\[\]0-9AKTCHhs-]{0,3}|\?\?|<\?\?>|."#),
            1..3,
        ),
        seed: u64,
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, removed, added) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed), added.bytes());
        }
        check_outcome(&bytes, seed);
    }
}

#[test]
fn a_position_may_be_pasted_with_its_markdown_fence() {
    for text in [KNOWN, JSON] {
        assert_eq!(
            file(&format!("```text\n{text}\n```\n")).piles(),
            file(KNOWN).piles()
        );
    }
}
