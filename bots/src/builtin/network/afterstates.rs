//! The sparse inputs after each of several moves, worked out with one move in each lane of a vector.

use shell_sprint_engine::{Colour, Move, Rules, TURTLES};

use super::ranked_board::{RankedBoard, SparseInputs};

pub const MOVE_LANES: usize = 16;

type ByteLanes = [u8; MOVE_LANES];

/// The fields of [`SparseInputs`] with a lane for each move, and where the turtles then are.
#[derive(Default)]
pub struct Afterstates {
    field_rows: [ByteLanes; TURTLES],
    gap_rows: [ByteLanes; TURTLES],
    blocks: [ByteLanes; TURTLES],
    own_rank: ByteLanes,
    leader_row: ByteLanes,
    expert: ByteLanes,
    fields: [ByteLanes; TURTLES],
    pub on_cabbage: ByteLanes,
}

impl Afterstates {
    /// Takes up to [`MOVE_LANES`] legal moves of the player who owns `own`.
    #[inline(always)]
    pub fn new(board: RankedBoard, moves: &[Move], own: Colour, rules: &Rules) -> Self {
        let (mut all, cabbage) = (Self::default(), rules.cabbage());
        if !rules.has_standard_movement() {
            return Self::one_by_one(board, moves, own, rules);
        }
        let mut turtles = [0; MOVE_LANES];
        let mut steps = [0; MOVE_LANES];
        for ((turtle, steps), play) in turtles.iter_mut().zip(&mut steps).zip(moves) {
            *turtle = play.turtle as u8;
            *steps = rules.effect(play.card).steps;
        }
        for lane in 0..MOVE_LANES {
            all.set(lane, &board.shifted(turtles[lane], steps[lane], cabbage), own, cabbage);
        }
        all
    }

    #[inline(never)]
    fn one_by_one(board: RankedBoard, moves: &[Move], own: Colour, rules: &Rules) -> Self {
        let mut all = Self::default();
        for (lane, &play) in (0..MOVE_LANES).zip(moves) {
            all.set(lane, &board.after(rules, play), own, rules.cabbage());
        }
        all
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, after: &RankedBoard, own: Colour, cabbage: u8) {
        let sparse = after.sparse(own as u8, cabbage);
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shell_sprint_engine::{Atlas, Board};

    use super::*;

    fn ranked(board: &Board) -> RankedBoard {
        let spots = Colour::ALL.map(|turtle| board.spot(turtle));
        let ranks = spots.map(|spot| spots.iter().filter(|&&other| other < spot).count() as u8);
        RankedBoard { fields: spots.map(|spot| spot.field), heights: spots.map(|spot| spot.height), ranks }
    }

    /// Checks every legal move of every card, alone and in lanes. Returns the boards that they lead to.
    fn check_moves(rules: &Rules, board: &Board, own: Colour) -> Vec<Board> {
        let all = rules.cards().flat_map(|card| Colour::ALL.map(|turtle| Move { card, turtle }));
        let legal: Vec<Move> = all.filter(|&play| board.allows(rules, play)).collect();
        let (before, cabbage) = (ranked(board), rules.cabbage());
        for moves in legal.chunks(MOVE_LANES) {
            let lanes = Afterstates::new(before, moves, own, rules);
            for (lane, &play) in moves.iter().enumerate() {
                let after = board.after(rules, play);
                assert_eq!(before.after(rules, play), ranked(&after));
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
