//! The moves that the search makes without asking, and the ones that it chooses between.

use super::layout::Layout;
use super::masks::{
    ACES, KINGS, count_kings, each, either_twin, lowest, next_up, outnumbers, raise_all, suit_of,
    to_children, to_parents, twins,
};
use super::state::State;
use super::stock::{highest_slot, through_first};

/// Makes every move that cannot hurt, and tells `log` each card and the state after it.
#[inline]
pub fn play_forced(layout: &Layout, state: &mut State, mut log: impl FnMut(u64, &State)) {
    let eager = layout.worry_back && layout.lazy() && layout.pruning.eager_foundation;
    loop {
        let safe = state.safe(layout);
        // With worry back a placed card can come down again, to the place that it left.
        let harmless = if eager { safe | state.placed() } else { safe };
        let mut cards = state.ready() & harmless;
        let waiting = safe & state.talon_cards;
        if cards == 0 && waiting != 0 && layout.pruning.safe_stock_cards {
            cards = waiting & removable_without_loss(layout, state);
        }
        if cards != 0 {
            state.raise(layout, lowest(cards));
            log(lowest(cards), state);
        } else if state.bases & KINGS != 0 && has_room_for_all_kings(layout, state) {
            let king = lowest(state.bases & KINGS);
            state.lay(layout, king);
            log(king, state);
        } else {
            return;
        }
    }
}

/// The stock cards whose removal leaves all the others at least as easy to reach.
#[inline]
fn removable_without_loss(layout: &Layout, state: &State) -> u64 {
    let (stock, talon) = (&layout.stock, &state.talon);
    if stock.is_free() {
        state.talon_cards
    } else if stock.draw == 1 {
        stock.card(highest_slot(talon.waste()))
    } else if stock.unlimited
        && !stock.forces_aces()
        && talon.untried & !stock.fresh_pass(talon.left) == 0
    {
        stock.card(highest_slot(talon.left))
    } else {
        0
    }
}

#[inline]
fn has_room_for_all_kings(layout: &Layout, state: &State) -> bool {
    layout.pruning.empty_piles && state.empty_piles >= count_kings(!state.placed())
}

/// Calls `emit` with each successor of `state` and the card whose move ends the step.
#[inline]
pub fn successors(layout: &Layout, state: &State, mut emit: impl FnMut(&State, u64)) {
    let safe = state.safe(layout);
    let next = next_up(state.foundation);
    let free_stock = layout.stock.is_free() && layout.lazy();
    let worried = state.foundation & !safe & if layout.worry_back { !0 } else { 0 };
    let reserve = match (layout.lazy(), free_stock) {
        (false, _) => 0,
        (true, false) => worried,
        (true, true) => worried | state.talon_cards & !safe,
    };
    let reachable = if free_stock {
        0
    } else {
        reachable(layout, state, safe)
    };

    let mut to_raise = next & (state.face_up | reachable) & !state.pinned_under(state.placed());
    if free_stock {
        to_raise |= next_up(raised_from_talon(state)) & state.face_up;
    }
    let vacancies = state.vacancies();
    for card in each(to_raise) {
        let mut raise = |ready: &State| {
            let mut after = *ready;
            for lower in each(suit_of(card) & (card - 1) & ready.talon_cards) {
                after.raise(layout, lower);
            }
            after.raise(layout, card);
            emit(&after, card);
        };
        if card & (vacancies | reachable) != 0 {
            raise(state);
        } else if twins(card) & reserve != 0 {
            supply(layout, state, reserve, twins(card), &mut raise);
        }
    }

    let mut to_lay = state.bases | reachable & !safe;
    if !layout.lazy() {
        to_lay |= worried & !(state.foundation >> 4);
    }
    let kings_waiting = count_kings(reserve) + i8::from((state.bases | to_lay) & KINGS != 0);
    if layout.pruning.empty_piles && state.empty_piles >= kings_waiting {
        to_lay &= !(state.bases & layout.bottoms);
    }
    let landing = state.landing();
    let within_reach = landing | to_children(either_twin(reserve));
    for card in each(to_lay & within_reach & !ACES) {
        let mut lay = |ready: &State| {
            let mut after = *ready;
            after.lay(layout, card);
            emit(&after, card);
        };
        if card & landing != 0 {
            lay(state);
        } else {
            supply(layout, state, reserve, to_parents(card), &mut lay);
        }
    }
}

/// The foundations once a free stock has given them all that it can.
#[inline]
pub fn raised_from_talon(state: &State) -> u64 {
    raise_all(state.foundation, state.talon_cards)
}

/// The stock cards worth taking next.
#[inline]
fn reachable(layout: &Layout, state: &State, safe: u64) -> u64 {
    let (stock, talon) = (&layout.stock, &state.talon);
    if stock.is_free() || talon.left == 0 {
        return state.talon_cards;
    }
    let mut slots = talon.untried | talon.next_pass;
    if stock.draw == 1 && layout.pruning.safe_stock_cards {
        // Drawing past a safe card is never better than playing it on the way.
        let stops = stock.slots_of(safe & state.talon_cards);
        let ahead = stops & !talon.waste();
        slots = if ahead != 0 {
            talon.untried & through_first(ahead)
        } else {
            talon.untried | talon.next_pass & through_first(stops)
        };
    }
    stock.cards_in(slots)
}

/// Calls `then` for each way to add a card to the class of `wanted` by laying cards of `reserve`,
/// with the parents that those need in turn, and no others.
fn supply(
    layout: &Layout,
    state: &State,
    reserve: u64,
    wanted: u64,
    then: &mut impl FnMut(&State),
) {
    for card in each(either_twin(wanted) & reserve & !state.face_up) {
        let mut after = *state;
        // A foundation card comes down only after the cards above it.
        let cards = if card & state.foundation != 0 {
            suit_of(card) & !(card - 1) & state.foundation
        } else {
            card
        };
        for card in each(cards) {
            after.lay(layout, card);
        }
        if after.empty_piles < 0 {
            continue;
        }
        match outnumbers(to_parents(after.placed()), after.face_up) {
            0 => then(&after),
            short => supply(layout, &after, reserve, lowest(short), then),
        }
    }
}
