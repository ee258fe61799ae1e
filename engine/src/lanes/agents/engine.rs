//! Dealing and playing games with an agent.

use std::sync::Arc;

use super::turn::{FindPasses, TakeTurn};
use super::{AgentDeal, AgentGames};
use crate::lanes::kernel::{Deal, Setup};
use crate::lanes::layout::{NO_CARD, code};
use crate::lanes::openings::{DeckCodes, Openings};
use crate::lanes::workspace::IdleWorkspace;
use crate::lanes::{BATCH, Plane, Simd};
use crate::{Colour, Game, Key, Move, Outcome, Policies, TURTLES};

/// Deals [`AgentGames`], and plays their other seats. Each game comes out as it does in the reference engine.
pub struct AgentEngine {
    pub(super) policies: Arc<Policies>,
    deck: DeckCodes,
    pub(super) players: usize,
    /// Whether every seat is played from outside. The mover is then the agent.
    is_self_play: bool,
    simd: Simd,
    openings: Box<Openings>,
    /// It stays empty, since only whole games need one.
    spare: IdleWorkspace,
}

impl AgentEngine {
    /// There is none with [`Simd::OFF`].
    pub fn new(policies: Arc<Policies>, players: usize, is_self_play: bool, simd: Simd) -> Option<Self> {
        let (deck, openings, spare) = (DeckCodes::new(&policies), Box::new(Openings::EMPTY), IdleWorkspace::default());
        (simd != Simd::OFF).then_some(Self { policies, deck, players, is_self_play, simd, openings, spare })
    }

    /// Puts these games, in which no turn has been taken, into their lanes.
    pub fn deal(&mut self, games: &mut AgentGames, deals: &[AgentDeal]) {
        let Self { policies, deck, players, simd, openings, spare, .. } = self;
        let mut shuffles = [Key::default(); BATCH];
        shuffles.iter_mut().zip(deals).for_each(|(key, deal)| *key = deal.shuffle);
        openings.len = deals.len();
        let setup = Setup { policies, deck, spare, players: *players };
        simd.dispatch(Deal { setup, shuffles: &shuffles, openings });
        deals.iter().enumerate().for_each(|(opening, deal)| self.place(games, deal, opening));
    }

    /// Puts a game that is under way into its lane. Unless it is over, its agent must have a choice.
    pub fn take_up(&mut self, games: &mut AgentGames, deal: &AgentDeal, game: &Game) {
        self.openings.len = 0;
        self.openings.hands.as_flattened_mut().iter_mut().for_each(|slot| slot[0] = NO_CARD);
        self.openings.push(&self.deck, game);
        self.place(games, deal, 0);
        games.goes_on[deal.lane] = if game.is_over() { 0 } else { u8::MAX };
    }

    /// Copies one of the openings into a lane, with its seats counted from the agent's.
    #[inline]
    fn place(&self, games: &mut AgentGames, deal: &AgentDeal, opening: usize) {
        let Self { policies, deck, players, openings, .. } = self;
        let (lane, opening) = (deal.lane % BATCH, opening % BATCH);
        for (from_agent, seat) in (deal.seat..*players).chain(0..deal.seat).enumerate() {
            games.roles[from_agent][lane] = openings.roles[seat][opening] as u8;
            games.policies[from_agent][lane] = deal.policies[seat].0;
            copy(&mut games.hands[from_agent][..policies.rules.hand()], lane, &openings.hands[seat], opening);
        }
        copy(&mut games.places, lane, &openings.places, opening);
        copy(&mut games.pile[..deck.kinds.len()], lane, &openings.pile, opening);
        games.shuffles.copy(lane, &openings.shuffles, opening);
        games.luck.set(lane, deal.luck, openings.turns as u32);
        [games.turns[0][lane], games.turns[1][lane]] = (openings.turns as u16).to_le_bytes();
        games.passes_in_a_row[lane] = openings.passes_in_a_row[opening];
        games.seat[lane] = deal.seat as u8;
        games.mover[lane] = ((openings.turns + players - deal.seat) % players) as u8;
        games.goes_on[lane] = u8::MAX;
    }

    /// Makes the agent's move in each game that goes on, which must be legal, and [plays on](Self::play_on).
    pub fn play(&self, games: &mut AgentGames, moves: &Plane<Move>, note: &mut dyn FnMut(&AgentGames)) {
        for (lane, play) in moves.iter().enumerate() {
            (games.card[lane], games.turtle[lane]) = (code(play.card), 1 << play.turtle.index());
        }
        games.took_turn = games.goes_on;
        self.take_turn(games, 0, note);
        self.play_on(games, note);
    }

    /// Plays until every game is over or its agent has a choice. `note` is called after each turn.
    pub fn play_on(&self, games: &mut AgentGames, note: &mut dyn FnMut(&AgentGames)) {
        loop {
            for seat in 1..self.players {
                for ((takes, goes_on), &mover) in games.took_turn.iter_mut().zip(&games.goes_on).zip(&games.mover) {
                    *takes = if mover == seat as u8 { *goes_on } else { 0 };
                }
                if games.took_turn != [0; BATCH] {
                    self.take_turn(games, seat, note);
                }
            }
            self.find_passes(games);
            if games.took_turn == [0; BATCH] {
                return;
            }
            (games.card, games.turtle) = ([NO_CARD; BATCH], [0; BATCH]);
            self.take_turn(games, 0, note);
        }
    }

    pub(super) fn find_passes(&self, games: &mut AgentGames) {
        self.simd.dispatch(FindPasses { rules: &self.policies.rules, deck: &self.deck, games });
    }

    pub(super) fn take_turn(&self, games: &mut AgentGames, seat: usize, note: &mut dyn FnMut(&AgentGames)) {
        let Self { policies, deck, players, spare, .. } = self;
        self.simd.dispatch(TakeTurn { setup: Setup { policies, deck, spare, players: *players }, games, seat });
        note(games);
        if self.is_self_play {
            self.simd.accelerate(
                #[inline(always)]
                || games.hand_on(*players, policies.rules.hand()),
            );
        }
    }

    /// The result of a game that is over.
    pub fn outcome(&self, games: &AgentGames, lane: usize) -> Outcome {
        let rules = &self.policies.rules;
        let board = games.board(lane);
        let mut roles: [Colour; TURTLES] = std::array::from_fn(|seat| games.role(lane, seat));
        roles[..self.players].rotate_right(games.seat(lane));
        Outcome {
            standings: board.standings(rules, &roles[..self.players]),
            turns: u16::from_le_bytes(games.turns.each_ref().map(|turns| turns[lane])),
            stalled: !board.is_finished(rules),
        }
    }
}

#[inline(always)]
fn copy(planes: &mut [Plane<u8>], lane: usize, others: &[Plane<u8>], its_lane: usize) {
    planes.iter_mut().zip(others).for_each(|(to, from)| to[lane % BATCH] = from[its_lane % BATCH]);
}
