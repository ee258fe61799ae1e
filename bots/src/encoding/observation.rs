//! What one seat knows, as numbers.

use shell_sprint_engine::{Board, Card, Colour, Move, Rules, Series, TURTLES, View, tabulate};
use wide::{u8x16, u64x2};

use super::action::{ActionSet, actions, actions_of, allowed_actions, card_from, counted_from, number_from, number_of};
use super::layout::*;

/// The last seat never has a turn. Its zeros stand for the seats that a table lacks.
const SEATS: usize = TURTLES + 1;

/// Follows the turns of one game for any of its seats. It is told no secret, so an observation can hold none but the
/// seat's own.
#[derive(Clone)]
pub struct Observer {
    /// For each seat: how far it has moved and carried each turtle. Each vector has forward and then back.
    distances: [[u8x16; 2]; SEATS],
    board: Board,
    passes: [u8; SEATS],
    /// Each seat's last action plus 1, as red's owner numbers it.
    last_actions: [u8; SEATS],
    turns: u16,
    round: u8,
    mover: u8,
    discarded: u8,
    discards: [u8; Card::KINDS],
}

impl Default for Observer {
    fn default() -> Self {
        Self {
            distances: Default::default(),
            board: Board::default(),
            passes: [0; _],
            last_actions: [0; _],
            turns: 0,
            round: 0,
            mover: 0,
            discarded: 0,
            discards: [0; _],
        }
    }
}

/// The seat that an observation is for, and what it knows besides its hand and the turns.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    /// The rules of the game.
    pub rules: &'a Rules,
    /// The seats at the table.
    pub players: usize,
    /// Its number. Seat 0 moved first.
    pub seat: usize,
    /// Its turtle.
    pub role: Colour,
    /// Every seat's turtle, if it knows them.
    pub roles: Option<&'a [Colour]>,
    /// Where the series stands, if the game is part of one.
    pub series: Option<&'a Series>,
    /// Whether it is its turn.
    pub is_to_move: bool,
}

impl Viewpoint<'_> {
    /// The seats in the order of play, from this one on.
    #[inline(always)]
    fn seats(&self) -> [usize; TURTLES] {
        static ORDERS: [[[u8; TURTLES]; TURTLES]; SEATS] = tabulate!(|players| tabulate!(|seat| tabulate!(|places| {
            (if places < players { (seat + places) % players } else { TURTLES }) as u8
        })));
        ORDERS[self.players][self.seat].map(|seat| usize::from(seat).min(TURTLES))
    }

    #[inline(never)]
    fn write_roles_and_series(&self, row: &mut [u8; SIZE]) {
        for (places, seat) in self.seats().into_iter().enumerate().take(self.players) {
            if let Some(roles) = self.roles {
                row[OPEN_ROLES][places * TURTLES + counted_from(self.role, roles[seat]).index()] = 1;
            }
            if let Some(series) = self.series {
                let lead = (0..self.players).map(|seat| series.points(seat)).fold(0.0, f64::max);
                row[POINTS_BEHIND][places] = (lead - series.points(seat) + 0.5) as u8;
                row[GAMES_LEFT.start] = (series.games() - series.game()).min(u8::MAX.into()) as u8;
            }
        }
    }
}

/// Each half of the vector has a number for each colour. They come back in the order of the turtles from `first` on,
/// followed by three numbers that mean nothing.
#[inline(always)]
fn turned(by_colour: u8x16, first: Colour) -> [[u8; 8]; 2] {
    let (words, shift) = (u64x2::from_array(halves(by_colour).map(u64::from_le_bytes)), 8 * first.index() as u32);
    (words >> shift | words << (8 * TURTLES as u32 - shift)).to_array().map(u64::to_le_bytes)
}

#[inline(always)]
fn halves(vector: u8x16) -> [[u8; 8]; 2] {
    vector.as_array().as_chunks().0.try_into().expect("there are 16")
}

#[inline(always)]
fn joined(halves: [[u8; 8]; 2]) -> u8x16 {
    u8x16::from_array(halves.as_flattened().try_into().expect("there are 16"))
}

