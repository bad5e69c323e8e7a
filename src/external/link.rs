//! A strategy's link to its thread's process, which is started anew after every fault.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use serde::Serialize;

use super::command::CommandLine;
use super::crashed;
use super::process::Process;
use super::protocol::{self, Answer, Start, Turn};
use crate::catalog::{Fault, FaultKind, StrategyError};
use crate::ponte::SEATS;

thread_local! {
    static PROGRAMS: RefCell<Vec<Weak<RefCell<Program>>>> = const { RefCell::new(Vec::new()) };
    static RESTART_FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Why a command could not be started again on this thread, if that is what lost the last game.
pub(crate) fn restart_failure() -> Option<String> {
    RESTART_FAILURE.take()
}

/// One command on one thread, shared by all the entrants and seats that name it.
struct Program {
    line: CommandLine,
    game: &'static str,
    process: Option<Process>,
    games_started: u64,
    /// The game that the process was last told to start in each seat.
    seated: [Option<u64>; SEATS],
    outgoing: Vec<u8>,
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}

/// One seat in one game. Clones of a link that has not been asked yet are new games.
#[derive(Clone)]
pub(crate) struct Link {
    program: Rc<RefCell<Program>>,
    game: Option<u64>,
    turn: u32,
}

/// A move that was on offer, or `None` to resign, with the strategy's note.
pub(crate) struct Choice<M> {
    pub(crate) chosen: Option<M>,
    pub(crate) note: Option<String>,
}

impl Link {
    /// Starts `command` unless this thread already runs it.
    pub(crate) fn open(command: &str, game: &'static str) -> Result<Link, StrategyError> {
        let line = CommandLine::parse(command).map_err(StrategyError::new)?;
        let program = PROGRAMS.with_borrow_mut(|programs| {
            programs.retain(|program| program.strong_count() > 0);
            let running = programs.iter().filter_map(Weak::upgrade).find(|program| {
                let program = program.borrow();
                program.line == line && program.game == game
            });
            if let Some(program) = running {
                return Ok(program);
            }
            let program = Rc::new(RefCell::new(Program {
                process: Some(Process::start(&line, game).map_err(StrategyError::new)?),
                line,
                game,
                games_started: 0,
                seated: [None; SEATS],
                outgoing: Vec::new(),
            }));
            programs.push(Rc::downgrade(&program));
            Ok(program)
        })?;
        Ok(Link {
            program,
            game: None,
            turn: 0,
        })
    }

    /// Asks for one of `offer`. `start` describes the game, if the process has yet to hear of it.
    pub(crate) fn ask<M: Copy, S: Serialize>(
        &mut self,
        seat: usize,
        start: impl FnOnce() -> Start<S>,
        view: impl Serialize,
        offer: &[M],
    ) -> Result<Choice<M>, Fault> {
        let program = &mut *self.program.borrow_mut();
        let mut process = program.take_process()?;
        program.outgoing.clear();
        if self.game.is_none() || program.seated[seat] != self.game {
            program.games_started += 1;
            self.game = Some(program.games_started);
            self.turn = 0;
            program.seated[seat] = self.game;
            process.begin_game();
            protocol::append_line(&mut program.outgoing, &start());
        }
        let turn = self.turn;
        self.turn += 1;
        protocol::append_line(&mut program.outgoing, &Turn { turn, view });
        let outcome = (process.exchange(&program.outgoing, program.line.timeout))
            .and_then(|line| Answer::read(line, turn))
            .and_then(|answer| pick(answer, offer));
        match outcome {
            Ok(choice) => {
                program.process = Some(process);
                Ok(choice)
            }
            Err(mut fault) => {
                if fault.kind == FaultKind::Timeout {
                    fault.message += " (allow more with exec:timeout=SECONDS COMMAND)";
                }
                Err(process.abandon(fault))
            }
        }
    }
}

impl Program {
    fn take_process(&mut self) -> Result<Process, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        self.seated = [None; SEATS];
        Process::start(&self.line, self.game).map_err(|reason| {
            RESTART_FAILURE.set(Some(reason.clone()));
            crashed(reason)
        })
    }
}

fn pick<M: Copy>(answer: Answer, offer: &[M]) -> Result<Choice<M>, Fault> {
    let offered = |index: i64| {
        let chosen = usize::try_from(index).ok().and_then(|at| offer.get(at));
        chosen.copied().ok_or_else(|| Fault {
            kind: FaultKind::Illegal,
            message: format!(
                "it chose move {index} of the {} on offer, which count from 0",
                offer.len()
            ),
        })
    };
    Ok(Choice {
        chosen: answer.choice.map(offered).transpose()?,
        note: answer.note,
    })
}
