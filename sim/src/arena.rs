//! Where one thread plays: in the vector engine when it can, and else one game at a time in the reference engine.

use std::array::from_fn;

use shell_sprint_bots::{Fault, Player, interrupt};
use shell_sprint_engine::{
    BATCH, Batch, Colour, Dice, Game, Key, Outcome, Outcomes, Plane, Policy, Record, Sitting, Standing, TURTLES,
};

use crate::{Cast, Error, OnFault, Schedule, Seating, Transcript};

/// A finished game, with all that the log says of it.
pub struct PlayedGame<'a> {
    pub number: u64,
    pub deal: u64,
    /// The number of its series, if it is part of one.
    pub series: Option<u64>,
    /// By seat: the place of its player in the line-up.
    pub entrants: &'a [u8],
    /// By seat.
    pub names: &'a [&'a str],
    pub record: &'a Record,
    pub outcome: &'a Outcome,
    /// The key of every turn's [`Dice`], if one key gave them all. With it, `replay` repeats a bot's very turns.
    pub luck: Option<Key>,
}

/// Someone who follows games turn by turn, which only the reference engine allows. `bot` is a place in the cast.
pub trait Watcher {
    /// The mover has chosen its turn, and is about to take it.
    fn turn(&mut self, _record: &Record, _bot: usize, _player: &mut Player) {}

    /// The game is over. Called for each seat.
    fn seat_done(&mut self, _record: &Record, _seat: usize, _bot: usize, _player: &mut Player) {}

    fn game_done(&mut self, _game: &PlayedGame) {}

    fn deal_done(&mut self) {}
}

/// The results of up to [`BATCH`] deals, one in each lane.
pub struct PlayedDeals {
    pub seatings: Plane<Seating>,
    /// By draw and then by seat.
    pub roles: Vec<[Plane<Colour>; TURTLES]>,
    /// By [`Schedule::place_in_deal`].
    pub outcomes: Vec<Outcomes>,
}

/// One thread's players and scratch space. Once every bot has played, it allocates nothing more.
pub struct Arena {
    table: Tabletop,
    lanes: Option<(Batch, Vec<Policy>)>,
    played: PlayedDeals,
}

/// The reference engine's half of an arena.
struct Tabletop {
    cast: Cast,
    /// By bot: a player for each seat that the bot has had at one table.
    players: Vec<Vec<Player>>,
    record: Record,
}

impl Arena {
    pub fn new(cast: &Cast) -> Self {
        let (players, simd) = (cast.setting().players(), cast.setting().simd());
        Self {
            table: Tabletop {
                cast: cast.clone(),
                players: cast.contenders().iter().map(|_| Vec::new()).collect(),
                record: Record::new(Game::deal(cast.rules(), players, Key::default())),
            },
            lanes: cast
                .tables()
                .map(|(policies, by_bot)| (Batch::new(policies.clone(), players, simd), by_bot.clone())),
            played: PlayedDeals { seatings: [Seating::default(); BATCH], roles: Vec::new(), outcomes: Vec::new() },
        }
    }

