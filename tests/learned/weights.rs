//! Weight files: the built-in ones are small, and a user's are read whole or refused.

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Referee, Rules, Setup, Sight};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/learn/weights");
const FILES: [(&str, &str); 3] = [
    ("learned", "draw3-v2.bin"),
    ("learned", "paciencia.bin"),
    ("reflex", "reflex.bin"),
];

/// Plays one game with `weights`, or gives the reason that they were refused.
fn play_with(strategy: &str, weights: &[u8]) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, weights).unwrap();
    let setup = Setup::new(Rules::PACIENCIA, Sight::Stock);
    let text = format!("{strategy}:weights={}", file.path().display());
    let player = Registry::builtin().klondike().player(&text, setup);
    let mut referee = Referee::new(setup);
    referee.play(
        &Deck::from_seed(0),
        &mut player.map_err(|error| error.to_string())?,
    );
    assert_eq!(referee.fault(), None);
    Ok(())
}

#[test]
fn the_built_in_weights_take_under_eight_megabytes() {
    let files = std::fs::read_dir(FOLDER).unwrap();
    let size: u64 = files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum();
    assert!((1_000_000..8_000_000).contains(&size), "{size} bytes");
}

#[test]
fn a_file_of_another_length_or_kind_is_refused() {
    for (strategy, file) in FILES {
        let read = |file| std::fs::read(format!("{FOLDER}/{file}")).unwrap();
        let whole = read(file);
        assert_eq!(play_with(strategy, &whole), Ok(()));
        let longer = [&whole[..], b"\n"].concat();
        for wrong in [
            &[][..],
            &whole[..whole.len() - 1],
            &longer,
            &read(FILES[if strategy == "reflex" { 0 } else { 2 }].1),
        ] {
            assert!(
                play_with(strategy, wrong)
                    .unwrap_err()
                    .contains("is not a whole")
            );
        }
    }
}

#[test]
fn no_weights_make_a_player_crash() {
    let mut random = Random::from_seed(0);
    for (strategy, file) in FILES {
        let whole = std::fs::read(format!("{FOLDER}/{file}")).unwrap();
        let mut played = 0;
        for round in 0..60 {
            let mut weights = whole.clone();
            for _ in 0..1 << (round % 20) {
                weights[random.below(whole.len() as u32) as usize] = random.next_u32() as u8;
            }
            played += usize::from(play_with(strategy, &weights).is_ok());
        }
        assert!(played > 10, "only {played} files were read");
    }
}
