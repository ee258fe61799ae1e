//! The vector engine: many games at once, one in each byte of a register, which is its *lane*.
//!
//! [`Batch`] is the way in. `kernel` has the turn loop, which takes each `group` of lanes through the steps of a turn:
//! `choice` and `lookup` choose a move, `movement` makes it, and `pile` draws. `layout` says how a game is written in
//! bytes, `expansion` holds the rules' custom cards and stones, and `sampling` makes up hands for a search. All of it is
//! written once against the trait in `vector`, which `simd` implements for each instruction set.

mod agents;
mod choice;
mod dice;
mod expansion;
mod fastest;
mod group;
mod kernel;
mod layout;
mod lookup;
mod move_logs;
mod movement;
mod openings;
mod packing;
mod pile;
mod planes;
mod predrawn;
mod sampling;
mod simd;
mod track;
mod vector;
mod workspace;

use std::sync::Arc;

pub use self::agents::{AgentDeal, AgentEngine, AgentGames, Lockstep, each_lane};
use self::kernel::{Deal, OVER, Play, Rollouts, Setup};
pub use self::move_logs::MoveLogs;
use self::openings::{DeckCodes, Openings};
pub use self::planes::{BATCH, BatchSeats, Outcomes, Plane};
use self::sampling::Sampling;
pub use self::sampling::{OddsByHypothesis, Supposed};
pub use self::simd::Simd;
use self::workspace::IdleWorkspace;
use crate::{Card, Colour, Dice, Game, Key, Move, Moves, Policies, SHARE, Sampler, Standing, Stream, TURTLES};

/// Up to [`BATCH`] games to be played by table policies. Playing leaves them as they were, to be played again.
///
/// Each comes out as it does in the reference engine when [`Dice::pick`] chooses among the table's best moves. With
/// [`Simd::OFF`], that is how they are played.
pub struct Batch {
    policies: Arc<Policies>,
    players: usize,
    simd: Simd,
    deck: DeckCodes,
    openings: Box<Openings>,
    spare: IdleWorkspace,
    /// The openings, when the reference engine plays.
    games: Vec<Game>,
    points: [f32; Standing::COUNT],
    /// Where rollouts end, for each first move.
    ends: (Vec<Outcomes>, Vec<Plane<u32>>),
}

impl Batch {
    /// An empty batch for a table of `players`.
    pub fn new(policies: Arc<Policies>, players: usize, simd: Simd) -> Self {
        let spare = IdleWorkspace::default();
        if simd != Simd::OFF {
            simd.dispatch(&spare);
        }
        Self {
            spare,
            deck: DeckCodes::new(&policies),
            points: Standing::all().map(|standing| standing.sixtieths(&policies.rules) as f32 / SHARE as f32),
            ends: (vec![Outcomes::default(); Moves::new().capacity()], vec![[OVER; BATCH]; Moves::new().capacity()]),
            policies,
            players,
            simd,
            openings: Box::new(Openings::EMPTY),
            games: Vec::with_capacity(if simd == Simd::OFF { BATCH } else { 0 }),
        }
    }

