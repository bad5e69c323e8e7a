//! A value network trained by self-play, with a search up to the next unseen card and past it.

use std::rc::Rc;

use cardlab_klondike::solver::Objective;
use cardlab_klondike::{
    Context, Entry, Estimate, Move, Parameter, Settings, Sight, Strategy, StrategyError, View,
};

use super::board::Board;
use super::built_in::{BUILT_IN, built_in, first_network};
use super::estimate::estimate;
use super::foresight::Foresight;
use super::network::Network;
use super::plan::Plan;
use super::search::{Effort, Node, Search};
use super::table::is_one_pass;

/// The value of `network` that goes by the rules.
const FIRST: &str = "first";

/// The strategy `learned`, which plays a built-in value network or one from `cardlab train`.
pub fn learned_entry() -> Entry {
    let names = BUILT_IN.iter().map(|network| network.name);
    let networks: Vec<&str> = std::iter::once(FIRST).chain(names).collect();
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
            "The worth of 52 foundation cards, beside 1 for a win; unused by a network that plays for cards",
        ))
        .parameter(Parameter::file(
            "weights",
            "A network from `cardlab train`, in place of the built-in one",
        ))
        .parameter(Parameter::choice(
            "network",
            FIRST,
            &networks,
            "The built-in network; first is the oldest one for the rules",
        ))
}

fn build(settings: &Settings<'_>) -> Result<Learned, StrategyError> {
    let weights = match (settings.file("weights")?, settings.choice("network")?) {
        (Some(weights), FIRST) => Some(weights),
        (Some(_), _) => return Err(StrategyError::new("give `weights` or `network`, not both")),
        (None, FIRST) => built_in(first_network(settings.setup().rules)),
        (None, name) => built_in(name),
    };
    let network = weights.and_then(Network::from_bytes).ok_or_else(|| {
        StrategyError::new("`weights` is not a whole value network: make one with [`train()`]")
    })?;
    let is_new_file = settings.file("weights")?.is_some() && !settings.is_stored("weights");
    let setup = settings.setup();
    let stays_unknown = setup.sight == Sight::Table && is_one_pass(setup.rules);
    if is_new_file && network.model.needs_stock && stays_unknown {
        return Err(StrategyError::new(
            "`weights` was trained to know the stock, which one pass with the sight table never \
             shows; add [`sight=stock`], or train with [`sight=table`]",
        ));
    }
    let card_worth = settings.real("cards")? as f32;
    let effort = Effort {
        nodes: settings.integer("nodes")?,
        inner_nodes: settings.integer("inner")?,
        depth: settings.integer("depth")?,
        lines: settings.integer("lines")?,
        margin: settings.real("margin")? as f32,
        card_worth: (network.model.objective == Objective::Win).then_some(card_worth),
    };
    Ok(Learned {
        network: Rc::new(network),
        effort,
        search: Search::default(),
        plan: Plan::default(),
    })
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
        let model = self.network.model;
        if model.is_first_look(view) {
            context.note("a first look through the stock costs nothing");
            return view.stock_move();
        }
        let mut is_new = false;
        let mv = self.plan.next_move(view, |steps| {
            is_new = true;
            self.search.foresight = Foresight::of(view);
            let last = self
                .search
                .run(&self.network, &Board::of(view, model), &self.effort);
            steps.extend(self.search.line_back(last).map(|node| node.step));
            if context.is_explaining() {
                explain(&self.search, last, context);
            }
        });
        if !is_new {
            context.note("goes on with its line");
        }
        // Built-in strategies never resign `paciencia`, so draw on even if nothing of use is left.
        let draws_out = model.knows_stock && view.turn_overs_left() == Some(0);
        mv.or_else(|| view.stock_move().filter(|_| draws_out))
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
