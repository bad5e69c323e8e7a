//! `exec:COMMAND`, against small `sh` scripts.

#![cfg(unix)]

mod faults;
mod messages;
mod parameters;
mod runs;

use std::fs;

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::{Outcome, Player, Referee, Rules, Setup, Sight};
use serde_json::Value;
use tempfile::TempDir;

const PACIENCIA: Setup = Setup::new(Rules::PACIENCIA, Sight::Table);
const FIRST_MOVE: &str = "answer 0";

/// A strategy in a folder of its own, where it logs its input and its process number.
struct Script(TempDir);

impl Script {
    /// `on_turn` runs for each turn, and can use `$turn`, `$line` and `answer MOVE`.
    fn new(on_turn: &str) -> Script {
        Script::with_end(on_turn, ":")
    }

    /// `on_end` runs for each `end` message.
    fn with_end(on_turn: &str, on_end: &str) -> Script {
        let script = Script(TempDir::new().unwrap());
        script.write(&format!(
            r#"cd "${{0%/*}}"
echo $$ >> pids
answer() {{ printf '{{"turn":%s,"move":%s}}\n' "$turn" "$1"; }}
while read -r line; do
    printf '%s\n' "$line" >> input
    case $line in
    *'"hello"'*) echo '{{"protocol":1}}' ;;
    *'"start"'*) ;;
    *'"end"'*) {on_end} ;;
    *) turn=${{line#*'"turn":'}}; turn=${{turn%%,*}}; {on_turn} ;;
    esac
done
: > finished
"#
        ));
        script
    }

    fn write(&self, text: &str) {
        fs::write(self.0.path().join("strategy.sh"), text).unwrap();
    }

    fn strategy(&self, limits: &str) -> String {
        format!("exec:{limits} sh '{}/strategy.sh'", self.0.path().display())
    }

    fn player(&self, limits: &str) -> Player {
        let registry = Registry::builtin();
        (registry
            .klondike()
            .player(&self.strategy(limits), PACIENCIA))
        .unwrap()
    }

    fn lines(&self, file: &str) -> Vec<String> {
        let text = fs::read_to_string(self.0.path().join(file)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    fn messages(&self) -> Vec<Value> {
        let parse = |line: &String| serde_json::from_str(line).unwrap();
        self.lines("input").iter().map(parse).collect()
    }
}

/// The outcome of a seed, and the reason if the strategy failed.
fn play(setup: Setup, seed: u64, player: &mut Player) -> (Outcome, String) {
    let mut referee = Referee::new(setup);
    let outcome = referee.play(&Deck::from_seed(seed), player);
    (outcome, referee.fault().unwrap_or_default().to_owned())
}
