//! A view as numbers. It is made from the view alone, so it can hold no secret. `docs/python.md` describes it.

use std::ops::Range;

use shell_sprint::{Board, Card, Colour, Move, View};
use shell_sprint_engine::{MAX_HAND, TURTLES};

use crate::action::{ACTIONS, SYMBOLS, action_of, counted_from};

/// Users' models depend on every number. So another layout needs another version, with this one still on offer.
pub const VERSION: u32 = 1;

const fn after(part: Range<usize>, length: usize) -> Range<usize> {
    part.end..part.end + length
}

const BY_SEAT_AND_TURTLE: usize = TURTLES * TURTLES;
// What is added up turn by turn comes first.
pub const MOVED_FORWARD: Range<usize> = 0..BY_SEAT_AND_TURTLE;
pub const MOVED_BACK: Range<usize> = after(MOVED_FORWARD, BY_SEAT_AND_TURTLE);
pub const CARRIED_FORWARD: Range<usize> = after(MOVED_BACK, BY_SEAT_AND_TURTLE);
pub const CARRIED_BACK: Range<usize> = after(CARRIED_FORWARD, BY_SEAT_AND_TURTLE);
pub const PASSES: Range<usize> = after(CARRIED_BACK, TURTLES);
pub const LAST_ACTION: Range<usize> = after(PASSES, TURTLES);
pub const FIELD: Range<usize> = after(LAST_ACTION, TURTLES);
pub const HEIGHT: Range<usize> = after(FIELD, TURTLES);
pub const HAND: Range<usize> = after(HEIGHT, Card::KINDS);
pub const DISCARDS: Range<usize> = after(HAND, Card::KINDS);
pub const COLOUR: Range<usize> = after(DISCARDS, TURTLES);
pub const OPEN_ROLES: Range<usize> = after(COLOUR, BY_SEAT_AND_TURTLE);
pub const PLAYERS: Range<usize> = after(OPEN_ROLES, 1);
pub const SEAT: Range<usize> = after(PLAYERS, 1);
pub const ROUND: Range<usize> = after(SEAT, 1);
pub const CABBAGE: Range<usize> = after(ROUND, 1);
pub const GAMES_LEFT: Range<usize> = after(CABBAGE, 1);
pub const POINTS_BEHIND: Range<usize> = after(GAMES_LEFT, TURTLES);
pub const SIZE: usize = POINTS_BEHIND.end;

/// On the longest track.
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

/// Follows one game from one seat, and reads each turn once.
#[derive(Clone)]
pub struct Observer {
    sums: [u8; LAST_ACTION.end],
    turns: usize,
    /// After those turns.
    board: Board,
}

impl Default for Observer {
    fn default() -> Self {
        Self { sums: [0; _], turns: 0, board: Board::default() }
    }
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
    /// Fills in an `observation` of zeros.
    #[inline]
    pub fn write(&mut self, view: &View, observation: &mut [u8]) {
        let observation = &mut observation[..SIZE];
        for turn in &view.history()[self.turns..] {
            self.read_turn(view, seat_from(view, turn.seat.into()), turn.play);
        }
        self.turns = view.history().len();
        observation[..LAST_ACTION.end].copy_from_slice(&self.sums);

        let role = view.role();
        let targets = Colour::ALL.map(|colour| counted_from(role, colour));
        let place_of = |card: Card| {
            targets.get(card.index() / SYMBOLS).map_or(card.index(), |target| target * SYMBOLS + card.index() % SYMBOLS)
        };
        for (turtle, place) in Colour::ALL.into_iter().zip(targets) {
            let spot = view.board().spot(turtle);
            observation[FIELD][place] = spot.field;
            observation[HEIGHT][place] = spot.height;
        }
        view.hand().iter().for_each(|&card| observation[HAND][place_of(card)] += 1);
        let discards = Card::ALL.map(|card| view.discards().count(card));
        for (counts, &first) in discards.chunks(SYMBOLS).zip(Card::ALL.iter().step_by(SYMBOLS)) {
            observation[DISCARDS][place_of(first)..][..SYMBOLS].copy_from_slice(counts);
        }
        observation[COLOUR][role.index()] = 1;
        for (seat, &turtle) in view.roles().unwrap_or_default().iter().enumerate() {
            observation[OPEN_ROLES][seat_from(view, seat) * TURTLES + counted_from(role, turtle)] = 1;
        }
        observation[PLAYERS.start] = view.players() as u8;
        observation[SEAT.start] = view.seat() as u8;
        observation[ROUND.start] = small((self.turns as u32 / view.players() as u32) as usize);
        observation[CABBAGE.start] = view.rules().cabbage();
        if let Some(series) = view.series() {
            let lead = (0..view.players()).map(|seat| series.points(seat)).fold(0.0, f64::max);
            observation[GAMES_LEFT.start] = small(series.games() - series.game());
            for seat in 0..view.players() {
                observation[POINTS_BEHIND][seat_from(view, seat)] =
                    small((lead - series.points(seat)).round() as usize);
            }
        }
    }

    #[inline]
    fn read_turn(&mut self, view: &View, seat: usize, play: Option<Move>) {
        let add = |sum: &mut u8, more: u8| *sum = sum.saturating_add(more);
        let Some(play) = play else {
            add(&mut self.sums[PASSES][seat], 1);
            self.sums[LAST_ACTION][seat] = 0;
            return;
        };
        self.sums[LAST_ACTION][seat] = action_of(view.role(), play) as u8 + 1;
        let before = self.board;
        self.board = before.after(view.rules(), play);
        let row = seat * TURTLES + if play.card.steps() > 0 { 0 } else { BY_SEAT_AND_TURTLE };
        for turtle in Colour::ALL {
            let part = if turtle == play.turtle { MOVED_FORWARD.start } else { CARRIED_FORWARD.start };
            let fields = self.board.spot(turtle).field.abs_diff(before.spot(turtle).field);
            add(&mut self.sums[part + row + counted_from(view.role(), turtle)], fields);
        }
    }
}
