//! Solvitaire's board and named piles, as deals and as positions, and KPat's saved games.

use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Position, PositionBuilder, PositionFile, Rules, Sight};

use super::fuzz::damage;
use super::{DECK_0, assert_refused, deck, decks};

const BOARD: &str = include_str!("../data/card_files/pasted/solvitaire-board.txt");
const NAMED: &str = include_str!("../data/card_files/pasted/named-piles.txt");
const BRACKETS: &str = include_str!("../data/card_files/pasted/brackets.txt");
const KNOWN: &str = include_str!("../data/positions/known.txt");
const UNKNOWN: &str = include_str!("../data/positions/unknown.txt");

/// The position `KNOWN`.
const NAMED_IN_PLAY: &str = "Stock: 7♥2♦3♦2♣K♥6♣7♣T♣T♥J♣J♠4♥
Waste: 4♠8♠6♠2♠J♥K♠9♠A♣|K♦3♥5♠
Foundation4: A♥
Tableau1: |K♣Q♦
Tableau2: |Q♥
Tableau3: T♦|2♥
Tableau4: 8♦T♠|5♦4♣
Tableau5: A♦Q♣9♣7♦|8♥7♠6♦5♣4♦3♣
Tableau6: 6♥3♠|Q♠J♦
Tableau7: 9♦5♥8♣A♠|9♥
DrawCount: 3
";
const TABLEAU_IN_PLAY: [&str; 7] = [
    "KC QD",
    "QH",
    "10D 2H",
    "8D 10S 5D 4C",
    "AD QC 9C 7D 8H 7S 6D 5C 4D 3C",
    "6H 3S QS JD",
    "9D 5H 8C AS 9H",
];

fn columns(piles: &[&str]) -> String {
    let row = |height| {
        let cells = piles
            .iter()
            .map(|pile| pile.split(' ').nth(height).unwrap_or(""));
        Vec::from_iter(cells).join("\t").trim_end().to_owned() + "\n"
    };
    (0..24).map(row).filter(|row| row != "\n").collect()
}

fn board(foundations: &str, tableau: &[&str], stock: &str, waste: &str) -> String {
    format!(
        "--- Foundations ---------\n{foundations}\n--- Tableau Piles -------\n{}\
         --- Stock | Waste -------\n{}===================================\n",
        columns(tableau),
        columns(&[stock, waste])
    )
}

fn board_in_play(tableau: &[&str], stock: &str) -> String {
    let waste = "4S 8S 6S 2S JH KS 9S AC KD 3H 5S";
    board("[]\tAH\t[]\t[]", tableau, stock, waste)
}

fn position(text: impl AsRef<[u8]>) -> Result<PositionFile, String> {
    PositionFile::parse("p.txt", text.as_ref()).map_err(|error| error.to_string())
}

fn piles(text: impl AsRef<[u8]>) -> Result<PositionBuilder, String> {
    position(text).map(|file| file.piles().clone())
}

/// As a terminal shows it.
fn with_spaces(text: &str) -> String {
    let line = |line: &str| String::from_iter(line.split('\t').map(|cell| format!("{cell:8}")));
    text.lines().map(|text| line(text) + "\n").collect()
}

#[test]
fn the_samples_are_seed_7_as_deals_and_as_positions_however_they_are_pasted() {
    let seven = Deck::from_seed(7);
    let start = PositionBuilder::from_view(&Position::deal(&seven, Rules::DRAW1).view(Sight::All));
    let longest_first = [
        "3C QD 9S 5S KC 3H 6C",
        "AC 6S 2D AS 8H JC",
        "9D 10H 8C 6H 4H",
        "10D 4D 7D 6D",
        "7S QH 2S",
        "KH AD",
        "9C",
    ];
    let stock = "5C QS JH 7C KD KS 4S AH 3D JD 5H 2C 10C 4C JS 5D 8S 8D 10S 3S 2H 7H 9H QC";
    let letters = NAMED
        .replace('♣', "C ")
        .replace('♦', "d ")
        .replace("T♠", "10S");
    for text in [
        BOARD.to_owned(),
        with_spaces(BOARD),
        BOARD.replace('\t', ";"),
        board("[]\t[]\t[]\t[]", &longest_first, stock, "[]"),
        NAMED.to_owned(),
        NAMED.replace('|', ""),
        NAMED.replace('♥', "♥\u{fe0f}"),
        letters,
        BRACKETS.to_owned(),
    ] {
        let indented = format!("    {}", text.replace('\n', "\n    "));
        for pasted in [
            format!("Deal:\n```\n{text}```\n"),
            text.replace('\n', "\r\n\r\n"),
            if text.contains('\t') {
                text.clone()
            } else {
                indented
            },
        ] {
            assert_eq!(deck(&pasted), Ok(seven), "{pasted}");
            assert_eq!(piles(&pasted).as_ref(), Ok(&start), "{pasted}");
        }
        assert!(position(&text).unwrap().notes().len() <= 1);
    }
    let all = [NAMED, NAMED, BOARD, BOARD, BRACKETS, BRACKETS].concat();
    assert_eq!(decks(&all), Ok(vec![seven; 6]));
    assert_refused(piles(all), &["line 10", "one game only"]);
}

