//! The board as the network sees it: by rank and by distance from the cabbage, so that no colour is special and the
//! weights of one track suit another.
//!
//! Nothing here branches, so that the compiler can work out the boards after many moves side by side.

use shell_sprint_engine::TURTLES;

use super::layout::{GAPS, PLACES};

/// Each array is by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places {
    pub fields: [u8; TURTLES],
    pub heights: [u8; TURTLES],
    /// The turtles on fields behind it, or under it. All on the start have rank 0.
    pub ranks: [u8; TURTLES],
}

/// What one board looks like to the owner of one turtle: which rows and blocks count. Each array is by colour.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub places: [u8; TURTLES],
    pub gaps: [u8; TURTLES],
    pub blocks: [u8; TURTLES],
    pub own_rank: u8,
    pub leader: u8,
}

#[inline(always)]
fn either(condition: bool, yes: u8, no: u8) -> u8 {
    std::hint::select_unpredictable(condition, yes, no)
}

/// The entry of a colour, without an index that would differ from lane to lane.
#[inline(always)]
fn entry(by_colour: &[u8; TURTLES], turtle: u8) -> u8 {
    let mut found = 0;
    for (colour, &entry) in by_colour.iter().enumerate() {
        found |= either(colour as u8 == turtle, entry, 0);
    }
    found
}

/// `number * base + digit`, which always fits here. It wraps only so that no check for overflow adds a branch.
#[inline(always)]
fn digits(number: u8, base: usize, digit: u8) -> u8 {
    number.wrapping_mul(base as u8).wrapping_add(digit)
}

#[inline(always)]
pub fn place(field: u8, cabbage: u8) -> u8 {
    either(field == 0, PLACES as u8 - 1, cabbage.wrapping_sub(field).min(PLACES as u8 - 2))
}

impl Places {
    #[inline(always)]
    pub fn count_on(&self, field: u8) -> u8 {
        self.fields.iter().fold(0, |count: u8, &other| count.wrapping_add((other == field).into()))
    }

    #[inline(always)]
    pub fn leading_field(&self) -> u8 {
        self.fields.iter().fold(0, |most, &field| most.max(field))
    }

    /// The engine's `Board::after`, for a legal move.
    #[inline(always)]
    pub fn after(&self, moved: u8, steps: i8, cabbage: u8) -> Self {
        let from = entry(&self.fields, moved);
        let under = entry(&self.heights, moved);
        let to = (from as i8).wrapping_add(steps).max(0).min(cabbage as i8) as u8;
        let rise = self.count_on(to).wrapping_sub(under);
        let Self { mut fields, mut heights, .. } = *self;
        for turtle in 0..TURTLES {
            let moves = (fields[turtle] == from) & (heights[turtle] > under) | (turtle as u8 == moved);
            fields[turtle] = either(moves, to, fields[turtle]);
            heights[turtle] = either(moves, either(to == 0, 0, heights[turtle].wrapping_add(rise)), heights[turtle]);
        }
        let mut ranks = heights;
        for (rank, own) in ranks.iter_mut().zip(fields) {
            for other in fields {
                *rank = rank.wrapping_add(((other as i8) < own as i8).into());
            }
        }
        Self { fields, heights, ranks }
    }

    #[inline(always)]
    pub fn outlook(&self, own: u8, cabbage: u8) -> Outlook {
        let own_field = entry(&self.fields, own);
        let own_rank = entry(&self.ranks, own);
        let leader = digits(own_rank, PLACES, place(self.leading_field(), cabbage));
        let mut outlook = Outlook { own_rank, leader, ..Outlook::default() };
        for turtle in 0..TURTLES {
            let is_own = turtle as u8 == own;
            let rank = self.ranks[turtle];
            let gap = self.fields[turtle].wrapping_sub(own_field) as i8;
            let apart = gap.clamp(-2, 2).wrapping_add(5) as u8;
            let relation = either((gap == 0) & (own_field > 0), either(rank < own_rank, 1, 2), apart);
            let placed = digits(rank, PLACES, place(self.fields[turtle], cabbage));
            outlook.places[turtle] = digits(digits(placed, 2, self.heights[turtle].min(1)), 2, is_own.into());
            outlook.gaps[turtle] =
                digits(digits(own_rank, TURTLES, rank), GAPS, gap.clamp(-4, 4).wrapping_add(4) as u8);
            outlook.blocks[turtle] = digits(either(is_own, 0, relation), TURTLES, rank);
        }
        outlook
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Board, Colour, Dice, Game, Key, Rules};

    use super::*;

    fn places_of(board: &Board) -> Places {
        let spots = Colour::ALL.map(|turtle| board.spot(turtle));
        let ranks = spots.map(|spot| spots.iter().filter(|&&other| other < spot).count() as u8);
        Places { fields: spots.map(|spot| spot.field), heights: spots.map(|spot| spot.height), ranks }
    }

    #[test]
    fn moves_lead_where_they_do_in_the_reference_engine() {
        for stones in ["1", "8", "24"] {
            let changes = [("stones", stones), ("deck.colour+++", "2"), ("deck.rainbow--", "6"), ("finishers", "4")];
            let rules = Rules::sprint().with(&changes).unwrap();
            for key in (0..50).map(Key::from_seed) {
                let mut game = Game::deal(&rules, 3, key);
                while !game.is_over() {
                    let legal = game.legal_moves();
                    for &play in &legal {
                        let after =
                            places_of(game.board()).after(play.turtle as u8, play.card.steps(), rules.cabbage());
                        assert_eq!(after, places_of(&game.board().after(&rules, play)));
                    }
                    game.play((!legal.is_empty()).then(|| Dice::new(key.child(0), game.turns()).pick(&legal)));
                }
            }
        }
    }
}
