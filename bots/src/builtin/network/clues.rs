//! Which rows of evidence a move looks up.

use shell_sprint_engine::{Card, Move, TURTLES};

use super::layout::{DISTANCES, PLACES, SPACING_ROWS, STAGE_ROWS, STAGES, TOWER_ROWS, WAYS};
use super::places::{Places, place};

/// By card: its way, and its row among those of one pattern of towers and one moved rank.
const CARDS: [[u8; 2]; Card::KINDS] = {
    let mut cards = [[0; 2]; Card::KINDS];
    let mut card = 0;
    while card < Card::KINDS {
        let wildness = (card / DISTANCES).saturating_sub(TURTLES - 1);
        cards[card] = [[0, 0, 1, 2, 2][card % DISTANCES], (card % DISTANCES * 3 + wildness) as u8];
        card += 1;
    }
    cards
};

/// What the evidence of every move from one board depends on.
pub struct Scene<'a> {
    places: &'a Places,
    cabbage: u8,
    /// The first row of each group that fits the board.
    firsts: [usize; 3],
}

/// The rows that one move's evidence is the sum of.
#[derive(Clone, Copy)]
pub struct Clue {
    pub rows: [usize; 3],
    ranks: [u8; TURTLES],
    moved: u8,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(places: &'a Places, cabbage: u8) -> Self {
        // The fields in the order of the ranks. Those on the start share rank 0, and leave the next ones as 0.
        let by_rank = |all: u64, (&field, &rank): (&u8, &u8)| all | u64::from(field).wrapping_shl(8 * u32::from(rank));
        let fields = places.fields.iter().zip(&places.ranks).fold(0, by_rank).to_le_bytes();
        let mut spacing = usize::from(fields[0] == 0);
        let mut towers = 0;
        for rank in 1..TURTLES {
            let gap = fields[rank].wrapping_sub(fields[rank - 1]);
            spacing = 3 * spacing + usize::from(gap.min(2));
            towers = 2 * towers + usize::from((gap == 0) & (fields[rank] > 0));
        }
        let stage = usize::from(cabbage.wrapping_sub(fields[TURTLES - 1])).min(STAGES - 1);
        let firsts = [
            SPACING_ROWS.start + spacing * TURTLES * WAYS,
            TOWER_ROWS.start + towers * TURTLES * DISTANCES * 3,
            STAGE_ROWS.start + stage * TURTLES * WAYS * PLACES,
        ];
        Self { places, cabbage, firsts }
    }

    #[inline(always)]
    pub fn clue(&self, play: Move) -> Clue {
        let turtle = play.turtle.index();
        let rank = usize::from(self.places.ranks[turtle]);
        let [way, card] = CARDS[play.card.index()];
        let way = rank * WAYS + usize::from(way);
        let rows = [
            self.firsts[0] + way,
            self.firsts[1] + rank * DISTANCES * 3 + usize::from(card),
            self.firsts[2] + way * PLACES + usize::from(place(self.places.fields[turtle], self.cabbage)),
        ];
        Clue { rows, ranks: self.places.ranks, moved: turtle as u8 }
    }
}

impl Clue {
    /// Which of a row's numbers speaks of a colour, or of a style. The styles' numbers follow the colours'.
    #[inline(always)]
    pub fn output(&self, subject: usize) -> usize {
        match self.ranks.get(subject) {
            Some(&rank) => std::hint::select_unpredictable(subject == usize::from(self.moved), TURTLES, rank.into()),
            None => subject + 1,
        }
    }
}