    /// Plays every game of up to [`BATCH`] deals.
    pub fn play_deals(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<&PlayedDeals, Error> {
        assert!(deals.len() <= BATCH, "at most {BATCH} deals at a time");
        let played = &mut self.played;
        played.roles.resize(schedule.series(), [[Colour::Red; BATCH]; TURTLES]);
        played.outcomes.resize_with(schedule.games_per_deal() as usize, Outcomes::default);
        played.seatings.iter_mut().zip(deals).for_each(|(seating, &deal)| *seating = schedule.seating(deal));
        match &mut self.lanes {
            Some((batch, by_bot)) if watcher.is_none() && !transcript.is_wanted() => {
                deals_in_lanes(batch, by_bot, schedule, deals, played);
            }
            _ => {
                for (lane, &deal) in deals.iter().enumerate() {
                    self.table.play_deal(schedule, deal, lane, played, transcript, watcher.as_deref_mut())?;
                }
            }
        }
        Ok(played)
    }

    /// Plays up to [`BATCH`] games that the caller dealt. `bots` is by seat, and `luck` by game.
    pub fn play_openings(
        &mut self,
        openings: &[Game],
        bots: &[usize],
        luck: &Plane<Key>,
        outcomes: &mut Outcomes,
    ) -> Result<(), Error> {
        if let Some((batch, by_bot)) = &mut self.lanes {
            batch.clear();
            openings.iter().for_each(|opening| batch.push(opening));
            let seats: [Plane<Policy>; TURTLES] =
                from_fn(|seat| [bots.get(seat).map_or(Policy::RANDOM, |&bot| by_bot[bot]); BATCH]);
            batch.play(&[Sitting { seats: seats.each_ref(), luck }], std::slice::from_mut(outcomes));
            return Ok(());
        }
        for (lane, &opening) in openings.iter().enumerate() {
            self.table.begin_deal();
            outcomes.set(lane, &self.table.play(opening, bots, luck[lane], None, None)?);
        }
        Ok(())
    }
}

fn deals_in_lanes(batch: &mut Batch, by_bot: &[Policy], schedule: &Schedule, deals: &[u64], played: &mut PlayedDeals) {
    let (mut keys, players) = ([Key::default(); BATCH], schedule.players());
    let (mut chairs, mut luck) = ([[by_bot[0]; BATCH]; TURTLES], [keys; TURTLES]);
    let (mut outcomes, rotations) = (<[Outcomes; TURTLES]>::default(), schedule.rotations());
    for draw in 0..schedule.series() {
        keys.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.shuffle(deal, draw));
        batch.deal(&keys[..deals.len()]);
        played.roles[draw] = *batch.roles();
        for (rotation, luck) in luck[..rotations].iter_mut().enumerate() {
            luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.luck(deal, rotation, draw));
        }
        for side in 0..schedule.sides() {
            if by_bot.len() > 1 && (draw == 0 || schedule.sides() > 1) {
                for (chair, policies) in chairs[..players].iter_mut().enumerate() {
                    for (policy, seating) in policies.iter_mut().zip(&played.seatings[..deals.len()]) {
                        *policy = by_bot[schedule.bot(seating, side, chair)];
                    }
                }
            }
            let sittings: [Sitting; TURTLES] = from_fn(|rotation| Sitting {
                seats: from_fn(|seat| &chairs[schedule.chair(seat, rotation, draw)]),
                luck: &luck[rotation],
            });
            batch.play(&sittings[..rotations], &mut outcomes[..rotations]);
            for (rotation, outcomes) in outcomes[..rotations].iter().enumerate() {
                played.outcomes[schedule.place_in_deal(side, rotation, draw)].clone_from(outcomes);
            }
        }
    }
}

impl Tabletop {
    /// Which deal a thread played before this one depends on the threads, so it must not cause a forfeit here.
    fn begin_deal(&mut self) {
        if self.cast.on_fault() == OnFault::Forfeit {
            self.players.iter_mut().flatten().for_each(Player::excuse_the_past);
        }
    }

    fn play_deal(
        &mut self,
        schedule: &Schedule,
        deal: u64,
        lane: usize,
        played: &mut PlayedDeals,
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let (seating, players, series) = (played.seatings[lane], schedule.players(), schedule.series());
        self.begin_deal();
        for place in 0..played.outcomes.len() {
            let (side, rotation, draw) =
                (place / series / schedule.rotations(), place / series % schedule.rotations(), place % series);
            let chairs: [usize; TURTLES] = from_fn(|seat| schedule.chair(seat, rotation, draw));
            let (entrants, bots) =
                (chairs.map(|chair| seating.entrants[chair]), chairs.map(|chair| schedule.bot(&seating, side, chair)));
            let opening = Game::deal(self.cast.rules(), players, schedule.shuffle(deal, draw));
            let (number, luck) =
                (schedule.game_number(deal, side, rotation, draw), schedule.luck(deal, rotation, draw));
            let outcome = self.play(opening, &bots[..players], luck, Some(number), watcher.as_deref_mut())?;
            played.outcomes[place].set(lane, &outcome);
            played.roles[draw].iter_mut().zip(opening.roles()).for_each(|(plane, &role)| plane[lane] = role);
            let game = PlayedGame {
                number,
                deal,
                series: schedule.series_number(number),
                entrants: &entrants[..players],
                names: &bots.map(|bot| self.cast.contenders()[bot].identity().name.as_str())[..players],
                record: &self.record,
                outcome: &outcome,
                luck: Some(luck),
            };
            transcript.add(&game);
            if let Some(watcher) = &mut watcher {
                watcher.game_done(&game);
            }
        }
        if let Some(watcher) = watcher {
            watcher.deal_done();
        }
        Ok(())
    }

