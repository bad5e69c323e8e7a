//! `cardlab play`: Klondike in the terminal.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use cardlab_core::cards::{Random, random_seed};
use cardlab_core::words::printable;
use cardlab_klondike::Position;
use cardlab_lab::runner::{Deals, OneDeal};
use cardlab_lab::{Registry, external};
use cardlab_tui::{Exit, GameOptions, NamedStrategy};

use super::console::Console;
use super::deal_args::noted;
use super::exit::{CommandResult, OrBadInput, Stop, note};
use super::game_args::RulesArgs;
use super::one_game::OneGameArgs;
use super::position_args::read_position;
use super::signals;
use super::style_args::{StyleArgs, is_capable_terminal};

const HINT_STRATEGY: &str = "best";

/// Play Klondike in the terminal, or watch a strategy play, beside the live arena
#[derive(clap::Args)]
#[command(after_help = "\
In the game, ? explains the rules and lists the keys.

Examples:
  cardlab play                                a random deal, whose seed is shown
  cardlab play --rules draw3 --winnable
  cardlab play --seed 7 --watch               a strategy plays, and p pauses
  cardlab play --trace game-7.csv             go on with a saved game
  cardlab play --position game.txt --rules draw3
  cardlab play results/mine --seed 7 --watch  watch a game of a run")]
pub(super) struct Args {
    /// Start at the deal, and let the trace or the strategy play
    #[arg(long)]
    watch: bool,

    /// Take a random deal that can be won with every card known
    #[arg(long, conflicts_with_all = ["dir", "seed", "deck", "trace", "position"])]
    winnable: bool,

    #[command(flatten)]
    game: OneGameArgs,

    #[command(flatten, next_help_heading = "Screen")]
    style: StyleArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    // Only a run's positions are sure to have every card known.
    let mut flags = args.game.clone();
    let start = (flags.position.take_if(|_| args.game.dir.is_none()))
        .map(|path| start_at(&path, &args.game.rules))
        .transpose()?;
    // A game from a position uses no deal.
    let of_seed = |seed: &str| Ok(OneDeal::first_of(&noted(Deals::parse_one(seed))?)?);
    let game = flags.game(registry, HINT_STRATEGY, || match start {
        Some(_) => of_seed("0"),
        None if args.winnable => {
            note(format_args!("note: looking for a winnable deal"));
            let seed =
                cardlab_tui::winnable_seed(args.game.rules.rules()).map_err(anyhow::Error::msg)?;
            of_seed(&seed.to_string())
        }
        None => of_seed("random"),
    })?;
    if !is_capable_terminal() {
        return Err(Stop::bad_input(
            "play needs a terminal that can be drawn on, and standard output is not one; \
             `cardlab replay` prints a game as text",
        ));
    }
    let (position, name) = start.unzip();
    if !game.opening.policy.is_built_in() {
        return Err(Stop::bad_input(format!(
            "a game that can be saved needs a built-in arena; to see {} at work, use `cardlab replay`",
            game.opening.policy
        )));
    }
    let options = GameOptions {
        opening: game.opening,
        position: position.or(game.position),
        deal_name: name.unwrap_or(game.deal.name()),
        is_winnable: args.winnable,
        sight: game.sight,
        choices: game.trace.map(|(_, choices)| choices).unwrap_or_default(),
        file: args
            .game
            .trace
            .clone()
            .filter(|path| path != Path::new("-")),
        strategy: NamedStrategy::new(game.strategy, &game.strategy_text, registry),
        strategy_seed: game.strategy_seed,
        max_moves: game.max_moves,
        is_watched: args.watch,
        style: args.style.style(),
    };
    // What an external strategy prints would tear the screen, so it is shown afterwards.
    let log = tempfile::NamedTempFile::new().ok();
    let _target = log.as_ref().map(|log| {
        let path = log.path().to_owned();
        external::keep_stderr_in(move || std::fs::File::options().append(true).open(&path))
    });
    let console = Console::new();
    let outcome = cardlab_tui::run(options, registry.clone(), signals::is_interrupted);
    drop(console);
    if let Some(mut log) = log {
        let _ = io::copy(&mut log, &mut io::stderr());
    }
    let (exit, summary) = outcome.or_bad_input()?;
    let printed =
        (summary.iter()).try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)));
    match exit {
        Exit::Quit => Ok(printed?),
        Exit::Interrupted => Err(Stop::Interrupted),
    }
}

/// The position in a file, and what the title calls it.
fn start_at(path: &Path, rules: &RulesArgs) -> Result<(Position, String), Stop> {
    let partial = read_position(path, rules)?;
    let mut name = (path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
    if partial.position().is_none() {
        name += ", ?? dealt at random";
    }
    Ok((partial.sample(&mut Random::from_seed(random_seed())), name))
}
