//! What only a game's course shows: passes, the lead, the ending, the use of each card, and what is given away.

use shell_sprint_bots::Player;
use shell_sprint_engine::{Board, Card, Colour, Game, Move, Outcome, Record, Rules, SHARE};

use super::examples::Example;
use super::kinds::{CardKind, colour_of};
use super::pace_tally::PaceTally;
use super::secrets::{self, Guesses};
use super::stage::entry;
use crate::{PlayedGame, Scale, Watcher};

/// A rate that is taken to be 0 until it is seen.
pub const RARE: Scale = Scale { par: 0.0, ..Scale::RATE };
/// Right guesses, in sixtieths, at which of the four other turtles an opponent owns.
pub const GUESS: Scale = Scale { unit: SHARE as f64, par: 0.25, ..Scale::RATE };

/// A finished game that was followed turn by turn.
pub struct WatchedGame<'a> {
    pub record: &'a Record,
    pub outcome: &'a Outcome,
    /// The seat that led after each number of turns, from 0.
    pub leaders: &'a [Option<usize>],
    /// The board after each number of turns, from 0.
    pub boards: &'a [Board],
    /// The cards in the movers' hands that had no legal move, and all the cards in them.
    pub stuck_and_held: (i64, i64),
    /// By turn: how the mover's guesses at the roles fared.
    pub guesses: &'a [Guesses],
}

impl WatchedGame<'_> {
    pub fn turns(&self) -> i64 {
        self.record.history().len() as i64
    }

    /// The seat that ended the race, and its move. A game that stalled has none.
    pub fn last_move(&self) -> Option<(usize, Move)> {
        let turn = self.record.history().last().filter(|_| !self.outcome.stalled)?;
        Some((turn.seat.into(), turn.play?))
    }

    pub fn passes(&self) -> i64 {
        self.record.history().iter().filter(|turn| turn.play.is_none()).count() as i64
    }
}

/// How a measure is counted in a watched game.
#[derive(Clone, Copy)]
pub struct GameCount {
    /// Its key in checkpoints.
    pub stored_as: &'static str,
    /// For these rules and this many players.
    pub scale: fn(&Rules, usize) -> Scale,
    /// A total, and how many observations it is over. `(0, 0)` leaves the game out.
    pub count: fn(&WatchedGame) -> (i64, i64),
    /// Which games are worth watching as an example, if any are.
    pub example: Option<Example>,
}

/// What is not wanted of every watched game.
#[derive(Clone, Copy)]
pub(super) struct Extras {
    pub beliefs: bool,
    pub examples: bool,
}

/// One kind's counts in one game.
#[derive(Clone, Copy, Default)]
struct Use {
    played: i64,
    turns_held: i64,
    copies_held: i64,
    copies_stuck: i64,
}

/// What has been seen of a game that is under way.
#[derive(Clone, Default)]
struct Course {
    uses: Vec<Use>,
    leaders: Vec<Option<usize>>,
    boards: Vec<Board>,
    stuck_and_held: (i64, i64),
    guesses: Vec<Guesses>,
}

impl Course {
    fn new(kinds: usize) -> Self {
        Self { uses: vec![Use::default(); kinds], ..Self::default() }
    }

    fn note_position(&mut self, game: &Game) {
        self.leaders.push(leader(game));
        self.boards.push(*game.board());
    }

    fn clear(&mut self) {
        self.uses.fill(Use::default());
        self.leaders.clear();
        self.boards.clear();
        self.guesses.clear();
        self.stuck_and_held = (0, 0);
    }

    /// `kinds` has a bit for each kind to count.
    fn count(&mut self, mut kinds: u64, count: impl Fn(&mut Use)) {
        while kinds != 0 {
            count(&mut self.uses[kinds.trailing_zeros() as usize]);
            kinds &= kinds - 1;
        }
    }
}

