//! The facts that a list can name. A released fact never changes its meaning.

use super::kinds::{self, Kinds};

/// Declares [`Fact`]: each with its name, the kinds of choice of which it can be above 0, its
/// highest value and its meaning.
macro_rules! facts {
    ($($fact:ident $name:literal $kinds:ident $max:literal $meaning:literal)*) => {
        /// A number that describes a choice. For a yes or no it is 1 or 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Fact {
            $($fact,)*
        }

        impl Fact {
            pub const ALL: &[Fact] = &[$(Fact::$fact,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            pub fn meaning(self) -> &'static str {
                [$($meaning,)*][self as usize]
            }

            pub(super) fn kinds(self) -> Kinds {
                [$(kinds::$kinds,)*][self as usize]
            }

            pub(crate) fn highest(self) -> u8 {
                [$($max,)*][self as usize]
            }
        }
    };
}

facts! {
    Any "any" CARD 1 "Every move of a card"
    Draw "draw" DRAW 1 "The draw, or the turn-over"
    ToFoundation "to_foundation" TO_FOUNDATION 1 "The card goes to its foundation"
    ToTableau "to_tableau" TO_TABLEAU 1 "It goes to a tableau pile"
    FromTableau "from_tableau" FROM_TABLEAU 1 "It comes from a tableau pile"
    FromFoundation "from_foundation" WORRY_BACK 1 "It comes from a foundation"
    FromWaste "from_waste" FROM_WASTE 1 "It is the top card of the waste"
    FromStock "from_stock" REQUEST 1 "It is requested: drawn to, and then played"
    FromTalon "from_talon" FROM_TALON 1 "It comes from the waste or is requested"
    WholeRun "whole_run" WHOLE_RUN 1 "All of a pile's face-up cards go to another tableau pile"
    PartRun "part_run" PART_RUN 1 "Only some of a pile's face-up cards go to another tableau pile"
    Uncovers "uncovers" UNCOVERS 1 "The move turns up a card"
    Empties "empties" EMPTIES 1 "It leaves its tableau pile empty"

    Safe "safe" CARD 1 "The card is an ace or a two, or both of its children are on the foundations"
    Needed "needed" CARD 1 "A child may need the card: one that is not on a foundation, not next for one, and not lying on a face-up tableau card"
    NextReady "next_ready" CARD 1 "The next higher card of its suit is on top of a tableau pile, or in reach"
    HostsCovering "hosts_covering" CARD 1 "A child of the card lies right on a face-down card"
    HostsTalon "hosts_talon" CARD 1 "A child of the card is in reach"
    HostsUnseen "hosts_unseen" CARD 1 "A child of the card is unseen"
    Prepares "prepares" CARD 1 "The move starts a chain of known cards that gives a place to a card that covers others, or it empties a pile, by a card other than a king, while a king covers others"
    TwinFaceUp "twin_face_up" CARD 1 "The card's twin is face up in the tableau, or on a foundation"
    TwoTargets "two_targets" CARD 1 "Both parents of the card are on top of tableau piles"
    KingWaiting "king_waiting" ALL 1 "No tableau pile is empty, and a king lies right on a face-down card or is in reach"

    Rank "rank" CARD 13 "The card's rank, 1 to 13"
    Source "source" FROM_TABLEAU 7 "The tableau pile that it comes from, 1 to 7"
    Target "target" TO_TABLEAU 7 "The tableau pile that it goes to, 1 to 7"
    FaceDown "face_down" FROM_TABLEAU 6 "The face-down cards in the tableau pile that it comes from"
    TargetFaceDown "target_face_down" TO_TABLEAU 6 "The face-down cards in the tableau pile that it goes to"
    Gap "gap" TO_TABLEAU 12 "The cards that must go to its foundation before it can"
    TargetGap "target_gap" TO_TABLEAU 12 "The gap of the tableau card that it is put on"
    BaresPlayable "bares_playable" CARD 1 "The face-up card beneath it can be played next: in the tableau to a foundation, in the talon anywhere"
    TalonPlace "talon_place" FROM_TALON 24 "Its place in the talon, from 1 at the bottom of the waste to the last card of the stock"
    EndsDraw "ends_draw" FROM_TALON 1 "Its place in the talon is a multiple of the cards in a draw"
    LastPlayable "last_playable" FROM_TALON 1 "It is in the talon, and no playable card in reach has a later place"
    Opens "opens" FROM_TALON 3 "The playable cards that come into reach when it leaves the talon, counted up to 3"
    PreparesNext "prepares_next" FROM_TALON 1 "When it has left the talon, a card in reach has a move that prepares"
    Stock "stock" ALL 24 "The cards in the stock"
    EmptyPiles "empty_piles" ALL 7 "The empty tableau piles"
    FirstPass "first_pass" ALL 1 "The waste has not been turned over yet"
}

impl Fact {
    /// How many facts, from the first, are worked out for all choices at once.
    pub(super) const SETS: usize = Fact::Rank as usize;

    /// Whether this is the same for every choice in a position.
    pub(crate) fn is_of_position(self) -> bool {
        self.kinds() == kinds::ALL
    }

    /// Whether the kind of a choice alone says if this holds.
    pub(crate) fn is_of_kind(self) -> bool {
        self <= Fact::Empties
    }
}