#[test]
fn a_game_in_progress_is_a_position_and_no_deal() {
    let stock = "7H 2D 3D 2C KH 6C 7C 10C 10H JC JS 4H";
    let mut reversed = TABLEAU_IN_PLAY;
    reversed.reverse();
    let [open, reversed] = [TABLEAU_IN_PLAY, reversed].map(|piles| board_in_play(&piles, stock));
    for text in [NAMED_IN_PLAY, &open, &reversed] {
        assert_eq!(piles(text), piles(KNOWN), "{text}");
        assert_refused(deck(text), &["[`position`]"]);
    }
    assert!(position(NAMED_IN_PLAY).unwrap().notes().is_empty());
    assert!(position(&open).unwrap().notes()[0].contains("no card is marked as face down"));
    let missing = position(NAMED_IN_PLAY).unwrap().missing_rules();
    assert!(missing.to_string().ends_with("most likely draw3"));
    let moved_mark = NAMED_IN_PLAY.replace("T♦|2♥", "|T♦2♥");
    assert_refused(piles(moved_mark), &["t3 is broken"]);
}

#[test]
fn hidden_cards_are_unknown_in_a_position_and_refused_in_a_deal() {
    let tableau = [
        "## ## ## ## 9H",
        "## ## QS JD",
        "## ## ## ## 8H 7S 6D 5C 4D 3C",
        "## ## 5D 4C",
        "## 2H",
        "QH",
        "KC QD",
    ];
    let hidden = board_in_play(&tableau, &["##"; 12].join(" "));
    assert_eq!(piles(hidden), piles(UNKNOWN));
    assert_refused(
        deck(BOARD.replace("KH", "##")),
        &["line 4", "[`seed=solvitaire:"],
    );
}

#[test]
fn columns_that_were_lost_are_not_guessed() {
    for spaces in [" ", "    "] {
        assert_refused(deck(BOARD.replace('\t', spaces)), &["line 5", "tabs"]);
    }
    let flush_left = BOARD.replace('\t', " ");
    let flush_left = Vec::from_iter(flush_left.lines().map(str::trim)).join("\n");
    assert_refused(deck(flush_left), &["line 5", "tabs"]);
}

#[test]
fn one_damaged_byte_gives_the_same_deal_or_an_error() {
    let (mut random, start) = (Random::from_seed(4), piles(BOARD).unwrap());
    for text in [BOARD, NAMED, BRACKETS].repeat(300) {
        let mut bytes = text.as_bytes().to_vec();
        damage(&mut bytes, &mut random);
        let shown = bytes.escape_ascii();
        assert!(
            deck(&bytes)
                .ok()
                .is_none_or(|read| read == Deck::from_seed(7)),
            "{shown}"
        );
        // A tab may move a last card to the pile beside it, which is a position too.
        if text != BOARD {
            assert!(
                piles(&bytes).ok().is_none_or(|read| read == start),
                "{shown}"
            );
        }
    }
}

#[test]
fn cards_may_be_in_brackets_and_under_their_count() {
    let cards = Vec::from_iter(DECK_0.lines());
    for text in [
        format!("52\n[{}]\n", cards.join("]\n[")),
        format!("52 <{}>", cards.join("> <")),
        format!("[\n  ('{}')\n]\n", cards.join("'),\n  ('")),
        format!("{{{}}}", cards.join("}, {")),
    ] {
        assert_eq!(deck(&text), Ok(Deck::from_seed(0)), "{text}");
    }
    assert!(position(BRACKETS).unwrap().notes().is_empty());
    assert_eq!(
        super::tricks("4\n(AS) (2S) (3S) (4S)").unwrap(),
        "AS 2S 3S 4S"
    );
    let piles = include_str!("../data/card_files/deck-0.board").replace("Talon:", "");
    assert_refused(deck(piles), &["Talon:"]);
}

#[test]
fn a_kpat_save_is_refused_with_the_flags_for_its_deal() {
    let save = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
        <kpat-game game-type=\"klondike\" game-type-options=\"3\" deal-number=\"24\">\n\
        \t<state>\n\t\t<move pile=\"play0\" position=\"0\">\n\
        \t\t\t<card id=\"0002052\" suit=\"clubs\" rank=\"four\" turn=\"face-up\"/>\n\
        \t\t</move>\n\t</state>\n</kpat-game>\n";
    assert_refused(deck(save), &["[`seed=kpat:24`] [`rules=draw3`]"]);
    assert_refused(piles(save), &["[`seed=kpat:24`] [`rules=draw3`]"]);
    assert_refused(deck(save.replace("klondike", "yukon")), &["not Klondike"]);
}
