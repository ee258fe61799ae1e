//! Following games turn by turn, for passes, the lead, the ending, the use of each card and stone, and the
//! guesses at the roles.

use shell_sprint_engine::{Board, Card, Colour, Game, Move, Outcome, Record, Rules};

use crate::design::figures::kinds::CardKind;
use crate::design::figures::measured::RARE;
use crate::design::stages::examples::Example;
use crate::design::stages::guesses::{self, Guesses};
use crate::design::stages::stage::entry;
use crate::design::stages::watched_tally::WatchedTally;
use crate::{PlayedGame, Reading, Scale, Watcher};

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
    /// How the mover's guesses at the roles fared on each turn.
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

    /// How many moves set off this stone.
    fn arrivals(&self, stone: u8) -> i64 {
        let rules = self.record.game().rules();
        let moves = self.record.history().iter().zip(self.boards).filter_map(|(turn, board)| Some((turn.play?, board)));
        let routes = moves.map(|(play, board)| board.route(rules, play));
        routes.filter(|route| route.sets_off && route.arrival == stone).count() as i64
    }

    pub fn passes(&self) -> i64 {
        self.record.history().iter().filter(|turn| turn.play.is_none()).count() as i64
    }
}

/// How a measure is counted in a watched game.
#[derive(Clone, Copy)]
pub struct GameCount {
    /// Its key in checkpoints. If this is left empty, the key is the measure's name, after any dot.
    pub stored_as: &'static str,
    /// Its unit and range, for these rules and this many players.
    pub scale: fn(&Rules, usize) -> Scale,
    /// Gives a game's total, and how many observations that is over. `(0, 0)` leaves the game out.
    pub count: fn(&WatchedGame) -> (i64, i64),
    /// Whether it looks at a hand, which a move sheet does not have.
    pub needs_hands: bool,
    /// Which games are worth watching as an example, if any are.
    pub example: Option<Example>,
}

impl GameCount {
    /// A share without examples, for `..` to fill in.
    pub const SHARE: Self =
        Self { stored_as: "", scale: |_, _| RARE, count: |_| (0, 0), needs_hands: false, example: None };
}

/// What else to collect from the watched games, at some cost in time.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub beliefs: bool,
    pub examples: bool,
}

/// One kind's counts in one game.
#[derive(Clone, Copy, Default)]
struct CardUse {
    played: i64,
    /// The copies that the movers held, those of them that were stuck, and the turns with any. Each has `COUNT_BITS`
    /// of the word, so that one addition serves all three.
    held: u64,
    /// The last turn on which the mover had one, counted from 1.
    last_held: usize,
}

/// This is room for a full hand in every turn of the longest game.
const COUNT_BITS: usize = 20;

/// What has been seen of a game that is under way.
#[derive(Clone, Default)]
struct GameSoFar {
    /// One for each kind, and a last one that stands for no kind.
    uses: Vec<CardUse>,
    leaders: Vec<Option<usize>>,
    boards: Vec<Board>,
    stuck_and_held: (i64, i64),
    guesses: Vec<Guesses>,
}

impl GameSoFar {
    fn new(kinds: usize) -> Self {
        Self { uses: vec![CardUse::default(); kinds + 1], ..Self::default() }
    }

    /// `game` gives the rules and the roles.
    fn note_position(&mut self, game: &Game, board: Board) {
        self.leaders.push(leader(game, &board));
        self.boards.push(board);
    }

    fn clear(&mut self) {
        self.uses.fill(CardUse::default());
        self.leaders.clear();
        self.boards.clear();
        self.guesses.clear();
        self.stuck_and_held = (0, 0);
    }
}

/// For each card, the places among a list of kinds of the two that cover it: its own, and its family. Where it has
/// none, the place is that after the last.
pub(crate) struct KindPlaces {
    of_card: [[u8; 2]; Card::KINDS],
    kinds: usize,
}

impl KindPlaces {
    pub fn new(rules: &Rules, kinds: &[CardKind]) -> Self {
        let mut of_card = [[kinds.len() as u8; 2]; Card::KINDS];
        for (card, _) in rules.deck().kinds() {
            let covering = (0..).zip(kinds).filter(|(_, kind)| kind.covers(rules, card));
            of_card[card.index()].iter_mut().zip(covering).for_each(|(kept, (place, _))| *kept = place);
        }
        Self { of_card, kinds: kinds.len() }
    }
}

pub(crate) struct GameWatcher<'a> {
    tally: &'a mut WatchedTally,
    counts: &'a [(&'static str, GameCount)],
    extras: Extras,
    kinds: &'a [[u8; 2]; Card::KINDS],
    /// The game under way at each table.
    games: Vec<GameSoFar>,
    table: usize,
}

impl<'a> GameWatcher<'a> {
    pub fn new(
        places: &'a KindPlaces,
        counts: &'a [(&'static str, GameCount)],
        extras: Extras,
        tally: &'a mut WatchedTally,
    ) -> Self {
        Self { tally, counts, extras, kinds: &places.of_card, games: vec![GameSoFar::new(places.kinds)], table: 0 }
    }
}

/// The seat that would win alone if the game stopped at this board.
fn leader(game: &Game, board: &Board) -> Option<usize> {
    let roles = game.roles();
    // One number for a seat's progress and the seat makes this a maximum that needs no branch.
    let ranked = |(seat, &role)| usize::from(board.progress(game.rules(), role)) << 3 | seat;
    let seat = roles.iter().enumerate().map(ranked).fold(0, usize::max) & 7;
    (board.spot(roles[seat]).field > 0).then_some(seat)
}

