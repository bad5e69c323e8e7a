//! `cardlab replay`: one game of Klondike, move by move.

use std::io::{self, BufWriter};
use std::sync::Arc;

use cardlab_core::catalog::guard;
use cardlab_core::words::{counted, printable};
use cardlab_klondike::render::{
    CompactReplay, CsvReplay, Observer, Recording, Replayer, SvgReplay, TextReplay, game_title,
    write_divergence,
};
use cardlab_klondike::{Klondike, Player, Setup};
use cardlab_lab::Registry;

use super::console::Console;
use super::exit::{CommandResult, OrBadInput, Stop, note};
use super::one_game::{DEFAULT_STRATEGY, OneGame, OneGameArgs};
use super::signals;
use super::style_args::StyleArgs;

/// Show one game of Klondike move by move, with its arena, or check a trace
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab replay --seed 7                          the board after every move
  cardlab replay --seed 7 --format compact         one line for each move
  cardlab replay --seed 7 --format svg > game.svg  the whole game as a picture
  cardlab replay --seed 7 -s random --rules draw3 --format csv
  cardlab replay results/mine --seed 7 --explain   a run's game, with reasons
  cardlab replay --seed 7 --against heuristic      the first move that differs
  cardlab replay --trace game-7.csv                a game saved by `play`")]
pub(super) struct Args {
    #[command(flatten)]
    game: OneGameArgs,

    /// Show only the first move at which this strategy or entrant parts from the other
    #[arg(long, value_name = "STRATEGY", conflicts_with_all = ["format", "trace"], help_heading = "Output")]
    against: Option<String>,

    /// What to write
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: Format,

    /// Add the reasons and scores that the strategy gives
    #[arg(long, help_heading = "Output")]
    explain: bool,

    #[command(flatten, next_help_heading = "Output")]
    style: StyleArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The board and the vector after each move
    Text,
    /// One strip of the vector for each move
    Compact,
    /// The trace: one row for each move
    Csv,
    /// One picture of the vector over the whole game
    Svg,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let no_deal = || {
        Err(Stop::bad_input(
            "say which game to replay, with --seed N, --deck FILE or --trace FILE",
        ))
    };
    let game = args.game.game(registry, DEFAULT_STRATEGY, no_deal)?;
    if let Some(rival) = &args.against {
        let rival = args.game.rival_of(&game, rival, registry)?;
        return compare(args, [game, rival], registry);
    }
    if args.format == Format::Svg && !game.opening.policy.has_arena() {
        return Err(Stop::bad_input(
            "the picture shows the arena, and this game has none; add --arena garwick",
        ));
    }
    // Ends an external strategy's program on the way out.
    let _console = Console::new();
    signals::exit_even_if_blocked();

    let has_strategy = game.trace.is_none() || args.game.strategy.is_some();
    let player = has_strategy.then(|| build(&game, registry)).transpose()?;

    let mut observer = args.observer(&game, has_strategy);
    let mut out = BufWriter::new(io::stdout());
    let mut replay = Replayer::begin(
        &mut *observer,
        &mut out,
        (game.opening).start(game.position, game.sight, game.strategy_seed)?,
    )?;
    if let Some((trace, choices)) = &game.trace {
        let rows = counted(trace.move_count() as u64, "move");
        note(format_args!("{}: {rows} checked", printable(trace.name())));
        choices
            .iter()
            .try_for_each(|&choice| replay.play(choice, &[]))?;
    }
    let Some(mut player) = player else {
        return Ok(replay.stop()?);
    };
    let remarks = replay.play_out(&mut player, game.max_moves, args.explain)?;
    if let Some(fault) = remarks.fault.filter(|_| args.format == Format::Csv) {
        note(format_args!(
            "note: the strategy failed: {}",
            printable(&fault)
        ));
    }
    if args.explain && !remarks.has_notes {
        note(format_args!(
            "note: {} gave no reasons",
            game.strategy.name()
        ));
    }
    if signals::is_interrupted() {
        Err(Stop::Interrupted)
    } else {
        Ok(())
    }
}

fn build(game: &OneGame, registry: &Arc<Registry>) -> Result<Player, Stop> {
    let setup = Setup::new(game.opening.rules, game.sight);
    let built = guard::catch(|| registry.catalog::<Klondike>().build(&game.strategy, setup));
    built.map_err(Stop::bad_input)?.or_bad_input()
}

fn compare(args: &Args, games: [OneGame; 2], registry: &Arc<Registry>) -> CommandResult {
    let _console = Console::new();
    signals::exit_even_if_blocked();
    let [first, second] = games.each_ref().map(|game| -> Result<_, Stop> {
        let start = (game.opening).start(game.position, game.sight, game.strategy_seed)?;
        let mut player = build(game, registry)?;
        let recording = Recording::of(start, &mut player, game.max_moves, args.explain)?;
        Ok((title(game, true), recording))
    });
    let (style, sight) = (args.style.style(), games[0].sight);
    Ok(write_divergence(
        &mut io::stdout(),
        style,
        sight,
        &[first?, second?],
    )?)
}

impl Args {
    fn observer(&self, game: &OneGame, has_strategy: bool) -> Box<dyn Observer> {
        let title = title(game, has_strategy);
        let (sight, style) = (game.sight, self.style.style());
        match self.format {
            Format::Text => Box::new(TextReplay {
                title,
                sight,
                style,
            }),
            Format::Compact => Box::new(CompactReplay { title, style }),
            Format::Csv => Box::new(CsvReplay {
                has_notes: self.explain,
            }),
            Format::Svg => Box::new(SvgReplay::new(title)),
        }
    }
}

fn title(game: &OneGame, has_strategy: bool) -> String {
    let trace = game
        .trace
        .as_ref()
        .map(|(trace, _)| trace.name().to_owned());
    let strategy = has_strategy.then(|| game.strategy.to_string());
    let players: Vec<String> = trace.into_iter().chain(strategy).collect();
    game_title(
        &players.join(", then "),
        &game.deal.name(),
        &game.opening,
        game.sight,
    )
}
