//! Trains the networks of the `learned` and `reflex` strategies, from the strategies' own files.
//!
//! The same command gives the same bytes. `scripts/reproduce/weights.sh` makes the built-in ones.

mod adam;
mod course;
mod deal;
mod gradient;
mod imitation;
mod self_play;

#[allow(dead_code, reason = "the trainer plays without the referee")]
#[path = "../../strategies/klondike/learned/mod.rs"]
mod learned;
#[allow(dead_code, reason = "the trainer plays without the referee")]
#[path = "../../strategies/klondike/reflex/mod.rs"]
mod reflex;

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cardlab::cards::{Deck, TRAINING_SEEDS_START};
use cardlab::klondike::{Position, Rules, Sight};
use clap::{Args, Parser, value_parser};

use course::{Progress, Schedule};
use learned::board::Board;
use learned::network::Network;
use learned::search::Effort;
use self_play::SelfPlay;

/// No network's file is larger.
const MAX_BYTES: u64 = 1 << 20;

/// Trains weights for the `learned` and `reflex` strategies, and prints the learning curve as CSV
#[derive(Parser)]
#[command(
    name = "train",
    after_help = "Examples:
  train value --rules draw3 --games 30000 --out mine.bin
  cardlab run --rules draw3 -s learned -s learned:weights=mine.bin"
)]
enum Command {
    /// Trains a value network for `learned`, by self-play
    #[command(
        after_help = "Example:\n  train value --rules draw2-unlimited-partial-worry-noauto --games 30000 --out mine.bin"
    )]
    Value {
        #[command(flatten)]
        course: Course,
        /// Start from this network or checkpoint
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
        /// How much of a lesson's target comes from beyond the next unseen card
        #[arg(long, default_value = "0.6", value_parser = real(0.0..=1.0))]
        lambda: f32,
        /// Cut most games short once a win or a loss has less than this chance
        #[arg(long, default_value = "0", value_parser = real(0.0..=0.5))]
        doubt: f32,
    },
    /// Trains a policy for `reflex`, to choose as a value network does
    #[command(
        after_help = "Example:\n  train policy --teacher value.bin --games 100000 --out mine.bin"
    )]
    Policy {
        #[command(flatten)]
        course: Course,
        /// The value network to imitate
        #[arg(long, value_name = "FILE")]
        teacher: PathBuf,
    },
}

#[derive(Args)]
struct Course {
    /// The rule set
    #[arg(long, default_value = "paciencia")]
    rules: Rules,
    /// Games to play
    #[arg(long, value_parser = value_parser!(u64).range(10..=1 << 40))]
    games: u64,
    /// The first game has the seed 2^40 plus this
    #[arg(long, default_value = "0", value_parser = value_parser!(u64).range(..=1 << 62))]
    offset: u64,
    /// The weight file to make. It is a checkpoint after each tenth of the games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The first learning rate
    #[arg(long, default_value = "0.003", value_parser = real(0.0..=0.1))]
    rate: f32,
    /// The last learning rate
    #[arg(long, default_value = "0.00002", value_parser = real(0.0..=0.1))]
    final_rate: f32,
    /// As the parameter of `learned`
    #[arg(long, default_value = "30", value_parser = value_parser!(u32).range(1..=100_000))]
    nodes: u32,
    /// As the parameter of `learned`
    #[arg(long, default_value = "0", value_parser = real(0.0..=10.0))]
    margin: f32,
    /// As the parameter of `learned`
    #[arg(long, default_value = "0.2", value_parser = real(0.0..=10.0))]
    cards: f32,
}

fn real(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number as f32),
        _ => Err(format!(
            "write a number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

impl Course {
    fn schedule(&self) -> Schedule {
        let first_seed = TRAINING_SEEDS_START + self.offset;
        let position = Position::deal(&Deck::from_seed(first_seed), self.rules);
        let board = Board::of(&position.view(Sight::Table));
        Schedule {
            variant: board.variant,
            turns: board.turns_left,
            effort: Effort {
                nodes: self.nodes,
                inner_nodes: 1,
                depth: 0,
                lines: 1,
                margin: self.margin,
                card_worth: self.cards,
            },
            first_seed,
            games: self.games,
            rate: self.rate,
            final_rate: self.final_rate,
        }
    }

    /// Checks that the weights can be written, and returns what saves and reports a checkpoint.
    fn checkpoints(&self) -> Result<impl FnMut(Progress, Vec<u8>) -> io::Result<()>> {
        let name = self.out.display();
        ensure!(
            !self.out.exists(),
            "{name} exists: remove it, or choose another --out"
        );
        let folder = self.out.parent().unwrap_or(Path::new("."));
        tempfile::NamedTempFile::new_in(folder).with_context(|| format!("cannot write {name}"))?;
        writeln!(io::stdout(), "games,win_rate,foundation_mean")?;
        let mut played = 0;
        Ok(move |progress: Progress, weights: Vec<u8>| {
            let mut partial = self.out.clone().into_os_string();
            partial.push(".partial");
            std::fs::write(&partial, weights)?;
            std::fs::rename(&partial, &self.out)?;
            played += progress.games;
            let [wins, cards] =
                [progress.wins, progress.cards].map(|sum| sum / progress.games as f64);
            writeln!(io::stdout(), "{played},{wins:.6},{cards:.6}")
        })
    }
}

fn read_network(path: &Path) -> Result<Network> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Network::from_bytes(&bytes)
        .with_context(|| format!("{} is not a whole value network", path.display()))
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Value {
            course,
            from,
            lambda,
            doubt,
        } => {
            let start = from.as_deref().map(read_network).transpose()?;
            SelfPlay { lambda, doubt }.train(&course.schedule(), start, course.checkpoints()?)?;
        }
        Command::Policy { course, teacher } => {
            let teacher = read_network(&teacher)?;
            imitation::imitate(&course.schedule(), &teacher, course.checkpoints()?)?;
        }
    }
    Ok(())
}
