//! What a player knows of a position, and the two ways to estimate a move from that.

use cardlab_core::cards::{CardSet, Random};
use cardlab_klondike::{
    Context, DEFAULT_MAX_MOVES, Estimate, Game, Move, MoveKind, PartialPosition, Pile, Player,
    PositionBuilder, Setup, Sight, Strategy, StrategyError, View,
};

use crate::trained::has_free_passes;

/// Samples of the cards that a move shows, for a strategy that cannot average over them itself.
const OUTCOMES: u32 = 24;

/// A position as the player knows it. Samples depend only on that, and are the same for every move.
pub struct Knowledge {
    pub setup: Setup,
    /// With every card unknown that the player cannot place.
    pub position: PartialPosition,
    /// Whether the sight would show some of those cards.
    pub has_forgotten: bool,
    /// Whether the stock is unseen, and a look through it costs no pass.
    is_first_look: bool,
}

impl Knowledge {
    /// `view`, without the places of the `unknown` cards.
    pub fn new(view: &View<'_>, unknown: CardSet) -> Knowledge {
        let (rules, unseen) = (view.rules(), view.unseen());
        let unknown = unknown | unseen;
        let piles = PositionBuilder::from_view(view).hiding(unknown);
        Knowledge {
            setup: Setup::new(rules, view.sight()),
            position: PartialPosition {
                position: piles.filled(unknown.iter(), rules),
                unknown,
            },
            has_forgotten: unknown != unseen,
            is_first_look: has_free_passes(rules) && view.face_down(Pile::STOCK).is_none(),
        }
    }

    /// The position with the unknown cards in an arbitrary order.
    pub fn view(&self) -> View<'_> {
        self.position.position.view(self.setup.sight)
    }

    /// Whether `mv`, which is legal in one sample, is legal in all.
    pub fn allows(&self, mv: Move) -> bool {
        let is_unknown = mv
            .card()
            .is_some_and(|card| self.position.unknown.contains(card));
        // A forgotten ace may go up by itself on the way to a requested card.
        let may_be_barred = self.has_forgotten && self.setup.rules.automatic();
        mv.kind() != MoveKind::Request || !(is_unknown || may_be_barred)
    }

    /// Whether an estimate is an average over fillings: ways to fill in a forgotten card, or a stock
    /// that the player is about to see anyway.
    pub fn needs_fillings(&self) -> bool {
        self.has_forgotten || self.is_first_look
    }

    /// The strategy's own estimate after `mv`, or of the position itself, if it has one.
    pub fn estimate(
        &self,
        player: &mut Player,
        mv: Option<Move>,
        fillings: u32,
    ) -> Option<Estimate> {
        if !self.needs_fillings() {
            return own_estimate(player, &self.view(), mv);
        }
        let (mut position, mut random) = (self.position, Random::from_seed(0));
        if self.is_first_look {
            // In the second pass the stock has been seen.
            let piles = position.seen_with(Sight::All).pass(2);
            position.position = piles.filled(position.unknown.iter(), self.setup.rules);
        }
        let estimates = (0..fillings).map(|_| {
            let filling = position.sample(&mut random);
            own_estimate(player, &filling.view(self.setup.sight), mv)
        });
        mean(estimates)
    }

    /// The mean result of `games` games in which `player` plays on after `mv`.
    pub fn play_out(
        &self,
        player: &mut Player,
        mv: Move,
        games: u32,
    ) -> Result<Estimate, StrategyError> {
        let mut random = Random::from_seed(0);
        let mut results = Vec::new();
        for number in 0..games {
            let mut game = Game::from(self.position.sample(&mut random));
            game.play(mv).expect("the move is legal in every sample");
            let mut context = Context::new(Random::from_seed(u64::from(number) + 1));
            player.restart();
            game.play_out(player, self.setup.sight, DEFAULT_MAX_MOVES, &mut context);
            if let Some(fault) = context.take_fault() {
                return Err(StrategyError::new(fault.message));
            }
            results.push(Estimate::new(
                game.is_won().into(),
                game.foundation().into(),
            ));
        }
        Ok(mean(results.into_iter().map(Some)).unwrap_or_default())
    }
}

fn own_estimate(player: &mut Player, view: &View<'_>, mv: Option<Move>) -> Option<Estimate> {
    let Some(mv) = mv else {
        return player.estimate(view);
    };
    player.estimate_move(view, mv).or_else(|| {
        let mut random = Random::from_seed(0);
        let outcomes = if view.unseen().is_empty() {
            1
        } else {
            OUTCOMES
        };
        mean((0..outcomes).map(|_| {
            let mut next = view.sample(&mut random);
            next.play(mv).ok()?;
            player.estimate(&next.view(view.sight()))
        }))
    })
}

/// `None` if any is.
fn mean(estimates: impl Iterator<Item = Option<Estimate>>) -> Option<Estimate> {
    let (mut wins, mut cards, mut count) = (0.0, 0.0, 0.0);
    for estimate in estimates {
        wins += estimate?.win_chance;
        cards += estimate?.foundation_mean;
        count += 1.0;
    }
    Some(Estimate::new(wins / count, cards / count))
}
