//! What one seat knows, as numbers. `docs/python.md` describes it.

use std::ops::Range;

use shell_sprint_engine::{Board, Card, Colour, MAX_HAND, Movable, Move, Rules, TURTLES, View};
use wide::u8x16;

use super::action::{ACTIONS, card_from, counted_from, move_from, number_of};

/// Users' models depend on every number. So another layout needs another version, with this one still on offer.
pub const VERSION: u32 = 1;

const fn after(part: Range<usize>, length: usize) -> Range<usize> {
    part.end..part.end + length
}

const BY_SEAT_AND_TURTLE: usize = TURTLES * TURTLES;
// What is added up turn by turn comes first.
const MOVED_FORWARD: Range<usize> = 0..BY_SEAT_AND_TURTLE;
const MOVED_BACK: Range<usize> = after(MOVED_FORWARD, BY_SEAT_AND_TURTLE);
const CARRIED_FORWARD: Range<usize> = after(MOVED_BACK, BY_SEAT_AND_TURTLE);
const CARRIED_BACK: Range<usize> = after(CARRIED_FORWARD, BY_SEAT_AND_TURTLE);
const PASSES: Range<usize> = after(CARRIED_BACK, TURTLES);
const LAST_ACTION: Range<usize> = after(PASSES, TURTLES);
const FIELD: Range<usize> = after(LAST_ACTION, TURTLES);
const HEIGHT: Range<usize> = after(FIELD, TURTLES);
const HAND: Range<usize> = after(HEIGHT, Card::KINDS);
const DISCARDS: Range<usize> = after(HAND, Card::KINDS);
const COLOUR: Range<usize> = after(DISCARDS, TURTLES);
const OPEN_ROLES: Range<usize> = after(COLOUR, BY_SEAT_AND_TURTLE);
const PLAYERS: Range<usize> = after(OPEN_ROLES, 1);
const SEAT: Range<usize> = after(PLAYERS, 1);
const ROUND: Range<usize> = after(SEAT, 1);
const CABBAGE: Range<usize> = after(ROUND, 1);
const GAMES_LEFT: Range<usize> = after(CABBAGE, 1);
const POINTS_BEHIND: Range<usize> = after(GAMES_LEFT, TURTLES);
/// The numbers in an observation.
pub const SIZE: usize = POINTS_BEHIND.end;

/// The cabbage of the longest track.
const LAST_FIELD: u8 = 25;

/// Each part's name, its places and its largest value.
pub const PARTS: [(&str, Range<usize>, u8); 18] = [
    ("moved_forward", MOVED_FORWARD, u8::MAX),
    ("moved_back", MOVED_BACK, u8::MAX),
    ("carried_forward", CARRIED_FORWARD, u8::MAX),
    ("carried_back", CARRIED_BACK, u8::MAX),
    ("passes", PASSES, u8::MAX),
    ("last_action", LAST_ACTION, ACTIONS as u8),
    ("field", FIELD, LAST_FIELD),
    ("height", HEIGHT, TURTLES as u8 - 1),
    ("hand", HAND, MAX_HAND as u8),
    ("discards", DISCARDS, u8::MAX),
    ("colour", COLOUR, 1),
    ("open_roles", OPEN_ROLES, 1),
    ("players", PLAYERS, TURTLES as u8),
    ("seat", SEAT, TURTLES as u8 - 1),
    ("round", ROUND, u8::MAX),
    ("cabbage", CABBAGE, LAST_FIELD),
    ("games_left", GAMES_LEFT, u8::MAX),
    ("points_behind", POINTS_BEHIND, u8::MAX),
];

/// Follows one game from one seat. It is told only what that seat may know, so an observation can hold no secret.
#[derive(Clone)]
pub struct Observer {
    /// All but the hand and the board, which are filled in when the row is written.
    row: [u8; SIZE],
    /// Its turtles are counted from the observer's own, as in the row.
    board: Board,
    role: Colour,
    turns: u16,
}

/// 0 for the viewer's own seat, and then in the order of play.
#[inline]
fn seat_from(view: &View, seat: usize) -> usize {
    let place = seat + view.players() - view.seat();
    if place >= view.players() { place - view.players() } else { place }
}

fn small(number: usize) -> u8 {
    number.min(u8::MAX.into()) as u8
}

impl Observer {
    /// Before the first turn. `known_roles` begin with that of this `seat`, and go on in the order of play.
    #[inline]
    pub(super) fn new(
        rules: &Rules,
        players: usize,
        seat: usize,
        role: Colour,
        known_roles: impl Iterator<Item = Colour>,
    ) -> Self {
        let mut row = [0; SIZE];
        row[COLOUR][role.index()] = 1;
        for (seat, turtle) in known_roles.enumerate() {
            row[OPEN_ROLES][seat * TURTLES + counted_from(role, turtle).index()] = 1;
        }
        (row[PLAYERS.start], row[SEAT.start], row[CABBAGE.start]) = (players as u8, seat as u8, rules.cabbage());
        Self { row, board: Board::default(), role, turns: 0 }
    }

