//! A value network trained by self-play, with a search up to the next unseen card and past it.

pub mod board;
pub mod cpu;
pub mod estimate;
pub mod features;
pub mod foresight;
pub mod network;
pub mod search;
pub mod steps;
pub mod table;

use std::rc::Rc;

use cardlab::cards::CardSet;
use cardlab::klondike::{
    Context, Entry, Estimate, Move, Parameter, Passes, Pile, Rules, Runs, Settings, Strategy,
    StrategyError, View,
};

use board::{ACES, Board};
use estimate::estimate;
use foresight::Foresight;
use network::Network;
use search::{Effort, Node, Search};
use steps::Step;

pub fn entry() -> Entry {
    let summary = "A value network trained by self-play, with a search through the moves";
    let integer = Parameter::integer;
    Entry::new("learned", summary, build)
        .parameter(
            integer(
                "nodes",
                60,
                1..=100_000,
                "Positions to expand up to an unseen card",
            )
            .effort(),
        )
        .parameter(Parameter::real(
            "margin",
            0.03,
            0.0..=10.0,
            "How far behind the best a line is still followed",
        ))
        .parameter(integer("depth", 0, 0..=3, "Unseen cards to look past").effort())
        .parameter(integer("lines", 4, 2..=64, "Lines to follow past an unseen card").effort())
        .parameter(
            integer(
                "inner",
                20,
                1..=10_000,
                "Positions to expand after an unseen card",
            )
            .effort(),
        )
        .parameter(Parameter::real(
            "cards",
            0.2,
            0.0..=10.0,
            "The worth of 52 foundation cards, beside 1 for a win",
        ))
        .parameter(Parameter::file(
            "weights",
            "A network from the trainer, in place of the built-in one",
        ))
}

fn build(settings: &Settings<'_>) -> Result<Learned, StrategyError> {
    let weights = settings
        .file("weights")?
        .unwrap_or(weights_for(settings.setup().rules));
    let network = Network::from_bytes(weights).ok_or_else(|| {
        StrategyError::new("`weights` is not a whole value network: make one with `cargo run --release --example train -- value`")
    })?;
    let effort = Effort {
        nodes: settings.integer("nodes")?,
        inner_nodes: settings.integer("inner")?,
        depth: settings.integer("depth")?,
        lines: settings.integer("lines")?,
        margin: settings.real("margin")? as f32,
        card_worth: settings.real("cards")? as f32,
    };
    Ok(Learned {
        network: Rc::new(network),
        effort,
        search: Search::default(),
        plan: Plan::default(),
    })
}

/// The network of the preset that is most like `rules`.
fn weights_for(rules: Rules) -> &'static [u8] {
    match (rules.draw(), rules.passes(), rules.runs()) {
        (1, Passes::Unlimited, _) => include_bytes!("weights/draw1.bin"),
        (_, Passes::Unlimited, _) => include_bytes!("weights/draw3.bin"),
        (1, _, Runs::Whole) => include_bytes!("weights/paciencia.bin"),
        (1, _, Runs::Partial) => include_bytes!("weights/vegas1.bin"),
        _ => include_bytes!("weights/vegas3.bin"),
    }
}

/// Steps that are decided and not yet made.
#[derive(Clone, Default)]
pub struct Plan {
    /// The next is last.
    steps: Vec<Step>,
    /// The aces on the foundations when the steps were decided.
    aces: CardSet,
}

impl Plan {
    /// The next move. When no step is left, `decide` adds some, the last first.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        view: &View<'_>,
        decide: impl FnOnce(&mut Vec<Step>),
    ) -> Option<Move> {
        // An ace that goes up by itself on the way to a card changes all the draws after it.
        let aces = view.foundation_cards() & ACES;
        if view.rules().automatic() && aces != self.aces {
            self.steps.clear();
        }
        if self.steps.is_empty() {
            self.aces = aces;
            decide(&mut self.steps);
        }
        let (mv, is_last) = self.steps.last()?.next_move(view)?;
        if is_last {
            self.steps.pop();
        }
        Some(mv)
    }
}

#[derive(Clone)]
struct Learned {
    network: Rc<Network>,
    effort: Effort,
    search: Search,
    plan: Plan,
}

impl Strategy for Learned {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if view.turn_overs_left().is_none() && view.face_down(Pile::STOCK).is_none() {
            context.note("a first look through the stock costs nothing");
            return view.stock_move();
        }
        let mut is_new = false;
        let mv = self.plan.next_move(view, |steps| {
            is_new = true;
            self.search.foresight = Foresight::of(view);
            let last = self
                .search
                .run(&self.network, &Board::of(view), &self.effort);
            steps.extend(self.search.line_back(last).map(|node| node.step));
            if context.is_explaining() {
                explain(&self.search, last, context);
            }
        });
        if !is_new {
            context.note("goes on with its line");
        }
        mv
    }

    fn estimate(&mut self, view: &View<'_>) -> Option<Estimate> {
        estimate(&mut self.search, &self.network, &self.effort, view, None)
    }

    fn estimate_move(&mut self, view: &View<'_>, mv: Move) -> Option<Estimate> {
        estimate(
            &mut self.search,
            &self.network,
            &self.effort,
            view,
            Some(mv),
        )
    }
}

fn explain(search: &Search, chosen: Node, context: &mut Context) {
    const LINES_SHOWN: usize = 5;
    let line = |last| {
        let mut steps: Vec<_> = search
            .line_back(last)
            .map(|node| node.step.to_string())
            .collect();
        steps.reverse();
        if steps.is_empty() {
            "stop".to_owned()
        } else {
            steps.join(", ")
        }
    };
    for end in search.ends().take(LINES_SHOWN) {
        let (win, cards) = (100.0 * end.forecast.win, end.forecast.cards);
        context.score(
            line(end),
            format_args!("{win:.2}% to win, {cards:.1} cards"),
        );
    }
    context.note(format_args!("the best line: {}", line(chosen)));
}
