//! Rollouts: try each move on sampled deals, let another strategy play on, and take the best.

use cardlab::klondike::{
    Context, End, Entry, Game, Move, Parameter, Pile, Player, Rules, Sight, Strategy, View,
};

pub fn entry() -> Entry {
    let summary = "Tries each move on sampled deals, and lets another strategy play them out";
    Entry::new("rollout", summary, |settings| {
        Ok(Rollout {
            guide: Guide(settings.strategy("base")?),
            playout: Playout {
                player: settings.strategy("base")?,
                sight: settings.setup().sight,
                horizon: settings.integer("horizon")?,
            },
            samples: settings.integer("samples")?,
            win_bonus: settings.integer("win-bonus")?,
            counts_cards: true,
            shares_samples: true,
        })
    })
    .parameter(Parameter::strategy(
        "base",
        "bjarnason",
        "The strategy that plays the rollouts, and whose move stands unless another does better",
    ))
    .parameter(samples(16))
    .parameter(win_bonus())
    .parameter(horizon())
}

pub fn samples(default: i64) -> Parameter {
    let help = "Sampled deals for each move";
    Parameter::integer("samples", default, 1..=100_000, help).effort()
}

pub fn win_bonus() -> Parameter {
    let help = "What a win is worth beyond its 52 foundation cards";
    Parameter::integer("win-bonus", 200, 0..=10_000, help)
}

pub fn horizon() -> Parameter {
    let help = "Rows of the trace after which an imagined game is cut off";
    Parameter::integer("horizon", 1000, 1..=100_000, help).effort()
}

/// A strategy that plays imagined games to their end.
#[derive(Clone)]
pub struct Playout {
    pub player: Player,
    pub sight: Sight,
    pub horizon: u32,
}

impl Playout {
    /// The foundation cards at the end.
    pub fn finish(&mut self, game: &mut Game, context: &mut Context) -> u8 {
        self.player.restart();
        game.play_out(&mut self.player, self.sight, self.horizon, context);
        game.foundation()
    }
}

/// The strategy whose move stands unless a search finds a better one.
#[derive(Clone)]
pub struct Guide(pub Player);

/// Enough for any ending in which no card is face down.
const ENDING_ROWS: u32 = 1000;

impl Guide {
    /// The options in this position, the guide's own first. `None` stands for resigning, and is
    /// among them only if the guide would resign. A single option needs no search.
    pub fn options(&mut self, view: &View<'_>, context: &mut Context) -> Vec<Option<Move>> {
        let wins_anyway = self.wins_the_ending(view, context);
        // The guide's moves may be overruled, so it must not remember a plan.
        self.0.restart();
        let own = context.quietly(|context| self.0.choose(view, context));
        if wins_anyway || own.is_some_and(|mv| !view.is_legal(mv)) {
            return vec![own];
        }
        let own = own.filter(|&mv| mv.card().is_none() || !view.repeats(mv));
        let mut others = view.choices();
        others.retain(|mv| Some(mv) != own && !is_redundant(view, mv));
        let may_resign = view.rules() != Rules::PACIENCIA;
        let first = (own.is_some() || may_resign).then_some(own);
        first
            .into_iter()
            .chain(others.iter().copied().map(Some))
            .collect()
    }

    fn wins_the_ending(&mut self, view: &View<'_>, context: &Context) -> bool {
        if !view.covering_cards().is_empty() || view.face_down(Pile::STOCK).is_none() {
            return false;
        }
        // On a copy of the random stream, the trial starts with the move that will be made.
        let mut trial = context.clone();
        let mut game = view.sample_game(trial.random());
        self.0.restart();
        game.play_out(&mut self.0, view.sight(), ENDING_ROWS, &mut trial) == End::Won
    }
}

/// Whether `mv` repeats a position, or takes a king to an empty pile that is not the first.
pub fn is_redundant(view: &View<'_>, mv: Move) -> bool {
    view.empty_piles().skip(1).any(|pile| pile == mv.to()) || view.repeats(mv)
}

#[derive(Clone)]
pub struct Rollout {
    pub guide: Guide,
    pub playout: Playout,
    pub samples: u32,
    pub win_bonus: u64,
    /// Whether a lost game is worth its foundation cards, or nothing.
    pub counts_cards: bool,
    /// Whether every move is tried on the same deals, which takes most noise out of comparing them.
    pub shares_samples: bool,
}

impl Strategy for Rollout {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let options = self.guide.options(view, context);
        if options.len() <= 1 {
            context.note("no other move is worth trying");
            return options.into_iter().next().flatten();
        }
        let mut totals = vec![0; options.len()];
        let mut imagined = None;
        for _ in 0..self.samples {
            let mut deal = view.sample_game(context.random());
            for (option, total) in options.iter().zip(&mut totals) {
                let game = imagined.get_or_insert_with(|| deal.clone());
                game.clone_from(&deal);
                *total += self.worth(game, *option, context);
                if !self.shares_samples {
                    deal = view.sample_game(context.random());
                }
            }
        }
        let means = totals
            .iter()
            .map(|&total| total as f64 / f64::from(self.samples));
        first_best(&options, means, context)
    }
}

impl Rollout {
    fn worth(&mut self, game: &mut Game, option: Option<Move>, context: &mut Context) -> u64 {
        let cards = match option.map(|mv| game.play(mv)) {
            Some(Ok(())) => self.playout.finish(game, context),
            _ => game.foundation(),
        };
        match cards {
            52 => 52 + self.win_bonus,
            _ if self.counts_cards => cards.into(),
            _ => 0,
        }
    }
}

/// The first of the options with the highest value. Notes every value.
pub fn first_best(
    options: &[Option<Move>],
    values: impl Iterator<Item = f64>,
    context: &mut Context,
) -> Option<Move> {
    let mut best = (f64::MIN, None);
    for (&option, value) in options.iter().zip(values) {
        match option {
            Some(mv) => context.score(mv, format_args!("{value:.3}")),
            None => context.score("resign", format_args!("{value:.3}")),
        }
        if value > best.0 {
            best = (value, option);
        }
    }
    best.1
}
