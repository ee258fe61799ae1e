//! What one seat knows. A view holds no secret, so no bot can peek.

use crate::moves::Movable;
use crate::{Board, Card, Cards, Colour, Hand, Move, Rules, Series, TURTLES};

/// A game as one seat sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) players: u8,
    pub(crate) seat: u8,
    pub(crate) role: Colour,
    pub(crate) roles: Option<&'a [Colour]>,
    pub(crate) hand: &'a Hand,
    pub(crate) board: &'a Board,
    pub(crate) history: &'a [Turn],
    pub(crate) series: &'a Option<Series>,
    pub(crate) discards: &'a Cards,
    pub(crate) maybe_in_pile: &'a Cards,
    pub(crate) legal: &'a [Move],
    pub(crate) movable: &'a Movable,
}

impl<'a> View<'a> {
    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The seats at the table.
    #[inline]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// This seat's number. Seat 0 moved first.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat.into()
    }

    /// This seat's turtle.
    #[inline]
    pub fn role(&self) -> Colour {
        self.role
    }

    /// Every seat's turtle, if the [roles are open](Rules::roles_are_open) or this seat has been [told](Self::told) them.
    #[inline]
    pub fn roles(&self) -> Option<&'a [Colour]> {
        self.roles
    }

    /// The turtle of each seat whose role this one has been shown.
    pub fn known_roles(&self) -> [Option<Colour>; TURTLES] {
        let own = |seat: usize| (seat == self.seat()).then_some(self.role);
        std::array::from_fn(|seat| self.roles.map_or(own(seat), |roles| roles.get(seat).copied()))
    }

    /// The view of this seat if it alone were told these roles, or if it were told none.
    #[must_use]
    pub fn told(&self, roles: Option<&'a [Colour]>) -> Self {
        Self { roles, ..self.clone() }
    }

    /// This seat's cards, sorted.
    #[inline]
    pub fn hand(&self) -> &'a [Card] {
        self.hand
    }

    /// Where the turtles stand.
    #[inline]
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The turns so far.
    #[inline]
    pub fn history(&self) -> &'a [Turn] {
        self.history
    }

    /// Where the series stands, if this game is part of one.
    #[inline]
    pub fn series(&self) -> Option<&'a Series> {
        self.series.as_ref()
    }

    /// The distinct legal moves, by card and then by colour. Empty on another seat's turn.
    #[inline]
    pub fn legal_moves(&self) -> &[Move] {
        self.legal
    }

    /// Whether this is one of [`Self::legal_moves`].
    #[inline]
    pub fn is_legal(&self, play: Move) -> bool {
        self.hand.holds(play.card) & self.movable.allows(play)
    }

    /// The board as a move would leave it.
    #[inline]
    pub fn board_after(&self, play: Move) -> Board {
        self.board.after(self.rules, play)
    }

    /// The cards played since the last shuffle.
    #[inline]
    pub fn discards(&self) -> &'a Cards {
        self.discards
    }

    /// The cards in the pile and the other hands, taken together.
    pub fn unseen(&self) -> Cards {
        let mut unseen = self.rules.deck.without(self.discards);
        self.hand.iter().for_each(|&card| unseen.remove(card));
        unseen
    }

    /// The unseen cards that cannot be in the pile, because they missed its last shuffle.
    pub fn surely_held(&self) -> Cards {
        self.unseen().without(self.maybe_in_pile)
    }
}

/// What everybody sees of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Whose turn it was.
    pub seat: u8,
    /// `None` is a pass.
    pub play: Option<Move>,
}
