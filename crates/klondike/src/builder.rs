//! Makes a position from its piles, and names what is impossible.

use std::fmt;

use cardlab_core::cards::{Card, CardSet, Random, Suit};

use super::{Passes, Pile, Position, Rules, Sight, View};

const DEALT_TO_STOCK: usize = 24;

/// Why some piles are not a position. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(super) String);

fn refuse<T>(cause: impl Into<String>) -> Result<T, PositionError> {
    Err(PositionError(cause.into()))
}

/// The piles of a game in progress, not yet checked. `None` is a card that is not known.
///
/// It displays as a position file.
///
/// ```
/// use cardlab::cards::{Card, Suit};
/// use cardlab::klondike::{Pile, PositionBuilder, Rules};
///
/// let [queen, king]: [Card; 2] = ["QS".parse()?, "KS".parse()?];
/// let position = PositionBuilder::new()
///     .foundation(Suit::Clubs, 13)
///     .foundation(Suit::Diamonds, 13)
///     .foundation(Suit::Hearts, 13)
///     .foundation(Suit::Spades, 11)
///     .tableau(Pile::TABLEAU[1], [Some(queen)], [king])
///     .build(Rules::DRAW3)?;
/// assert_eq!(position.foundation(), 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PositionBuilder {
    foundations: [u8; 4],
    /// `None` is the first.
    pass: Option<u32>,
    waste: Vec<Option<Card>>,
    /// In drawing order.
    stock: Vec<Option<Card>>,
    face_down: [Vec<Option<Card>>; 7],
    face_up: [Vec<Card>; 7],
    /// A pile that was given to [`PositionBuilder::tableau`] by mistake.
    not_tableau: Option<Pile>,
}

impl PositionBuilder {
    /// Empty piles, in the first pass through the stock.
    pub fn new() -> PositionBuilder {
        PositionBuilder::default()
    }

    /// The piles as `view` shows them, with its unseen cards unknown.
    pub fn from_view(view: &View<'_>) -> PositionBuilder {
        let face_down = |pile| match view.face_down(pile) {
            Some(cards) => cards.map(Some).collect(),
            None => vec![None; view.face_down_count(pile)],
        };
        PositionBuilder {
            foundations: Suit::ALL.map(|suit| view.foundation_rank(suit)),
            face_down: Pile::TABLEAU.map(face_down),
            face_up: Pile::TABLEAU.map(|pile| view.face_up(pile).collect()),
            ..PositionBuilder::new()
        }
        .pass(view.turn_overs().saturating_add(1))
        .waste(view.face_up(Pile::WASTE).map(Some))
        .stock(face_down(Pile::STOCK).into_iter().rev())
    }

    /// Sets the rank of the top card on a suit's foundation; 0 is none.
    #[must_use]
    pub fn foundation(mut self, suit: Suit, rank: u8) -> PositionBuilder {
        self.foundations[suit.index()] = rank;
        self
    }

    /// Sets which pass through the stock this is, from 1. After the first, the stock has been seen.
    #[must_use]
    pub fn pass(mut self, pass: u32) -> PositionBuilder {
        self.pass = Some(pass).filter(|&pass| pass != 1);
        self
    }

    /// Sets the waste from the bottom up, so that the last card is the playable one.
    #[must_use]
    pub fn waste(mut self, cards: impl IntoIterator<Item = Option<Card>>) -> PositionBuilder {
        self.waste = cards.into_iter().collect();
        self
    }

    /// Sets the stock in drawing order, so that the first card is drawn next.
    #[must_use]
    pub fn stock(mut self, cards: impl IntoIterator<Item = Option<Card>>) -> PositionBuilder {
        self.stock = cards.into_iter().collect();
        self
    }

    /// Sets one of [`Pile::TABLEAU`]. Both lists go from the bottom up.
    #[must_use]
    pub fn tableau(
        mut self,
        pile: Pile,
        face_down: impl IntoIterator<Item = Option<Card>>,
        face_up: impl IntoIterator<Item = Card>,
    ) -> PositionBuilder {
        match Pile::TABLEAU.iter().position(|&other| other == pile) {
            Some(column) => {
                self.face_down[column] = face_down.into_iter().collect();
                self.face_up[column] = face_up.into_iter().collect();
            }
            None => self.not_tableau = Some(pile),
        }
        self
    }

