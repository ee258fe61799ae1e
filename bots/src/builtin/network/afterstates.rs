//! The sparse inputs after each of several moves, worked out with one move in each lane of a vector.

use shell_sprint_engine::{Board, Colour, Move, Rules, TURTLES};

use super::ranked_board::{Boards, RankedBoard, SparseInputs};

/// The lanes for the moves of one turn.
pub const MOVE_LANES: usize = 16;

/// The fields of [`SparseInputs`] with a lane for each move, and where the turtles then are.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Afterstates<const LANES: usize> {
    pub field_rows: [[u8; LANES]; TURTLES],
    pub gap_rows: [[u8; LANES]; TURTLES],
    pub blocks: [[u8; LANES]; TURTLES],
    pub own_rank: [u8; LANES],
    pub leader_row: [u8; LANES],
    pub expert: [u8; LANES],
    pub on_cabbage: [u8; LANES],
    fields: [[u8; LANES]; TURTLES],
}

impl Afterstates<MOVE_LANES> {
    /// Takes up to [`MOVE_LANES`] legal moves of the player who owns `own`.
    #[inline(always)]
    pub fn new(board: &Board, moves: &[Move], own: Colour, rules: &Rules) -> Self {
        let (mut all, owners, cabbage) = (Self::BLANK, &[own as u8; _], rules.cabbage());
        if rules.has_standard_movement() {
            // The bytes are gathered in registers, since the CPU would wait long to read back ones written singly.
            let (before, mut turtles, mut steps) = (RankedBoard::of(board), 0_u128, 0_u128);
            for play in moves.iter().rev() {
                turtles = turtles << 8 | play.turtle as u128;
                steps = steps << 8 | u128::from(rules.effect(play.card).steps.cast_unsigned());
            }
            let (turtles, steps) = (turtles.to_le_bytes(), steps.to_le_bytes());
            all.set(
                #[inline(always)]
                |lane| before.shifted(turtles[lane], steps[lane].cast_signed(), cabbage),
                owners,
                cabbage,
            );
        } else {
            let boards: Boards<MOVE_LANES> =
                moved_by_the_engine(moves.iter().map(|&play| (*board, play)).enumerate(), rules);
            all.set(
                #[inline(always)]
                |lane| RankedBoard::in_lane(&boards, lane),
                owners,
                cabbage,
            );
        }
        all
    }
}

impl<const LANES: usize> Afterstates<LANES> {
    pub const BLANK: Self = Self {
        field_rows: [[0; _]; _],
        gap_rows: [[0; _]; _],
        blocks: [[0; _]; _],
        own_rank: [0; _],
        leader_row: [0; _],
        expert: [0; _],
        on_cabbage: [0; _],
        fields: [[0; _]; _],
    };

    /// `after` gives the board of each lane, and must not branch. `owners` has the index of each lane's own turtle.
    #[inline(always)]
    pub fn set(&mut self, after: impl Fn(usize) -> RankedBoard, owners: &[u8; LANES], cabbage: u8) {
        for (lane, &own) in owners.iter().enumerate() {
            let after = after(lane);
            let sparse = after.sparse(own, cabbage);
            for turtle in 0..TURTLES {
                self.field_rows[turtle][lane] = sparse.field_rows[turtle];
                self.gap_rows[turtle][lane] = sparse.gap_rows[turtle];
                self.blocks[turtle][lane] = sparse.blocks[turtle];
                self.fields[turtle][lane] = after.fields[turtle];
            }
            self.own_rank[lane] = sparse.own_rank;
            self.leader_row[lane] = sparse.leader_row;
            self.expert[lane] = sparse.expert;
            self.on_cabbage[lane] = after.count_on(cabbage);
        }
    }

    /// Each turtle's field.
    pub fn fields(&self, lane: usize) -> [u8; TURTLES] {
        self.fields.each_ref().map(|fields| fields[lane])
    }

