//! The loop that lets a strategy play a game to its end.

#![allow(unsafe_code, reason = "chooses the instructions at run time")]

use cardlab_core::arena::Arena;
use cardlab_core::cards::CardSet;
use cardlab_core::catalog::FaultKind;

use super::table::{ACES, TALON_CARDS, only_if};
use super::{Context, End, Game, Move, MoveKind, Sight, Strategy, View};

/// The rest of a pass, a turn-over and a whole pass. No second turn-over is on offer after that.
const MAX_PROMISED_MOVES: u32 = 2 * TALON_CARDS as u32 + 1;

/// A game with all that its loop needs. It appears in a hidden method of [`Strategy`].
pub struct GameRun<'a> {
    pub(super) game: &'a mut Game,
    pub(super) arena: Option<&'a mut Arena>,
    pub(super) context: &'a mut Context,
    pub(super) sight: Sight,
    pub(super) max_moves: u32,
    /// Where the strategy's moves are recorded, if anywhere.
    pub(super) choices: Option<&'a mut Vec<Move>>,
}

impl GameRun<'_> {
    /// Plays to the end of the game, with the strategy's decisions inlined.
    #[inline(always)]
    pub(super) fn play<S: Strategy + ?Sized>(&mut self, strategy: &mut S) -> End {
        #[cfg(target_arch = "x86_64")]
        if cardlab_core::arena::Avx2::detect().is_none() {
            return self.play_without_avx2(&mut Borrowed(strategy));
        }
        let (game, context) = (&mut *self.game, &mut *self.context);
        let (choices, sight, max_moves) = (self.choices.as_deref_mut(), self.sight, self.max_moves);
        // SAFETY: on x86-64, `detect` has found the instructions that the loops are compiled for.
        unsafe {
            match self.arena.as_deref_mut() {
                Some(arena) => {
                    strategy.play_in_arena(game, arena, context, choices, sight, max_moves)
                }
                None => strategy.play_without_arena(game, context, choices, sight, max_moves),
            }
        }
    }

    /// One loop serves all strategies on an old processor, which saves compiling more for each.
    /// It is public so that a test can take this path on any processor.
    #[cfg(target_arch = "x86_64")]
    #[inline(never)]
    pub fn play_without_avx2(&mut self, strategy: &mut dyn Strategy) -> End {
        let (game, context) = (&mut *self.game, &mut *self.context);
        let (arena, choices) = (self.arena.as_deref_mut(), self.choices.as_deref_mut());
        play_loop(
            strategy,
            game,
            arena,
            context,
            choices,
            self.sight,
            self.max_moves,
        )
    }
}

/// A strategy's loops with and without an arena. As methods of the strategy's type they are compiled
/// with its file, so an edit recompiles no other strategy's loops.
///
/// On x86-64, call them only where `Avx2::detect` succeeds.
trait Loops: Strategy {
    #[cfg_attr(
        target_arch = "x86_64",
        target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")
    )]
    unsafe fn play_in_arena(
        &mut self,
        game: &mut Game,
        arena: &mut Arena,
        context: &mut Context,
        choices: Option<&mut Vec<Move>>,
        sight: Sight,
        max_moves: u32,
    ) -> End {
        play_loop(self, game, Some(arena), context, choices, sight, max_moves)
    }

    #[cfg_attr(
        target_arch = "x86_64",
        target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")
    )]
    unsafe fn play_without_arena(
        &mut self,
        game: &mut Game,
        context: &mut Context,
        choices: Option<&mut Vec<Move>>,
        sight: Sight,
        max_moves: u32,
    ) -> End {
        play_loop(self, game, None, context, choices, sight, max_moves)
    }
}

impl<S: Strategy + ?Sized> Loops for S {}

