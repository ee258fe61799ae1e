//! Which moves get a value, and which of them is played.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Card, Colour, Dice, MAX_HAND, Move, Moves, TURTLES, Target, tabulate};

use super::layout::DISTANCES;

pub const MOST_MOVES: usize = MAX_HAND * TURTLES;

/// The legal moves that are not dominated. A rainbow's move is dominated if another card makes it too, since the
/// rainbow is the better card to keep.
#[inline(always)]
pub fn undominated(legal: &[Move]) -> Moves {
    // A move is one bit for its distance and turtle. These are each card's bits for the first turtle, with a rainbow's
    // in the second column. A custom card has none, so its moves are always kept.
    const BITS: [[u32; 2]; Card::KINDS] = tabulate!(|card| {
        let bit = (Card::ALL[card].definition().is_none() as u32) << (card % DISTANCES * TURTLES);
        if matches!(Card::ALL[card].target(), Target::Rainbow) { [0, bit] } else { [bit, 0] }
    });
    let bit = |play: &Move, as_rainbow: usize| BITS[play.card.index()][as_rainbow] << play.turtle.index();
    let without_rainbows = legal.iter().fold(0, |bits, play| bits | bit(play, 0));
    // Each move is written, and kept only if it counts, since a branch here could not be predicted.
    let mut moves = Moves::from([Move { card: Card::ALL[0], turtle: Colour::Red }; _]);
    let mut kept = 0;
    for play in legal {
        moves[kept] = *play;
        kept += usize::from(without_rainbows & bit(play, 1) == 0);
    }
    moves.truncate(kept);
    moves
}

/// The index of the highest value. The dice break a tie, which would else favour a colour.
#[inline(always)]
pub fn argmax(values: &[f32], dice: Dice) -> usize {
    let most = values.iter().fold(f32::MIN, |most, &value| if value > most { value } else { most });
    let tied = (0..).zip(values).fold(0_u64, |bits, (index, &value)| bits | u64::from(value == most) << index);
    if tied.is_power_of_two() {
        return tied.trailing_zeros() as usize;
    }
    dice.pick(&(0..values.len()).filter(|index| tied >> index & 1 == 1).collect::<ArrayVec<_, MOST_MOVES>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rainbow_is_dominated_only_where_another_card_makes_its_move() {
        let play = |card: &str, turtle| Move { card: shell_sprint_engine::Rules::sprint().card(card).unwrap(), turtle };
        let kept = [play("red+", Colour::Red), play("rainbow+", Colour::Blue), play("rainbow-", Colour::Red)];
        assert_eq!(undominated(&[&[play("rainbow+", Colour::Red)], &kept[..]].concat())[..], kept);
    }
}