impl GameWatcher<'_> {
    /// Follows a game that was played earlier. Without its hands, the measures that need them leave it out.
    pub fn replay(&mut self, record: &Record, outcome: &Outcome, has_hands: bool) {
        let (mut game, mut board) = (*record.opening(), Board::default());
        for (turn, &drew) in record.history().iter().zip(record.draws()) {
            self.games[self.table].note_position(&game, board);
            board = turn.play.map_or(board, |play| board.after(game.rules(), play));
            if has_hands {
                self.note_hand(&game);
                game.replay(turn.play, drew).expect("a record holds legal turns");
            }
        }
        self.count(record, outcome, has_hands, None);
    }

    fn note_hand(&mut self, game: &Game) {
        let so_far = &mut self.games[self.table];
        let (hand, movable, turn) = (game.hand(game.mover()), game.board().movable(game.rules()), game.turns() + 1);
        let (uses, mut all_stuck) = (&mut so_far.uses[..], 0);
        for &card in hand {
            let is_stuck = movable.turtles_for(card) == 0;
            all_stuck += i64::from(is_stuck);
            for place in self.kinds[card.index()] {
                let usage = &mut uses[usize::from(place)];
                let is_first = std::mem::replace(&mut usage.last_held, turn) != turn;
                usage.held += 1 | u64::from(is_stuck) << COUNT_BITS | u64::from(is_first) << (2 * COUNT_BITS);
            }
        }
        so_far.stuck_and_held.0 += all_stuck;
        so_far.stuck_and_held.1 += hand.len() as i64;
    }

    /// Counts a game that has ended. `example` is the game, if it may be kept as one to watch.
    fn count(&mut self, record: &Record, outcome: &Outcome, has_hands: bool, example: Option<&PlayedGame>) {
        let so_far = &mut self.games[self.table];
        for play in record.history().iter().filter_map(|turn| turn.play) {
            self.kinds[play.card.index()].into_iter().for_each(|place| so_far.uses[usize::from(place)].played += 1);
        }
        so_far.note_position(record.game(), *record.game().board());
        if self.extras.beliefs {
            so_far.guesses.resize(record.history().len(), (0, 0));
        }
        let GameSoFar { uses, leaders, boards, stuck_and_held, guesses } = &*so_far;
        let game = WatchedGame { record, outcome, leaders, boards, stuck_and_held: *stuck_and_held, guesses };
        self.tally.passes.add(game.passes(), 1);
        for (name, measure) in self.counts.iter().filter(|(_, measure)| has_hands || !measure.needs_hands) {
            let (total, observations) = (measure.count)(&game);
            self.tally.entry(measure.stored_as).add(total, observations);
            let shows_it = observations > 0 && measure.example.is_some_and(|it| it.total == total);
            if let Some(played) = example.filter(|_| shows_it) {
                self.tally.examples.offer(name, played);
            }
        }
        if let Some((seat, _)) = game.last_move() {
            for place in 0..record.game().players() {
                entry(&mut self.tally.ender_places, place).add(outcome.standings[seat].share_of(place).into(), 1);
            }
        }
        for (round, (hits, made)) in guesses::by_round(guesses, record.game().players()).enumerate() {
            entry(&mut self.tally.roles_read, round).add(hits, made);
        }
        let turns_with_hands = if has_hands { game.turns() } else { 0 };
        for (place, usage) in uses[..uses.len() - 1].iter().enumerate() {
            entry(&mut self.tally.played, place).add(usage.played, 1);
            let [copies, stuck, turns] =
                [0, 1, 2].map(|it| (usage.held >> (it * COUNT_BITS)) as i64 % (1 << COUNT_BITS));
            entry(&mut self.tally.held, place).add(turns, turns_with_hands);
            entry(&mut self.tally.unplayable, place).add(stuck, copies);
        }
        for (stone, _) in record.game().rules().special_stones() {
            entry(&mut self.tally.arrivals, stone.into()).add(game.arrivals(stone), 1);
        }
        so_far.clear();
    }
}

impl Watcher for GameWatcher<'_> {
    fn wants_beliefs(&self) -> bool {
        self.extras.beliefs
    }

    fn wants_turns(&self) -> bool {
        true
    }

    fn read(&mut self, roles: &[Colour], readings: &[Reading]) {
        for Reading { seat, turns, beliefs, .. } in readings.iter().filter(|it| it.board.is_some()) {
            let guess = beliefs.as_ref().map(|beliefs| guesses::of_a_seat(*seat, roles, beliefs));
            *entry(&mut self.games[self.table].guesses, *turns) = guess.unwrap_or_default();
        }
    }

    fn turn(&mut self, game: &Game) {
        self.games[self.table].note_position(game, *game.board());
        self.note_hand(game);
    }

    fn ending(&mut self, played: &PlayedGame) {
        self.count(played.record, played.outcome, true, Some(played).filter(|_| self.extras.examples));
    }

    fn select(&mut self, table: usize) {
        while self.games.len() <= table {
            self.games.push(GameSoFar::new(self.games[0].uses.len() - 1));
        }
        self.table = table;
    }
}
