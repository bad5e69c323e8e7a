use cardlab::Registry;
use cardlab::arena::BoxedPolicy;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Rules, Setup, Sight};
use cardlab_klondike::trace::{Opening, TRACE_HEADER, Trace, TraceError, saved_game, trace_row};
use cardlab_klondike::{Frame, Move};

const PACIENCIA: &str = include_str!("../data/trace-paciencia-0.csv");
const DRAW3: &str = include_str!("../data/trace-draw3-0.csv");

fn opening(seed: u64, rules: Rules) -> Opening {
    Opening {
        deck: Deck::from_seed(seed),
        seed: Some(seed),
        rules,
        policy: BoxedPolicy::GARWICK,
        slots: 60,
    }
}

fn played(opening: &Opening, strategy: &str) -> (Vec<Frame>, Vec<Move>) {
    let setup = Setup::new(opening.rules, Sight::Table);
    let mut player = (Registry::builtin().klondike().player(strategy, setup)).unwrap();
    let (mut game, mut frames) = opening.deal(setup.sight, 0).unwrap();
    let mut choices = Vec::new();
    while let Ok(mv) = game.ask(&mut player, 200).choice {
        frames.extend(game.play(mv).unwrap());
        choices.push(mv);
    }
    (frames, choices)
}

fn saved_draw3() -> String {
    let opening = opening(0, Rules::DRAW3);
    saved_game(&opening, &played(&opening, "greedy").0)
}

/// The moves in `text`, on the game that it names or else on seed 0 of `draw3`.
fn check(text: impl AsRef<[u8]>) -> Result<Vec<Move>, TraceError> {
    let trace = Trace::parse("t.csv", text.as_ref())?;
    let opening = trace.opening().cloned().unwrap_or(opening(0, Rules::DRAW3));
    Ok(trace.follow(&opening)?.choices)
}

#[test]
fn greedy_writes_the_known_traces() {
    for (rules, known) in [(Rules::PACIENCIA, PACIENCIA), (Rules::DRAW3, DRAW3)] {
        let (frames, choices) = played(&opening(0, rules), "greedy");
        let rows = frames.iter().filter_map(trace_row);
        let written = rows.fold(format!("{TRACE_HEADER}\n"), |text, row| text + &row + "\n");
        assert_eq!(written, known);
        let trace = Trace::parse("known", known.as_bytes()).unwrap();
        assert_eq!(trace.follow(&opening(0, rules)).unwrap().choices, choices);
    }
}

#[test]
fn a_saved_game_reads_back_under_any_rules_and_arena() {
    let custom = "draw2-unlimited-whole-worry-auto".parse().unwrap();
    let rule_sets = Rules::PRESETS.iter().chain([&custom]);
    for (seed, &rules) in (u64::MAX - 30..u64::MAX).zip(rule_sets.cycle()) {
        let (policy, slots) = [("garwick", 60), ("none", 60), ("shift", 52)][seed as usize % 3];
        let opening = Opening {
            policy: policy.parse().unwrap(),
            slots,
            seed: (seed % 5 != 0).then_some(seed),
            ..opening(seed, rules)
        };
        let (frames, choices) = played(&opening, "random");
        let text = saved_game(&opening, &frames);
        let trace = Trace::parse("saved", text.as_bytes()).unwrap();
        assert_eq!(trace.opening(), Some(&opening));
        assert_eq!(check(text), Ok(choices));
    }
}

#[test]
fn the_saved_format_is_frozen() {
    let deal = Deck::from_seed(0)
        .top_first()
        .map(|card| card.to_string())
        .join(" ");
    let header = format!("{TRACE_HEADER},format,seed,rules,arena,slots,deal");
    let cells = format!("1,0,draw3,garwick,60,{deal}");
    let start = format!("{header}\n1,t3,fC,AC,0,0,0,0,{cells}\n2,t5,t6,3S,0,1,8,27,,,,,,\n");
    assert!(saved_draw3().starts_with(&start));

    let unplayed = saved_game(&opening(0, Rules::DRAW3), []);
    assert_eq!(unplayed, format!("{header}\n0,,,,,,,,{cells}\n"));
    assert_eq!(check(unplayed), Ok(Vec::new()));
}

