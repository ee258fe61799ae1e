//! The vector engine: many games at once, one in each byte of a register.

mod choice;
mod dice;
mod group;
mod kernel;
mod layout;
mod lookup;
mod piles;
mod simd;
mod track;
mod vector;

use std::sync::Arc;

use self::kernel::{Deal, OVER, Play, Rollouts, Setup};
use self::layout::{Deck, Openings};
pub use self::simd::Simd;
use crate::game::roles_of;
use crate::{Colour, Dice, Game, Key, Move, Moves, Outcome, Policies, Policy, SHARE, Standing, TURTLES};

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

/// One way to play a batch's games.
#[derive(Clone, Copy)]
pub struct Sitting<'a> {
    /// Each seat's policy in each game. Entries beyond the table's size are not read.
    pub seats: [&'a Plane<Policy>; TURTLES],
    /// The key of each game's [`Dice`].
    pub luck: &'a Plane<Key>,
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
    openings: Box<Openings>,
    /// The openings, when the reference engine plays.
    games: Vec<Game>,
    points: [f32; Standing::COUNT],
    /// Where rollouts end, for each first move.
    ends: (Vec<Outcomes>, Vec<Plane<u32>>),
}

impl Batch {
    pub fn new(policies: Arc<Policies>, players: usize, simd: Simd) -> Self {
        Self {
            deck: Deck::new(&policies),
            points: Standing::all().map(|standing| standing.sixtieths(&policies.rules) as f32 / SHARE as f32),
            ends: (vec![Outcomes::default(); Moves::new().capacity()], vec![[OVER; BATCH]; Moves::new().capacity()]),
            policies,
            players,
            simd,
            openings: Box::new(Openings::EMPTY),
            games: Vec::with_capacity(if simd == Simd::OFF { BATCH } else { 0 }),
        }
    }

    pub fn clear(&mut self) {
        self.openings.len = 0;
        self.games.clear();
    }

    /// Adds a game of the same rules and table size.
    ///
    /// # Panics
    /// If the batch is full, or its other games have had another number of turns.
    pub fn push(&mut self, game: &Game) {
        let in_step = self.openings.len == 0 || self.openings.turns == game.turns();
        assert!(in_step, "a batch's games take their turns together");
        self.openings.push(&self.deck, game);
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
        self.openings.len = shuffles.len();
        let setup = Setup { policies: &self.policies, deck: &self.deck, players };
        self.simd.dispatch(Deal { setup, openings: &mut self.openings });
    }

    /// By seat, then by game.
    #[inline]
    pub fn roles(&self) -> &[Plane<Colour>; TURTLES] {
        &self.openings.roles
    }

    /// Plays every game to its end in each sitting. Several sittings at once are quicker than one after another.
    ///
    /// # Panics
    /// Unless there are as many outcomes as sittings.
    pub fn play(&self, sittings: &[Sitting], outcomes: &mut [Outcomes]) {
        assert_eq!(sittings.len(), outcomes.len(), "each sitting has its outcomes");
        let setup = Setup { policies: &self.policies, deck: &self.deck, players: self.players };
        if self.simd != Simd::OFF {
            return self.simd.dispatch(Play { setup, openings: &self.openings, sittings, rollouts: None, outcomes });
        }
        for (sitting, outcomes) in sittings.iter().zip(outcomes) {
            for (lane, &game) in self.games.iter().enumerate() {
                outcomes.set(lane, &play_alone(&self.policies, game, sitting, lane, usize::MAX).outcome());
            }
        }
    }

    /// Makes each of the moves `firsts`, which must be legal in every game, and plays `rounds` more rounds, so that the
    /// same seat moves last. Yields for each move the sum over the games of that seat's points, or, where a game has
    /// not ended, of its position's entry in `values`.
    pub fn roll_out(
        &mut self,
        firsts: &[Move],
        rounds: usize,
        sitting: Sitting,
        values: &[f32],
    ) -> impl Iterator<Item = f32> {
        let Self { policies, deck, openings, players, simd, games, points, ends } = self;
        let (seat, last_turn) = (openings.turns % *players, openings.turns + 1 + rounds * *players);
        let (outcomes, positions) = (&mut ends.0[..firsts.len()], &mut ends.1[..firsts.len()]);
        if *simd != Simd::OFF {
            let (setup, rollouts) =
                (Setup { policies, deck, players: *players }, Some(Rollouts { firsts, last_turn, positions }));
            simd.dispatch(Play { setup, openings, sittings: &[sitting], rollouts, outcomes });
        }
        for (lane, game) in games.iter().enumerate() {
            for (index, &first) in firsts.iter().enumerate() {
                let mut game = *game;
                game.play(Some(first));
                let game = play_alone(policies, game, &sitting, lane, last_turn);
                outcomes[index].set(lane, &game.outcome());
                let position = game.board.position(&game.board.ranks(), game.roles[seat]);
                positions[index][lane] = if game.is_over() { OVER } else { position as u32 };
            }
        }
        outcomes.iter().zip(&*positions).map(move |(outcomes, positions)| {
            let ends = outcomes.standings[seat].iter().zip(&positions[..openings.len]);
            let worths = ends.map(|(standing, &position)| {
                let value = values[(position as usize).min(values.len() - 1)];
                std::hint::select_unpredictable(position == OVER, points[standing.index()], value)
            });
            worths.sum()
        })
    }
}

fn play_alone(policies: &Policies, mut game: Game, sitting: &Sitting, lane: usize, last_turn: usize) -> Game {
    while !game.is_over() && game.turns() < last_turn {
        let seat = game.mover();
        let best = policies.best_moves(sitting.seats[seat][lane], &game.board, game.roles[seat], game.legal_moves());
        game.play((!best.is_empty()).then(|| Dice::new(sitting.luck[lane], game.turns()).pick(&best)));
    }
    game
}
