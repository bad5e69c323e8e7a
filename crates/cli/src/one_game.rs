//! The flags that name one game of Klondike, for `replay` and `play`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use cardlab_core::arena::BoxedPolicy;
use cardlab_core::catalog::{Attachments, Spec};
use cardlab_core::words::printable;
use cardlab_klondike::trace::{Opening, Trace};
use cardlab_klondike::{DEFAULT_SLOTS, Klondike, Move, Position, Rules, Setup, Sight};
use cardlab_lab::Registry;
use cardlab_lab::runner::{Deals, OneDeal};

use super::deal_args::OneDealArgs;
use super::exit::{OrBadInput, Stop, note};
use super::game_args::{RefereeArgs, RulesArgs, SightArgs, StorageArgs};
use super::position_args::read_trace;

pub(super) const DEFAULT_STRATEGY: &str = "greedy";

#[derive(Clone, clap::Args)]
pub(super) struct OneGameArgs {
    /// A run folder to take the settings from; the other flags then choose among its entrants
    pub(super) dir: Option<PathBuf>,

    #[command(flatten)]
    pub(super) deal: OneDealArgs,

    /// Start from a game in progress, without an arena; play deals its unknown cards at random
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "deck", "trace", "arena", "slots"])]
    pub(super) position: Option<PathBuf>,

    /// Start with the moves of a trace, which are checked; a game saved by `play` needs no other flag
    #[arg(long, value_name = "FILE", conflicts_with = "dir")]
    pub(super) trace: Option<PathBuf>,

    /// NAME or NAME:key=value,...; with a run folder, also an entrant's label [default: greedy in
    /// replay, best in play]
    #[arg(short, long, value_name = "STRATEGY")]
    pub(super) strategy: Option<String>,

    /// Let the run folder start the program of an exec: strategy; only for folders that you trust
    #[arg(long, requires = "dir")]
    pub(super) allow_exec: bool,

    #[command(flatten, next_help_heading = "Game")]
    pub(super) rules: RulesArgs,

    #[command(flatten)]
    pub(super) sight: SightArgs,

    #[command(flatten)]
    pub(super) storage: StorageArgs,

    #[command(flatten)]
    pub(super) referee: RefereeArgs,
}

pub(super) struct OneGame {
    pub(super) opening: Opening,
    /// Where the game starts, if not from the deck.
    pub(super) position: Option<Position>,
    pub(super) deal: OneDeal,
    pub(super) sight: Sight,
    pub(super) strategy: Spec,
    /// As it was typed, or the default. Empty if a run folder gave the strategy.
    pub(super) strategy_text: String,
    pub(super) strategy_seed: u64,
    pub(super) max_moves: u32,
    /// The trace as read, and its moves.
    pub(super) trace: Option<(Trace, Vec<Move>)>,
}

/// The game's opening, and the position that it starts from if `deal` is one.
pub(super) fn opening(
    deal: &OneDeal,
    rules: Rules,
    (policy, slots): (BoxedPolicy, u8),
) -> Result<(Opening, Option<Position>), Stop> {
    let position = (deal.start.as_deref()).map(|text| Position::of_start(text, rules));
    let position = position.transpose().or_bad_input()?;
    let opening = Opening {
        deck: deal.deck,
        seed: deal.seed,
        rules,
        policy: position.map_or(policy, |_| BoxedPolicy::NONE),
        slots,
    };
    Ok((opening, position))
}

