//! `cardlab deal`.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use cardlab::cards::Deck;

use super::{DECK_0, FORMATS};

fn deal(arguments: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("cardlab");
    command.arg("deal").args(arguments);
    command
}

#[test]
fn a_deal_goes_out_and_comes_back_in_every_format() {
    let names = ["deck", "solvitaire", "minimal-klondike", "pysol"];
    for (name, format) in names.into_iter().zip(FORMATS) {
        let text = format.write(&Deck::from_seed(0));
        let written = deal(&["--seed", "0", "--format", name]).assert();
        written.success().stdout(text.clone());
        let read = deal(&["--deck", "-"]).write_stdin(text).assert();
        read.success().stdout(DECK_0);
    }
}

#[test]
fn bad_input_has_status_2_and_no_output() {
    deal(&[]).assert().code(2).stdout("");
    let short = deal(&["--deck", "-"]).write_stdin(&DECK_0[4..]).assert();
    short.code(2).stdout("").stderr(
        "error: standard input: it holds 51 cards, and a deck has 52; add the missing: K C\n",
    );
}
