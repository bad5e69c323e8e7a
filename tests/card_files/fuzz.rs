//! Seeded fuzzing: no input makes the reader panic, and no slip of one byte makes another deal.

use cardlab::cards::{DealFormat, Deck, Random, TrickFile};

use super::{FORMATS, deck, decks, tricks};

pub fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let mut anywhere = || random.below(bytes.len() as u32) as usize;
    let (at, familiar) = (anywhere(), bytes[anywhere()]);
    match random.below(4) {
        0 => bytes[at] = random.below(256) as u8,
        1 => bytes[at] = familiar,
        2 => bytes.insert(at, familiar),
        _ => drop(bytes.remove(at)),
    }
}

#[test]
fn one_damaged_byte_gives_the_same_deck_or_an_error() {
    let mut random = Random::from_seed(1);
    for seed in 0..2_000 {
        let original = Deck::from_seed(seed);
        for format in FORMATS {
            let mut bytes = format.write(&original).into_bytes();
            damage(&mut bytes, &mut random);
            match deck(&bytes) {
                Ok(read) => assert_eq!(read, original, "{}", bytes.escape_ascii()),
                Err(message) => assert!(message.starts_with("deck.txt"), "{message}"),
            }
        }
        let mut bytes = TrickFile::text(&original.top_first()).into_bytes();
        damage(&mut bytes, &mut random);
        if let Ok(file) = TrickFile::parse("carte.txt", &bytes) {
            assert_eq!(file.cards(), original.top_first());
        }
    }
}

#[test]
fn one_damaged_byte_among_several_deals_changes_none() {
    let originals: Vec<Deck> = (0..4).map(Deck::from_seed).collect();
    let digits = DealFormat::MinimalKlondike.write(&originals[0]);
    let board = DealFormat::PySol.write(&originals[1]);
    let pasted = [
        format!("Deal: {}\n{}", &digits[..80], &digits[80..]),
        "Foundations: H-0 C-0 D-0 S-0\n".to_owned() + &board.replace("Talon:", "Talon: ==>"),
        DealFormat::Solvitaire.write(&originals[2]),
        DealFormat::Deck.write(&originals[3]),
    ];
    let row = |deck: &Deck| deck.top_first().map(|card| format!("{card} ")).concat();
    let rows = originals.iter().map(|deck| format!("0,,{}\n", row(deck)));
    let table = "seed,deck,cards\n".to_owned() + &rows.collect::<String>();
    let mut random = Random::from_seed(3);
    for text in [pasted.concat(), table] {
        assert_eq!(decks(&text).as_ref(), Ok(&originals));
        for _ in 0..400 {
            let mut bytes = text.clone().into_bytes();
            damage(&mut bytes, &mut random);
            // A # rightly makes a comment of a deal that is on one line.
            if let Some(read) = decks(&bytes).ok().filter(|_| !bytes.contains(&b'#')) {
                assert_eq!(read, originals, "{}", bytes.escape_ascii());
            }
        }
    }
}

#[test]
fn heavy_damage_and_noise_get_short_printable_messages() {
    let pieces = [
        "\n",
        "\r",
        " ",
        "#",
        "\"",
        "{",
        "[",
        "]",
        "}",
        ":",
        "<",
        ">",
        "Talon:",
        "\"stock\"",
        "\"tableau piles\"",
        "As",
        "de",
        "C",
        "10",
        "0",
        "♠",
        "é",
        "\u{301}",
        "\u{1a}",
        "\u{1b}",
        "picche",
        "==>",
        "<==",
        "Foundations:",
        "H-0",
        "=",
        "+7H",
        "-7H",
        "`",
        "seed,deck,cards\n",
        "name,path,cards\n",
        ",",
        "011011011011011011011011011011",
    ];
    let mut random = Random::from_seed(2);
    for round in 0..9_000 {
        let length = random.below(30);
        let bytes: Vec<u8> = match round % 3 {
            0 => (0..length).map(|_| random.below(256) as u8).collect(),
            1 => (0..length)
                .filter_map(|_| random.pick(&pieces))
                .flat_map(str::bytes)
                .collect(),
            _ => {
                let mut bytes = FORMATS[round % 4].write(&Deck::from_seed(0)).into_bytes();
                (0..length).for_each(|_| damage(&mut bytes, &mut random));
                bytes
            }
        };
        for message in [deck(&bytes).err(), tricks(&bytes).err()].iter().flatten() {
            let is_printable = |c: char| c == '\n' || !c.is_control();
            assert!(message.len() < 4_000, "{message}");
            assert!(message.chars().all(is_printable), "{message:?}");
        }
    }
}
