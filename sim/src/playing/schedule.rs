//! Who sits where in which game, and with what cards: all a function of the seed and the deal's number.

use std::array::from_fn;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use shell_sprint_engine::{Colour, Key, TURTLES};

use crate::Error;

/// The most bots that one command takes.
const MAX_BOTS: usize = 50;
/// The most games in a series.
pub const MAX_SERIES: usize = 1000;
/// The most games in a run. Counts up to it are exact in JSON, and no tally can overflow.
pub const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// The bot of each entrant at a table, as places in the roster.
type LineUp = [u8; TURTLES];

/// Who sits where in one deal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seating {
    /// The line-up's place among those of the schedule.
    pub line_up: usize,
    /// The entrant in each chair. The chair of seat 0 moves on by one with each rotation and each leg.
    pub entrants: [u8; TURTLES],
}

/// One game of a deal. Its arrays have an entry for each seat.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScheduledGame {
    pub deal: u64,
    pub side: usize,
    pub rotation: usize,
    pub leg: usize,
    /// Its number in the log.
    pub number: u64,
    pub series: Option<u64>,
    pub luck: Key,
    pub entrants: [u8; TURTLES],
    /// The bots, as places in the roster.
    pub bots: [usize; TURTLES],
}

/// The games of an experiment.
///
/// A deal is one line-up in a shuffled seating, with a shuffle of roles and cards for each *leg*. A leg is one game of
/// a series, and without series a deal has one leg. Each *side* plays the deal in each rotation of the seating. There
/// is a side for each candidate that is compared, and else just one.
#[derive(Clone, Debug)]
pub struct Schedule {
    players: usize,
    /// The games in a series, or 1.
    pub(crate) series: usize,
    /// Whether the log names each game's series. It does if series were asked for, even if they are one game long.
    numbers_series: bool,
    /// The ways in which a deal's seating is turned.
    pub(crate) rotations: usize,
    /// The line-ups, in the order in which they take turns. Within one, entrants with the same bot are neighbours,
    /// unless the schedule is [rotating](Self::rotating).
    pub(crate) line_ups: Vec<LineUp>,
    candidates: Vec<u8>,
    orders: Vec<[u8; TURTLES]>,
    /// Whether the `orders` take turns. If not, each deal picks one at random.
    seats_in_turn: bool,
    shuffles: Key,
    seatings: Key,
    luck: Key,
}

impl Schedule {
    /// `entries` are places in the roster, and may repeat. With more than seats, every combination is a line-up; with
    /// fewer, every way to share the seats as evenly as possible.
    pub fn new(seed: Key, entries: &[usize], players: usize, series: Option<usize>) -> Self {
        Self::of_line_ups(seed, line_ups(entries, players), players, series)
    }

    /// Each of the `candidates` plays every deal as entrant 0, among the same line-ups of the `field`, with the same
    /// dice.
    pub fn comparing(seed: Key, candidates: &[usize], field: &[usize], players: usize, series: Option<usize>) -> Self {
        let mut line_ups = line_ups(field, players - 1);
        line_ups.iter_mut().for_each(|line_up| line_up.rotate_right(1));
        Self {
            candidates: candidates.iter().map(|&bot| bot as u8).collect(),
            ..Self::of_line_ups(seed, line_ups, players, series)
        }
    }

    /// The roster's first bot in every seat, and one game to a deal.
    pub fn solo(seed: Key, players: usize) -> Self {
        Self { rotations: 1, ..Self::new(seed, &[0], players, None) }
    }

    /// One game to a deal, among the bots of `table` in the order in which they sit. The first move passes on by one
    /// seat with each game.
    pub(crate) fn rotating(seed: Key, table: &[usize]) -> Self {
        let players = table.len();
        let line_up = from_fn(|entrant| table.get(entrant).map_or(0, |&bot| bot as u8));
        let order = |turned: usize| from_fn(|chair| ((chair + turned) % players) as u8);
        Self {
            rotations: 1,
            orders: (0..players).map(order).collect(),
            seats_in_turn: true,
            ..Self::of_line_ups(seed, vec![line_up], players, None)
        }
    }

    fn of_line_ups(seed: Key, mut line_ups: Vec<LineUp>, players: usize, series: Option<usize>) -> Self {
        let table = seed.child(players as u64);
        let mut rng = Pcg64::seed_from_u64(table.child(0).bits());
        // `rand`'s own shuffle may change between its versions, and a seed's schedule must not.
        for last in (1..line_ups.len()).rev() {
            line_ups.swap(last, ((u128::from(rng.next_u64()) * (last as u128 + 1)) >> 64) as usize);
        }
        let of_the_table = Colour::ORDERS.iter().filter(|order| order[players..] == Colour::ALL[players..]);
        Self {
            players,
            series: series.unwrap_or(1),
            numbers_series: series.is_some(),
            rotations: players,
            line_ups,
            candidates: Vec::new(),
            orders: of_the_table.map(|order| order.map(|colour| colour.index() as u8)).collect(),
            seats_in_turn: false,
            shuffles: table.child(1),
            seatings: table.child(2),
            luck: table.child(3),
        }
    }