    fn of(view: &View) -> Self {
        let roles = view.roles().map(|roles| roles.iter().cycle().skip(view.seat()).take(view.players()).copied());
        let mut observer =
            Self::new(view.rules(), view.players(), view.seat(), view.role(), roles.into_iter().flatten());
        if let Some(series) = view.series() {
            let lead = (0..view.players()).map(|seat| series.points(seat)).fold(0.0, f64::max);
            observer.row[GAMES_LEFT.start] = small(series.games() - series.game());
            for seat in 0..view.players() {
                observer.row[POINTS_BEHIND][seat_from(view, seat)] =
                    small((lead - series.points(seat)).round() as usize);
            }
        }
        observer
    }

    /// Reads the turns of a view that it has not read yet.
    #[inline]
    fn catch_up(&mut self, view: &View) {
        for turn in &view.history()[self.turns.into()..] {
            self.note_turn(view.rules(), seat_from(view, turn.seat.into()), turn.play);
        }
        // Each move adds a card to the discards, so a reshuffle shows in their number.
        if self.row[DISCARDS].iter().map(|&copies| usize::from(copies)).sum::<usize>() != view.discards().len() {
            self.note_reshuffle();
            view.discards()
                .kinds()
                .for_each(|(card, copies)| self.row[DISCARDS][card_from(self.role, card).index()] = copies);
        }
    }

    /// `seat` is counted from the observer's own.
    #[inline(always)]
    pub(super) fn note_turn(&mut self, rules: &Rules, seat: usize, play: Option<Move>) {
        let add = |sum: &mut u8, more: u8| *sum = sum.saturating_add(more);
        self.turns += 1;
        let Some(play) = play.map(|play| move_from(self.role, play)) else {
            add(&mut self.row[PASSES][seat], 1);
            self.row[LAST_ACTION][seat] = 0;
            return;
        };
        self.row[LAST_ACTION][seat] = number_of(play) as u8 + 1;
        add(&mut self.row[DISCARDS][play.card.index()], 1);
        let before = self.board;
        self.board = before.after(rules, play);
        let (now, then) = (u8x16::from_array(self.board.fields()), u8x16::from_array(before.fields()));
        let mut distances = (now.saturating_sub(then) | then.saturating_sub(now)).to_array();
        let start = seat * TURTLES + if play.card.steps() > 0 { 0 } else { BY_SEAT_AND_TURTLE };
        let own = std::mem::take(&mut distances[play.turtle.index()]);
        let carried: &mut [u8; 16] =
            self.row[CARRIED_FORWARD.start + start..].first_chunk_mut().expect("the row goes on");
        *carried = u8x16::from_array(*carried).saturating_add(u8x16::from_array(distances)).to_array();
        add(&mut self.row[MOVED_FORWARD.start + start + play.turtle.index()], own);
    }

    /// The discards have become the pile.
    #[inline]
    pub(super) fn note_reshuffle(&mut self) {
        self.row[DISCARDS].fill(0);
    }

    /// Whether the observer, if it is to move and holds the card, may make this move.
    #[inline]
    pub(super) fn allows(&self, rules: &Rules, play: Move) -> bool {
        self.board.allows(rules, move_from(self.role, play))
    }
}

/// Observations and action masks, with a row for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observations {
    /// Each row has [`SIZE`] numbers.
    pub numbers: Vec<u8>,
    /// Each row has [`ACTIONS`] numbers, which are 1 for the legal actions. Gymnasium wants them signed.
    pub masks: Vec<i8>,
}

impl Observations {
    /// No rows yet, and room for this many.
    pub fn with_capacity(rows: usize) -> Self {
        Self { numbers: Vec::with_capacity(rows * SIZE), masks: Vec::with_capacity(rows * ACTIONS) }
    }

    /// Adds the row of a view. An `observer` that has followed this seat of this game saves reading its turns again.
    #[inline]
    pub fn push_view(&mut self, observer: &mut Option<Observer>, view: &View) {
        let observer = observer.get_or_insert_with(|| Observer::of(view));
        observer.catch_up(view);
        self.push(observer, view.rules(), view.hand().iter().copied(), !view.legal_moves().is_empty());
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        observer: &Observer,
        rules: &Rules,
        hand: impl Iterator<Item = Card>,
        is_to_move: bool,
    ) {
        self.numbers.extend_from_slice(&observer.row);
        self.masks.extend_from_slice(&[0; ACTIONS]);
        let row: &mut [u8; SIZE] = self.numbers.last_chunk_mut().expect("it was just added");
        let mask: &mut [i8; ACTIONS] = self.masks.last_chunk_mut().expect("it was just added");
        for (turtle, spot) in observer.board.spots().into_iter().enumerate() {
            (row[FIELD][turtle], row[HEIGHT][turtle]) = (spot.field, spot.height);
        }
        row[ROUND.start] = small((observer.turns / u16::from(observer.row[PLAYERS.start])).into());
        let movable = if is_to_move { observer.board.movable(rules) } else { Movable::default() };
        for card in hand.map(|card| card_from(observer.role, card)) {
            row[HAND][card.index()] += 1;
            for turtle in Colour::ALL {
                let play = Move { card, turtle };
                mask[number_of(play)] |= i8::from(movable.allows(play));
            }
        }
    }
}