#[test]
fn a_trace_may_stop_before_automatic_moves() {
    let rows: Vec<&str> = PACIENCIA.lines().take(8).collect();
    let trace = Trace::parse("cut", rows.join("\n").as_bytes()).unwrap();
    let followed = trace.follow(&opening(0, Rules::PACIENCIA)).unwrap();
    assert_eq!(followed.game.view().moves_made(), 8);
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let saved = saved_draw3();
    let quoted = saved.replace(',', "\",\"").replace('\n', "\"\n\"");
    let moves_only = DRAW3.lines().map(|row| {
        let cells: Vec<&str> = row.split(',').collect();
        format!("{},{},{}\n", cells[3], cells[1], cells[2])
    });
    for variant in [
        saved.replace('\n', "\r\n"),
        saved.replace(',', ";"),
        saved.replace(',', "\t"),
        saved.replace(',', ", "),
        saved.replace(",,,,,,\n", "\n\n,,\n"),
        saved.replace('\n', ",later\n"),
        saved.replace(",1,0,draw3,garwick,60,", ",1.0,0.0,draw3,garwick,60.0,"),
        saved.to_uppercase(),
        saved.to_lowercase(),
        format!("\u{feff}{saved}"),
        format!("My game\n\n{saved}"),
        format!("```csv\n{saved}```\n"),
        format!("\"{quoted}"),
        moves_only.collect(),
    ] {
        assert_eq!(check(&variant), check(DRAW3), "{variant}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let saved = saved_draw3();
    for (old, new, message) in [
        ("from", "source", "t.csv: it is not a trace"),
        ("auto", "to", "two columns \"to\""),
        ("\n2,", "\n3,", "line 3: step 3 stands where step 2 belongs"),
        ("t5,t6", "t8,t6", "line 3: in column from, unknown pile"),
        ("t6,3S", "t6,3X", "line 3: in column cards, \"3X\" is not"),
        ("t6,3S", "t6,", "line 3: the cell in column cards is empty"),
        ("t6,3S", "t6,3C", "line 3: step 2: the trace has 3C t5>t6"),
        ("t5,t6", "t5,t1", "step 2: 3S t5>t1 is not legal here: 3S"),
        ("3S,0", "3S,1", "step 2: 3S t5>t6 is not automatic"),
        ("3S,0", "3S,2", "auto is 0 or 1, not \"2\""),
        ("8,27,", "8,28,", "cards_moved 28, but garwick on 60 slots"),
        ("8,27,", "8,27,,,,,,,x", "\"x\" is in no column"),
        ("0,1,0,draw3", "0,2,0,draw3", "saved in format 2"),
        ("1,0,draw3", "1,5,draw3", "not that of seed 5"),
        ("garwick,60", "garwick,51", "52 to 255 slots"),
        ("draw3", "paciencia", "step 1: AC t3>fC is automatic here"),
        ("draw3", "draw1", "step 6: the trace has 4C AH 6D"),
    ] {
        let error = check(saved.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{new}: {error}");
    }
    let error = check(vec![0; 257 << 20]).unwrap_err();
    assert!(error.to_string().contains("256 MiB"));
}

/// Damage is refused, or leaves the moves as they were, or cuts the game short.
#[test]
fn damage_never_gives_other_moves() {
    let saved = saved_draw3().into_bytes();
    let moves = check(&saved).unwrap();
    let mut random = Random::from_seed(1);
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    let (mut refused, mut accepted) = (0, 0);
    for round in 0..3000 {
        let mut bytes = saved.clone();
        for _ in 0..=below(3) {
            let at = below(bytes.len());
            match below(5) {
                0 => bytes[at] = below(256) as u8,
                1 => bytes[at] = saved[below(saved.len())],
                2 => bytes.insert(at, saved[below(saved.len())]),
                3 if at > 0 => bytes.truncate(at),
                _ if at > 0 => drop(bytes.drain(at..bytes.len().min(at + below(40)))),
                _ => {}
            }
        }
        if round % 10 == 0 {
            bytes = (0..below(300)).map(|_| below(256) as u8).collect();
        }
        match check(&bytes) {
            Ok(read) if moves.starts_with(&read) => accepted += 1,
            Ok(_) => panic!("misread {}", String::from_utf8_lossy(&bytes)),
            Err(_) => refused += 1,
        }
    }
    assert!(accepted > 100 && refused > 1000, "{accepted} {refused}");
}

#[test]
fn a_replay_reports_a_false_promise_to_draw() {
    use cardlab::cards::CardSet;
    use cardlab_klondike::{Context, End, Player, Strategy, View};

    /// Resigns after this many moves.
    #[derive(Clone)]
    struct Fickle(u32);

    impl Strategy for Fickle {
        fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
            view.stock_move().filter(|_| view.moves_made() < self.0)
        }

        fn draws_until(&self, _: &View<'_>) -> Option<CardSet> {
            Some(CardSet::EMPTY)
        }
    }

    // Eight draws make a pass. The promise covers the turn-over, and ends with the second pass.
    for (moves, is_broken) in [(1, true), (8, true), (9, true), (17, false)] {
        let (mut game, _) = opening(0, Rules::DRAW3).deal(Sight::Table, 0).unwrap();
        let mut player = Player::new(Fickle(moves));
        for _ in 0..moves {
            let mv = game.ask(&mut player, 200).choice.unwrap();
            game.play(mv).unwrap();
        }
        let decision = game.ask(&mut player, 200);
        assert_eq!(decision.choice == Err(End::Illegal), is_broken);
        let is_named = |fault: String| fault.contains("promised a draw");
        assert_eq!(decision.fault.is_some_and(is_named), is_broken);
    }
}
