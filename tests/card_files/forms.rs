//! The many ways to save the same cards.

use cardlab::cards::{DealFormat, Deck, DeckFile, TrickFile};

use super::{DECK_0, FORMATS, deck, tricks};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_deck_file_of_seed_0_is_the_known_one() {
    assert_eq!(DealFormat::Deck.write(&Deck::from_seed(0)), DECK_0);
    assert_eq!(deck(DECK_0), Ok(Deck::from_seed(0)));
}

#[test]
fn a_trick_file_reads_back() {
    let cards = Deck::from_seed(0).top_first();
    let text = TrickFile::text(&cards);
    assert!(text.starts_with("fiori 10\npicche 4\npicche 7\ncuori 5\n"));
    let file = TrickFile::parse("0.txt", text.as_bytes()).unwrap();
    assert_eq!((file.cards(), file.notes()), (&cards[..], &[][..]));
}

#[test]
fn every_format_survives_every_editor() {
    for format in FORMATS {
        let text = format.write(&Deck::from_seed(3));
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 13] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            text.trim_end().into(),
            format!("{text}\u{1a}").into(),
            format!("{}\u{1a}\r\n", text.trim_end()).into(),
            format!("# 10 O\n{text}").into(),
            format!("{text}# the end\n").into(),
            format!("Deal 18446744073709551615\nby me\n\n{text}").into(),
            [b"# edi\xe7\xe3o\n", text.as_bytes()].concat(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ];
        for (case, bytes) in saved.iter().enumerate() {
            assert_eq!(deck(bytes), Ok(Deck::from_seed(3)), "{format:?} {case}");
        }
    }
}

#[test]
fn cards_are_read_however_they_are_written() {
    for text in [
        "quadri 1\ncuori 10\nfiori 12\npicche 6",
        "A O\n10 C\nQ P\n6 E",
        "a\to\nt\u{a0}c\n12,p\n06;e;;",
        "\"A\",\"O\"\n\"10 C\"\n'Q';'P'\n“6” E",
        "AO 10C PQ e6",
        "O A, C 10 # two here\nQ P, E 6",
        "AD TH QC 6S",
        "1d 10h 12c sixS",
        "A♦ ♥10 Q ♣ 6♠\u{fe0f}",
        "Ás de ouros\nDez de Copas\nDAMA DE PAUS\nseis espadas",
        "A\u{301}s ouro, dez copas, rainha paus, seis E",
        "As O 10 C Q P 6 E",
        "ouros as\nC 10\nP Q\nE 6",
        "asso di quadri; dieci di cuori; donna di fiori; sei di picche",
        "Ace of Diamonds, ten of hearts, queen clubs, spades six",
    ] {
        assert_eq!(tricks(text).as_deref(), Ok("AD 10H QC 6S"), "{text}");
    }
    let latin1 = b"\xc1s de ouros\ntr\xeas\xa0de copas\nrei paus\nvalete espadas";
    assert_eq!(tricks(latin1).as_deref(), Ok("AD 3H KC JS"));
}

#[test]
fn as_is_the_ace_of_spades_unless_a_suit_follows() {
    assert_eq!(tricks("As Kh As h 2c").as_deref(), Ok("AS KH AH 2C"));
    assert_eq!(tricks("As\nh 2\nh 3\nh 4").as_deref(), Ok("AS 2H 3H 4H"));
}

#[test]
fn the_other_letters_decide_what_c_means() {
    assert_eq!(tricks("2C 3C 4C 5O").as_deref(), Ok("2H 3H 4H 5D"));
    assert_eq!(tricks("2C 3C 4C 5D").as_deref(), Ok("2C 3C 4C 5D"));
}

#[test]
fn a_title_is_skipped_with_a_note() {
    let text = format!("Baralho da aula 3\n\nAs cartas do jogo\nvalor;naipe\n{DECK_0}");
    let file = DeckFile::parse("deck.txt", text.as_bytes()).unwrap();
    assert_eq!(file.deck(), Deck::from_seed(0));
    assert_eq!(file.notes().len(), 3);
    assert!(file.notes()[2].starts_with("deck.txt, line 4: \"valor;naipe\""));
}

#[test]
fn a_blank_trick_file_says_so() {
    for text in ["", "\n \n", "# later\n", "\u{feff}", ";;\n"] {
        let file = TrickFile::parse("carte.txt", text.as_bytes()).unwrap();
        assert!(file.cards().is_empty());
        assert!(file.notes()[0].contains("no tricks"));
    }
}

#[test]
fn curly_quotes_in_windows_1252_are_quotes() {
    assert_eq!(
        deck(include_bytes!("../data/card_files/pasted/windows-1252.txt")),
        Ok(Deck::from_seed(7))
    );
}

#[test]
fn no_break_spaces_in_latin_1_are_spaces() {
    let bytes = super::DECK_0
        .bytes()
        .map(|byte| if byte == b' ' { 0xa0 } else { byte });
    assert_eq!(deck(bytes.collect::<Vec<u8>>()), Ok(Deck::from_seed(0)));
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused_by_name() {
    let bytes = utf16(super::DECK_0, u16::to_le_bytes);
    super::assert_refused(deck(bytes), &["UTF-16 without a byte order mark"]);
}
