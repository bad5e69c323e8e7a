//! Plays a few random games before a run, to catch a game that would give wrong results silently.

use cardlab::cards::{Deck, Random};
use cardlab::sequential::Sequential;
use serde_json::{Value as Json, json};

use super::adapter::{OwnGame, Value, key_as_json};
use super::rules::Rules;
use super::strategy::VIEW_ATTRIBUTES;

const DEALS: u64 = 3;
const MAX_MOVES: usize = 60;

/// What each method returned, by its name.
type Answers = Vec<(&'static str, Json)>;

/// Calls each method again, at once and after other deals, and expects the same result.
pub fn check(rules: Rules) -> Result<(), String> {
    let (mut random, mut asked) = (Random::from_seed(0), Vec::new());
    let deal = |seed| OwnGame::deal(&Deck::from_seed(seed), rules);
    for seed in 0..DEALS {
        let mut position = deal(seed);
        let dealt = |position: &Value| vec![("deal", position.to_json("deal"))];
        compare(rules, &dealt(&position), &dealt(&deal(seed)))?;
        for _ in 0..MAX_MOVES {
            let first = answers(&position)?;
            compare(rules, &first, &answers(&position)?)?;
            asked.push((position.clone(), first));
            let moves = OwnGame::turn(&position).map(|seat| OwnGame::view(&position, seat));
            let Some(mv) = moves.and_then(|view| random.pick(&OwnGame::moves(&view))) else {
                break;
            };
            OwnGame::play(&mut position, mv);
        }
    }
    (asked.iter()).try_for_each(|(position, first)| compare(rules, first, &answers(position)?))
}

fn answers(position: &Value) -> Result<Answers, String> {
    let shared = &position.rules.instance().shared;
    let turn = OwnGame::turn(position);
    let mut answers = vec![("turn", json!(turn)), ("key", json!(key_as_json(position)))];
    for seat in 0..shared.seats {
        let score = |metric| OwnGame::score(position, seat, metric);
        answers.push(("score", (0..shared.metrics.len()).map(score).collect()));
    }
    let Some(seat) = turn else { return Ok(answers) };
    let view = OwnGame::view(position, seat);
    let (seen, moves) = (json!(view), OwnGame::moves(&view));
    check_fields(&seen).map_err(|fault| format!("{}.view {fault}", shared.class_name))?;
    answers.push(("view", seen.clone()));
    answers.push(("moves", moves.iter().map(ToString::to_string).collect()));
    if let Some(&mv) = moves.last() {
        let mut next = position.clone();
        OwnGame::play(&mut next, mv);
        answers.push(("play", next.to_json("play")));
    }
    if position.rules.has("sample") {
        let sample = OwnGame::sample(&view, &mut Random::from_seed(0));
        let sampled = json!(OwnGame::view(&sample, seat));
        if sampled != seen || OwnGame::turn(&sample) != turn {
            return Err(format!(
                "{}.sample must keep the seat to move and its view, but turned\n{seen}\ninto\n{sampled}",
                shared.class_name
            ));
        }
        answers.push(("sample", sample.to_json("sample")));
    }
    Ok(answers)
}

/// A strategy reads the fields by name, beside attributes that cardlab adds.
fn check_fields(view: &Json) -> Result<(), String> {
    let fields = (view.as_object()).ok_or("must return a NamedTuple or a frozen dataclass")?;
    match VIEW_ATTRIBUTES.iter().find(|&&it| fields.contains_key(it)) {
        Some(name) => Err(format!(
            "has a field `{name}`, but cardlab gives strategies a view.{name} of its own; rename it"
        )),
        None => Ok(()),
    }
}

fn compare(rules: Rules, first: &Answers, again: &Answers) -> Result<(), String> {
    match first.iter().zip(again).find(|(a, b)| a != b) {
        Some(((method, _), _)) => Err(format!(
            "{}.{method} gave two results for the same arguments. Keep all that changes in the \
             position, not in self or a global, and take chance only from the deck and from \
             sample's `random`",
            rules.instance().shared.class_name
        )),
        None => Ok(()),
    }
}