    /// Checks the number of bots on a command line.
    pub fn check_bots(count: usize) -> Result<(), Error> {
        match count {
            1..=MAX_BOTS => Ok(()),
            _ => Err(Error::BadInput(format!("{count} bots were named, and one run takes 1 to {MAX_BOTS}."))),
        }
    }

    /// The seats at the table.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The candidates that play each deal, or 1.
    pub(crate) fn sides(&self) -> usize {
        self.candidates.len().max(1)
    }

    /// The games that one deal is played as.
    pub(crate) fn games_per_deal(&self) -> u64 {
        (self.sides() * self.rotations * self.series) as u64
    }

    /// The whole deals that hold at least this many games.
    pub(crate) fn deals_for(&self, games: u64) -> u64 {
        games.div_ceil(self.games_per_deal())
    }

    /// Who sits where in a deal.
    #[inline]
    pub fn seating(&self, deal: u64) -> Seating {
        let order = match self.seats_in_turn {
            true => (deal % self.orders.len() as u64) as u8,
            false => self.seatings.child(deal).below(0, self.orders.len() as u8),
        };
        Seating { line_up: (deal % self.line_ups.len() as u64) as usize, entrants: self.orders[usize::from(order)] }
    }

    /// The chair that has `seat` in this rotation and leg.
    #[inline]
    pub(crate) fn chair(&self, seat: usize, rotation: usize, leg: usize) -> usize {
        (seat + rotation + leg) % self.players
    }

    /// The place in the roster of the bot in a chair.
    #[inline]
    pub fn bot(&self, seating: &Seating, side: usize, chair: usize) -> usize {
        match (seating.entrants[chair], self.candidates.get(side)) {
            (0, Some(&candidate)) => candidate.into(),
            (entrant, _) => self.line_ups[seating.line_up][usize::from(entrant)].into(),
        }
    }

    /// The key of roles and cards.
    #[inline]
    pub fn shuffle(&self, deal: u64, leg: usize) -> Key {
        self.shuffles.child(deal).child(leg as u64)
    }

    /// The key of the bots' dice.
    #[inline]
    pub fn luck(&self, deal: u64, rotation: usize, leg: usize) -> Key {
        self.luck.child((deal * self.rotations as u64 + rotation as u64) * self.series as u64 + leg as u64)
    }

    /// A game's place among those of its deal.
    #[inline]
    pub(crate) fn place_in_deal(&self, side: usize, rotation: usize, leg: usize) -> usize {
        (side * self.rotations + rotation) * self.series + leg
    }

    /// The game at a [place in its deal](Self::place_in_deal).
    #[inline]
    pub(crate) fn game_at(&self, deal: u64, seating: &Seating, place: usize) -> ScheduledGame {
        let (table, leg) = (place / self.series, place % self.series);
        let (side, rotation) = (table / self.rotations, table % self.rotations);
        let number = self.game_number(deal, side, rotation, leg);
        let (series, luck) =
            (self.numbers_series.then_some(number / self.series as u64), self.luck(deal, rotation, leg));
        let mut game = ScheduledGame { deal, side, rotation, leg, number, series, luck, ..ScheduledGame::default() };
        let mut chair = self.chair(0, rotation, leg);
        for (entrant, bot) in game.entrants.iter_mut().zip(&mut game.bots).take(self.players) {
            (*entrant, *bot) = (seating.entrants[chair], self.bot(seating, side, chair));
            chair = if chair + 1 == self.players { 0 } else { chair + 1 };
        }
        game
    }

    /// A game's number in the log.
    pub(crate) fn game_number(&self, deal: u64, side: usize, rotation: usize, leg: usize) -> u64 {
        deal * self.games_per_deal() + self.place_in_deal(side, rotation, leg) as u64
    }
}

/// Every entry gets as many seats as all can have, and each choice of entries for the seats left over is a line-up.
fn line_ups(entries: &[usize], seats: usize) -> Vec<LineUp> {
    let mut entries: Vec<u8> = entries.iter().map(|&bot| bot as u8).collect();
    entries.sort_unstable();
    let mut seated = entries.repeat(seats / entries.len());
    let mut line_ups = Vec::new();
    choose(&entries, seats, &mut seated, &mut line_ups);
    line_ups
}

fn choose(entries: &[u8], seats: usize, seated: &mut Vec<u8>, line_ups: &mut Vec<LineUp>) {
    if seated.len() == seats {
        let mut line_up = [0; TURTLES];
        line_up[..seats].copy_from_slice(seated);
        line_up[..seats].sort_unstable();
        return line_ups.push(line_up);
    }
    for (place, &entry) in entries.iter().enumerate() {
        seated.push(entry);
        choose(&entries[place + 1..], seats, seated, line_ups);
        seated.pop();
    }
}
