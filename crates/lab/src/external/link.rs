//! A strategy's link to its thread's process, which is started anew after every fault.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use cardlab_core::catalog::{Context, Fault, FaultKind, Spec, StrategyError};
use serde::Serialize;
use serde_json::Value as Json;

use super::command::CommandLine;
use super::parameters;
use super::process::Process;
use super::protocol::{self, Answer, ExpectedAnswer, GameEnd, Start, Turn, crashed};

thread_local! {
    static PROGRAMS: RefCell<Vec<Weak<RefCell<Program>>>> = const { RefCell::new(Vec::new()) };
    static RESTART_FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
    /// The entrant whose strategy is being built.
    static ENTRANT: Cell<usize> = const { Cell::new(0) };
}

/// Gives the strategies that `build` makes processes of this entrant's own. Entrants that meet in
/// a game need that, since a failure kills the process.
pub fn with_own_processes<T>(entrant: usize, build: impl FnOnce() -> T) -> T {
    let outer = ENTRANT.replace(entrant);
    let built = build();
    ENTRANT.set(outer);
    built
}

/// Why a command could not be started again on this thread, if that is what lost the last game.
pub fn restart_failure() -> Option<String> {
    RESTART_FAILURE.take()
}

/// One command on one thread, shared by all who name it, except under [`with_own_processes`].
struct Program {
    line: CommandLine,
    game: String,
    entrant: usize,
    process: Option<Process>,
    games_started: u64,
    /// For each seat, the game that the process is playing there.
    seated: BTreeMap<usize, u64>,
    /// Whether the process has answered a turn.
    has_played: bool,
    /// Whether it was sent an `end` since its last answer, and so may still be working on that.
    is_after_end: bool,
    outgoing: Vec<u8>,
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.shut_down();
        }
    }
}

/// One seat in one game. Clones of a link that has not been asked yet are new games.
#[derive(Clone)]
pub struct Link {
    program: Rc<RefCell<Program>>,
    parameters: Option<Rc<Json>>,
    game: Option<u64>,
    turn: u32,
}

impl Link {
    /// Starts the strategy's command unless this thread already runs it.
    pub fn open(spec: &Spec, game: &str) -> Result<Link, StrategyError> {
        let command = spec.command().unwrap_or_default();
        let line = CommandLine::parse(command).map_err(StrategyError::new)?;
        let program = PROGRAMS.with_borrow_mut(|programs| {
            programs.retain(|program| program.strong_count() > 0);
            let running = programs.iter().filter_map(Weak::upgrade).find(|program| {
                let program = program.borrow();
                program.line == line && program.game == game && program.entrant == ENTRANT.get()
            });
            if let Some(program) = running {
                return Ok(program);
            }
            let program = Rc::new(RefCell::new(Program {
                process: Some(Process::start(&line, game).map_err(StrategyError::new)?.0),
                line,
                game: game.to_owned(),
                entrant: ENTRANT.get(),
                games_started: 0,
                seated: BTreeMap::new(),
                has_played: false,
                is_after_end: false,
                outgoing: Vec::new(),
            }));
            programs.push(Rc::downgrade(&program));
            Ok(program)
        })?;
        Ok(Link {
            program,
            parameters: (spec.values().next()).map(|_| Rc::new(parameters::values(spec))),
            game: None,
            turn: 0,
        })
    }

    /// Asks for one of `offer`, or `None` to resign, and passes the answer's note and counts on to
    /// `context`. `setup` describes the game, if the process has yet to hear of it.
    pub fn ask<M: Copy, S: Serialize>(
        &mut self,
        seat: usize,
        setup: impl FnOnce() -> S,
        view: impl Serialize,
        offer: &[M],
        context: &mut Context,
    ) -> Result<Option<M>, Fault> {
        let program = &mut *self.program.borrow_mut();
        program.outgoing.clear();
        if self.game.is_none() || program.seated.get(&seat) != self.game.as_ref() {
            program.games_started += 1;
            self.game = Some(program.games_started);
            self.turn = 0;
            protocol::append_line(
                &mut program.outgoing,
                &Start::new(context.random(), self.parameters.as_deref(), setup()),
            );
        }
        let turn = self.turn;
        self.turn += 1;
        protocol::append_line(&mut program.outgoing, &Turn { turn, view });
        let answer = program.exchange(seat, turn, offer.len())?;
        if let Some(note) = answer.note {
            context.note(note);
        }
        for (name, amount) in answer.counts.into_iter().flatten() {
            context.count(&name, amount);
        }
        Ok(answer.choice.map(|index| offer[index as usize]))
    }

    /// Tells the process how this game ended, if it has heard of the game.
    pub fn end_game(&mut self, seat: usize, result: impl Serialize) {
        let program = &mut *self.program.borrow_mut();
        let is_seated = self.game.is_some() && program.seated.get(&seat) == self.game.as_ref();
        if is_seated && let Some(process) = &mut program.process {
            program.seated.remove(&seat);
            program.outgoing.clear();
            protocol::append_line(&mut program.outgoing, &GameEnd { result });
            process.send(&program.outgoing, program.line.timeout);
            program.is_after_end = true;
        }
    }
}

impl Program {
    /// Sends `outgoing`, and returns an answer that picks one of the `offered` moves or none.
    fn exchange(&mut self, seat: usize, turn: u32, offered: usize) -> Result<Answer, Fault> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                Process::start(&self.line, &self.game)
                    .map_err(|reason| {
                        RESTART_FAILURE.set(Some(reason.clone()));
                        crashed(reason)
                    })?
                    .0
            }
        };
        if turn == 0 {
            process.begin_game();
            self.seated.insert(seat, self.games_started);
        }
        let is_after_end = std::mem::take(&mut self.is_after_end);
        let timeout = match is_after_end {
            true => self.line.timeout + self.line.startup,
            false => self.line.timeout,
        };
        let outcome = (process.exchange(&self.outgoing, ExpectedAnswer::Turn(turn), timeout))
            .and_then(|line| Answer::read(line, turn))
            .and_then(|answer| check_choice(answer, offered));
        let mut fault = match outcome {
            Ok(answer) => {
                self.process = Some(process);
                self.has_played = true;
                return Ok(answer);
            }
            Err(fault) => fault,
        };
        let is_between_games = self.has_played && turn == 0 && self.seated.len() == 1;
        self.seated.clear();
        self.has_played = false;
        let is_timeout = fault.kind == FaultKind::Timeout;
        // The cause may lie in the game before, which depends on how threads shared the deals.
        if is_between_games && (fault.kind == FaultKind::Crashed || is_timeout && is_after_end) {
            process.kill_to_retry(&fault);
            return self.exchange(seat, turn, offered);
        }
        if is_timeout {
            fault.message += " (allow more with exec:timeout=SECONDS COMMAND)";
        }
        Err(process.kill_after(fault))
    }
}

fn check_choice(answer: Answer, offered: usize) -> Result<Answer, Fault> {
    match answer.choice {
        Some(index) if !(0..offered as i64).contains(&index) => Err(Fault {
            kind: FaultKind::Illegal,
            message: format!("it chose move {index} of the {offered} on offer, which count from 0"),
        }),
        _ => Ok(answer),
    }
}
