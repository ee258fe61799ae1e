//! What one seat knows, as numbers. `docs/python.md` describes it.

use std::ops::Range;

use shell_sprint_engine::{Board, Card, Colour, MAX_DEFINITIONS, MAX_HAND, Move, Rules, TURTLES, View, tabulate};
use wide::u8x16;

use super::action::{ActionSet, actions, card_from, counted_from, move_from, number_of, numbers_of};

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
const HAND: Range<usize> = after(HEIGHT, Card::STANDARD.len());
const DISCARDS: Range<usize> = after(HAND, Card::STANDARD.len());
const COLOUR: Range<usize> = after(DISCARDS, TURTLES);
const OPEN_ROLES: Range<usize> = after(COLOUR, BY_SEAT_AND_TURTLE);
const PLAYERS: Range<usize> = after(OPEN_ROLES, 1);
const SEAT: Range<usize> = after(PLAYERS, 1);
const ROUND: Range<usize> = after(SEAT, 1);
const CABBAGE: Range<usize> = after(ROUND, 1);
const GAMES_LEFT: Range<usize> = after(CABBAGE, 1);
const POINTS_BEHIND: Range<usize> = after(GAMES_LEFT, TURTLES);
/// The numbers in an observation under rules that define no card.
const SIZE: usize = POINTS_BEHIND.end;

/// The numbers in an observation under rules that define this many cards. Each has five places in the hand, and five in
/// the discards.
pub const fn size(definitions: usize) -> usize {
    SIZE + 2 * definitions * TURTLES
}

/// The cabbage of the longest track.
const LAST_FIELD: u8 = 25;

/// Each part's name, its places and its largest value.
pub fn parts(definitions: usize) -> Vec<(&'static str, Range<usize>, u8)> {
    let custom_hand = after(POINTS_BEHIND, definitions * TURTLES);
    let all = [
        ("moved_forward", MOVED_FORWARD, u8::MAX),
        ("moved_back", MOVED_BACK, u8::MAX),
        ("carried_forward", CARRIED_FORWARD, u8::MAX),
        ("carried_back", CARRIED_BACK, u8::MAX),
        ("passes", PASSES, u8::MAX),
        ("last_action", LAST_ACTION, actions(definitions) as u8),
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
        ("custom_hand", custom_hand.clone(), MAX_HAND as u8),
        ("custom_discards", after(custom_hand, definitions * TURTLES), u8::MAX),
    ];
    all.into_iter().filter(|(_, places, _)| !places.is_empty()).collect()
}

/// A custom card's place among those of the hand or the discards. One that has no colour takes the first of its five.
fn custom_place(card: Card) -> usize {
    card.definition().unwrap_or(0) * TURTLES + card.colour().map_or(0, Colour::index)
}

/// Follows one game from one seat. It is told only what that seat may know, so an observation can hold no secret.
#[derive(Clone)]
pub struct Observer {
    /// All but the hand and the board, which are filled in when the row is written.
    row: [u8; SIZE],
    custom_discards: [u8; MAX_DEFINITIONS * TURTLES],
    /// Its turtles are counted from the observer's own, as in the row.
    board: Board,
    pub(super) role: Colour,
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
        Self { row, custom_discards: [0; _], board: Board::default(), role, turns: 0 }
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
            let (rules, role, before) = (view.rules(), self.role, self.board);
            let after = turn.play.map_or(before, |play| before.after(rules, move_from(role, play)));
            self.note_turn(rules, seat_from(view, turn.seat.into()), turn.play, after);
        }
        // Each move adds a card to the discards, so a reshuffle shows in their number.
        let discards = self.row[DISCARDS].iter().chain(&self.custom_discards);
        if discards.map(|&copies| usize::from(copies)).sum::<usize>() != view.discards().len() {
            self.note_reshuffle();
            view.discards().kinds().for_each(|(card, copies)| *self.discards_of(card_from(self.role, card)) = copies);
        }
    }

    #[inline(always)]
    fn discards_of(&mut self, card: Card) -> &mut u8 {
        self.row[DISCARDS].get_mut(card.index()).unwrap_or_else(|| &mut self.custom_discards[custom_place(card)])
    }

    /// `seat`, and the turtles of the board `after` the turn, are counted from the observer's own.
    #[inline(always)]
    pub(super) fn note_turn(&mut self, rules: &Rules, seat: usize, play: Option<Move>, after: Board) {
        self.turns += 1;
        let Some(play) = play.map(|play| move_from(self.role, play)) else {
            self.row[PASSES][seat] = self.row[PASSES][seat].saturating_add(1);
            self.row[LAST_ACTION][seat] = 0;
            return;
        };
        self.row[LAST_ACTION][seat] = number_of(play) as u8 + 1;
        *self.discards_of(play.card) += 1;
        let before = std::mem::replace(&mut self.board, after);
        let (now, then) = (u8x16::from_array(self.board.fields()), u8x16::from_array(before.fields()));
        let (forward, back) = (now.saturating_sub(then), then.saturating_sub(now));
        // Under standard movement all turtles go the card's way, which saves adding up the other.
        if rules.has_standard_movement() {
            self.add_distances(seat, back.to_array() != [0; 16], play.turtle, forward | back);
        } else {
            self.add_distances(seat, false, play.turtle, forward);
            self.add_distances(seat, true, play.turtle, back);
        }
    }

    /// The distance of the turtle that the card was played on counts as moved, and any other's as carried.
    #[inline(always)]
    fn add_distances(&mut self, seat: usize, is_back: bool, turtle: Colour, distances: u8x16) {
        const ONLY: [[u8; 16]; TURTLES] = tabulate!(|turtle| (0xff_u128 << (8 * turtle)).to_le_bytes());
        let own = distances & u8x16::from_array(ONLY[turtle.index()]);
        let start = seat * TURTLES + usize::from(is_back) * BY_SEAT_AND_TURTLE;
        for (part, more) in [(MOVED_FORWARD, own), (CARRIED_FORWARD, distances ^ own)] {
            let sums: &mut [u8; 16] = self.row[part.start + start..].first_chunk_mut().expect("the row goes on");
            *sums = u8x16::from_array(*sums).saturating_add(more).to_array();
        }
    }

    /// The discards have become the pile.
    #[inline]
    pub(super) fn note_reshuffle(&mut self) {
        self.row[DISCARDS].fill(0);
        self.custom_discards = [0; _];
    }
}

