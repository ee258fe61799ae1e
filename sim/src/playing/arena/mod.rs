//! Where one thread plays: in the vector engine when it can, and else in the reference engine.

mod deal_table;
mod fresh_players;
mod lockstep;
mod reference;
mod vector;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Card, Colour, Game, Key, Outcomes, TURTLES};

use self::lockstep::LockstepGames;
use self::reference::ReferenceGames;
use self::vector::VectorGames;
use crate::{Error, PlayedDeals, Roster, Schedule, Seating, Transcript, Watcher};

/// One thread's players and buffers. Once every bot has played, it allocates nothing more, unless one is batched.
pub struct Arena {
    reference: ReferenceGames,
    vector: Option<VectorGames>,
    lockstep: Option<LockstepGames>,
    played: PlayedDeals,
}

impl Arena {
    /// A place for these bots to play. Their players are made when they first take a seat.
    pub fn new(roster: &Roster) -> Self {
        Self {
            reference: ReferenceGames::new(roster),
            vector: VectorGames::new(roster),
            lockstep: LockstepGames::new(roster),
            played: PlayedDeals { seatings: [Seating::default(); BATCH], roles: Vec::new(), outcomes: Vec::new() },
        }
    }

    /// Plays every game of up to [`BATCH`] deals.
    pub fn play_deals(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        transcript: &mut Transcript,
        watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<&PlayedDeals, Error> {
        assert!(deals.len() <= BATCH, "at most {BATCH} deals at a time");
        let played = &mut self.played;
        played.roles.resize(schedule.series, [[Colour::Red; BATCH]; TURTLES]);
        played.outcomes.resize_with(schedule.games_per_deal() as usize, Outcomes::default);
        played.seatings.iter_mut().zip(deals).for_each(|(seating, &deal)| *seating = schedule.seating(deal));
        match (&mut self.vector, &mut self.lockstep, watcher) {
            (Some(vector), _, None) if self.reference.roster.fits_lanes(schedule, transcript.has_log()) => {
                vector.play_deals(schedule, deals, played, transcript.has_log());
                vector.transcribe(&self.reference.roster, schedule, deals, played, transcript);
            }
            (_, Some(lockstep), watcher) => {
                lockstep.play_deals(&mut self.reference, (schedule, deals), played, transcript, watcher)?
            }
            (_, None, watcher) => self.reference.play_deals(schedule, deals, played, transcript, watcher)?,
        }
        Ok(played)
    }

    /// Plays any number of deals side by side if a bot is batched, and else does nothing. [`Self::play_deals`] must be
    /// asked for them next, and then finds them played. Their text waits until then, but the watcher sees them now.
    pub fn play_ahead(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        transcript: &Transcript,
        watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        match self.vector {
            Some(_) => Ok(()),
            None => self.reference.play_ahead(schedule, deals, transcript, watcher),
        }
    }

    /// What [`Self::play_deals`] last gave.
    pub(crate) fn played(&self) -> &PlayedDeals {
        &self.played
    }

    /// Calls `note` with the lane, the seat and the kind of each card in the opening hands of up to [`BATCH`] deals.
    #[inline]
    pub(crate) fn for_each_card_dealt(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        mut note: impl FnMut(usize, usize, Card),
    ) {
        let shuffles: ArrayVec<Key, BATCH> = deals.iter().map(|&deal| schedule.shuffle(deal, 0)).collect();
        let batch = self.vector.as_mut().map(|vector| vector.dealt(&shuffles));
        let lockstep = self.lockstep.as_mut().map(|lockstep| lockstep.dealt(&shuffles));
        for (lane, &shuffle) in shuffles.iter().enumerate() {
            let seats = 0..schedule.players();
            if let Some(batch) = batch {
                seats.for_each(|seat| batch.hand(lane, seat).for_each(|card| note(lane, seat, card)));
            } else if let Some(games) = lockstep {
                seats.for_each(|seat| games.hand(lane, seat).for_each(|card| note(lane, seat, card)));
            } else {
                let game = Game::deal(self.reference.roster.rules(), schedule.players(), shuffle);
                seats.for_each(|seat| game.hand(seat).iter().for_each(|&card| note(lane, seat, card)));
            }
        }
    }

    /// Plays games that the caller dealt. `bots` has the bot in each seat, and `luck` the key of each game's dice.
    /// Returns the outcomes of each [`BATCH`] of them.
    pub(crate) fn play_openings(
        &mut self,
        openings: &[Game],
        bots: &[usize],
        luck: &[Key],
    ) -> Result<Vec<Outcomes>, Error> {
        let mut outcomes: Vec<Outcomes> = openings.chunks(BATCH).map(|_| Outcomes::default()).collect();
        let mut batches = openings.chunks(BATCH).zip(luck.chunks(BATCH)).zip(&mut outcomes);
        match (&mut self.vector, &mut self.lockstep) {
            (Some(vector), _) => {
                batches.for_each(|((openings, luck), it)| vector.play_openings(openings, bots, luck, it))
            }
            (_, Some(lockstep)) => {
                batches.try_for_each(|(batch, it)| lockstep.play_openings(&self.reference.roster, batch, bots, it))?
            }
            (None, None) => self.reference.play_openings(openings, bots, luck, &mut outcomes)?,
        }
        Ok(outcomes)
    }
}
