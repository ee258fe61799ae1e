//! The reference engine: one game, secrets and all.

use std::hint::select_unpredictable;

use crate::{Board, Card, Cards, Colour, Hand, Key, Move, Moves, Outcome, Rules, TURTLES};

/// The counter of a deal's key that picks the roles. The others draw cards.
pub(crate) const ROLES_COUNTER: u32 = u32::MAX;

/// The whole state of a game. Bots never get one that is real: they get a [`View`](crate::View).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) players: u8,
    pub(crate) roles: [Colour; TURTLES],
    pub(crate) hands: [Hand; TURTLES],
    pub(crate) board: Board,
    pub(crate) pile: Cards,
    pub(crate) discards: Cards,
    /// The nth card drawn is picked from the pile by this key's nth number.
    pub(crate) shuffle: Key,
    pub(crate) drawn: u32,
    pub(crate) turns: u16,
    pub(crate) mover: u8,
    pub(crate) passes_in_a_row: u8,
    pub(crate) is_over: bool,
}

impl Game {
    /// Deals roles and hands. `shuffle` decides them and every later draw.
    ///
    /// # Panics
    /// If [`Rules::seat`] refuses the table.
    pub fn deal(rules: &Rules, players: usize, shuffle: Key) -> Self {
        let mut game = Self::undealt(rules, players, roles_of(shuffle), shuffle);
        for seat in 0..players {
            for _ in 0..rules.hand() {
                game.draw(seat);
            }
        }
        game
    }

    pub(crate) fn undealt(rules: &Rules, players: usize, roles: [Colour; TURTLES], shuffle: Key) -> Self {
        assert!(
            (2..=TURTLES).contains(&players) && rules.deck.len() >= players * rules.hand(),
            "too few or many players"
        );
        Self {
            rules: *rules,
            players: players as u8,
            roles,
            hands: [Hand::EMPTY; TURTLES],
            board: Board::default(),
            pile: rules.deck,
            discards: Cards::EMPTY,
            shuffle,
            drawn: 0,
            turns: 0,
            mover: 0,
            passes_in_a_row: 0,
            is_over: false,
        }
    }

    /// The same game, with the order of the cards still to be drawn decided by another key.
    #[inline(always)]
    #[must_use]
    pub fn reshuffled(mut self, shuffle: Key) -> Self {
        self.shuffle = shuffle;
        self
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seats at the table.
    #[inline]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// Each seat's turtle.
    #[inline]
    pub fn roles(&self) -> &[Colour] {
        &self.roles[..self.players()]
    }

    /// A seat's cards, sorted.
    #[inline]
    pub fn hand(&self, seat: usize) -> &[Card] {
        &self.hands[seat]
    }

    /// Where the turtles stand.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cards still to be drawn.
    pub fn pile(&self) -> &Cards {
        &self.pile
    }

    /// The cards played since the last shuffle.
    pub fn discards(&self) -> &Cards {
        &self.discards
    }

    /// The turns so far, passes included.
    #[inline]
    pub fn turns(&self) -> usize {
        self.turns.into()
    }

    /// The seat whose turn it is.
    #[inline]
    pub fn mover(&self) -> usize {
        self.mover.into()
    }

    /// The mover's distinct legal moves. With none, the mover must pass.
    #[inline]
    pub fn legal_moves(&self) -> Moves {
        self.board.legal_moves(&self.rules, self.hand(self.mover()))
    }

    /// Takes a turn: a legal move, or `None` for a forced pass. Returns the card drawn.
    ///
    /// The turn is trusted, so an illegal one may panic or spoil the game. [`Self::try_play`] checks it first.
    #[inline]
    pub fn play(&mut self, play: Option<Move>) -> Option<Card> {
        let seat = self.mover();
        self.play_until_draw(play).then(|| self.draw(seat))
    }

    /// Takes a turn up to its draw, and says whether one is due.
    #[inline(always)]
    pub(crate) fn play_until_draw(&mut self, play: Option<Move>) -> bool {
        let seat = self.mover();
        self.turns += 1;
        self.mover = select_unpredictable(self.mover + 1 == self.players, 0, self.mover + 1);
        let Some(play) = play else {
            self.passes_in_a_row += 1;
            self.check_for_end();
            return false;
        };
        self.passes_in_a_row = 0;
        self.hands[seat].remove(play.card);
        self.discards.add(play.card);
        self.board = self.board.after(&self.rules, play);
        self.check_for_end();
        if self.is_over {
            return false;
        }
        if self.pile.is_empty() {
            std::mem::swap(&mut self.pile, &mut self.discards);
        }
        true
    }

    #[inline(always)]
    fn draw(&mut self, seat: usize) -> Card {
        let card = self.pile.nth(self.shuffle.below(self.drawn, self.pile.len() as u8));
        self.take(seat, card);
        card
    }

    #[inline]
    pub(crate) fn take(&mut self, seat: usize, card: Card) {
        self.drawn += 1;
        self.pile.remove(card);
        self.hands[seat].add(card);
    }

    /// Whether the race has ended, or the game has stalled.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline]
    pub(crate) fn check_for_end(&mut self) {
        self.is_over = self.board.is_finished(&self.rules)
            || self.passes_in_a_row == self.players
            || self.turns == self.rules.max_turns;
    }

    /// The game ranked as it stands.
    pub fn outcome(&self) -> Outcome {
        Outcome {
            standings: self.board.standings(&self.rules, self.roles()),
            turns: self.turns,
            stalled: self.is_over() && !self.board.is_finished(&self.rules),
        }
    }
}

/// The roles that a deal's key gives, by seat.
#[inline]
pub(crate) fn roles_of(shuffle: Key) -> [Colour; TURTLES] {
    Colour::ORDERS[usize::from(shuffle.below(ROLES_COUNTER, Colour::ORDERS.len() as u8))]
}