    fn play(
        &mut self,
        opening: Game,
        bots: &[usize],
        luck: Key,
        number: Option<u64>,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<Outcome, Error> {
        let Self { cast, players, record } = self;
        let mut copies = [0; TURTLES];
        for (seat, &bot) in bots.iter().enumerate() {
            copies[seat] = bots[..seat].iter().filter(|&&earlier| earlier == bot).count();
            if players[bot].len() == copies[seat] {
                players[bot].push(cast.contenders()[bot].player());
            }
            players[bot][copies[seat]].new_game();
        }
        let judge = |seat: usize, record: &Record, fault: Fault| judge(cast, bots[seat], seat, number, record, &fault);

        let mut forfeits = [false; TURTLES];
        record.restart(opening);
        while !record.game().is_over() {
            if interrupt::requested() {
                return Err(Error::Interrupted);
            }
            let (seat, dice) = (record.game().mover(), Dice::new(luck, record.game().turns()));
            let player = &mut players[bots[seat]][copies[seat]];
            let play = match (!forfeits[seat]).then(|| player.choose(record, dice)) {
                Some(Ok(play)) => play,
                faulted => {
                    if let Some(Err(fault)) = faulted {
                        judge(seat, record, fault)?;
                        forfeits[seat] = true;
                    }
                    let legal = record.game().legal_moves();
                    (!legal.is_empty()).then(|| dice.pick(&legal))
                }
            };
            if let Some(watcher) = &mut watcher {
                watcher.turn(record, bots[seat], player);
            }
            record.play(play);
        }

        let mut outcome = record.game().outcome();
        for (standing, _) in outcome.standings.iter_mut().zip(forfeits).filter(|(_, forfeited)| *forfeited) {
            *standing = Standing::FORFEIT;
        }
        for (seat, &bot) in bots.iter().enumerate().filter(|&(seat, _)| !forfeits[seat]) {
            let player = &mut players[bot][copies[seat]];
            if let Err(fault) = player.game_over(record, seat, &outcome.standings[..bots.len()]) {
                judge(seat, record, fault)?;
                outcome.standings[seat] = Standing::FORFEIT;
            }
            if let Some(watcher) = &mut watcher {
                watcher.seat_done(record, seat, bot, player);
            }
        }
        Ok(outcome)
    }
}

/// An error if the fault ends the run. If not, the seat forfeits the game.
fn judge(cast: &Cast, bot: usize, seat: usize, game: Option<u64>, record: &Record, fault: &Fault) -> Result<(), Error> {
    if interrupt::requested() {
        return Err(Error::Interrupted);
    }
    let contender = &cast.contenders()[bot];
    let account = || {
        let game = game.map_or("a game".to_owned(), |number| format!("game {number}"));
        let turn =
            if record.game().is_over() { "the end".to_owned() } else { format!("turn {}", record.game().turns() + 1) };
        format!("bot `{}` faulted in {game}, at {turn}, in seat {seat}: {fault}", contender.identity().name)
    };
    match cast.on_fault() {
        _ if !fault.is_the_bots() => Err(Error::Failed(account())),
        OnFault::Stop => Err(Error::Failed(format!(
            "{}\n`check-bot` tries a bot on many positions. With `--on-fault forfeit` the run\n\
             goes on, and `--log` keeps the game for `replay --bot`.",
            account()
        ))),
        OnFault::Forfeit => {
            let warning = || format!("warning: {}\nIt forfeits that game. Later faults are only counted.", account());
            contender.warn_once(cast.setting(), warning);
            Ok(())
        }
    }
}