impl OneGameArgs {
    /// `by_default` gives the deal if neither a flag nor a file does.
    pub(super) fn game(
        &self,
        registry: &Arc<Registry>,
        default_strategy: &str,
        by_default: impl FnOnce() -> Result<OneDeal, Stop>,
    ) -> Result<OneGame, Stop> {
        if let Some(dir) = &self.dir {
            return self.game_of_run(dir, registry, None);
        }
        let trace = read_trace(self.trace.as_deref(), &self.deal)?;
        let saved = trace.as_ref().and_then(Trace::opening);
        let named = self.deal.deals_or(self.position.as_deref())?;
        let deal = match (&named, saved, &trace) {
            (Some(deals), ..) => OneDeal::first_of(deals)?,
            (None, Some(&Opening { deck, seed, .. }), _) => OneDeal {
                deck,
                seed,
                file_name: None,
                start: None,
            },
            (None, None, None) => by_default()?,
            (None, None, Some(trace)) => {
                return Err(Stop::bad_input(format!(
                    "{} does not say which game it is; add --seed or --deck, and --rules",
                    trace.name()
                )));
            }
        };
        let rules = self.rules.of_game(named.as_ref(), saved)?;
        let policy = saved.map_or(BoxedPolicy::GARWICK, |saved| saved.policy.clone());
        let arena = self.arena_over(policy, saved.map(|saved| saved.slots), registry)?;
        let (opening, position) = opening(&deal, rules, arena)?;
        if let Some(letters) = named.as_ref().and_then(Deals::letters_note) {
            note(format_args!("note: {letters}"));
        }
        let sight = self.sight.sight.unwrap_or_default();
        let text = self.strategy.as_deref().unwrap_or(default_strategy);
        let setup = Setup::new(opening.rules, sight);
        let strategy = read_strategy(text, setup, registry)?;
        let choices = trace
            .as_ref()
            .map(|trace| checked(trace, &opening))
            .transpose()?;
        Ok(OneGame {
            opening,
            position,
            deal,
            sight,
            strategy,
            strategy_text: text.to_owned(),
            strategy_seed: self.referee.strategy_seed(),
            max_moves: self.referee.max_moves(),
            trace: trace.zip(choices),
        })
    }

    /// The deal of `game`, played by another strategy or by another entrant of the run.
    pub(super) fn rival_of(
        &self,
        game: &OneGame,
        strategy: &str,
        registry: &Arc<Registry>,
    ) -> Result<OneGame, Stop> {
        // The deal is not read again: it may be random, or standard input.
        let deal = game.deal.clone();
        let flags = OneGameArgs {
            strategy: Some(strategy.to_owned()),
            deal: OneDealArgs {
                seed: None,
                deck: None,
            },
            position: None,
            ..self.clone()
        };
        match &self.dir {
            Some(dir) => flags.game_of_run(dir, registry, Some(deal)),
            None => flags.game(registry, strategy, || Ok(deal)),
        }
    }

    /// The policy of `--arena`, if that is given.
    pub(super) fn policy(&self, registry: &Registry) -> Result<Option<BoxedPolicy>, Stop> {
        let build = |typed| Klondike::arenas(registry).policy(typed, &mut Attachments::from_disk());
        self.storage
            .arena
            .as_deref()
            .map(build)
            .transpose()
            .or_bad_input()
    }

    /// `policy` and `slots`, changed by the flags.
    pub(super) fn arena_over(
        &self,
        policy: BoxedPolicy,
        slots: Option<u8>,
        registry: &Registry,
    ) -> Result<(BoxedPolicy, u8), Stop> {
        let policy = self.policy(registry)?.unwrap_or(policy);
        let slots = self.storage.slots.or(slots).filter(|_| policy.has_arena());
        Ok((policy, slots.unwrap_or(DEFAULT_SLOTS)))
    }
}

/// A saved game is checked in its own arena, and may then be shown in another.
fn checked(trace: &Trace, wanted: &Opening) -> Result<Vec<Move>, Stop> {
    let name = trace.name();
    let followed = match trace.opening() {
        Some(saved) if saved.deck != wanted.deck => {
            return Err(Stop::bad_input(format!(
                "{name} holds another deal; leave out --seed and --deck"
            )));
        }
        Some(saved) if saved.rules != wanted.rules => {
            return Err(Stop::bad_input(format!(
                "{name} was played under {}, not {}; leave out the flags for the rules",
                saved.rules, wanted.rules
            )));
        }
        Some(saved) => trace.follow(saved)?,
        None => trace.follow(wanted).map_err(|error| {
            anyhow!(
                "{error}\nGive the deal, --rules, --arena and --slots that the trace was made with."
            )
        })?,
    };
    Ok(followed.choices)
}

/// The one strategy that `text` names. Prints any notes on its files.
pub(super) fn read_strategy(text: &str, setup: Setup, registry: &Registry) -> Result<Spec, Stop> {
    let mut attachments = Attachments::from_disk();
    let spec = (registry.catalog::<Klondike>()).parse(text, setup, &mut attachments);
    for text in attachments.notes() {
        note(format_args!("note: {}", printable(text)));
    }
    spec.or_bad_input()
}
