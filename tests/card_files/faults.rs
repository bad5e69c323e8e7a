//! Bad files get an error that names the file, the line, the text and the cure.

use cardlab::cards::{Deck, DeckFile, TrickFile};

use super::{DECK_0, assert_refused, deck, tricks};

const TRICK: &str = "picche 1\nquadri 12\npicche 4\npicche 3\n";

#[test]
fn a_bad_line_is_quoted_with_its_cure() {
    for (line, cure) in [
        ("cuori 0", "0 is not a card's value"),
        ("cuori 14", "14 is not a card's value"),
        ("14H", "14 is not a card's value"),
        ("cuori -1", "-1 is not a card's value"),
        ("cuori 257", "257 is not a card's value"),
        ("cuor 2", "did you mean \"cuori\"?"),
        ("bastoni 2", "cuori, quadri, fiori, picche"),
        ("cuori", "add its rank"),
        ("cuori 2 3", "add its suit"),
        ("2 cuori of", "\"of\" is left over"),
        ("2cuori", "\"2cuori\""),
        ("R cuori", "\"R\""),
        ("picche 4", "already on line 3"),
        ("P 9", "paus"),
    ] {
        let quoted = format!("carte.txt, line 5: {line:?}");
        assert_refused(tricks(format!("{TRICK}{line}\n")), &[&quoted, cure]);
    }
}

#[test]
fn a_trick_file_holds_up_to_13_whole_tricks() {
    let cards = Deck::from_seed(0).top_first();
    let seven = TrickFile::text(&cards[..7]);
    assert_refused(tricks(seven), &["line 7", "7 cards", "multiple of 4"]);
    let too_many = TrickFile::text(&cards) + TRICK;
    assert_refused(tricks(too_many), &["line 53", "56 cards", "at most 52"]);
}

#[test]
fn a_wrong_deck_names_what_is_missing_in_its_own_letters() {
    let short = DECK_0.replace("K P\n", "").replace("10 O\n", "");
    assert_refused(deck(short), &["50 cards", "10 O, K P"]);
    let repeated = DECK_0.replace("3 C\n", "K C\n");
    assert_refused(deck(repeated), &["line 3", "line 1 ", "missing: 3 C"]);
    assert_refused(deck(DECK_0.to_owned() + "K C"), &["line 53", "53 cards"]);
    assert_refused(deck(""), &["no cards"]);
}

#[test]
fn a_mistyped_first_card_is_quoted_when_the_count_is_wrong() {
    let mistyped = DECK_0.replacen("K C", "K X", 1);
    assert_refused(deck(mistyped), &["51 cards", "line 1, \"K X\""]);
    let mistyped = TRICK.replacen("picche", "piche", 1);
    assert_refused(
        tricks(mistyped),
        &["\"piche 1\"", "did you mean \"picche\""],
    );
}

#[test]
fn only_three_lines_without_cards_above_cards_are_a_title() {
    assert_refused(deck("rank\nK\n6\n3\n"), &["line 2", "add its suit"]);
    assert_refused(tricks("hello\n"), &["line 1", "only if cards follow"]);
    assert_refused(tricks(format!("w\nx\ny\nz\n{TRICK}")), &["up to 3"]);
    assert_refused(tricks(format!("{TRICK}total\n")), &["line 5"]);
    assert_refused(tricks(format!("cuori 2 first\n{TRICK}")), &["line 1"]);
}

#[test]
fn an_unclear_c_is_refused() {
    assert_refused(tricks("2C 3C 4C 5C"), &["copas", "clubs"]);
    assert_refused(tricks("2C 3♠ 4 ouros 5C"), &["copas", "clubs"]);
    assert_refused(tricks("2H\n3O\n4C\n5C"), &["mixes", "line 1", "line 2"]);
}

#[test]
fn what_is_not_a_small_text_file_is_refused() {
    let padded = |size: usize| DECK_0.to_owned() + &" ".repeat(size - DECK_0.len());
    assert_eq!(deck(padded(1 << 20)), Ok(Deck::from_seed(0)));
    assert_refused(deck(padded((1 << 20) + 1)), &["1 MiB"]);
    assert_refused(deck(b"PK\x03\x04\x14\0\0\0"), &["plain text"]);
    assert_refused(deck(b"\xff\xfeK\0 "), &["line 1", "K\u{fffd}"]);
    let read = |path: &str| DeckFile::read(path.as_ref()).map_err(|error| error.to_string());
    assert_refused(read("absent.txt"), &["absent.txt", "no such file"]);
    assert_refused(read("src"), &["folder"]);
    if cfg!(unix) {
        assert_refused(read("/dev/zero"), &["1 MiB"]);
    }
}
