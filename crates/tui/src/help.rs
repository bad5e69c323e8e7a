//! The two pages of help.

use cardlab_core::words::{counted, wrap};
use cardlab_klondike::{Passes, Rules, Runs};
use ratatui::style::Stylize;
use ratatui::text::Line;

const KEYS: &str = "\
1-7  w  C D H S   pick up from a pile, the waste or a foundation, and
                  then name where to; the same key twice finds a place
arrows, Enter     the same with a cursor; Esc puts the cards back
mouse             click or drag; a right click finds a place
Space             draw, or turn the waste over
f   a             one card, or all that can go, to the foundations
u   r   Home End  undo; redo; back to the deal; on to the last move
h   t             a hint; choose the strategy that gives hints
p   n   b   + -   the strategy plays or pauses; next; back; speed
N   s   q         a new game; save; quit";

const SCREEN: &str = "\
A hint is the move that the strategy would make. Its chance to win is an
estimate for strong play after that move, from what the player has seen.
In messages, t1 to t7 are the piles, and fC, fD, fH, fS the foundations.

Standard and Vegas are the two scores of Windows Solitaire. A pass is one
run through the stock.

The panel also shows the arena: one vector in memory that holds all the
piles. It has no effect on the game. Each cell is a character: # stock,
w waste, 1 to 7 the piles, C D H S the foundations, and · a free cell.
A card collides when its pile has no free cell, and other cards are then
moved to make room. Below the cells, + is a new card, ! a card that
collided (2 if twice), and < or > a card that was moved.";

#[derive(Clone, Copy)]
pub(super) enum Page {
    /// The rules in force, and the keys.
    Rules,
    /// What the figures on the screen mean.
    Screen,
}

impl Page {
    pub(super) fn lines(self, rules: Rules, width: usize) -> Vec<Line<'static>> {
        let (mut lines, text, footer) = match self {
            Page::Rules => {
                let mut lines = vec![Line::from(format!("The rules: {rules}")).bold()];
                let sentences = wrap(&rules_in_words(rules), width);
                lines.extend(sentences.into_iter().map(Line::from));
                lines.push(Line::default());
                (
                    lines,
                    KEYS,
                    "? explains the screen. Any other key goes back.",
                )
            }
            Page::Screen => (Vec::new(), SCREEN, "Any key goes back."),
        };
        lines.extend(text.lines().map(Line::from));
        lines.extend([Line::default(), Line::from(footer).dim()]);
        lines
    }
}

fn rules_in_words(rules: Rules) -> String {
    let runs = match rules.runs() {
        Runs::Whole => "A pile's face-up cards move to another pile only all together.",
        Runs::Partial => "Any face-up card can move, and takes the cards on it along.",
    };
    let worry_back = if rules.worry_back() { "may" } else { "never" };
    let draw = counted(rules.draw().into(), "card");
    let passes = match rules.passes() {
        Passes::Limited(passes) if passes.get() == 1 => "only once".to_owned(),
        Passes::Limited(passes) => format!("{passes} times"),
        Passes::Unlimited => "as often as you like".to_owned(),
    };
    let automatic = match rules.automatic() {
        true => " Aces go up by themselves, and an empty waste is refilled.",
        false => "",
    };
    format!(
        "To win, build the four foundations by suit, from ace to king. On the seven piles, a card \
         goes on the next higher rank of the other colour, and only a king fills an empty pile. \
         {runs} Cards {worry_back} come back from a foundation. A draw turns {draw} onto the \
         waste, whose top card can be played. You may go through the stock {passes}.{automatic}"
    )
}
