//! Every command's text fits a terminal of 80 columns, which is also the width of a pipe.

use super::support::Lab;

const LONG_NAME: &str = "heuristic:uncover=61,depth=6,home=31,orphan=-16,follow=21,waste=21,\
    rank=1,bury=-11,host=41,king=1";

#[test]
fn no_row_breaks_at_80_columns() {
    let lab = Lab::new();
    let long_rules = "--rules draw3,vegas3 --draw 2";
    let commands = [
        "run -s greedy -s heuristic --rules vegas3 --seeds 0..9 --out a".to_owned(),
        format!("run -s greedy -s {LONG_NAME} {long_rules} --seeds 0..9 --out b"),
        format!("run -s greedy -s {LONG_NAME} --seeds 0..2 --out c"),
        "run -s greedy --arena garwick,shift --slots 52..=57 --seeds 0..9".to_owned(),
        "compare a b".to_owned(),
        "review c --max-nodes 100".to_owned(),
        format!("solve {long_rules} --seeds 0..3 --objective foundation --max-nodes 100"),
        "solve --seed 7 --rules draw3".to_owned(),
        "tune -s heuristic --rules vegas3 --objective cards_moved --generations 1 --deals 2"
            .to_owned(),
        "train --rules vegas3 --games 2 --test-deals 2".to_owned(),
        "train --rules vegas3 --draw 2 --objective foundation --from random --games 2 \
            --test-deals 2"
            .to_owned(),
        "train --rules vegas3 --teacher vegas3 --games 2 --test-deals 2".to_owned(),
        "advise --seed 7 -s greedy --samples 2".to_owned(),
        "strategies".to_owned(),
        "strategies best".to_owned(),
        "strategies uct".to_owned(),
        "ponte run -s cheap -s lowest -s highest --seeds 0..2".to_owned(),
        "ponte compare --seeds 0..2".to_owned(),
        "ponte odds".to_owned(),
    ];
    let printed = commands.map(|command| lab.ok(&command).out);
    // A command is left in one line, to be copied.
    let lines = printed.iter().flat_map(|text| text.lines());
    for line in lines.filter(|line| !line.starts_with("  cardlab ")) {
        assert!(line.chars().count() <= 80, "too long:\n{line}");
    }
    // Each entrant's name stands beside its figures, however long it is.
    for (text, entrants) in printed.iter().zip([2, 4, 2, 12]) {
        let rows = text.lines().skip_while(|line| !line.starts_with('#'));
        let rows: Vec<&str> = rows.skip(1).take_while(|row| !row.is_empty()).collect();
        assert_eq!(rows.len(), entrants, "{text}");
        assert!(rows.iter().all(|row| row.contains('%')), "{text}");
    }
}
