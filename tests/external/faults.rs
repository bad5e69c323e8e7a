//! A process that misbehaves loses one game and is started again.

use cardlab::Registry;
use cardlab::klondike::End;

use super::{FIRST_MOVE, PACIENCIA, Script, play};

#[test]
fn each_fault_loses_one_game() {
    let sound = play(PACIENCIA, 0, &mut Script::new(FIRST_MOVE).player(""));
    for (fault, end, reason) in [
        (
            "echo oops >&2; exit 3",
            End::Crashed,
            "exit status: 3); its last line of standard error was `oops`",
        ),
        ("sleep 600 & exit 4", End::Crashed, "exit status: 4"),
        ("kill -9 $$", End::Crashed, "signal: 9"),
        ("echo thinking", End::Crashed, "printed `thinking`"),
        (
            "printf '\\377\\033[2J\\n'",
            End::Crashed,
            "`\u{fffd}\u{fffd}[2J`",
        ),
        ("yes", End::Crashed, "printed `y`"),
        ("cat /dev/zero", End::Crashed, "64 KiB"),
        (
            "answer 0; answer 0",
            End::Crashed,
            "turn 2 when asked turn 3",
        ),
        (
            r#"answer '0,"counts":{"x":0.5}'"#,
            End::Crashed,
            "an integer of 64 bits",
        ),
        ("answer 99", End::Illegal, "move 99"),
        ("answer -1", End::Illegal, "move -1"),
        ("sleep 600", End::Timeout, "exec:timeout="),
        (
            "while :; do printf ' '; sleep 0.1; done",
            End::Timeout,
            "no answer in 1 s",
        ),
    ] {
        let script = Script::new(&format!(
            "if [ $turn = 2 ] && [ ! -e failed ]; then : > failed; {fault}; else answer 0; fi"
        ));
        let mut player = script.player(if end == End::Timeout { "timeout=1" } else { "" });
        let (outcome, message) = play(PACIENCIA, 0, &mut player);
        assert_eq!(outcome.end, end, "{fault}: {message}");
        assert!(message.contains(reason), "{fault}: {message}");
        assert_eq!(play(PACIENCIA, 0, &mut player), sound, "{fault}");
        assert_eq!(script.lines("pids").len(), 2, "{fault}");
    }
}

#[test]
fn a_command_that_cannot_start_says_why() {
    let script = Script::new("");
    let refusal = |text: &str| {
        let player = Registry::builtin().klondike().player(text, PACIENCIA);
        player.expect_err("it cannot start").to_string()
    };
    assert!(refusal("exec:./no-such-program").contains("cannot start \"./no-such-program\""));
    for (text, limits, reason) in [
        (
            "echo no module named x >&2; exit 1",
            "",
            "\n  no module named x",
        ),
        ("echo '{\"protocol\":2}'", "", "speaks protocol 2"),
        ("echo Welcome", "", "printed `Welcome`"),
        ("yes", "", "over 10000 lines"),
        ("seq 50 >&2", "", "\n  (10 earlier lines left out)\n  11\n"),
        ("sleep 600 & exit 5", "", "exit status: 5"),
        ("sleep 600", "startup=0.1", "flush each line"),
    ] {
        script.write(text);
        let message = refusal(&script.strategy(limits));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn what_happens_after_a_game_costs_the_next_one_nothing() {
    let three_games = |script: &Script| {
        let mut player = script.player("");
        [0, 1, 2].map(|seed| play(PACIENCIA, seed, &mut player))
    };
    let sound = three_games(&Script::new(FIRST_MOVE));
    for (on_end, processes) in [
        ("echo done; echo; echo 7", 1),
        ("printf 'no line end'", 1),
        ("answer 0", 1),
        ("exit 1", 3),
        ("cat /dev/zero", 3),
    ] {
        let script = Script::with_end(FIRST_MOVE, on_end);
        assert_eq!(three_games(&script), sound, "{on_end}");
        assert_eq!(script.lines("pids").len(), processes, "{on_end}");
    }
}

#[test]
fn a_faulty_first_answer_is_reported_at_once_by_any_process() {
    for answer in [
        r#"{"move":0}"#,
        r#"{"turn":0,"mv":0}"#,
        r#"{"turn":0,"move":0"#,
    ] {
        let script = Script::new(&format!("[ -e fail ] && echo '{answer}' || answer null"));
        let mut player = script.player("");
        assert_eq!(play(PACIENCIA, 0, &mut player).0.end, End::Resigned);
        std::fs::write(script.0.path().join("fail"), "").unwrap();
        for _ in 0..2 {
            let (outcome, message) = play(PACIENCIA, 0, &mut player);
            assert_eq!(outcome.end, End::Crashed);
            assert!(message.contains(answer), "{message}");
        }
    }
}

#[test]
fn slow_work_after_a_game_times_out_no_game() {
    for (on_end, limits, processes) in [
        ("sleep 0.8", "timeout=0.5", 1),
        ("sleep 600", "timeout=0.5 startup=1", 2),
    ] {
        let script = Script::with_end(
            "answer null",
            &format!("[ -e slept ] || {{ : > slept; {on_end}; }}"),
        );
        let mut player = script.player(limits);
        for seed in 0..2 {
            assert_eq!(play(PACIENCIA, seed, &mut player).0.end, End::Resigned);
        }
        assert_eq!(script.lines("pids").len(), processes, "{on_end}");
    }
}
