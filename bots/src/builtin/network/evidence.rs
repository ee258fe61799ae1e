//! Which rows of the evidence table a move looks up.

use std::hint::select_unpredictable;

use shell_sprint_engine::{Board, Card, MAX_DEFINITIONS, Move, TURTLES, tabulate};

use super::layout::*;
use super::ranked_board::field_bucket;

/// Four row numbers in one word, so that they are added up together.
const fn packed([spacing, tower, phase, custom]: [usize; 4]) -> u64 {
    spacing as u64 | (tower as u64) << 16 | (phase as u64) << 32 | (custom as u64) << 48
}

/// What each standard card adds to the rows: by its step bucket, and by its distance and its kind of target. It has
/// room for any byte, so that no index has to be checked.
static BY_CARD: [u64; 256] = tabulate!(|card| {
    let (bucket, wildness) = ([0, 0, 1, 2, 2][card % DISTANCES], (card / DISTANCES).saturating_sub(TURTLES - 1));
    packed([bucket, card % DISTANCES * 3 + wildness, bucket * FIELD_BUCKETS, 0])
});
/// What each rank of the moved turtle adds, and then each tower pattern.
const BY_RANK: u64 = packed([STEP_BUCKETS, DISTANCES * 3, STEP_BUCKETS * FIELD_BUCKETS, MAX_DEFINITIONS]);
const BY_TOWERS: u64 = packed([0, TURTLES * DISTANCES * 3, 0, TURTLES * MAX_DEFINITIONS]);
const FIRST_ROWS: u64 = packed([SPACING_ROWS.start, TOWER_ROWS.start, PHASE_ROWS.start, CUSTOM_CARD_ROWS.start]);

/// The part of the lookup that all moves from one board share.
#[derive(Clone, Copy)]
pub struct BoardPattern {
    /// These two are indexed by colour.
    ranks: [u8; 8],
    field_buckets: [u8; 8],
    /// The first row of each group that fits the board.
    firsts: u64,
    /// The fields between the leader and the cabbage.
    pub to_go: u8,
}

/// The rows whose sum is one move's evidence.
#[derive(Clone, Copy)]
pub struct EvidenceRows {
    rows: u64,
    ranks: [u8; 8],
    play: Move,
}

/// For each of four bytes: 1 if it is above `number`, and else 0.
#[inline(always)]
fn above(bytes: u32, number: u32) -> u32 {
    const ONES: u32 = 0x0101_0101;
    bytes.wrapping_add(ONES * (127 - number)) >> 7 & ONES
}

/// The number that four bytes are the digits of, with the lowest byte first.
#[inline(always)]
fn number_of(digits: u32, base: u32) -> usize {
    (digits.wrapping_mul(u32::from_le_bytes([0, 1, 2, 3].map(|power| base.pow(power) as u8))) >> 24) as usize
}

impl BoardPattern {
    #[inline(always)]
    pub fn new(board: &Board, cabbage: u8) -> Self {
        let (by_colour, ranks) = (board.fields(), board.shared_ranks());
        // This sorts the fields by rank. Turtles on the start share rank 0, and the ranks that they skip get field 0.
        let by_rank = |all: u64, it: usize| all | u64::from(by_colour[it]).wrapping_shl(8 * u32::from(ranks[it]));
        let fields = (0..TURTLES).fold(0, by_rank);
        let (behind, ahead) = (fields as u32, (fields >> 8) as u32);
        let gaps = ahead.wrapping_sub(behind);
        let spacing = usize::from(fields as u8 == 0) * SPACINGS / 2 + number_of(above(gaps, 0) + above(gaps, 1), 3);
        let towers = number_of(above(ahead, 0) & !above(gaps, 0), 2);
        let to_go = cabbage.wrapping_sub((ahead >> 24) as u8);
        let [fine_phase, phase] = [FINE_PHASES, PHASES].map(|phases| usize::from(to_go).min(phases - 1));
        let by_phase = packed([fine_phase * SPACINGS + spacing, 0, phase * FIELD_BUCKETS, 0]);
        let firsts = FIRST_ROWS + by_phase * (TURTLES * STEP_BUCKETS) as u64 + towers as u64 * BY_TOWERS;
        let mut field_buckets = by_colour;
        for field in &mut field_buckets {
            *field = field_bucket(*field, cabbage);
        }
        Self { ranks, field_buckets, firsts, to_go }
    }

    /// `stand_in` is the standard card that is most like the move's.
    #[inline(always)]
    pub fn rows(&self, play: Move, stand_in: Card) -> EvidenceRows {
        let turtle = play.turtle.index();
        let by_turtle = u64::from(self.ranks[turtle]) * BY_RANK + packed([0, 0, self.field_buckets[turtle].into(), 0]);
        EvidenceRows { rows: self.firsts + by_turtle + BY_CARD[stand_in.index()], ranks: self.ranks, play }
    }
}

impl EvidenceRows {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        let row = |group: u32| (self.rows >> (16 * group)) as u16;
        for group in 0..3 {
            visit(row(group).into());
        }
        if let Some(definition) = self.play.card.definition() {
            visit((row(3) + definition as u16).into());
        }
    }

    /// The column that holds the evidence for a subject. The subjects are the five colours, and then the styles.
    #[inline(always)]
    pub fn output(&self, subject: usize) -> usize {
        // A colour's column is its rank, but the moved turtle has one of its own, and the styles follow that.
        let column = match subject {
            ..TURTLES => select_unpredictable(subject == self.play.turtle.index(), TURTLES, self.ranks[subject].into()),
            _ => subject + 1,
        };
        column % EVIDENCE_OUTPUTS
    }
}
