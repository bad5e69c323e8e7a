//! The loop that lets a strategy play a game to its end.

use super::table::{ACES, TALON_CARDS, only_if};
use super::{Context, End, Game, Move, MoveKind, Sight, Strategy, View};
use crate::arena::Arena;
use crate::cards::CardSet;
use crate::catalog::FaultKind;

/// A game with all that its loop needs. It is public only to appear in a hidden method of
/// [`Strategy`], and no other crate can name it.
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
        // Without an arena, a strategy that reads the piles runs a fifth faster in a loop of its own.
        match self.arena {
            Some(_) => self.play_with_best_instructions::<true, S>(strategy),
            None => self.play_with_best_instructions::<false, S>(strategy),
        }
    }

    #[inline(always)]
    fn play_with_best_instructions<const USES_ARENA: bool, S: Strategy + ?Sized>(
        &mut self,
        strategy: &mut S,
    ) -> End {
        #[cfg(target_arch = "x86_64")]
        return match crate::arena::Avx2::detect() {
            Some(avx2) => avx2.enable(
                #[inline(always)]
                || self.play_loop::<USES_ARENA, S>(strategy),
            ),
            None => self.play_without_avx2(&mut Borrowed(strategy)),
        };
        #[cfg(not(target_arch = "x86_64"))]
        self.play_loop::<USES_ARENA, S>(strategy)
    }

    /// One loop serves all strategies on an old processor, which saves compiling more for each.
    #[cfg(target_arch = "x86_64")]
    #[inline(never)]
    fn play_without_avx2(&mut self, strategy: &mut dyn Strategy) -> End {
        self.play_loop::<true, _>(strategy)
    }

    #[inline(always)]
    fn play_loop<const USES_ARENA: bool, S: Strategy + ?Sized>(&mut self, strategy: &mut S) -> End {
        let (game, context) = (&mut *self.game, &mut *self.context);
        let (sight, max_moves) = (self.sight, self.max_moves);
        let mut arena = self.arena.as_deref_mut().filter(|_| USES_ARENA);
        let mut choices = self.choices.as_deref_mut();
        let refused = loop {
            if let Some(end) = game.end(max_moves) {
                return end;
            }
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
                    // At most TALON_CARDS draws are made together, so they cannot pass the move limit.
                    // Nearer to it, the strategy is asked about each draw.
                    Some(cards)
                        if game.table.has_stock()
                            && context.fault().is_none()
                            && max_moves - game.table.moves > TALON_CARDS as u32 =>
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
    /// Makes the draws of [`Strategy::draws_until`], from a stock that is not empty, as one step.
    #[inline(always)]
    fn draw_until(
        &mut self,
        cards: CardSet,
        mut arena: Option<&mut Arena>,
        choices: Option<&mut Vec<Move>>,
    ) {
        let Game { table, history } = self;
        // An ace that goes home by itself changes the position, so the draws stop there too.
        let cards = cards | only_if(table.rules.automatic, ACES);
        let draws = table.draw_until(cards, arena.as_deref_mut());
        if let Some(choices) = choices {
            // Writing a fixed number needs no loop.
            let len = choices.len() + draws.count as usize;
            choices.extend_from_slice(&[Move::DRAW; TALON_CARDS]);
            choices.truncate(len);
        }
        history.before_draws(draws.sizes_before);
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
