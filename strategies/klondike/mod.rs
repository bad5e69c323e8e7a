//! Klondike strategies, one file each.

strategies! { with_klondike:
    random,
    greedy,
    heuristic,
    list_draw3,
    list_draw1,
    list_paciencia,
    bjarnason,
    yan,
    planner,
    rollout,
    hindsight,
    uct,
    learned,
    reflex,
    fast,
    best,
    solver,
}
