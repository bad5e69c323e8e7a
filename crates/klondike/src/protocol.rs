//! `exec` as a Klondike strategy.

use cardlab_core::cards::{Card, Suit};
use cardlab_lab::external::{self, link::Link};
use serde::{Serialize, Serializer};

use crate::{Context, End, Entry, Move, MoveKind, Passes, Pile, Runs, Sight, Strategy, View};

pub fn entry() -> Entry {
    external::entry("klondike", |settings| {
        Link::open(settings.spec(), "klondike").map(External)
    })
}

#[derive(Clone)]
struct External(Link);

impl Strategy for External {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let offer = [&*view.moves(), &*view.requests()].concat();
        let setup = || crate::Setup::new(view.rules(), view.sight());
        let choice = self.0.ask(0, setup, view, &offer, context);
        choice.unwrap_or_else(|fault| {
            context.fail(fault.kind, fault.message);
            None
        })
    }

    fn on_game_end(&mut self, view: &View<'_>, end: End, _: &mut Context) {
        let result = GameResult {
            end: end.name(),
            won: end == End::Won,
            foundation: view.foundation_cards().len(),
            moves_made: view.moves_made(),
        };
        self.0.end_game(0, result);
    }
}

#[derive(Serialize)]
struct GameResult {
    end: &'static str,
    won: bool,
    foundation: usize,
    moves_made: u32,
}

#[derive(Serialize)]
struct SetupJson {
    rules: RulesJson,
    sight: &'static str,
}

#[derive(Serialize)]
struct RulesJson {
    name: String,
    draw: u8,
    passes: Option<u32>,
    runs: &'static str,
    worry_back: bool,
    automatic: bool,
}

impl Serialize for crate::Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.rules;
        let setup = SetupJson {
            rules: RulesJson {
                name: rules.to_string(),
                draw: rules.draw(),
                passes: match rules.passes() {
                    Passes::Unlimited => None,
                    Passes::Limited(passes) => Some(passes.get()),
                },
                runs: match rules.runs() {
                    Runs::Whole => "whole",
                    Runs::Partial => "partial",
                },
                worry_back: rules.worry_back(),
                automatic: rules.automatic(),
            },
            sight: self.sight.name(),
        };
        setup.serialize(serializer)
    }
}

/// Built from the view alone, so it holds no unseen card.
#[derive(Serialize)]
struct TableJson {
    stock_size: usize,
    stock: Option<Vec<Card>>,
    waste: Vec<Card>,
    face_up: [Vec<Card>; 7],
    face_down_sizes: [usize; 7],
    face_down: Option<[Vec<Card>; 7]>,
    foundations: [u8; 4],
    turn_overs: u32,
    moves_made: u32,
    moves: Vec<Offer>,
    requests: Vec<Offer>,
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TableJson::of(self).serialize(serializer)
    }
}

impl TableJson {
    fn of(view: &View<'_>) -> TableJson {
        let offers = |moves: &[Move]| moves.iter().map(|&mv| Offer::of(view, mv)).collect();
        let face_down = |pile| Vec::from_iter(view.face_down(pile).into_iter().flatten());
        TableJson {
            stock_size: view.len(Pile::STOCK),
            stock: view.face_down(Pile::STOCK).map(Vec::from_iter),
            waste: Vec::from_iter(view.face_up(Pile::WASTE)),
            face_up: Pile::TABLEAU.map(|pile| Vec::from_iter(view.face_up(pile))),
            face_down_sizes: Pile::TABLEAU.map(|pile| view.face_down_count(pile)),
            face_down: (view.sight() == Sight::All).then(|| Pile::TABLEAU.map(face_down)),
            foundations: Suit::ALL.map(|suit| view.foundation_rank(suit)),
            turn_overs: view.turn_overs(),
            moves_made: view.moves_made(),
            moves: offers(&view.moves()),
            requests: offers(&view.requests()),
        }
    }
}

#[derive(Serialize)]
struct Offer {
    kind: &'static str,
    card: Option<Card>,
    from: &'static str,
    to: &'static str,
    uncovers: bool,
    repeats: bool,
}

impl Offer {
    fn of(view: &View<'_>, mv: Move) -> Offer {
        Offer {
            kind: match mv.kind() {
                MoveKind::TableauToFoundation => "tableau-to-foundation",
                MoveKind::WasteToFoundation => "waste-to-foundation",
                MoveKind::TableauToTableau => "tableau-to-tableau",
                MoveKind::WasteToTableau => "waste-to-tableau",
                MoveKind::WorryBack => "worry-back",
                MoveKind::Draw => "draw",
                MoveKind::TurnOver => "turn-over",
                MoveKind::Request => "request",
            },
            card: mv.card(),
            from: mv.from().name(),
            to: mv.to().name(),
            uncovers: view.uncovers(mv),
            repeats: view.repeats(mv),
        }
    }
}
