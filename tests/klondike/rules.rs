//! The engine against the plain model, in random positions under random rules.

use std::collections::HashSet;

use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::klondike::{Context, Game, Move, Pile, Position, Rules, Setup, Sight, Strategy, View};

use super::plain_model::{Model, Plain};
use super::support::{player, random_rules, wander};

fn plain(mv: &Move) -> Plain {
    (mv.from().index(), mv.to().index(), mv.card())
}

/// Calls `check` in every position of `games` random games, with the model's earlier positions.
fn in_random_positions(games: u64, mut check: impl FnMut(&Game, &Model, &[Model])) {
    let mut wins = 0;
    for seed in 0..games {
        let mut random = Random::from_seed(seed);
        let (deck, rules) = (Deck::from_seed(seed), random_rules(&mut random));
        let mut game = Game::from(Position::deal(&deck, rules));
        let (mut model, mut past) = (Model::deal(&deck, rules), Vec::new());
        // Wandering alone seldom reaches an ending, so half of the games have a guide.
        let mut guide = player("heuristic", Setup::new(rules, Sight::All));
        let mut context = Context::new(Random::from_seed(seed));
        while past.len() < 150 {
            check(&game, &model, &past);
            let view = game.view(Sight::All);
            let is_guided = seed % 2 == 0 && random.below(8) > 0 && !view.moves().is_empty();
            let guided = is_guided.then(|| guide.choose(&view, &mut context));
            let Some(mv) = guided.flatten().or_else(|| wander(&view, &mut random)) else {
                break;
            };
            past.push(model.clone());
            game.play(mv).unwrap();
            model.play(plain(&mv));
        }
        wins += u32::from(game.foundation() > 40);
    }
    assert!(wins > 0, "no game reached an ending");
}

#[test]
fn moves_and_requests_match_in_order() {
    in_random_positions(300, |game, model, _| {
        let view = game.view(Sight::All);
        let listed = |moves: &[Move]| moves.iter().map(plain).collect::<Vec<_>>();
        assert_eq!(
            listed(&view.moves()),
            model.moves(),
            "{} {view:?}",
            view.rules()
        );
        assert_eq!(
            listed(&view.requests()),
            model.requests(),
            "{} {view:?}",
            view.rules()
        );
        assert_eq!(view.moves_made() as usize, model.trace.len());
    });
}

#[test]
fn the_moves_of_some_cards_keep_their_order() {
    let mut random = Random::from_seed(0);
    in_random_positions(60, |game, _, _| {
        let view = game.view(Sight::All);
        let cards = CardSet::from_bits(random.next_u64());
        let mut expected = view.moves();
        expected.retain(|mv| mv.card().is_none_or(|card| cards.contains(card)));
        assert_eq!(view.moves_of(cards), expected);
    });
}

#[test]
fn every_card_lies_where_the_model_has_it() {
    in_random_positions(300, |game, model, _| {
        let view = game.view(Sight::All);
        let mut all = Vec::new();
        for pile in Pile::ALL {
            let cards: Vec<Card> = view
                .face_down(pile)
                .unwrap()
                .chain(view.face_up(pile))
                .collect();
            assert_eq!(cards, model.piles[pile.index()]);
            let run = view.face_up(pile).filter(|_| pile.is_tableau());
            assert_eq!(view.tableau_cards_in(pile), run.collect());
            if pile != Pile::STOCK {
                assert_eq!(view.face_down_count(pile), model.face_down[pile.index()]);
            }
            all.extend(cards);
        }
        assert!(Deck::from_top(&all).is_ok());
        assert_sets_match_piles(&view);
    });
}

fn assert_sets_match_piles(view: &View<'_>) {
    let tableau = || Pile::TABLEAU.into_iter();
    let head = |pile| view.face_up(pile).next();
    let covers = |pile: &Pile| view.face_down_count(*pile) > 0;
    assert_eq!(
        view.tableau_cards(),
        tableau().flat_map(|pile| view.face_up(pile)).collect()
    );
    assert_eq!(
        view.tableau_tops(),
        tableau().filter_map(|pile| view.top(pile)).collect()
    );
    assert_eq!(view.run_heads(), tableau().filter_map(head).collect());
    assert_eq!(
        view.covering_cards(),
        tableau().filter(covers).filter_map(head).collect()
    );
    assert_eq!(view.waste_top().lowest(), view.top(Pile::WASTE));
    assert!(
        view.empty_piles()
            .eq(tableau().filter(|&pile| view.len(pile) == 0))
    );
}