    /// The position, after any automatic moves.
    ///
    /// # Errors
    /// If a card is unknown, or as [`PositionBuilder::build_partial`].
    pub fn build(&self, rules: Rules) -> Result<Position, PositionError> {
        let partial = self.build_partial(rules)?;
        partial.position().ok_or_else(|| {
            PositionError(format!(
                "every card must be known, and {} written as ??; [`advise()`] \
                 takes a position with unknown cards",
                match partial.unknown.len() {
                    1 => "one is".to_owned(),
                    count => format!("{count} are"),
                }
            ))
        })
    }

    /// The position, after any automatic moves, with some cards perhaps unknown.
    ///
    /// # Errors
    /// If the piles are impossible under `rules`: a card twice or missing, a broken run, more
    /// face-down cards than the pile was dealt, a pass that the rules do not allow.
    pub fn build_partial(&self, rules: Rules) -> Result<PartialPosition, PositionError> {
        self.check_tableau()?;
        self.check_stock(rules)?;
        let unknown = self.check_cards()?;
        let position = self.filled(unknown.iter(), rules);
        let view = position.view(Sight::All);
        let shown = view.tableau_cards() | view.foundation_cards() | view.waste_top();
        if !(shown & unknown).is_empty() {
            return refuse(format!(
                "under {rules} an automatic move turns up an unknown card here; give the position \
                 after that move, or other rules"
            ));
        }
        Ok(PartialPosition { position, unknown })
    }

    fn check_tableau(&self) -> Result<(), PositionError> {
        if let Some(pile) = self.not_tableau {
            return refuse(format!("{pile} is not a tableau pile"));
        }
        for (dealt, pile) in Pile::TABLEAU.into_iter().enumerate() {
            let (face_down, run) = (self.face_down[dealt].len(), &self.face_up[dealt]);
            if face_down > dealt {
                return refuse(format!(
                    "{pile} has more face-down cards than it was dealt: {face_down}, and at most \
                     {dealt} are possible"
                ));
            } else if face_down > 0 && run.is_empty() {
                return refuse(format!(
                    "the top card of {pile} is face down; it turns face up at once"
                ));
            }
            // A card that is there twice gets its own message.
            let is_broken = |pair: &&[Card]| pair[0] != pair[1] && !pair[1].stacks_on(pair[0]);
            if let Some([lower, upper]) = run.windows(2).find(is_broken) {
                return refuse(format!(
                    "the run on {pile} is broken: {upper} cannot lie on {lower}, since a card \
                     must be one rank lower and of the other colour"
                ));
            }
        }
        Ok(())
    }

    fn check_stock(&self, rules: Rules) -> Result<(), PositionError> {
        match (self.pass.unwrap_or(1), rules.passes()) {
            (0, _) => refuse("passes through the stock count from 1, not 0"),
            (pass, Passes::Limited(passes)) if pass > passes.get() => refuse(format!(
                "it is pass {pass} through the stock, and {rules} allows only {passes}"
            )),
            _ if self.waste.last() == Some(&None) => {
                refuse("the top card of the waste is face up, so it cannot be unknown")
            }
            _ => Ok(()),
        }
    }

    /// Returns the cards that the unknown places hold between them.
    fn check_cards(&self) -> Result<CardSet, PositionError> {
        if let Some(rank) = self.foundations.iter().find(|&&rank| rank > Card::KING) {
            return refuse(format!("a foundation holds 13 cards at most, not {rank}"));
        }
        let mut places = [None; 52];
        let (mut missing, mut unknown) = (CardSet::ALL, 0);
        for (pile, cards) in Pile::ALL.into_iter().zip(self.piles()) {
            unknown += cards.iter().filter(|card| card.is_none()).count();
            for card in cards.into_iter().flatten() {
                missing.remove(card);
                match places[usize::from(card.code())].replace(pile) {
                    None => {}
                    Some(first) if first == pile => {
                        return refuse(format!("{card} is there twice, both times in {pile}"));
                    }
                    Some(first) => {
                        return refuse(format!("{card} is there twice: in {first} and in {pile}"));
                    }
                }
            }
        }
        let (total, talon) = (
            52 - missing.len() + unknown,
            self.stock.len() + self.waste.len(),
        );
        if total != 52 && unknown == 0 {
            let names: Vec<String> = missing.iter().map(|card| card.to_string()).collect();
            let names = names.join(" ");
            refuse(format!("there are {total} cards, not 52; missing: {names}"))
        } else if total != 52 {
            refuse(format!(
                "there are {total} cards, not 52, counting the foundations and {unknown} unknown"
            ))
        } else if talon > DEALT_TO_STOCK {
            refuse(format!(
                "the stock and the waste hold {talon} cards, and only {DEALT_TO_STOCK} were dealt \
                 to them"
            ))
        } else {
            Ok(missing)
        }
    }

