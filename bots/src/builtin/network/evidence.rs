//! Which rows of the evidence table a move looks up.

use shell_sprint_engine::{Card, MAX_DEFINITIONS, Move, TURTLES, tabulate};

use super::layout::*;
use super::ranked_board::{RankedBoard, field_bucket};

/// For each card, its step bucket and its offset among the tower rows of one pattern and one moved rank.
const CARDS: [[u8; 2]; Card::STANDARD.len()] = tabulate!(|card| {
    let wildness = (card / DISTANCES).saturating_sub(TURTLES - 1);
    [[0, 0, 1, 2, 2][card % DISTANCES], (card % DISTANCES * 3 + wildness) as u8]
});

/// The part of the lookup that all moves from one board share.
pub struct BoardPattern<'a> {
    board: &'a RankedBoard,
    cabbage: u8,
    /// The first row of each group that fits the board.
    firsts: [usize; 4],
}

/// The rows whose sum is one move's evidence.
#[derive(Clone, Copy)]
pub struct EvidenceRows {
    indices: [usize; 3],
    custom_card: Option<u16>,
    ranks: [u8; TURTLES],
    moved: u8,
}

impl<'a> BoardPattern<'a> {
    #[inline(always)]
    pub fn new(board: &'a RankedBoard, cabbage: u8) -> Self {
        // This sorts the fields by rank. Turtles on the start share rank 0, and the ranks that they skip get field 0.
        let by_rank = |all: u64, (&field, &rank): (&u8, &u8)| all | u64::from(field).wrapping_shl(8 * u32::from(rank));
        let fields = board.fields.iter().zip(&board.ranks).fold(0, by_rank).to_le_bytes();
        let mut spacing = usize::from(fields[0] == 0);
        let mut towers = 0;
        for rank in 1..TURTLES {
            let gap = fields[rank].wrapping_sub(fields[rank - 1]);
            spacing = 3 * spacing + usize::from(gap.min(2));
            towers = 2 * towers + usize::from((gap == 0) & (fields[rank] > 0));
        }
        let to_go = usize::from(cabbage.wrapping_sub(fields[TURTLES - 1]));
        let firsts = [
            SPACING_ROWS.start + (to_go.min(FINE_PHASES - 1) * SPACINGS + spacing) * TURTLES * STEP_BUCKETS,
            TOWER_ROWS.start + towers * TURTLES * DISTANCES * 3,
            PHASE_ROWS.start + to_go.min(PHASES - 1) * TURTLES * STEP_BUCKETS * FIELD_BUCKETS,
            CUSTOM_CARD_ROWS.start + towers * TURTLES * MAX_DEFINITIONS,
        ];
        Self { board, cabbage, firsts }
    }

    /// `stand_in` is the standard card that is most like the move's.
    #[inline(always)]
    pub fn rows(&self, play: Move, stand_in: Card) -> EvidenceRows {
        let turtle = play.turtle.index();
        let rank = usize::from(self.board.ranks[turtle]);
        let [bucket, card] = CARDS[stand_in.index()];
        let bucket = rank * STEP_BUCKETS + usize::from(bucket);
        let field = usize::from(field_bucket(self.board.fields[turtle], self.cabbage));
        let indices = [
            self.firsts[0] + bucket,
            self.firsts[1] + rank * DISTANCES * 3 + usize::from(card),
            self.firsts[2] + bucket * FIELD_BUCKETS + field,
        ];
        let custom_card = play.card.definition().map(|it| (self.firsts[3] + rank * MAX_DEFINITIONS + it) as u16);
        EvidenceRows { indices, custom_card, ranks: self.board.ranks, moved: turtle as u8 }
    }
}

impl EvidenceRows {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for row in self.indices {
            visit(row);
        }
        if let Some(row) = self.custom_card {
            visit(row.into());
        }
    }

    /// The column that holds the evidence for a subject. The subjects are the five colours, and then the styles.
    #[inline(always)]
    pub fn output(&self, subject: usize) -> usize {
        let output = match self.ranks.get(subject) {
            Some(&rank) => std::hint::select_unpredictable(subject == usize::from(self.moved), TURTLES, rank.into()),
            None => subject + 1,
        };
        output % EVIDENCE_OUTPUTS
    }
}
