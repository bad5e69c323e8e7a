//! Deals as people paste them, and files with several.

use cardlab::cards::{DealFormat, Deck, DeckFile};

use super::{DECK_0, FORMATS, assert_refused, deck, decks};

const ARROWS: &str = include_str!("../data/card_files/pasted/arrows.txt");
const WRAPPED: &str = include_str!("../data/card_files/pasted/wrapped.txt");
const LABELLED: &str = include_str!("../data/card_files/pasted/labelled.txt");
const SEVERAL: &str = include_str!("../data/card_files/pasted/several.txt");

fn of_seeds(seeds: impl IntoIterator<Item = u64>) -> Result<Vec<Deck>, String> {
    Ok(seeds.into_iter().map(Deck::from_seed).collect())
}

#[test]
fn the_pasted_samples_are_their_seeds() {
    for (text, seed) in [(ARROWS, 1), (WRAPPED, 2), (LABELLED, 3)] {
        assert_eq!(deck(text), Ok(Deck::from_seed(seed)));
    }
    assert_eq!(decks(SEVERAL), of_seeds(4..=6));
    assert_refused(deck(SEVERAL), &["3 deals", "#1 to #3"]);
}

#[test]
fn a_label_or_a_fence_is_skipped() {
    for format in &FORMATS[1..] {
        let text = format.write(&Deck::from_seed(3));
        for pasted in [
            format!("Deal 12: {text}"),
            format!("deal={text}"),
            format!("815\n{text}"),
            format!("Date: 2024\n```\n{text}```\n"),
        ] {
            assert_eq!(deck(&pasted), Ok(Deck::from_seed(3)), "{pasted}");
        }
    }
    let digits = LABELLED.trim().trim_start_matches("Deal: ");
    let spaced: Vec<&str> = (0..52).map(|card| &digits[3 * card..][..3]).collect();
    for pasted in [
        format!("Klondike.exe -D 3 {digits}"),
        format!("KlondikeSolver /D \"{digits}\""),
        format!("815,{digits}"),
        format!("Deal: {}", spaced.join(" ")),
        format!("Deal {}\n{}", &digits[..70], &digits[70..]),
    ] {
        assert_eq!(deck(&pasted), Ok(Deck::from_seed(3)), "{pasted}");
    }
}

#[test]
fn a_line_may_be_broken_anywhere_in_the_digits_or_the_talon() {
    let digits = DealFormat::MinimalKlondike.write(&Deck::from_seed(1));
    let talon = ARROWS.find("8C").unwrap()..ARROWS.find("\n:").unwrap();
    for (text, breaks) in [(&*digits, 3..156), (ARROWS, talon)] {
        for at in breaks {
            let broken = format!("{}\n{}", &text[..at], &text[at..]);
            assert_eq!(deck(&broken), Ok(Deck::from_seed(1)), "{broken}");
        }
    }
}

#[test]
fn deals_follow_each_other_in_any_formats() {
    for (first, second) in FORMATS.iter().flat_map(|a| FORMATS.map(|b| (a, b))) {
        let texts = [(*first, 5), (second, 6)].map(|(f, seed)| f.write(&Deck::from_seed(seed)));
        let [a, b] = &texts;
        for both in [texts.concat(), format!("Game 1\n{a}\nGame 2\n{b}")] {
            assert_eq!(decks(&both), of_seeds(5..=6), "{both}");
        }
        // The last card of the first deal, and of the second, is cut off.
        let cut = |text: &str| text.trim_end()[..text.len() - 4].to_owned() + "\n";
        for damaged in [cut(a) + b, a.clone() + &cut(b)] {
            assert!(decks(&damaged).is_err(), "{damaged}");
        }
    }
    let cut = SEVERAL.replacen("4011\n", "\n", 1);
    assert_refused(decks(cut), &["line 2", "deal 2", "152 digits"]);
}

#[test]
fn a_game_in_progress_is_sent_to_position() {
    for begun in [
        ARROWS.replace("H-0", "H-A"),
        ARROWS.replace("==> 8C", "8C ==>"),
        format!("Waste: 8C\n{}", ARROWS.replace("8C", "")),
    ] {
        assert_refused(deck(begun), &["[`position`]"]);
    }
}

#[test]
fn a_drawn_board_is_refused_with_what_it_is() {
    let columns = "  A        B  C  D  E\n\n  F  G  H  I  J  K  L\n+7H 7D 8S 2D QS QH 3S\n   +7S 6S JH 9C 6C KC\n";
    let rows = " 0: \n 1: 7H \n 2: 7S -7D\n 3: 3H -6S-8S\n 4: TC -5S-JH-2D\n";
    for (board, program) in [(columns, "MinimalKlondike"), (rows, "Klondike-Solver")] {
        for text in [board.to_owned(), format!("{LABELLED}\n{board}")] {
            assert_refused(deck(text), &[&format!("drawn by {program}"), "156 digits"]);
        }
    }
}

#[test]
fn several_cards_on_a_line_get_a_note_on_the_top() {
    let notes = |text: &str| {
        DeckFile::parse("a", text.as_bytes())
            .unwrap()
            .notes()
            .join("\n")
    };
    assert_eq!(notes(DECK_0), "");
    let note = notes(&DECK_0.replace('\n', ", "));
    assert!(
        note.contains("\"10 P\": this last card was taken as the top"),
        "{note}"
    );
}

fn csv(seeds: std::ops::Range<u64>) -> String {
    let row = |seed| {
        let cards = Deck::from_seed(seed)
            .top_first()
            .map(|card| card.to_string());
        format!("{seed},,{}\n", cards.join(" "))
    };
    "seed,deck,cards\n".to_owned() + &seeds.map(row).collect::<String>()
}

#[test]
fn a_csv_of_deals_is_read_however_it_was_saved() {
    let text = csv(0..3);
    let each_line = |edit: fn(&str) -> String| text.lines().map(edit).collect::<String>();
    for saved in [
        text.clone(),
        text.replace(',', ";").replace('\n', "\r\n"),
        format!("\u{feff}sep=,\nMy deals\n{text},,\n"),
        each_line(|line| format!("\"{}\"\n", line.replace(',', "\",\""))),
        each_line(|line| format!("x\t{}\ty\n", line.replace(',', "\t"))),
        csv(0..2) + &csv(2..3),
    ] {
        assert_eq!(decks(&saved), of_seeds(0..3), "{saved}");
    }
    assert_refused(decks(&text[..text.len() - 4]), &["line 4", "51 cards"]);
    assert_refused(
        decks(text.replace("\n1,", "\n#N/A,")),
        &["line 3", "starts with #"],
    );
    assert_refused(decks(text + "3\n"), &["line 5", "\"cards\""]);
    assert_refused(decks(csv(0..0)), &["no deals"]);
    // Under a lone heading, the top card is still the last.
    assert_eq!(deck(format!("cards\n{DECK_0}")), Ok(Deck::from_seed(0)));
}

#[test]
fn a_csv_of_deals_may_be_large_but_a_row_may_not() {
    let padded = csv(0..3).replace(",,", &format!(",{},", "x".repeat(400_000)));
    assert_eq!(decks(padded), of_seeds(0..3));
    assert_refused(
        decks(csv(0..1) + &"x".repeat(2 << 20)),
        &["line 3", "1 MiB"],
    );
    let utf16 = format!("\u{feff}{}{}", csv(0..1), "\n".repeat(1 << 19));
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    assert_refused(decks(utf16), &["must be in UTF-8"]);
}