#[test]
fn no_other_move_is_legal() {
    let mut ever_seen = HashSet::new();
    in_random_positions(150, |game, _, past| {
        let view = game.view(Sight::All);
        let legal = [&view.moves()[..], &view.requests()[..]].concat();
        ever_seen.extend(legal.iter().copied());
        if past.len() % 4 != 0 {
            return;
        }
        for &mv in &ever_seen {
            assert_eq!(view.is_legal(mv), legal.contains(&mv), "{mv} in {view:?}");
        }
        for (card, to) in CardSet::ALL
            .iter()
            .flat_map(|card| Pile::ALL.map(|to| (card, to)))
        {
            let expected = legal
                .iter()
                .find(|mv| mv.card() == Some(card) && mv.to() == to);
            assert_eq!(
                view.move_to(card, to).as_ref(),
                expected,
                "{card} to {to} in {view:?}"
            );
        }
    });
    assert!(ever_seen.len() > 1500);
}

#[test]
fn less_sight_allows_only_requests_that_full_sight_allows() {
    let mut requests_from_memory = 0;
    in_random_positions(200, |game, _, _| {
        let (table, all) = (game.view(Sight::Table), game.view(Sight::All));
        assert!((table.reachable() - (all.reachable() - table.unseen())).is_empty());
        if table.knows_stock() || !table.rules().automatic() {
            assert_eq!(table.reachable(), all.reachable() - table.unseen());
        }
        requests_from_memory += usize::from(!table.knows_stock()) * table.requests().len();
    });
    assert!(requests_from_memory > 0);
}

#[test]
fn a_repetition_is_a_position_that_has_really_occurred() {
    let mut repetitions = 0;
    let mut earlier = HashSet::new();
    in_random_positions(100, |game, model, past| {
        let view = game.view(Sight::Table);
        if past.is_empty() {
            earlier.clear();
        }
        assert_eq!(view.has_occurred(), !earlier.insert(model.identity()));
        for mv in &view.moves() {
            let mut next = model.clone();
            next.play(plain(&mv));
            assert_eq!(
                view.repeats(mv),
                earlier.contains(&next.identity()),
                "{mv} in {view:?}"
            );
            repetitions += u32::from(view.repeats(mv));
        }
    });
    assert!(repetitions > 100);
}

#[test]
fn repetitions_are_exact_in_long_histories_and_their_copies() {
    let (mut repetitions, mut longest) = (0, 0);
    // It keeps what every earlier game has left in it.
    let mut used = Game::from(Position::deal(&Deck::from_seed(0), Rules::DRAW3));
    for seed in 0..40 {
        let mut random = Random::from_seed(seed);
        let rules = [Rules::DRAW3, random_rules(&mut random)][seed as usize % 2];
        let deck = Deck::from_seed(seed);
        let mut game = Game::from(Position::deal(&deck, rules));
        let (mut model, mut earlier) = (Model::deal(&deck, rules), HashSet::new());
        let mut idle_moves = 0;
        for _ in 0..600 {
            let view = game.view(Sight::All);
            assert_eq!(view.has_occurred(), !earlier.insert(model.identity()));
            let mut idle = view.moves();
            idle.retain(|mv| {
                let mut next = model.clone();
                next.play(plain(&mv));
                let repeats = earlier.contains(&next.identity());
                assert_eq!(view.repeats(mv), repeats, "{mv} in {view:?}");
                repetitions += u32::from(repeats);
                !repeats && mv.card().is_some() && !mv.is_from_talon() && !view.uncovers(mv)
            });
            let Some(mv) = random.pick(&idle).or_else(|| wander(&view, &mut random)) else {
                break;
            };
            let is_progress = mv.is_from_talon() || view.uncovers(mv);
            idle_moves = if is_progress { 0 } else { idle_moves + 1 };
            longest = idle_moves.max(longest);
            game.play(mv).unwrap();
            model.play(plain(&mv));
            match random.below(100) {
                0 => game = game.clone(),
                1 => game.restore_past(&game.past()),
                2 => {
                    used.clone_from(&game);
                    std::mem::swap(&mut used, &mut game);
                }
                _ => {}
            }
        }
    }
    assert!(
        repetitions > 1000 && longest > 200,
        "{repetitions} {longest}"
    );
}

#[test]
fn any_rules_read_back_and_presets_keep_their_names() {
    let mut random = Random::from_seed(0);
    for _ in 0..200 {
        let rules = random_rules(&mut random);
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    let in_full: Rules = "draw3-passes3-partial-worry-noauto".parse().unwrap();
    assert_eq!(in_full.to_string(), "vegas3");
}