impl Observer {
    /// Reads the turns of a view that it has not read yet.
    #[inline]
    pub fn catch_up(&mut self, view: &View) {
        for turn in &view.history()[self.turns.into()..] {
            let after = turn.play.map_or(self.board, |play| self.board.after(view.rules(), play));
            self.note_turn(view.players(), turn.play, after);
        }
        // Each move adds a card to the discards, so a reshuffle shows in their number.
        if usize::from(self.discarded) != view.discards().len() {
            self.discards = Card::ALL.map(|card| view.discards().count(card));
            self.discarded = view.discards().len() as u8;
        }
    }

    /// Takes note of the next turn, and of the board `after` it. Returns its action plus 1, as red's owner numbers it,
    /// or 0 for a pass.
    #[inline(always)]
    pub fn note_turn(&mut self, players: usize, play: Option<Move>, after: Board) -> u8 {
        /// For each turtle, its two places in a vector of distances.
        const ONLY: [[u8; 16]; TURTLES] = tabulate!(|turtle| ((0xff << 64 | 0xff_u128) << (8 * turtle)).to_le_bytes());
        let seat = usize::from(self.mover).min(TURTLES - 1);
        let ends_round = seat + 1 == players;
        (self.mover, self.round) =
            (if ends_round { 0 } else { self.mover + 1 }, self.round.saturating_add(ends_round.into()));
        self.turns += 1;
        let Some(play) = play else {
            (self.passes[seat], self.last_actions[seat]) = (self.passes[seat].saturating_add(1), 0);
            return 0;
        };
        self.last_actions[seat] = number_of(play) as u8 + 1;
        self.discards[play.card.index()] = self.discards[play.card.index()].wrapping_add(1);
        self.discarded = self.discarded.saturating_add(1);
        let (now, then) = (after.fields(), std::mem::replace(&mut self.board, after).fields());
        let distances = joined([now, then]).saturating_sub(joined([then, now]));
        // The distance of the turtle that the card was played on counts as moved, and any other's as carried.
        let own = distances & u8x16::from_array(ONLY[play.turtle.index()]);
        let [moved, carried] = &mut self.distances[seat];
        (*moved, *carried) = (moved.saturating_add(own), carried.saturating_add(distances ^ own));
        self.last_actions[seat]
    }

    /// The discards have become the pile.
    #[inline]
    pub fn note_reshuffle(&mut self) {
        (self.discards, self.discarded) = ([0; _], 0);
    }

    /// Writes a seat's observation and action mask over zeros, and returns its legal actions.
    #[inline(always)]
    pub fn write(
        &self,
        from: &Viewpoint,
        hand: impl Iterator<Item = Card>,
        row: &mut [u8],
        mask: &mut [i8],
    ) -> ActionSet {
        let (&Viewpoint { rules, players, role, .. }, seats) = (from, from.seats());
        let (row, custom) = row.split_first_chunk_mut::<SIZE>().expect("a row has every standard part");
        let (custom_hand, custom_discards) = custom.split_at_mut(custom.len() / 2);
        // The parts are written in their order, since each spills into the next.
        for (kind, parts) in [[MOVED_FORWARD, MOVED_BACK], [CARRIED_FORWARD, CARRIED_BACK]].into_iter().enumerate() {
            let by_seat = seats.map(|seat| turned(self.distances[seat][kind], role));
            for (half, part) in parts.into_iter().enumerate() {
                for (places, sums) in by_seat.iter().enumerate() {
                    row[part.start + places * TURTLES..][..8].copy_from_slice(&sums[half]);
                }
            }
        }
        for (places, seat) in seats.into_iter().enumerate() {
            (row[PASSES][places], row[LAST_ACTION][places]) =
                (self.passes[seat], number_from(role, self.last_actions[seat]));
        }
        let [fields, heights] = turned(joined([self.board.fields(), self.board.heights()]), role);
        row[FIELD].copy_from_slice(&fields[..TURTLES]);
        row[HEIGHT].copy_from_slice(&heights[..TURTLES]);
        self.write_discards(rules, role, row, custom_discards);
        row[COLOUR][role.index()] = 1;
        (row[PLAYERS.start], row[SEAT.start]) = (players as u8, from.seat as u8);
        (row[ROUND.start], row[CABBAGE.start]) = (self.round, rules.cabbage());
        if from.roles.is_some() || from.series.is_some() {
            from.write_roles_and_series(row);
        }
        let mut held = 0;
        for card in hand.map(|card| card_from(role, card)) {
            *row[HAND].get_mut(card.index()).unwrap_or_else(|| &mut custom_hand[custom_place(card)]) += 1;
            held |= actions_of(card);
        }
        let legal = if from.is_to_move { held & allowed_actions(rules, self.board.counted_from(role)) } else { 0 };
        write_mask(legal, mask);
        legal
    }