    #[inline(always)]
    pub fn sparse(&self, lane: usize) -> SparseInputs {
        let mut sparse = SparseInputs {
            own_rank: self.own_rank[lane],
            leader_row: self.leader_row[lane],
            expert: self.expert[lane],
            ..SparseInputs::default()
        };
        for turtle in 0..TURTLES {
            sparse.field_rows[turtle] = self.field_rows[turtle][lane];
            sparse.gap_rows[turtle] = self.gap_rows[turtle][lane];
            sparse.blocks[turtle] = self.blocks[turtle][lane];
        }
        sparse
    }
}

/// The boards after some moves, each of which comes with its lane and the board before it.
#[inline(never)]
pub fn moved_by_the_engine<const LANES: usize>(
    moves: impl Iterator<Item = (usize, (Board, Move))>,
    rules: &Rules,
) -> Boards<LANES> {
    let [mut fields, mut heights] = [[[0; LANES]; TURTLES]; 2];
    for (lane, (board, play)) in moves {
        for (turtle, spot) in board.after(rules, play).spots().into_iter().enumerate() {
            (fields[turtle][lane], heights[turtle][lane]) = (spot.field, spot.height);
        }
    }
    [fields, heights]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shell_sprint_engine::Atlas;

    use super::*;

    fn ranked(board: &Board) -> RankedBoard {
        let (spots, ranked) = (board.spots(), RankedBoard::of(board));
        let ranks = spots.map(|spot| spots.iter().filter(|&&other| other < spot).count() as u8);
        assert_eq!((ranked.ranks(), &board.shared_ranks()[..TURTLES]), (ranks, &ranks[..]));
        ranked
    }

    /// Checks every legal move of every card. Returns the boards that they lead to.
    fn check_moves(rules: &Rules, board: &Board, own: Colour) -> Vec<Board> {
        let all = rules.cards().flat_map(|card| Colour::ALL.map(|turtle| Move { card, turtle }));
        let legal: Vec<Move> = all.filter(|&play| board.allows(rules, play)).collect();
        let cabbage = rules.cabbage();
        for moves in legal.chunks(MOVE_LANES) {
            let lanes = Afterstates::new(board, moves, own, rules);
            for (lane, &play) in moves.iter().enumerate() {
                let after = board.after(rules, play);
                assert_eq!(lanes.sparse(lane), ranked(&after).sparse(own as u8, cabbage));
                assert_eq!(lanes.fields(lane), ranked(&after).fields);
                assert_eq!(usize::from(lanes.on_cabbage[lane]), after.count_on(cabbage));
            }
        }
        legal.iter().map(|&play| board.after(rules, play)).collect()
    }

    fn rules(stones: usize) -> Rules {
        Rules::sprint().with(&[("stones", &stones.to_string())]).unwrap()
    }

    #[test]
    fn every_move_on_every_board_of_a_short_track_is_the_engines() {
        // The counts are those of any set of turtles on the start, and an ordered tower on every other field.
        for (stones, boards) in [(1, 1631), (2, 5056), (4, 25_946)] {
            let rules = rules(stones);
            let mut seen = HashSet::from([Board::default()]);
            let mut unchecked = vec![Board::default()];
            while let Some(board) = unchecked.pop() {
                let reached = check_moves(&rules, &board, Colour::ALL[seen.len() % TURTLES]);
                unchecked.extend(reached.into_iter().filter(|&board| seen.insert(board)));
            }
            assert_eq!(seen.len(), boards);
        }
    }

    /// The atlas has every board once, but for the order of the colours.
    #[test]
    fn every_move_on_every_shape_of_a_long_track_is_the_engines() {
        let custom =
            [("card.x.target", "leader"), ("card.x.steps", "-1"), ("card.x.riders", "shed"), ("stone.3.steps", "2")];
        for rules in [rules(8), rules(24), rules(6).with(&custom).unwrap()] {
            let atlas = Atlas::new(&rules);
            for shape in 0..atlas.positions() / TURTLES {
                let (board, own) = atlas.example(shape * TURTLES + shape % TURTLES);
                check_moves(&rules, board, own);
            }
        }
    }
}
