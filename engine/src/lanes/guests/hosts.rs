//! Dealing and playing games with a guest.

use std::sync::Arc;

use super::turn::{Survey, Table, TakeTurn};
use super::{GuestDeal, GuestGames, GuestSight};
use crate::lanes::kernel::{Deal, Setup};
use crate::lanes::layout::{Deck, NO_CARD, Openings, code, spot_of};
use crate::lanes::workspace::Spare;
use crate::lanes::{BATCH, Plane, Simd};
use crate::{Board, Colour, Move, Outcome, Policies};

/// The dealer and the other players of [`GuestGames`]. Each game comes out as it does in a [`Batch`](crate::Batch).
///
/// A method that plays goes on until every game is over or its guest has a move: it passes for a guest who must. After
/// each turn it tells `note` whose chair's it was.
pub struct Hosts {
    policies: Arc<Policies>,
    deck: Deck,
    players: usize,
    simd: Simd,
    openings: Box<Openings>,
}

impl Hosts {
    /// `None` with [`Simd::OFF`].
    pub fn new(policies: Arc<Policies>, players: usize, simd: Simd) -> Option<Self> {
        let (deck, openings) = (Deck::new(&policies), Box::new(Openings::EMPTY));
        (simd != Simd::OFF).then_some(Self { policies, deck, players, simd, openings })
    }

    /// Replaces the games by these, and plays.
    pub fn deal(&mut self, games: &mut GuestGames, deals: &Plane<GuestDeal>, note: &mut dyn FnMut(usize, &GuestSight)) {
        let shuffles = deals.each_ref().map(|deal| deal.shuffle);
        self.openings.len = BATCH;
        let setup =
            Setup { policies: &self.policies, deck: &self.deck, spare: &Spare::default(), players: self.players };
        self.simd.dispatch(Deal { setup, shuffles: &shuffles, openings: &mut self.openings });
        *games = GuestGames { shuffles: self.openings.shuffles, pile: self.openings.pile, ..GuestGames::default() };
        games.sight.goes_on = [u8::MAX; BATCH];
        deals.iter().enumerate().for_each(|(lane, deal)| self.seat(games, lane, deal));
        let shown = if self.policies.rules.roles_are_open { self.players } else { 1 };
        games.sight.roles[..shown].copy_from_slice(&games.roles[..shown]);
        self.play_on(games, note);
    }

    /// Turns an opening's seats into chairs.
    fn seat(&self, games: &mut GuestGames, lane: usize, deal: &GuestDeal) {
        let mut seat = deal.seat;
        for chair in 0..self.players {
            games.roles[chair][lane] = self.openings.roles[seat][lane] as u8;
            games.policies[chair][lane] = deal.policies[seat].0;
            copy(&mut games.hands[chair][..self.policies.rules.hand()], lane, &self.openings.hands[seat], lane);
            seat = std::hint::select_unpredictable(seat + 1 == self.players, 0, seat + 1);
        }
        games.luck.set(lane, deal.luck, 0);
        games.mover[lane] = ((self.players - deal.seat) * usize::from(deal.seat > 0)) as u8;
        games.sight.seat[lane] = deal.seat as u8;
    }

    /// Puts a copy of one of the `others` in the place of a game.
    pub fn replace(&self, games: &mut GuestGames, lane: usize, others: &GuestGames, its_lane: usize) {
        let (lane, its_lane) = (lane % BATCH, its_lane % BATCH);
        let held = self.policies.rules.hand();
        macro_rules! copy {
            ($($($field:ident).+ [$($part:tt)*]),*) => {$(
                copy(&mut games.$($field).+[$($part)*], lane, &others.$($field).+, its_lane);
            )*};
        }
        copy!(places[..], roles[..], policies[..], turns[..], pile[..self.deck.kinds.len()]);
        copy!(sight.fields[..], sight.heights[..], sight.roles[..], sight.hand[..held], sight.offered[..held]);
        for (to, from) in games.hands[..self.players].iter_mut().zip(&others.hands) {
            copy(&mut to[..held], lane, from, its_lane);
        }
        let (to, from) = (&mut games.sight, &others.sight);
        self.deck.kinds.iter().for_each(|kind| to.discards[kind.index()][lane] = from.discards[kind.index()][its_lane]);
        to.seat[lane] = from.seat[its_lane];
        to.rounds[lane] = from.rounds[its_lane];
        to.goes_on[lane] = from.goes_on[its_lane];
        games.mover[lane] = others.mover[its_lane];
        games.passes_in_a_row[lane] = others.passes_in_a_row[its_lane];
        games.shuffles.copy(lane, &others.shuffles, its_lane);
        games.luck.copy(lane, &others.luck, its_lane);
    }

    /// Makes the guest's move in each game that goes on, which must be legal, and plays. Other moves are not read.
    pub fn play(&self, games: &mut GuestGames, moves: &Plane<Move>, note: &mut dyn FnMut(usize, &GuestSight)) {
        let sight = &mut games.sight;
        for (lane, play) in moves.iter().enumerate() {
            (sight.card[lane], sight.turtle[lane]) = (code(play.card), 1 << play.turtle.index());
        }
        sight.took_turn = sight.goes_on;
        self.take_turn(games, 0, note);
        self.play_on(games, note);
    }

    fn play_on(&self, games: &mut GuestGames, note: &mut dyn FnMut(usize, &GuestSight)) {
        let any = |plane: &Plane<u8>| *plane != [0; BATCH];
        loop {
            for chair in 1..self.players {
                let sight = &mut games.sight;
                for ((takes, goes_on), &mover) in sight.took_turn.iter_mut().zip(&sight.goes_on).zip(&games.mover) {
                    *takes = if mover == chair as u8 { *goes_on } else { 0 };
                }
                if any(&sight.took_turn) {
                    self.take_turn(games, chair, note);
                }
            }
            self.simd.dispatch(Survey { table: self.table(), games });
            if !any(&games.sight.took_turn) {
                return;
            }
            (games.sight.card, games.sight.turtle) = ([NO_CARD; BATCH], [0; BATCH]);
            self.take_turn(games, 0, note);
        }
    }

    fn table(&self) -> Table<'_> {
        Table { policies: &self.policies, deck: &self.deck, players: self.players }
    }

    fn take_turn(&self, games: &mut GuestGames, chair: usize, note: &mut dyn FnMut(usize, &GuestSight)) {
        self.simd.dispatch(TakeTurn { table: self.table(), games, chair });
        note(chair, &games.sight);
    }

    /// The result of a game that is over, with its standings by chair.
    pub fn outcome(&self, games: &GuestGames, lane: usize) -> Outcome {
        let rules = &self.policies.rules;
        let board = Board::new(games.places.each_ref().map(|places| spot_of(places[lane])));
        let roles = games.roles.each_ref().map(|roles| Colour::ALL[usize::from(roles[lane])]);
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
