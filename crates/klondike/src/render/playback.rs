//! A replay for a viewer to step through.

use std::io;

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::catalog::{StrategyError, guard};
use cardlab_lab::Registry;
use cardlab_lab::experiment::replay::{Moment, Playback, ReplayRequest, ShownGame};
use cardlab_lab::game::{Game, SeatPlan};
use cardlab_lab::runner::{Error, OneDeal};

use super::describe::{game_title, move_in_words, notes_in_words};
use super::{CsvReplay, Ending, Recording, TerminalStyle, TextReplay, write_divergence};
use crate::trace::Opening;
use crate::{DEFAULT_SLOTS, Klondike, Position, Sight};

const STYLE: TerminalStyle = TerminalStyle {
    has_colour: false,
    is_ascii: true,
    width: TerminalStyle::MIN_WIDTH,
};

/// Plays the deal once for each plan. The text of two games is the first move that differs.
pub fn playback(
    registry: &Registry,
    plans: &[SeatPlan],
    deal: &OneDeal,
    request: &ReplayRequest,
) -> Result<Playback, Error> {
    let (mut recordings, mut sights, mut games) = (Vec::new(), Vec::new(), Vec::new());
    for plan in plans {
        let (title, sight, recording) = record(registry, plan, deal, request)?;
        games.push(shown(&title, sight, &recording, request.explains).map_err(failed)?);
        recordings.push((title, recording));
        sights.push(sight);
    }
    let (mut text, sight) = (Vec::new(), sights[0]);
    let written = if let Ok(both @ [(_, first), (_, second)]) = <&[_; 2]>::try_from(&recordings[..])
    {
        let step = first.first_difference(second).map(|(_, step)| step);
        (games[0].first_difference, games[1].first_difference) = (step, step);
        games[1].is_substitute = true;
        write_divergence(&mut text, STYLE, sight, both)
    } else {
        let (title, style) = (recordings[0].0.clone(), STYLE);
        recordings[0].1.show(
            &mut TextReplay {
                title,
                sight,
                style,
            },
            &mut text,
        )
    };
    written.map_err(failed)?;
    Ok(Playback {
        game: "klondike".to_owned(),
        text: String::from_utf8_lossy(&text).into_owned(),
        games,
    })
}

fn failed(error: impl ToString) -> Error {
    Error::Failed(error.to_string())
}

fn record(
    registry: &Registry,
    plan: &SeatPlan,
    deal: &OneDeal,
    request: &ReplayRequest,
) -> Result<(String, Sight, Recording), Error> {
    let ((klondike, catalog), options) = (registry.parts::<Klondike>(), &plan.options);
    let setup = klondike.setup(options)?;
    let position = (deal.start.as_deref()).map(|text| Position::of_start(text, setup.rules));
    let position = position.transpose()?;
    let policy = match position {
        Some(_) => BoxedPolicy::NONE,
        None => (klondike.arenas).policy(
            &options.parse::<String>("arena")?,
            &mut plan.attachments.clone(),
        )?,
    };
    let opening = Opening {
        deck: deal.deck,
        seed: deal.seed,
        rules: setup.rules,
        policy,
        slots: options.parse("slots").unwrap_or(DEFAULT_SLOTS),
    };
    let mut player =
        guard::catch(|| catalog.build(&plan.spec, setup)).map_err(StrategyError::new)??;
    let start = (opening.start(position, setup.sight, plan.strategy_seed)).map_err(failed)?;
    let max_moves = options.parse("max-moves")?;
    let recording = Recording::of(start, &mut player, max_moves, request.explains);
    let title = game_title(&request.name_of(plan), &deal.name(), &opening, setup.sight);
    Ok((title, setup.sight, recording.map_err(failed)?))
}

fn shown(
    title: &str,
    sight: Sight,
    recording: &Recording,
    has_notes: bool,
) -> io::Result<ShownGame> {
    let mut moments = Vec::new();
    for frame in &recording.frames {
        let (view, automatic) = (frame.view(sight), frame.is_automatic());
        moments.push(Moment {
            step: view.moves_made(),
            played: move_in_words(frame) + if automatic { " (automatic)" } else { "" },
            views: vec![serde_json::to_value(view)?],
            ..Moment::default()
        });
    }
    for (moment, notes) in moments[1..].iter_mut().zip(&recording.notes) {
        moment.notes.extend(notes_in_words(notes));
    }
    let (mut trace, ending) = (Vec::new(), recording.ending());
    recording.show(&mut CsvReplay { has_notes }, &mut trace)?;
    let sentences = Ending {
        fault: None,
        ..ending
    }
    .sentences();
    Ok(ShownGame {
        title: title.to_owned(),
        moments,
        ending: Vec::from_iter(notes_in_words(ending.notes).chain(sentences)).join("\n"),
        failures: Vec::from_iter(ending.fault.map(str::to_owned)),
        trace: String::from_utf8_lossy(&trace).into_owned(),
        ..ShownGame::default()
    })
}
