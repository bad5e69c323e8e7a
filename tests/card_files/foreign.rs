//! Other programs' deal formats.

use cardlab::cards::{DealFormat, Deck};

use super::{FORMATS, assert_refused, deck};

const SOLVITAIRE: &str = include_str!("../data/card_files/deck-0.json");
const DIGITS: &str = include_str!("../data/card_files/deck-0.digits");
const PYSOL: &str = include_str!("../data/card_files/deck-0.board");

#[test]
fn seed_0_is_written_and_read_in_each_format() {
    for (format, text) in FORMATS[1..].iter().zip([SOLVITAIRE, DIGITS, PYSOL]) {
        assert_eq!(format.write(&Deck::from_seed(0)), text);
        assert_eq!(deck(text), Ok(Deck::from_seed(0)));
    }
}

#[test]
fn the_programs_variations_are_the_same_deal() {
    let lonelybot = r#"], "waste": [], "foundation": [[], [], [], []]}"#;
    let (first, second) = DIGITS.split_at(78);
    for text in [
        SOLVITAIRE.replace("]\n}", lonelybot),
        SOLVITAIRE.replace('\n', ""),
        SOLVITAIRE.replace("\"A", "\"1"),
        format!("{first}\n{second}"),
        PYSOL.replace("TC", "10C").replace("TD", "10D"),
        PYSOL.replace(['<', '>'], ""),
        PYSOL.to_lowercase().replace("\n<", "\n: <"),
    ] {
        assert_eq!(deck(&text), Ok(Deck::from_seed(0)), "{text}");
    }
}

#[test]
fn solvitaire_prints_the_longest_pile_first_and_may_hide_cards() {
    let mut deal: serde_json::Value = serde_json::from_str(SOLVITAIRE).unwrap();
    deal["tableau piles"].as_array_mut().unwrap().reverse();
    deal["waste"] = "".into();
    deal["foundations"] = ["", "", "", ""].into();
    let text = deal.to_string();
    assert_eq!(deck(&text), Ok(Deck::from_seed(0)));
    assert_refused(deck(text.replace("4s", "##")), &["hides face-down cards"]);
}

#[test]
fn a_truncated_or_doubled_deal_is_never_a_deal() {
    let (one, other) = (Deck::from_seed(5), Deck::from_seed(6));
    for format in FORMATS {
        let text = format.write(&one);
        let whole = text.trim_end();
        for cut in 1..whole.len() {
            assert!(deck(&whole[..cut]).is_err(), "{}", &whole[..cut]);
            assert!(deck(&whole[cut..]).is_err(), "{}", &whole[cut..]);
        }
        for second in FORMATS {
            for both in [
                format!("{text}{}", second.write(&other)),
                format!("{whole}{}", second.write(&other)),
                format!("{}\n{}", whole.replace('\n', " "), second.write(&one)),
            ] {
                assert!(deck(&both).is_err(), "{both}");
            }
        }
    }
}

#[test]
fn a_game_in_progress_or_a_wrong_card_is_refused() {
    let with = |more: &str| deck(SOLVITAIRE.replace("]\n}", more));
    assert_refused(with(r#"], "waste": ["AC"]}"#), &["waste"]);
    assert_refused(with(r#"], "foundation": [["AC"]]}"#), &["foundation"]);
    assert_refused(with(r#"], "cells": []}"#), &["cells"]);
    assert_refused(with(r#"], "stock": []}"#), &["duplicate"]);
    let repeated = SOLVITAIRE.replace("\"KH\"", "\"10C\"");
    assert_refused(deck(repeated), &["line 11", "line 3", "missing: KH"]);
    let upside_down = PYSOL.replace("<4S> 6C", "6C <4S>");
    assert_refused(deck(upside_down), &["line 3", "wrong way"]);
    let moved = PYSOL.replace("<4S> 6C", "4S");
    assert_refused(deck(moved), &["pile 2 has 1 card"]);
    assert_refused(
        deck(DIGITS.replacen("101", "141", 1)),
        &["\"141\"", "card 1"],
    );
    assert_refused(deck(&DIGITS[3..]), &["153 digits"]);
    let text = DealFormat::MinimalKlondike.write(&Deck::from_seed(1));
    assert_refused(deck(text.trim().to_owned() + DIGITS), &["312 digits"]);
}
