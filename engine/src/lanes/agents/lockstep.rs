//! Games that begin together and take each turn together, with every move chosen outside.

use std::sync::Arc;

use super::games::board_in_lane;
use super::{AgentDeal, AgentEngine, AgentGames};
use crate::game::roles_of;
use crate::lanes::layout::{BIAS, NO_CARD, card_of, code, index_of};
use crate::lanes::{BATCH, Plane, Simd};
use crate::{Board, Card, Colour, Dice, Game, Key, MAX_HAND, Move, Moves, Outcome, Policies, Rules, TURTLES};

/// Up to [`BATCH`] games, secrets and all, which have the same seat to move. A set of them has a bit for each lane.
pub struct Lockstep {
    engine: AgentEngine,
    games: Box<AgentGames>,
    luck: Plane<Key>,
    /// These stay with their seats, while the engine counts seats from the mover's.
    roles: [Plane<u8>; TURTLES],
    first_hands: [[Plane<u8>; MAX_HAND]; TURTLES],
    mover: usize,
    history: Vec<Turns>,
    /// The [index](Card::index) of each card in the movers' hands.
    cards: [Plane<u8>; MAX_HAND],
}

/// One turn of every game.
struct Turns {
    places_before: [Plane<u8>; TURTLES],
    moves: Plane<Option<Move>>,
    drawn: Plane<u8>,
}

impl Lockstep {
    /// There is none with [`Simd::OFF`].
    pub fn new(rules: &Rules, players: usize, simd: Simd) -> Option<Self> {
        let engine = AgentEngine::new(Arc::new(Policies::new(rules)), players, true, simd)?;
        let history = Vec::with_capacity(rules.max_turns());
        let (games, luck) = (Box::default(), [Key::default(); _]);
        Some(Self {
            engine,
            games,
            luck,
            roles: [[0; _]; _],
            first_hands: [[[0; _]; _]; _],
            mover: 0,
            history,
            cards: [[0; _]; _],
        })
    }

    /// Replaces the games. Each has the key of its cards, as for [`Game::deal`], and that of its dice.
    pub fn deal(&mut self, keys: &[[Key; 2]]) {
        let mut deals = [AgentDeal::default(); BATCH];
        for (lane, &[shuffle, luck]) in keys.iter().enumerate() {
            (deals[lane], self.luck[lane]) = (AgentDeal { lane, shuffle, ..AgentDeal::default() }, luck);
        }
        self.games.goes_on = [0; _];
        self.engine.deal(&mut self.games, &deals[..keys.len()]);
        self.begin_games();
    }

    /// Replaces the games by these, in which no turn has been taken.
    pub fn take_up(&mut self, openings: &[Game], luck: &[Key]) {
        self.games.goes_on = [0; _];
        for (lane, (opening, &luck)) in openings.iter().zip(luck).enumerate() {
            self.engine.take_up(&mut self.games, &AgentDeal { lane, ..AgentDeal::default() }, opening);
            self.luck[lane] = luck;
        }
        self.begin_games();
    }

    /// Takes a turn in each game that goes on: a legal move, or `None` for a pass where there is no such move.
    pub fn play(&mut self, moves: &Plane<Option<Move>>) {
        let games = &mut *self.games;
        for (lane, play) in moves.iter().enumerate() {
            (games.card[lane], games.turtle[lane]) =
                play.map_or((NO_CARD, 0), |it| (code(it.card), 1 << it.turtle.index()));
        }
        let places_before = games.places;
        games.took_turn = games.goes_on;
        self.engine.take_turn(games, 0, &mut |_| {});
        self.history.push(Turns { places_before, moves: *moves, drawn: games.drawn });
        self.mover = self.turns() % self.players();
        self.begin_turn();
    }

    fn begin_games(&mut self) {
        (self.roles, self.first_hands, self.mover) = (self.games.roles, self.games.hands, 0);
        self.history.clear();
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        self.engine.find_passes(&mut self.games);
        let held = self.rules().hand();
        for (cards, codes) in self.cards.iter_mut().zip(&self.games.hands[0][..held]) {
            cards.iter_mut().zip(codes).for_each(|(card, &code)| *card = index_of(code));
        }
    }

