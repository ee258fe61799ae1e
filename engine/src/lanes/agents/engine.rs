//! Dealing and playing games with an agent.

use std::slice::{from_mut, from_ref};
use std::sync::Arc;

use super::turn::{FindPasses, TakeTurn};
use super::{AgentDeal, AgentGames};
use crate::lanes::kernel::{Deal, Setup};
use crate::lanes::layout::{NO_CARD, code};
use crate::lanes::openings::{DeckCodes, Openings};
use crate::lanes::workspace::IdleWorkspace;
use crate::lanes::{BATCH, Plane, Simd};
use crate::{Colour, Move, Outcome, Policies, TURTLES};

/// Deals [`AgentGames`], and plays their other seats. Each game comes out as it does in the reference engine.
pub struct AgentEngine {
    policies: Arc<Policies>,
    deck: DeckCodes,
    players: usize,
    simd: Simd,
    openings: Box<Openings>,
    /// It stays empty, since only whole games need one.
    spare: IdleWorkspace,
}

impl AgentEngine {
    /// There is none with [`Simd::OFF`].
    pub fn new(policies: Arc<Policies>, players: usize, simd: Simd) -> Option<Self> {
        let (deck, openings, spare) = (DeckCodes::new(&policies), Box::new(Openings::EMPTY), IdleWorkspace::default());
        (simd != Simd::OFF).then_some(Self { policies, deck, players, simd, openings, spare })
    }

    /// Replaces the games by these, in which no turn has been taken.
    pub fn deal(&mut self, games: &mut AgentGames, deals: &Plane<AgentDeal>) {
        let Self { policies, deck, players, simd, openings, spare } = self;
        openings.len = BATCH;
        let setup = Setup { policies, deck, spare, players: *players };
        simd.dispatch(Deal { setup, shuffles: &deals.each_ref().map(|deal| deal.shuffle), openings });
        (games.shuffles, games.places, games.goes_on) = (openings.shuffles, openings.places, [u8::MAX; BATCH]);
        (games.passes_in_a_row, games.turns) = ([0; BATCH], [[0; BATCH]; _]);
        games.pile[..deck.kinds.len()].copy_from_slice(&openings.pile[..deck.kinds.len()]);
        for (lane, deal) in deals.iter().enumerate() {
            for (from_agent, seat) in (deal.seat..*players).chain(0..deal.seat).enumerate() {
                games.roles[from_agent][lane] = openings.roles[seat][lane] as u8;
                games.policies[from_agent][lane] = deal.policies[seat].0;
                copy(&mut games.hands[from_agent][..policies.rules.hand()], lane, &openings.hands[seat], lane);
            }
            games.luck.set(lane, deal.luck, 0);
            games.mover[lane] = ((*players - deal.seat) * usize::from(deal.seat > 0)) as u8;
        }
    }

    /// Puts a copy of one of the `others` in the place of a game.
    pub fn replace(&self, games: &mut AgentGames, lane: usize, others: &AgentGames, its_lane: usize) {
        copy(&mut games.places, lane, &others.places, its_lane);
        copy(&mut games.roles, lane, &others.roles, its_lane);
        copy(&mut games.policies, lane, &others.policies, its_lane);
        copy(&mut games.turns, lane, &others.turns, its_lane);
        copy(&mut games.pile[..self.deck.kinds.len()], lane, &others.pile, its_lane);
        for (to, from) in games.hands[..self.players].iter_mut().zip(&others.hands) {
            copy(&mut to[..self.policies.rules.hand()], lane, from, its_lane);
        }
        copy(from_mut(&mut games.goes_on), lane, from_ref(&others.goes_on), its_lane);
        copy(from_mut(&mut games.mover), lane, from_ref(&others.mover), its_lane);
        copy(from_mut(&mut games.passes_in_a_row), lane, from_ref(&others.passes_in_a_row), its_lane);
        games.shuffles.copy(lane, &others.shuffles, its_lane);
        games.luck.copy(lane, &others.luck, its_lane);
    }

    /// Makes the agent's move in each game that goes on, which must be legal, and [plays on](Self::play_on).
    pub fn play(&self, games: &mut AgentGames, moves: &Plane<Move>, note: &mut dyn FnMut(usize, &AgentGames)) {
        for (lane, play) in moves.iter().enumerate() {
            (games.card[lane], games.turtle[lane]) = (code(play.card), 1 << play.turtle.index());
        }
        games.took_turn = games.goes_on;
        self.take_turn(games, 0, note);
        self.play_on(games, note);
    }

    /// Plays until every game is over or its agent has a choice. After each turn, `note` is told whose it was.
    pub fn play_on(&self, games: &mut AgentGames, note: &mut dyn FnMut(usize, &AgentGames)) {
        loop {
            for seat in 1..self.players {
                for ((takes, goes_on), &mover) in games.took_turn.iter_mut().zip(&games.goes_on).zip(&games.mover) {
                    *takes = if mover == seat as u8 { *goes_on } else { 0 };
                }
                if games.took_turn != [0; BATCH] {
                    self.take_turn(games, seat, note);
                }
            }
            self.simd.dispatch(FindPasses { rules: &self.policies.rules, deck: &self.deck, games });
            if games.took_turn == [0; BATCH] {
                return;
            }
            (games.card, games.turtle) = ([NO_CARD; BATCH], [0; BATCH]);
            self.take_turn(games, 0, note);
        }
    }

    fn take_turn(&self, games: &mut AgentGames, seat: usize, note: &mut dyn FnMut(usize, &AgentGames)) {
        let Self { policies, deck, players, spare, .. } = self;
        self.simd.dispatch(TakeTurn { setup: Setup { policies, deck, spare, players: *players }, games, seat });
        note(seat, games);
    }

    /// The result of a game that is over. Its first standing is the agent's.
    pub fn outcome(&self, games: &AgentGames, lane: usize) -> Outcome {
        let rules = &self.policies.rules;
        let board = games.board(lane, Colour::Red);
        let roles: [Colour; TURTLES] = std::array::from_fn(|seat| games.role(lane, seat));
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
