//! The flags that set up a Ponte table.

use cardlab_core::numbers;
use cardlab_lab::Registry;
use cardlab_lab::experiment::command::split_list;
use cardlab_ponte::experiment::{Foursome, parse_tricks};
use cardlab_ponte::{Ponte, Referee, Rules, SEATS, Sight, TRICKS, Variant};

use crate::game_args::{GameSettings, option};

#[derive(Clone, clap::Args)]
pub(super) struct TableArgs {
    /// A seat that holds the suit led must play it
    #[arg(long)]
    pub(super) follow_suit: bool,

    /// Give the strategies other random numbers
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    pub(super) strategy_seed: u64,
}

/// The flags of every command in which strategies are the subject.
#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameArgs {
    /// Play under these rules [default: both]
    #[arg(long, value_name = "ponte,ponte++", value_delimiter = ',')]
    rules: Vec<Variant>,

    /// Deal each seat this many cards
    #[arg(long, value_name = "N", default_value_t = TRICKS, value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: usize,

    /// What a strategy may know: its own hand and the cards played, or all the hands
    #[arg(long, value_name = "hand|all", default_value_t = Sight::Hand)]
    sight: Sight,

    #[command(flatten)]
    pub(super) table: TableArgs,
}

impl GameArgs {
    pub(super) fn settings(&self) -> GameSettings<'static> {
        GameSettings {
            game: "ponte",
            options: vec![
                option("rules", &self.rules),
                option("follow-suit", [self.table.follow_suit]),
                option("tricks", [self.tricks]),
                option("sight", [self.sight]),
            ],
            strategy_seed: self.table.strategy_seed,
        }
    }

    /// The rules of each game that a deal is played under.
    pub(super) fn each_rules(&self) -> Vec<Rules> {
        let is_played = |variant: &Variant| self.rules.is_empty() || self.rules.contains(variant);
        let rules = |variant| {
            Rules::new(variant)
                .with_sight(self.sight)
                .with_tricks(self.tricks)
                .ok()
        };
        Variant::ALL
            .into_iter()
            .filter(is_played)
            .filter_map(rules)
            .collect()
    }
}

impl TableArgs {
    pub(super) fn foursome(
        &self,
        seats: &[String; SEATS],
        rules: Rules,
        keeps_notes: bool,
        registry: &Registry,
    ) -> Result<Foursome, String> {
        let referee = Referee::new(rules.with_follow_suit(self.follow_suit))
            .with_strategy_seed(self.strategy_seed);
        let referee = if keeps_notes {
            referee.with_notes()
        } else {
            referee
        };
        Foursome::new(registry.catalog::<Ponte>(), seats, referee)
            .map_err(|error| error.to_string())
    }
}

pub(super) const SEATS_HELP: &str =
    "The strategies in seats 0 to 3; put one that holds a comma in brackets";

pub(super) fn parse_seats(typed: &str) -> Result<[String; SEATS], String> {
    split_list(typed).try_into().map_err(|seats: Vec<String>| {
        let example = "search,cheap,cheap,cheap";
        format!("name four strategies, not {}, as in {example}", seats.len())
    })
}