    /// Removes every game.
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
        let rules = self.policies.rules;
        let players = self.players;
        if self.simd == Simd::OFF {
            return shuffles.iter().for_each(|&shuffle| self.push(&Game::deal(&rules, players, shuffle)));
        }
        assert!(shuffles.len() <= BATCH, "a batch holds {BATCH} games");
        let mut keys = [Key::default(); BATCH];
        keys[..shuffles.len()].copy_from_slice(shuffles);
        self.openings.len = shuffles.len();
        let setup = Setup { policies: &self.policies, deck: &self.deck, spare: &self.spare, players };
        self.simd.dispatch(Deal { setup, shuffles: &keys, openings: &mut self.openings });
    }

    /// Replaces the games by `count` that fit the sampler's view, in which the other seats hold unseen cards. Each card
    /// is drawn as readily as its odds say.
    ///
    /// # Panics
    /// If the view's game is over, or `count` is above [`BATCH`].
    pub fn sample(&mut self, sampler: &Sampler, supposed: &Supposed, count: usize, stream: &mut Stream) {
        assert!(count <= BATCH && !sampler.known.is_over(), "a batch holds {BATCH} games that go on");
        self.clear();
        self.openings.len = count;
        let sampling = Sampling { sampler, supposed, deck: &self.deck, stream, openings: &mut self.openings };
        if self.simd == Simd::OFF {
            sampling.run_without_vectors();
            self.games.extend((0..count).map(|lane| sampling::game_in_lane(sampler, supposed, &self.openings, lane)));
        } else {
            self.simd.dispatch(sampling);
        }
    }

    /// Each seat's turtle in each game.
    #[inline]
    pub fn roles(&self) -> &[Plane<Colour>; TURTLES] {
        &self.openings.roles
    }

    /// A seat's cards in one game, before the batch plays it.
    #[inline]
    pub fn hand(&self, lane: usize, seat: usize) -> impl Iterator<Item = Card> {
        let slots = &self.openings.hands[seat][..self.policies.rules.hand()];
        slots.iter().filter_map(move |codes| layout::card_of(codes[lane]))
    }

    /// Plays every game to its end in each of these ways. Several ways at once are quicker than one after another.
    ///
    /// # Panics
    /// Unless there are as many outcomes as ways.
    pub fn play(&self, ways: &[BatchSeats], outcomes: &mut [Outcomes]) {
        self.play_and_log(ways, outcomes, &mut []);
    }

    /// [`Self::play`], which also notes each turn in `logs`, unless there are none.
    ///
    /// # Panics
    /// Unless there are as many outcomes as ways, and as many logs or none.
    pub fn play_and_log(&self, ways: &[BatchSeats], outcomes: &mut [Outcomes], logs: &mut [MoveLogs]) {
        assert_eq!(ways.len(), outcomes.len(), "each way has its outcomes");
        assert!(logs.is_empty() || logs.len() == ways.len(), "each way has its logs");
        let openings = &*self.openings;
        if self.simd == Simd::OFF {
            (0..ways.len()).for_each(|way| self.play_each(&ways[way], &mut outcomes[way], logs.get_mut(way)));
        } else {
            let setup = Setup { policies: &self.policies, deck: &self.deck, spare: &self.spare, players: self.players };
            self.simd.dispatch(Play { setup, openings, ways, rollouts: None, outcomes, logs });
        }
        for (logs, outcomes) in logs.iter_mut().zip(outcomes) {
            logs.complete(openings, self.policies.rules.hand(), &outcomes.turns);
        }
    }

    /// Plays one way in the reference engine.
    fn play_each(&self, batch_seats: &BatchSeats, outcomes: &mut Outcomes, mut logs: Option<&mut MoveLogs>) {
        for (lane, &opening) in self.games.iter().enumerate() {
            let mut numbers = 0..;
            let game = play_alone(&self.policies, opening, batch_seats, lane, usize::MAX, |play, drawn| {
                if let Some((logs, number)) = logs.as_mut().zip(numbers.next()) {
                    logs.note_turn(number, lane, play, drawn);
                }
            });
            outcomes.set(lane, &game.outcome());
            logs.iter_mut().for_each(|logs| logs.note_board(lane, &game.board));
        }
    }

    /// Makes each of the moves `firsts`, which must be legal in every game, and plays `rounds` more rounds, so that the
    /// same seat moves last. Yields for each move the sum over the games of that seat's points, or, where a game has
    /// not ended, of its position's entry in `values`.
    pub fn roll_out(
        &mut self,
        firsts: &[Move],
        rounds: usize,
        batch_seats: BatchSeats,
        values: &[f32],
    ) -> impl Iterator<Item = f32> {
        let Self { policies, deck, openings, spare, players, simd, games, points, ends } = self;
        let seat = openings.turns % *players;
        let last_turn = openings.turns + 1 + rounds * *players;
        let outcomes = &mut ends.0[..firsts.len()];
        let positions = &mut ends.1[..firsts.len()];
        if *simd != Simd::OFF {
            let setup = Setup { policies, deck, spare, players: *players };
            let rollouts = Some(Rollouts { firsts, last_turn, positions });
            simd.dispatch(Play { setup, openings, ways: &[batch_seats], rollouts, outcomes, logs: &mut [] });
        }
        for (lane, game) in games.iter().enumerate() {
            for (index, &first) in firsts.iter().enumerate() {
                let mut game = *game;
                game.play(Some(first));
                let game = play_alone(policies, game, &batch_seats, lane, last_turn, |_, _| ());
                outcomes[index].set(lane, &game.outcome());
                let position = game.board.position(&game.board.ranks(), game.roles[seat]);
                positions[index][lane] = if game.is_over() { OVER } else { position as u32 };
            }
        }
        outcomes.iter().zip(&*positions).map(move |(outcomes, positions)| {
            let ends = outcomes.standings[seat].iter().zip(&positions[..openings.len]);
            let end_values = ends.map(|(standing, &position)| {
                let value = values[(position as usize).min(values.len() - 1)];
                std::hint::select_unpredictable(position == OVER, points[standing.index()], value)
            });
            end_values.sum()
        })
    }
}

fn play_alone(
    policies: &Policies,
    mut game: Game,
    batch_seats: &BatchSeats,
    lane: usize,
    last_turn: usize,
    mut note: impl FnMut(Option<Move>, Option<Card>),
) -> Game {
    while !game.is_over() && game.turns() < last_turn {
        let seat = game.mover();
        let dice = Dice::new(batch_seats.luck[lane], game.turns());
        let policy = policies.for_turn(batch_seats.seats[seat][lane], dice);
        let best = policies.best_moves(policy, &game.board, game.roles[seat], game.legal_moves());
        let play = (!best.is_empty()).then(|| dice.pick(&best));
        note(play, game.play(play));
    }
    game
}