/// Observations and action masks, with a row for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observations {
    /// How many cards the rules define, which decides the length of a row.
    pub definitions: usize,
    /// Each row has [`size`] numbers.
    pub numbers: Vec<u8>,
    /// Each row has a number for each of the [`actions`], which is 1 if it is legal. Gymnasium wants them signed.
    pub masks: Vec<i8>,
}

impl Observations {
    /// No rows yet, and room for this many.
    pub fn with_capacity(rules: &Rules, rows: usize) -> Self {
        let definitions = rules.definitions().len();
        let masks = Vec::with_capacity(rows * actions(definitions) + ActionSet::BITS as usize);
        Self { definitions, numbers: Vec::with_capacity(rows * size(definitions)), masks }
    }

    /// Adds the row of a view. An `observer` that has followed this seat of this game saves reading its turns again.
    #[inline]
    pub fn push_view(&mut self, observer: &mut Option<Observer>, view: &View) {
        let observer = observer.get_or_insert_with(|| Observer::of(view));
        observer.catch_up(view);
        self.push(observer, view.rules(), view.hand().iter().copied(), !view.legal_moves().is_empty());
    }

    /// Adds a row, and returns its legal actions.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        observer: &Observer,
        rules: &Rules,
        hand: impl Iterator<Item = Card>,
        is_to_move: bool,
    ) -> ActionSet {
        let start = self.numbers.len();
        self.numbers.extend_from_slice(&observer.row);
        if self.definitions > 0 {
            self.numbers.resize(start + SIZE + self.definitions * TURTLES, 0);
            self.numbers.extend_from_slice(&observer.custom_discards[..self.definitions * TURTLES]);
        }
        let (row, custom_hand) = self.numbers[start..].split_first_chunk_mut::<SIZE>().expect("it was just added");
        for (turtle, spot) in observer.board.spots().into_iter().enumerate() {
            (row[FIELD][turtle], row[HEIGHT][turtle]) = (spot.field, spot.height);
        }
        row[ROUND.start] = small((observer.turns / u16::from(observer.row[PLAYERS.start])).into());
        let (movable, mut legal) = (observer.board.movable(rules), 0);
        for card in hand.map(|card| card_from(observer.role, card)) {
            *row[HAND].get_mut(card.index()).unwrap_or_else(|| &mut custom_hand[custom_place(card)]) += 1;
            legal |= numbers_of(card, movable.turtles_for(card));
        }
        let legal = if is_to_move { legal } else { 0 };
        self.push_mask(legal);
        legal
    }

    #[inline(always)]
    fn push_mask(&mut self, legal: ActionSet) {
        static BITS: [[i8; 8]; 256] = tabulate!(|byte| tabulate!(|bit| (byte >> bit & 1) as i8));
        let (end, bytes) = (self.masks.len() + actions(self.definitions), legal.to_le_bytes());
        // Whole words are written, and the excess is cut off.
        let (standard, custom) = bytes.split_first_chunk::<{ actions(0).div_ceil(8) }>().expect("there are 16");
        self.masks.extend_from_slice(standard.map(|byte| BITS[usize::from(byte)]).as_flattened());
        if self.definitions > 0 {
            self.masks.extend(custom.iter().flat_map(|&byte| BITS[usize::from(byte)]));
        }
        self.masks.truncate(end);
    }
}
