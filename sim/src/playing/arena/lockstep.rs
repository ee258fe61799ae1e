//! An arena's games in the vector engine, where not every bot is a move table.

use arrayvec::ArrayVec;
use shell_sprint_bots::{LaneBot, play_in_lanes};
use shell_sprint_engine::{BATCH, Colour, Game, Key, Lockstep, Outcomes, TURTLES};

use super::reference::ReferenceGames;
use crate::playing::bot_table::check_cancelled;
use crate::{Error, PlayedDeals, Reading, Roster, Schedule, Transcript, Watcher};

/// The most different bots that one batch of games can seat.
const MOST_SEATED: usize = BATCH * TURTLES;

/// For each seat, a bit for each game of the batch in which a bot sits there.
type Seats = [u64; TURTLES];

pub(super) struct LockstepGames {
    games: Lockstep,
    /// A bot is made when it first has a seat.
    bots: Vec<(Option<Box<dyn LaneBot>>, Seats)>,
    /// Room for those of one game.
    readings: Vec<Reading>,
}

impl LockstepGames {
    /// `None` unless these bots need it, and can play in it.
    pub fn new(roster: &Roster) -> Option<Self> {
        let context = Some(&roster.context).filter(|_| roster.plays_in_lockstep())?;
        let games = Lockstep::new(context.rules(), context.players(), context.simd())?;
        Some(Self { games, bots: roster.bots.iter().map(|_| (None, [0; _])).collect(), readings: Vec::new() })
    }

    /// Plays the games that have just been dealt, whose bots have been seated.
    fn play(&mut self, roster: &Roster, keeps_beliefs: bool) -> Result<(), Error> {
        check_cancelled(&roster.context)?;
        let mut seated = ArrayVec::<(&mut dyn LaneBot, Seats), MOST_SEATED>::new();
        for ((lanes, seats), bot) in self.bots.iter_mut().zip(&roster.bots).filter(|((_, seats), _)| *seats != [0; _]) {
            let lanes = lanes.get_or_insert_with(|| bot.lanes().expect("its kind says that it has lanes"));
            seated.push((&mut **lanes, std::mem::take(seats)));
        }
        play_in_lanes(&mut self.games, &mut seated, keeps_beliefs);
        Ok(())
    }

    /// Plays every game of these deals. If a watcher or the transcript wants their turns, they are then replayed.
    pub fn play_deals(
        &mut self,
        reference: &mut ReferenceGames,
        (schedule, deals): (&Schedule, &[u64]),
        played: &mut PlayedDeals,
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let (each, players) = (schedule.games_per_deal() as usize, schedule.players());
        for first in (0..deals.len() * each).step_by(BATCH) {
            // Each is the place of a deal among these, and of a game in that deal.
            let batch = (first..(first + BATCH).min(deals.len() * each)).map(|game| (game / each, game % each));
            let (mut keys, mut seated) = (ArrayVec::<[Key; 2], BATCH>::new(), [[0; TURTLES]; BATCH]);
            for (lane, (deal, place)) in batch.clone().enumerate() {
                let game = schedule.game_at(deals[deal], &played.seatings[deal], place);
                keys.push([schedule.shuffle(game.deal, game.leg), game.luck]);
                seated[lane] = game.bots;
                (0..players).for_each(|seat| self.bots[game.bots[seat]].1[seat] |= 1 << lane);
            }
            self.games.deal(&keys);
            for (lane, (deal, place)) in batch.clone().enumerate() {
                let role = |seat| if seat < players { self.games.role(lane, seat) } else { Colour::Red };
                (0..TURTLES).for_each(|seat| played.roles[place % schedule.series][seat][deal] = role(seat));
            }
            let wants_beliefs = watcher.as_ref().is_some_and(|watcher| watcher.wants_beliefs());
            let is_replayed = transcript.is_wanted() || watcher.as_ref().is_some_and(|watcher| watcher.wants_turns());
            self.play(&reference.roster, wants_beliefs)?;
            for (lane, (deal, place)) in batch.enumerate() {
                let outcome = self.games.outcome(lane);
                played.outcomes[place].set(deal, &outcome);
                if let Some(watcher) = watcher.as_deref_mut().filter(|_| wants_beliefs) {
                    self.read(lane, &seated[lane][..players], outcome.turns.into(), watcher);
                }
                if is_replayed {
                    reference.replay(
                        schedule,
                        (deals[deal], place),
                        (&self.games, lane),
                        transcript,
                        watcher.as_deref_mut(),
                    )?;
                } else if let Some(watcher) = &mut watcher {
                    watcher.game_done();
                    if place + 1 == each {
                        watcher.deal_done();
                    }
                }
            }
        }
        Ok(())
    }

    /// Tells the watcher what the bots in the seats believed in a game of this many turns.
    fn read(&mut self, lane: usize, seated: &[usize], turns: usize, watcher: &mut (dyn Watcher + '_)) {
        let Self { games, bots, readings } = self;
        let seats = 0..seated.len();
        let moments = seats.clone().cycle().zip((0..turns).map(Some)).chain(seats.clone().map(|seat| (seat, None)));
        readings.resize(turns + seated.len(), Reading::default());
        // Each is filled in where it stays, since the CPU would wait long to copy what it has just written in pieces.
        for (Reading { seat, bot, turns: before, board, beliefs }, (its_seat, turn)) in readings.iter_mut().zip(moments)
        {
            (*seat, *bot, *before, *beliefs) = (its_seat, seated[its_seat], turn.unwrap_or(turns), None);
            *board = turn.map(|turn| games.board_before(lane, turn));
            bots[*bot].0.iter().for_each(|bot| bot.beliefs(games, [lane, its_seat], turn, beliefs));
        }
        let roles: ArrayVec<Colour, TURTLES> = seats.map(|seat| games.role(lane, seat)).collect();
        watcher.read(&roles, readings);
    }

    /// Deals up to a batch of games, and plays none.
    pub fn dealt(&mut self, shuffles: &[Key]) -> &Lockstep {
        self.games.deal(&shuffles.iter().map(|&shuffle| [shuffle; 2]).collect::<ArrayVec<_, BATCH>>());
        &self.games
    }

    /// Plays up to a batch of games that the caller dealt, with these bots in the seats of each.
    pub fn play_openings(
        &mut self,
        roster: &Roster,
        (openings, luck): (&[Game], &[Key]),
        bots: &[usize],
        outcomes: &mut Outcomes,
    ) -> Result<(), Error> {
        self.games.take_up(openings, luck);
        bots.iter().enumerate().for_each(|(seat, &bot)| self.bots[bot].1[seat] = u64::MAX);
        self.play(roster, false)?;
        (0..openings.len()).for_each(|lane| outcomes.set(lane, &self.games.outcome(lane)));
        Ok(())
    }
}
