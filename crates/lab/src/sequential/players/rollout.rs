//! `rollout`: tries each move on sampled positions, and lets other strategies play on.
//!
//! All moves get the same samples and the same random numbers. After each round the worse half of
//! them drops out, which leaves more samples for the close calls. That is Sequential Halving (Karnin,
//! Koren and Somekh, 2013).

use cardlab_core::catalog::{Context, Entry, Fault, FaultKind, Parameter};

use super::objective::{Objective, Reward, add};
use super::trail::Trail;
use crate::game::Description;
use crate::sequential::{MUST_PLAY, Player, Sequential, Strategy};

pub fn entry<G: Sequential>(game: &Description) -> Entry<G::Player> {
    let (seats, objective) = (game.seats, Objective::new(&game.metrics));
    let summary = "Tries each move on sampled positions, and lets other strategies play on";
    let entry = Entry::new("rollout", summary, move |settings| {
        Ok(Player::new(Rollout::<G> {
            base: settings.strategy("base")?,
            others: (seats > 1)
                .then(|| settings.strategy("others"))
                .transpose()?,
            samples: settings.integer("samples")?,
            horizon: G::max_moves(settings.setup()).min(settings.integer("horizon")?),
            seats,
            objective: objective.clone(),
            trail: Trail::new::<G>(seats, settings.setup()),
        }))
    });
    parameters(seats).into_iter().fold(entry, Entry::parameter)
}

fn parameters(seats: usize) -> Vec<Parameter> {
    let help = "The strategy that plays on for this seat, and whose move wins a tie";
    let mut parameters = vec![Parameter::strategy("base", "random", help)];
    if seats > 1 {
        let help = "The strategy that the other seats are taken to play";
        parameters.push(Parameter::strategy("others", "random", help));
    }
    let help = "Sampled positions for each move, on average";
    let samples = Parameter::integer("samples", 128, 1..=100_000, help).effort();
    let help = "Moves after which an imagined game is cut off";
    let horizon = Parameter::integer("horizon", 1000, 1..=100_000, help).effort();
    parameters.extend([samples, horizon]);
    parameters
}

struct Rollout<G: Sequential> {
    base: G::Player,
    /// `None` in a solitaire.
    others: Option<G::Player>,
    samples: usize,
    horizon: u32,
    seats: usize,
    objective: Objective,
    trail: Trail,
}

impl<G: Sequential> Clone for Rollout<G> {
    fn clone(&self) -> Self {
        Rollout {
            base: self.base.clone(),
            others: self.others.clone(),
            objective: self.objective.clone(),
            trail: self.trail.clone(),
            ..*self
        }
    }
}

impl<G: Sequential> Strategy<G> for Rollout<G> {
    fn choose(
        &mut self,
        seat: usize,
        view: &G::View<'_>,
        context: &mut Context,
    ) -> Option<G::Move> {
        let moves = self.trail.begin_turn::<G>(view);
        if moves.len() < 2 {
            return moves.first().copied();
        }
        (self.search(seat, view, moves, context)).unwrap_or_else(|fault| {
            context.fail(fault.kind, format!("in a rollout: {}", fault.message));
            None
        })
    }
}

impl<G: Sequential> Rollout<G> {
    fn search(
        &self,
        seat: usize,
        view: &G::View<'_>,
        mut moves: Vec<G::Move>,
        context: &mut Context,
    ) -> Result<Option<G::Move>, Fault> {
        let mut imagined = imagined_context(context.random().next_u64());
        let own = self.ask(&mut self.base.clone(), seat, view, &mut imagined)?;
        if let Some(at) = moves.iter().position(|&mv| Some(mv) == own) {
            moves.swap(0, at);
        }
        let (mut halving, mut has_gained) = (Halving::new(moves.len()), false);
        while halving.left > 1 {
            for _ in 0..halving.samples_in_round(self.samples) {
                let sample = G::sample(view, context.random());
                let start = self.objective.reward::<G>(&sample, seat);
                let seed = context.random().next_u64();
                for candidate in &mut halving.candidates[..halving.left] {
                    let mut position = sample.clone();
                    G::play(&mut position, moves[candidate.index]);
                    self.play_out(&mut position, seat, seed)?;
                    let reward = self.objective.reward::<G>(&position, seat);
                    has_gained |= reward > start;
                    add(&mut candidate.total, reward);
                    candidate.samples += 1;
                }
            }
            halving.drop_worse_half();
        }
        if context.is_explaining() {
            for candidate in &halving.candidates {
                let means = self.objective.explain(candidate.total, candidate.samples);
                context.score(moves[candidate.index], means);
            }
        }
        let best = moves[halving.candidates[0].index];
        Ok((!self.trail.gives_up(has_gained, context)).then_some(best))
    }

    /// Lets a fresh strategy play on in each seat, from that seat's view.
    fn play_out(&self, position: &mut G::Position, own: usize, seed: u64) -> Result<(), Fault> {
        let player = |seat| match &self.others {
            Some(others) if seat != own => others.clone(),
            _ => self.base.clone(),
        };
        let mut players: Vec<G::Player> = (0..self.seats).map(player).collect();
        let mut context = imagined_context(seed);
        for _ in 0..self.horizon {
            let Some(seat) = G::turn(position) else { break };
            let view = G::view(position, seat);
            if self.seats == 1 && G::moves(&view).into_iter().next().is_none() {
                break;
            }
            let Some(mv) = self.ask(&mut players[seat], seat, &view, &mut context)? else {
                break;
            };
            drop(view);
            G::play(position, mv);
        }
        Ok(())
    }

    #[inline]
    fn ask(
        &self,
        player: &mut G::Player,
        seat: usize,
        view: &G::View<'_>,
        context: &mut Context,
    ) -> Result<Option<G::Move>, Fault> {
        let choice = player.choose(seat, view, context);
        let message = match (context.take_fault(), choice) {
            (Some(fault), _) => return Err(fault),
            (None, Some(mv)) if !G::is_legal(view, mv) => format!("{mv} may not be played now"),
            (None, None) if self.seats > 1 => MUST_PLAY.to_owned(),
            (None, _) => return Ok(choice),
        };
        let kind = FaultKind::Illegal;
        Err(Fault { kind, message })
    }
}

/// Its notes and counts reach nobody.
fn imagined_context(seed: u64) -> Context {
    Context::for_game(&seed.to_le_bytes(), 0)
}

/// The moves, the best first, of which the first `left` are still tried.
struct Halving {
    candidates: Vec<Candidate>,
    left: usize,
}

struct Candidate {
    /// Among the moves. The lower wins a tie.
    index: usize,
    total: Reward,
    samples: u32,
}

impl Halving {
    fn new(moves: usize) -> Halving {
        let candidate = |index| Candidate {
            index,
            total: [0.0; 2],
            samples: 0,
        };
        Halving {
            candidates: (0..moves).map(candidate).collect(),
            left: moves,
        }
    }

    /// Each round gets an equal share of the imagined games.
    fn samples_in_round(&self, samples_per_move: usize) -> usize {
        let moves = self.candidates.len();
        let rounds = moves.next_power_of_two().ilog2() as usize;
        (samples_per_move * moves).div_ceil(rounds * self.left)
    }

    fn drop_worse_half(&mut self) {
        self.candidates[..self.left].sort_unstable_by(|a, b| {
            let by_total = b.total.partial_cmp(&a.total).expect("a total is a number");
            by_total.then(a.index.cmp(&b.index))
        });
        self.left = self.left.div_ceil(2);
    }
}