#[inline(always)]
fn play_loop<S: Strategy + ?Sized>(
    strategy: &mut S,
    game: &mut Game,
    mut arena: Option<&mut Arena>,
    context: &mut Context,
    mut choices: Option<&mut Vec<Move>>,
    sight: Sight,
    max_moves: u32,
) -> End {
    let refused = loop {
        if let Some(end) = game.end(max_moves) {
            return end;
        }
        // Knowing this, the compiler leaves a strategy's notes out of the loop.
        assert!(!context.is_explaining(), "only replays listen to notes");
        let view = game.view_in(arena.as_deref(), sight);
        let Some(mv) = strategy.choose(&view, context) else {
            break None;
        };
        // Each arm is compiled with its kind known, so that a move is dispatched once, and not
        // again to be checked and to be made.
        macro_rules! make {
            ($mv:expr) => {{
                let mv = $mv;
                if !view.is_legal(mv) || context.fault().is_some() {
                    break Some(mv);
                }
                if let Some(choices) = &mut choices {
                    choices.push(mv);
                }
                game.advance(mv, arena.as_deref_mut());
            }};
        }
        match mv.kind {
            MoveKind::Draw => match strategy.draws_until(&view) {
                // Near the move limit, the strategy is asked about each draw.
                Some(cards)
                    if game.table.has_stock()
                        && context.fault().is_none()
                        && max_moves - game.table.moves > MAX_PROMISED_MOVES =>
                {
                    game.draw_until(cards, arena.as_deref_mut(), choices.as_deref_mut());
                }
                _ => make!(Move::DRAW),
            },
            MoveKind::TurnOver => make!(Move::TURN_OVER),
            MoveKind::WasteToTableau => make!(mv.known_as(MoveKind::WasteToTableau)),
            MoveKind::TableauToTableau => make!(mv.known_as(MoveKind::TableauToTableau)),
            MoveKind::TableauToFoundation => make!(mv.known_as(MoveKind::TableauToFoundation)),
            MoveKind::WasteToFoundation => make!(mv.known_as(MoveKind::WasteToFoundation)),
            MoveKind::WorryBack => make!(mv.known_as(MoveKind::WorryBack)),
            MoveKind::Request => make!(mv.known_as(MoveKind::Request)),
        }
    };
    end_without_a_move(game.view_in(arena.as_deref(), sight), refused, context)
}

/// Lets a strategy of unknown size become a `dyn Strategy`.
#[cfg(target_arch = "x86_64")]
struct Borrowed<'a, S: ?Sized>(&'a mut S);

#[cfg(target_arch = "x86_64")]
impl<S: Strategy + ?Sized> Strategy for Borrowed<'_, S> {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        self.0.choose(view, context)
    }

    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        self.0.draws_until(view)
    }

    /// The default would call back into the caller, and compile a loop for each strategy.
    fn play_to_end(&mut self, run: &mut GameRun<'_>) -> End {
        run.play_without_avx2(self)
    }
}

impl Game {
    /// Makes the draws and the turn-over of [`Strategy::draws_until`], from a stock that is not empty.
    #[inline(always)]
    fn draw_until(
        &mut self,
        cards: CardSet,
        mut arena: Option<&mut Arena>,
        mut choices: Option<&mut Vec<Move>>,
    ) {
        let Game { table, history } = self;
        // An ace that goes home by itself changes the position, so the draws stop there too.
        let cards = cards | only_if(table.rules.automatic, ACES);
        loop {
            let sizes_before = table.draw_until(cards, arena.as_deref_mut());
            if let Some(choices) = &mut choices {
                // Writing a fixed number needs no loop.
                let len = choices.len() + sizes_before.count_ones() as usize;
                choices.extend_from_slice(&[Move::DRAW; TALON_CARDS]);
                choices.truncate(len);
            }
            history.before_draws(sizes_before);
            if !(cards & table.waste_top).is_empty() || !table.offers(Move::TURN_OVER) {
                break;
            }
            if let Some(choices) = &mut choices {
                choices.push(Move::TURN_OVER);
            }
            history.before_move(table, Move::TURN_OVER);
            table.make(Move::TURN_OVER, arena.as_deref_mut());
            // An automatic draw is now due.
            if table.rules.automatic {
                break;
            }
        }
        if table.make_automatic_moves(arena) {
            history.clear();
        }
    }
}

/// How a game ends when the strategy has resigned, has failed, or has chosen an illegal move.
#[cold]
pub(super) fn end_without_a_move(
    view: View<'_>,
    choice: Option<Move>,
    context: &mut Context,
) -> End {
    if let Some(Err(illegal)) = choice.map(|mv| view.check(mv)) {
        context.fail(FaultKind::Illegal, illegal.to_string());
    }
    context
        .fault()
        .map_or(End::Resigned, |fault| End::of_fault(fault.kind))
}