    #[inline(always)]
    fn write_discards(&self, rules: &Rules, role: Colour, row: &mut [u8; SIZE], custom: &mut [u8]) {
        /// For each role, where the cards of each turtle begin.
        const STARTS: [[u8; TURTLES]; TURTLES] =
            tabulate!(|role| tabulate!(|turtle| ((role + turtle) % TURTLES * 5) as u8));
        const COLOURED: usize = 5 * TURTLES;
        for (turtle, start) in STARTS[role.index()].into_iter().enumerate() {
            let (from, to) = (usize::from(start).min(COLOURED), DISCARDS.start + 5 * turtle);
            row[to..to + 8].copy_from_slice(&self.discards[from..from + 8]);
        }
        row[DISCARDS][COLOURED..].copy_from_slice(&self.discards[COLOURED..Card::STANDARD.len()]);
        if !custom.is_empty() {
            for card in rules.cards().skip(Card::STANDARD.len()) {
                custom[custom_place(card_from(role, card))] = self.discards[card.index()];
            }
        }
    }

    /// Does [`Self::write`] for a view of this observer's game.
    #[inline]
    pub fn write_view(&mut self, view: &View, row: &mut [u8], mask: &mut [i8]) -> ActionSet {
        self.catch_up(view);
        let from = Viewpoint {
            rules: view.rules(),
            players: view.players(),
            seat: view.seat(),
            role: view.role(),
            roles: view.roles(),
            series: view.series(),
            is_to_move: !view.legal_moves().is_empty(),
        };
        self.write(&from, view.hand().iter().copied(), row, mask)
    }
}

#[inline(always)]
fn write_mask(legal: ActionSet, mask: &mut [i8]) {
    static BITS: [[i8; 8]; 256] = tabulate!(|byte| tabulate!(|bit| (byte >> bit & 1) as i8));
    let mut write_eight =
        |first: usize| mask[first..first + 8].copy_from_slice(&BITS[usize::from((legal >> first) as u8)]);
    (0..actions(0) / 8).for_each(|word| write_eight(8 * word));
    write_eight(actions(0) - 8);
    (actions(0)..).zip(&mut mask[actions(0)..]).for_each(|(action, is_legal)| *is_legal = (legal >> action & 1) as i8);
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
    /// This many rows of zeros.
    pub fn blank(rules: &Rules, rows: usize) -> Self {
        let definitions = rules.definitions().len();
        Self { definitions, numbers: vec![0; rows * size(definitions)], masks: vec![0; rows * actions(definitions)] }
    }

    /// A row for each of these views of games by these rules, each with the observer of its game.
    pub fn of<'a, 'b: 'a>(
        rules: &Rules,
        views: impl ExactSizeIterator<Item = (&'a mut Observer, &'a View<'b>)>,
    ) -> Self {
        let mut all = Self::blank(rules, views.len());
        for ((row, mask), (observer, view)) in all.rows().zip(views) {
            observer.write_view(view, row, mask);
        }
        all
    }

    /// Each observation with its mask.
    #[inline]
    pub fn rows(&mut self) -> impl Iterator<Item = (&mut [u8], &mut [i8])> {
        self.numbers
            .chunks_exact_mut(size(self.definitions))
            .zip(self.masks.chunks_exact_mut(actions(self.definitions)))
    }

    /// Adds a row of zeros, and returns it with its mask.
    #[inline]
    pub fn push_blank(&mut self) -> (&mut [u8], &mut [i8]) {
        let (numbers, masks) = (self.numbers.len(), self.masks.len());
        self.numbers.resize(numbers + size(self.definitions), 0);
        self.masks.resize(masks + actions(self.definitions), 0);
        (&mut self.numbers[numbers..], &mut self.masks[masks..])
    }

    /// Adds the rows of another.
    pub fn append(&mut self, other: &Self) {
        self.numbers.extend(&other.numbers);
        self.masks.extend(&other.masks);
    }
}