pub(super) struct PaceWatcher<'a> {
    tally: &'a mut PaceTally,
    counts: &'a [(&'static str, GameCount)],
    extras: Extras,
    /// By card: a bit for each kind that covers it.
    kinds: [u64; Card::KINDS],
    /// By table.
    courses: Vec<Course>,
    table: usize,
}

impl<'a> PaceWatcher<'a> {
    pub fn new(
        kinds: &[CardKind],
        counts: &'a [(&'static str, GameCount)],
        extras: Extras,
        tally: &'a mut PaceTally,
    ) -> Self {
        let bits = |card| (0..).zip(kinds).map(|(place, kind)| u64::from(kind.covers(card)) << place).sum();
        Self { tally, counts, extras, kinds: Card::ALL.map(bits), courses: vec![Course::new(kinds.len())], table: 0 }
    }
}

/// The seat that would win alone if the game stopped here.
fn leader(game: &Game) -> Option<usize> {
    let board = game.board();
    let roles = game.roles();
    let seat = (0..roles.len()).max_by_key(|&seat| board.progress(game.rules(), roles[seat]))?;
    (board.spot(roles[seat]).field > 0).then_some(seat)
}

fn is_playable(game: &Game, card: Card) -> bool {
    let allows = |turtle| game.board().allows(game.rules(), Move { card, turtle });
    colour_of(card).map_or_else(|| Colour::ALL.into_iter().any(allows), allows)
}

impl Watcher for PaceWatcher<'_> {
    fn turn(&mut self, record: &Record, _bot: usize, player: &mut Player) {
        let game = record.game();
        let course = &mut self.courses[self.table];
        course.note_position(game);
        if self.extras.beliefs {
            course.guesses.push(secrets::guesses(record, player));
        }
        let mut held = 0;
        for &card in game.hand(game.mover()) {
            let kinds = self.kinds[card.index()];
            let stuck = i64::from(!is_playable(game, card));
            course.stuck_and_held.0 += stuck;
            course.stuck_and_held.1 += 1;
            course.count(kinds, |usage| {
                usage.copies_held += 1;
                usage.copies_stuck += stuck;
            });
            held |= kinds;
        }
        course.count(held, |usage| usage.turns_held += 1);
    }

    fn game_done(&mut self, played: &PlayedGame) {
        let &PlayedGame { record, outcome, .. } = played;
        let course = &mut self.courses[self.table];
        for play in record.history().iter().filter_map(|turn| turn.play) {
            course.count(self.kinds[play.card.index()], |usage| usage.played += 1);
        }
        course.note_position(record.game());
        let Course { uses, leaders, boards, stuck_and_held, guesses } = &*course;
        let game = WatchedGame { record, outcome, leaders, boards, stuck_and_held: *stuck_and_held, guesses };
        self.tally.passes.add(game.passes(), 1);
        for (name, GameCount { stored_as, count, example, .. }) in self.counts {
            let (total, observations) = count(&game);
            self.tally.entry(stored_as).add(total, observations);
            if self.extras.examples && observations > 0 && example.is_some_and(|it| it.total == total) {
                self.tally.examples.offer(name, played);
            }
        }
        if let Some((seat, _)) = game.last_move() {
            for place in 0..record.game().players() {
                entry(&mut self.tally.ender_places, place).add(outcome.standings[seat].share_of(place).into(), 1);
            }
        }
        for (round, (hits, made)) in secrets::by_round(guesses, record.game().players()).enumerate() {
            entry(&mut self.tally.roles_read, round).add(hits, made);
        }
        for (place, usage) in uses.iter().enumerate() {
            entry(&mut self.tally.played, place).add(usage.played, 1);
            entry(&mut self.tally.held, place).add(usage.turns_held, game.turns());
            entry(&mut self.tally.unplayable, place).add(usage.copies_stuck, usage.copies_held);
        }
        course.clear();
    }

    fn follows_many(&self) -> bool {
        true
    }

    fn select(&mut self, table: usize) {
        while self.courses.len() <= table {
            self.courses.push(Course::new(self.courses[0].uses.len()));
        }
        self.table = table;
    }
}