    /// In the order of [`Pile::ALL`], each from the bottom up.
    fn piles(&self) -> [Vec<Option<Card>>; 13] {
        let mut piles: [Vec<Option<Card>>; 13] = Default::default();
        piles[Pile::STOCK.index()].extend(self.stock.iter().rev());
        piles[Pile::WASTE.index()].extend(&self.waste);
        for (column, pile) in Pile::TABLEAU.into_iter().enumerate() {
            piles[pile.index()].extend(&self.face_down[column]);
            piles[pile.index()].extend(self.face_up[column].iter().copied().map(Some));
        }
        for (suit, top) in Suit::ALL.into_iter().zip(self.foundations) {
            piles[Pile::foundation(suit).index()].extend((1..=top).map(|r| Card::new(r, suit)));
        }
        piles
    }

    /// The position of piles that are valid, with `cards` in the unknown places.
    #[doc(hidden)]
    pub fn filled(&self, mut cards: impl Iterator<Item = Card>, rules: Rules) -> Position {
        let piles = self.piles().map(|pile| {
            let filled = pile.into_iter().map(|card| card.or_else(|| cards.next()));
            filled.flatten().collect()
        });
        let face_down = self.face_down.each_ref().map(|cards| cards.len() as u8);
        Position::from_piles(&piles, face_down, self.pass.map_or(0, |n| n - 1), rules)
    }

    /// The same piles with `cards` unknown, wherever they lie covered or face down.
    #[doc(hidden)]
    pub fn hiding(mut self, cards: CardSet) -> PositionBuilder {
        let piles = [&mut self.waste, &mut self.stock].into_iter();
        for place in piles.chain(&mut self.face_down).flatten() {
            place.take_if(|card| cards.contains(*card));
        }
        self
    }
}

impl fmt::Display for PositionBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |card: &Option<Card>| card.map_or("??".to_owned(), Card::two_letter_name);
        write!(f, "Foundations:")?;
        for (suit, rank) in Suit::ALL.into_iter().zip(self.foundations) {
            let top = Card::new(rank, suit)
                .map_or(rank.to_string(), |card| card.rank_letter().to_owned());
            write!(f, " {}-{top}", suit.letter())?;
        }
        writeln!(f, "\nPass: {}", self.pass.unwrap_or(1))?;
        for (label, cards) in [("Waste:", &self.waste), ("Talon:", &self.stock)] {
            let cards: String = cards
                .iter()
                .map(|card| format!(" {}", name(card)))
                .collect();
            writeln!(f, "{label}{cards}")?;
        }
        for (face_down, face_up) in self.face_down.iter().zip(&self.face_up) {
            let face_down = face_down.iter().map(|card| format!(" <{}>", name(card)));
            let face_up = face_up
                .iter()
                .map(|&card| format!(" {}", name(&Some(card))));
            writeln!(f, ":{}", face_down.chain(face_up).collect::<String>())?;
        }
        Ok(())
    }
}

/// A valid position in which some covered or face-down cards may be unknown.
#[derive(Clone, Copy)]
pub struct PartialPosition {
    /// With the unknown cards in an arbitrary order.
    #[doc(hidden)]
    pub position: Position,
    #[doc(hidden)]
    pub unknown: CardSet,
}

impl PartialPosition {
    /// The cards whose places are not known.
    pub fn unknown(&self) -> CardSet {
        self.unknown
    }

    /// The position, if every card is known.
    pub fn position(&self) -> Option<Position> {
        self.unknown.is_empty().then_some(self.position)
    }

    /// A position with the unknown cards dealt at random to the unknown places.
    pub fn sample(&self, random: &mut Random) -> Position {
        let mut cards: Vec<Card> = self.unknown.iter().collect();
        random.shuffle(&mut cards);
        let rules = self.position.view(Sight::All).rules();
        self.seen_with(Sight::All).filled(cards.into_iter(), rules)
    }

    /// The piles, with the cards unknown too that `sight` does not show.
    pub fn seen_with(&self, sight: Sight) -> PositionBuilder {
        PositionBuilder::from_view(&self.position.view(sight)).hiding(self.unknown)
    }
}

impl fmt::Debug for PartialPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.seen_with(Sight::All), f)
    }
}
