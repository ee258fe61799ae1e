//! What only a game's course shows: passes, the lead, and the use of each card.

use shell_sprint_bots::Player;
use shell_sprint_engine::{Card, Colour, Game, Move, Outcome, Record, Rules};

use super::kinds::{CardKind, colour_of};
use super::pace_tally::PaceTally;
use super::stage::entry;
use crate::{PlayedGame, Scale, Watcher};

/// A rate that is taken to be 0 until it is seen.
pub const RARE: Scale = Scale { par: 0.0, ..Scale::RATE };

/// A finished game that was followed turn by turn.
pub struct WatchedGame<'a> {
    pub record: &'a Record,
    pub outcome: &'a Outcome,
    /// The seat that led after each number of turns, from 0.
    pub leaders: &'a [Option<usize>],
}

impl WatchedGame<'_> {
    pub fn turns(&self) -> i64 {
        self.record.history().len() as i64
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
#[derive(Clone)]
struct Course {
    uses: Vec<Use>,
    leaders: Vec<Option<usize>>,
}

impl Course {
    fn new(kinds: usize) -> Self {
        Self { uses: vec![Use::default(); kinds], leaders: Vec::new() }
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
    /// By card: a bit for each kind that covers it.
    kinds: [u64; Card::KINDS],
    /// By table.
    courses: Vec<Course>,
    table: usize,
}

impl<'a> PaceWatcher<'a> {
    pub fn new(kinds: &[CardKind], counts: &'a [(&'static str, GameCount)], tally: &'a mut PaceTally) -> Self {
        let bits = |card| (0..).zip(kinds).map(|(place, kind)| u64::from(kind.covers(card)) << place).sum();
        Self { tally, counts, kinds: Card::ALL.map(bits), courses: vec![Course::new(kinds.len())], table: 0 }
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
    fn turn(&mut self, record: &Record, _bot: usize, _player: &mut Player) {
        let game = record.game();
        let course = &mut self.courses[self.table];
        course.leaders.push(leader(game));
        let mut held = 0;
        for &card in game.hand(game.mover()) {
            let kinds = self.kinds[card.index()];
            let stuck = i64::from(!is_playable(game, card));
            course.count(kinds, |usage| {
                usage.copies_held += 1;
                usage.copies_stuck += stuck;
            });
            held |= kinds;
        }
        course.count(held, |usage| usage.turns_held += 1);
    }

    fn game_done(&mut self, &PlayedGame { record, outcome, .. }: &PlayedGame) {
        let course = &mut self.courses[self.table];
        for play in record.history().iter().filter_map(|turn| turn.play) {
            course.count(self.kinds[play.card.index()], |usage| usage.played += 1);
        }
        course.leaders.push(leader(record.game()));
        let game = WatchedGame { record, outcome, leaders: &course.leaders };
        self.tally.passes.add(game.passes(), 1);
        for (_, GameCount { stored_as, count, .. }) in self.counts {
            let (total, observations) = count(&game);
            self.tally.entry(stored_as).add(total, observations);
        }
        for (place, usage) in course.uses.iter_mut().map(std::mem::take).enumerate() {
            entry(&mut self.tally.played, place).add(usage.played, 1);
            entry(&mut self.tally.held, place).add(usage.turns_held, game.turns());
            entry(&mut self.tally.unplayable, place).add(usage.copies_stuck, usage.copies_held);
        }
        course.leaders.clear();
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
