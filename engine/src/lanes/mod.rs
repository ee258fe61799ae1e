//! The vector engine: many games at once, one in each byte of a register.

mod choice;
mod kernel;
mod layout;
mod piles;
mod simd;
mod track;
mod vector;

use std::sync::Arc;

use self::kernel::{Deal, OVER, Play, Rollout};
use self::layout::{Deck, Openings};
pub use self::simd::Simd;
use crate::game::roles_of;
use crate::{Colour, Dice, Game, Key, Move, Outcome, Policies, Policy, SHARE, Standing, TURTLES};

/// The most games in a [`Batch`].
pub const BATCH: usize = 64;

/// One value for each game of a batch.
pub type Plane<T> = [T; BATCH];

/// The results of a batch. Entries beyond its games and seats mean nothing.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// By seat, then by game.
    pub standings: [Plane<Standing>; TURTLES],
    pub turns: Plane<u16>,
    pub stalled: Plane<bool>,
}

impl Default for Outcomes {
    fn default() -> Self {
        Self { standings: [[Standing::default(); BATCH]; TURTLES], turns: [0; BATCH], stalled: [false; BATCH] }
    }
}

impl Outcomes {
    #[inline]
    pub fn get(&self, lane: usize) -> Outcome {
        let standings = std::array::from_fn(|seat| self.standings[seat][lane]);
        Outcome { standings, turns: self.turns[lane], stalled: self.stalled[lane] }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, outcome: &Outcome) {
        self.standings.iter_mut().zip(outcome.standings).for_each(|(plane, standing)| plane[lane] = standing);
        (self.turns[lane], self.stalled[lane]) = (outcome.turns, outcome.stalled);
    }
}

/// Up to [`BATCH`] games to be played by table policies. Playing leaves them as they were, to be played again.
///
/// Each comes out as it does in the reference engine when [`Dice::pick`] chooses among the table's best moves. With
/// [`Simd::OFF`], that is how they are played.
pub struct Batch {
    policies: Arc<Policies>,
    players: usize,
    simd: Simd,
    deck: Deck,
    len: usize,
    openings: Box<Openings>,
    /// The openings, when the reference engine plays.
    games: Vec<Game>,
    points: [f32; Standing::COUNT],
}

impl Batch {
    pub fn new(policies: Arc<Policies>, players: usize, simd: Simd) -> Self {
        Self {
            deck: Deck::new(&policies),
            points: Standing::all().map(|standing| standing.sixtieths(&policies.rules) as f32 / SHARE as f32),
            policies,
            players,
            simd,
            len: 0,
            openings: Box::new(Openings::EMPTY),
            games: Vec::with_capacity(if simd == Simd::OFF { BATCH } else { 0 }),
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.games.clear();
    }

    /// Adds a game of the same rules and table size.
    ///
    /// # Panics
    /// If the batch is full, or its other games have had another number of turns.
    pub fn push(&mut self, game: &Game) {
        assert!(self.len == 0 || self.openings.turns == game.turns(), "a batch's games take their turns together");
        self.openings.set(self.len, &self.deck, game);
        self.len += 1;
        if self.simd == Simd::OFF {
            self.games.push(*game);
        }
    }

    /// Replaces the games by those that [`Game::deal`] makes of these keys.
    pub fn deal(&mut self, shuffles: &[Key]) {
        self.clear();
        let (rules, players) = (self.policies.rules, self.players);
        if self.simd == Simd::OFF {
            return shuffles.iter().for_each(|&shuffle| self.push(&Game::deal(&rules, players, shuffle)));
        }
        assert!(shuffles.len() <= BATCH, "a batch holds {BATCH} games");
        for (lane, &shuffle) in shuffles.iter().enumerate() {
            self.openings.shuffles.set(lane, shuffle, 0);
            self.openings.roles.iter_mut().zip(roles_of(shuffle)).for_each(|(plane, role)| plane[lane] = role);
        }
        self.len = shuffles.len();
        let (deck, openings) = (&self.deck, &mut *self.openings);
        self.simd.dispatch(Deal { deck, players, hand: rules.hand(), len: self.len, openings });
    }

    /// By seat, then by game.
    #[inline]
    pub fn roles(&self) -> &[Plane<Colour>; TURTLES] {
        &self.openings.roles
    }

    /// Plays every game to its end. `seats` holds each seat's policies, and `luck` the keys of each game's [`Dice`].
    pub fn play(&self, seats: &[&Plane<Policy>], luck: &Plane<Key>, outcomes: &mut Outcomes) {
        if self.simd != Simd::OFF {
            return self.dispatch(seats, luck, None, outcomes);
        }
        for (lane, &game) in self.games.iter().enumerate() {
            outcomes.set(lane, &self.play_alone(game, lane, seats, luck, usize::MAX).outcome());
        }
    }

    /// Makes the move `first`, which must be legal in every game, and plays `rounds` more rounds, so that the same
    /// seat moves last. Returns that seat's points where the game ended, and elsewhere its position's entry in `values`.
    pub fn roll_out(
        &self,
        first: Move,
        rounds: usize,
        seats: &[&Plane<Policy>],
        luck: &Plane<Key>,
        values: &[f32],
    ) -> Plane<f32> {
        let (seat, last_turn) = (self.openings.turns % self.players, self.openings.turns + 1 + rounds * self.players);
        let (mut outcomes, mut positions) = (Outcomes::default(), [OVER; BATCH]);
        if self.simd != Simd::OFF {
            self.dispatch(seats, luck, Some(Rollout { first, last_turn, positions: &mut positions }), &mut outcomes);
        }
        for (lane, mut game) in self.games.iter().copied().enumerate() {
            game.play(Some(first));
            let game = self.play_alone(game, lane, seats, luck, last_turn);
            outcomes.set(lane, &game.outcome());
            if !game.is_over() {
                positions[lane] = game.board.position(&game.board.ranks(), game.roles[seat]) as u32;
            }
        }
        let mut worths = [0.0; BATCH];
        for (lane, worth) in worths[..self.len].iter_mut().enumerate() {
            let points = &self.points[outcomes.standings[seat][lane].index()];
            *worth = *values.get(positions[lane] as usize).unwrap_or(points);
        }
        worths
    }

    fn dispatch<'a>(
        &'a self,
        seats: &'a [&'a Plane<Policy>],
        luck: &'a Plane<Key>,
        rollout: Option<Rollout<'a>>,
        outcomes: &'a mut Outcomes,
    ) {
        assert_eq!(seats.len(), self.players, "each seat needs its policies");
        let (policies, deck, openings) = (&*self.policies, &self.deck, &*self.openings);
        self.simd.dispatch(Play { policies, deck, openings, len: self.len, seats, luck, rollout, outcomes });
    }

    fn play_alone(
        &self,
        mut game: Game,
        lane: usize,
        seats: &[&Plane<Policy>],
        luck: &Plane<Key>,
        last_turn: usize,
    ) -> Game {
        while !game.is_over() && game.turns() < last_turn {
            let seat = game.mover();
            let best = self.policies.best_moves(seats[seat][lane], &game.board, game.roles[seat], game.legal_moves());
            game.play((!best.is_empty()).then(|| Dice::new(luck[lane], game.turns()).pick(&best)));
        }
        game
    }
}
