//! The reader of priority lists names each mistake, and no text breaks it.

use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Priorities, Referee, Setup};

use super::priorities::list_player;

#[test]
fn a_mistake_gets_its_line_its_word_and_a_cure() {
    for (text, parts) in [
        (
            "any\n\nuncover",
            ["line 3", "\"uncover\"", "did you mean \"uncovers\""],
        ),
        ("safe or needed", ["line 1", "\"or\"", "a second line"]),
        ("any most rank", ["line 1", "\"most\"", "comma"]),
        (
            "any, mots rank",
            ["line 1", "\"mots\"", "did you mean \"most\""],
        ),
        ("most rank", ["line 1", "\"most\"", "a condition first"]),
        ("rank == 3", ["line 1", "\"==\"", "< <= = != >= >"]),
        ("not rank < 3", ["line 1", "\"<\"", "`not` FACT"]),
        (
            "rank < lwo\r\nparam low = 4 in 1..=13",
            ["line 1", "\"lwo\"", "did you mean \"low\""],
        ),
        ("rank <", ["line 1", "end of the line", "param low"]),
        (
            "#\nparam low = 0 in 1..=13",
            ["line 2", "default 0", "1..=13"],
        ),
        ("param low = 4 in 1..13", ["line 1", "\"..\"", "1..=13"]),
        (
            "param rank = 4 in 1..=13",
            ["line 1", "\"rank\"", "another name"],
        ),
        ("# nothing", ["no line", "write one", "to_foundation"]),
        (&"any\n".repeat(101), ["line 101", "at most", "100 lines"]),
        (&"#".repeat(70_000), ["over", "limit", "64 KiB"]),
    ] {
        let message = text.parse::<Priorities>().unwrap_err().to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn only_lines_that_can_never_decide_get_a_note() {
    for (text, is_dead) in [
        ("any\nuncovers", true),
        ("rank < 3 and rank > 5", true),
        ("from_waste and face_down", true),
        ("draw and uncovers", true),
        ("rank <= 5\nto_foundation and rank < 3", true),
        ("to_foundation\nto_tableau\nsafe", true),
        ("draw\ndraw and first_pass", true),
        ("draw\nany", false),
        ("any\nfrom_foundation", false),
        ("any\npart_run", false),
        ("param low = 13 in 1..=13\nrank <= low\nany", false),
    ] {
        let notes = text.parse::<Priorities>().unwrap().notes();
        let expected = format!("line {} can never decide", text.lines().count());
        assert_eq!(notes.len(), usize::from(is_dead), "{text}");
        assert!(
            notes.iter().all(|note| note.starts_with(&expected)),
            "{notes:?}"
        );
    }
}

fn fuzz(count: u32) {
    const SAMPLE: &str = "param low = 4 in -1..=13 # é\nuncovers, most face_down\n\
        not safe and rank <= low and gap != stock\ndraw and stock > 3\nany";
    const SCRAPS: [&str; 18] = [
        "",
        " ",
        "\n",
        "\r",
        "#",
        ",",
        "=",
        "<",
        "-",
        ".",
        "9",
        "99999999999999999999",
        "é",
        "İ",
        "\0",
        " not ",
        " and rank",
        "param ",
    ];
    let (mut random, mut accepted) = (Random::from_seed(1), 0);
    for seed in 0..count {
        let mut chars: Vec<char> = SAMPLE.chars().collect();
        for _ in 0..=random.below(3) {
            let start = random.below(chars.len() as u32) as usize;
            let end = chars.len().min(start + random.below(4) as usize);
            chars.splice(start..end, random.pick(&SCRAPS).unwrap().chars());
        }
        let text = String::from_iter(chars);
        match text.parse::<Priorities>() {
            Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
            Ok(list) => {
                let mut referee = Referee::new(Setup::default());
                referee.play(
                    &Deck::from_seed(seed.into()),
                    &mut list_player(&text, Setup::default()),
                );
                assert_eq!(referee.fault(), None, "{text}: {:?}", list.notes());
                accepted += 1;
            }
        }
    }
    assert!(accepted > count / 50);
}

#[test]
fn any_text_is_played_or_refused() {
    fuzz(5000);
}

#[test]
#[ignore = "slow"]
fn any_text_is_played_or_refused_at_length() {
    fuzz(300_000);
}
