//! `play` in a real pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::support::Lab;

const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    pty: Box<dyn MasterPty>,
    child: Box<dyn Child>,
    keyboard: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

impl Terminal {
    fn open(lab: &Lab, line: &str) -> Terminal {
        let pair = native_pty_system().openpty(size(24, 80)).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_cardlab"));
        command.args(line.split(' '));
        command.cwd(lab.path("."));
        command.env("TERM", "xterm-256color");
        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut block = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut block) {
                let _ = sender.send(block[..count].to_vec());
            }
        });
        let mut terminal = Terminal {
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            pty: pair.master,
            output,
            parser: vt100::Parser::new(cells(24), cells(80), 0),
        };
        terminal.expect("", "q quit");
        terminal
    }

    /// Types `keys`, and waits until the screen shows `text`.
    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.parser.screen().contents().contains(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no {text:?} in:\n{}", self.parser.screen().contents()),
            }
        }
    }

    fn resize(&mut self, rows: u16, cols: u16) {
        self.parser.screen_mut().set_size(cells(rows), cells(cols));
        self.pty.resize(size(rows, cols)).unwrap();
    }

    /// Types `keys`, and checks that the program ends and gives the terminal back.
    #[track_caller]
    fn leave(mut self, keys: &str, status: u32) {
        self.expect(keys, "End: ");
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = self.pty.get_termios().unwrap().local_flags;
        assert!(modes.iter_names().any(|(name, _)| name == "ICANON"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_game_is_played_saved_checked_and_continued() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(&lab, "play --seed 7 --rules draw3 -s greedy");
    terminal.expect("13", "Not allowed: 9C does not go on 2S");
    // A click on the ace of the second pile, and one on a foundation.
    terminal.expect(
        "\x1b[<0;11;9M\x1b[<0;11;9m\x1b[<0;33;4M\x1b[<0;33;4m",
        "Standard 15",
    );
    terminal.expect(" ", "Move 2");
    terminal.expect("u", "Move 1 of 2");
    terminal.expect("rh", "greedy would draw");
    terminal.expect("q", "not saved");
    terminal.expect("s\r", "Saved as game-7.csv");
    terminal.leave("q", 0);

    lab.run("replay --trace game-7.csv")
        .expect(0, "2 moves checked");
    let mut terminal = Terminal::open(&lab, "play --trace game-7.csv");
    terminal.expect("", "Standard 15");
    terminal.expect("n", "Move 3");
    terminal.leave("\x03", 130);
}

#[test]
fn a_strategy_plays_its_game_to_the_end_through_a_resize() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(&lab, "play --seed 7 -s greedy --watch");
    terminal.resize(10, 40);
    terminal.expect("", "The game needs 80 by 24");
    terminal.resize(40, 120);
    terminal.expect("+++++", "No move is left");
    terminal.expect("", "cards moved     891");
    terminal.expect("b", "Move 60 of 61");
    terminal.leave("q", 0);
}

#[test]
fn a_position_is_played_and_saved_as_a_position() {
    let lab = Lab::new();
    lab.write("p.txt", include_str!("../data/positions/known.txt"));
    let mut terminal = Terminal::open(&lab, "play --position p.txt --rules draw3");
    terminal.expect("", "p.txt   draw3");
    terminal.expect(" ", "Move 1");
    terminal.expect("s\r", "Saved as position.txt");
    terminal.leave("q", 0);
    assert!(lab.read("position.txt").contains("5S 4H JS JC\nTalon: TH"));
    lab.ok("advise --position position.txt --rules draw3 --sight all");
}

#[test]
fn a_hint_comes_from_best_with_the_chance_that_advise_gives() {
    let lab = Lab::new();
    let advice = lab.ok("advise --seed 7 --format csv").out;
    let mut terminal = Terminal::open(&lab, "play --seed 7");
    terminal.expect("h", "best would");
    terminal.expect("", "Chance to win: ");
    terminal.expect("", "%.");
    let screen = terminal.parser.screen().contents();
    let source = if screen.contains("would draw") {
        "stock"
    } else {
        "waste"
    };
    let row = advice.lines().find(|row| row.starts_with(source)).unwrap();
    let chance: f64 = row.split(',').nth(3).unwrap().parse().unwrap();
    terminal.expect("", &format!("Chance to win: {:.0}%.", 100.0 * chance));
    terminal.leave("q", 0);
}

#[test]
fn rules_without_their_flag_get_a_suggestion() {
    let lab = Lab::new();
    for command in ["play", "replay", "run", "solve", "advise", "tune"] {
        (lab.run(&format!("{command} draw3"))).expect(2, "write --rules draw3");
    }
    assert!(!lab.run("deal draw3").err.contains("--rules"));
}

#[test]
fn without_a_terminal_it_says_so() {
    Lab::new()
        .run("play --seed 7")
        .expect(2, "needs a terminal");
}