    /// The rules of every game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.engine.policies.rules
    }

    /// The seats at each table.
    #[inline]
    pub fn players(&self) -> usize {
        self.engine.players
    }

    /// The number of turns before this one.
    #[inline]
    pub fn turns(&self) -> usize {
        self.history.len()
    }

    /// The seat whose turn it is.
    #[inline]
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// The games that are not over.
    #[inline]
    pub fn going_on(&self) -> u64 {
        AgentGames::lanes_of(&self.games.goes_on)
    }

    /// Those of them in which the mover has a legal move.
    #[inline]
    pub fn choosing(&self) -> u64 {
        self.going_on() & !self.games.took_turn()
    }

    /// The mover's randomness for this turn.
    #[inline]
    pub fn dice(&self, lane: usize) -> Dice {
        Dice::new(self.luck[lane % BATCH], self.turns())
    }

    /// Where the turtles stand.
    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board {
        self.games.board(lane)
    }

    /// Where they stood before an earlier turn.
    #[inline]
    pub fn board_before(&self, lane: usize, turn: usize) -> Board {
        board_in_lane(&self.history[turn].places_before, lane)
    }

    /// Each turtle's field in every game, and then its height.
    #[inline(always)]
    pub fn fields_and_heights(&self) -> [[Plane<u8>; TURTLES]; 2] {
        let [mut fields, mut heights] = [self.games.places; 2];
        fields.as_flattened_mut().iter_mut().for_each(|place| *place = (*place ^ BIAS) >> 3);
        heights.as_flattened_mut().iter_mut().for_each(|place| *place &= 7);
        [fields, heights]
    }

    /// The [index](Colour::index) of a seat's turtle in every game.
    #[inline]
    pub fn roles(&self, seat: usize) -> &Plane<u8> {
        &self.roles[seat]
    }

    /// A seat's turtle.
    #[inline]
    pub fn role(&self, lane: usize, seat: usize) -> Colour {
        Colour::ALL[usize::from(self.roles[seat][lane % BATCH]).min(TURTLES - 1)]
    }

    /// The index of each card in the movers' hands, in their order.
    #[inline]
    pub fn cards(&self) -> &[Plane<u8>] {
        &self.cards[..self.rules().hand()]
    }

    /// For each of those cards, a bit for each turtle that it can be played on. A second copy of a card has none.
    #[inline]
    pub fn offered(&self) -> &[Plane<u8>; MAX_HAND] {
        &self.games.offered
    }

    /// The cards of the seat that is this many after the mover's, in a game that goes on.
    #[inline]
    pub fn hand(&self, lane: usize, seat: usize) -> impl Iterator<Item = Card> {
        self.games.hand(lane, seat, self.rules().hand())
    }

    /// The mover's cards in a game that goes on, and after them some that mean nothing.
    #[inline]
    pub fn padded_hand(&self, lane: usize) -> [Card; MAX_HAND] {
        std::array::from_fn(|slot| Card(self.cards[slot][lane % BATCH]))
    }

    /// The mover's legal moves in a game that goes on.
    #[inline]
    pub fn legal_moves(&self, lane: usize) -> Moves {
        self.board(lane).legal_moves(self.rules(), &self.padded_hand(lane)[..self.rules().hand()])
    }

    /// The result of a game that is over.
    pub fn outcome(&self, lane: usize) -> Outcome {
        self.engine.outcome(&self.games, lane)
    }

    /// What [`Game::deal`] gives for a game that was dealt with this key. Its cards need not be drawn again.
    pub fn opening(&self, lane: usize, shuffle: Key) -> Game {
        let mut game = Game::undealt(self.rules(), self.players(), roles_of(shuffle), shuffle);
        for (seat, hand) in self.first_hands[..self.players()].iter().enumerate() {
            let cards = hand[..self.rules().hand()].iter().filter_map(|codes| card_of(codes[lane % BATCH]));
            cards.for_each(|card| game.take(seat, card));
        }
        game
    }

    /// A game's turns so far, each with the card that was drawn, and after its end some passes.
    #[inline]
    pub fn history(&self, lane: usize) -> impl Iterator<Item = (Option<Move>, Option<Card>)> {
        self.history.iter().map(move |turns| (turns.moves[lane % BATCH], card_of(turns.drawn[lane % BATCH])))
    }
}

/// The lanes of a set, in their order.
#[inline(always)]
pub fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % BATCH);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
