//! Which moves are rated, and which of them is played.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Card, Colour, Dice, MAX_HAND, Move, Moves, Plane, TURTLES, Target, tabulate};

use super::layout::{DISTANCES, EVIDENCE_SCALE};

pub const MOST_MOVES: usize = MAX_HAND * TURTLES;

/// A number for each move of a turn.
pub type ByMove = ArrayVec<f32, MOST_MOVES>;

/// `ODDS` tabulates e^-x in this many steps for each nat.
const STEPS_PER_NAT: u32 = 32;
static ODDS: [f32; 512] = {
    let mut odds = [1.0; _];
    let mut step = 1;
    while step < odds.len() {
        // The factor is e^(-1/32). A table needs no `exp`, whose last digit differs between platforms.
        odds[step] = odds[step - 1] * 0.969_233_2;
        step += 1;
    }
    odds
};

/// Gives e^-x for quantised evidence. It stops at 8 nats, so that nothing is ever ruled out.
#[inline(always)]
pub fn evidence_odds(behind: i32) -> f32 {
    ODDS[(behind as u32 / (EVIDENCE_SCALE as u32 / STEPS_PER_NAT)).min(8 * STEPS_PER_NAT - 1) as usize]
}

#[inline(always)]
pub fn sigmoid(logit: i32) -> f32 {
    let against = evidence_odds(logit.wrapping_abs());
    select_unpredictable(logit < 0, against, 1.0) / (1.0 + against)
}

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

#[inline(always)]
fn highest(numbers: &[f32]) -> f32 {
    numbers.iter().fold(f32::MIN, |most, &number| if number > most { number } else { most })
}

/// Replaces each logit with its move's odds against the likeliest, which are the softmax before it is normalised.
/// Returns their sum.
#[inline(always)]
fn make_odds(logits: &mut [f32], temperature: f32) -> f32 {
    let (most, mut total) = (highest(logits), 0.0);
    for logit in logits {
        *logit = odds_at(odds_step(most - *logit, temperature));
        total += *logit;
    }
    total
}

/// The place in `ODDS` of a logit that is this far behind the highest.
#[inline(always)]
fn odds_step(behind: f32, temperature: f32) -> u32 {
    const LAST: f32 = (ODDS.len() - 1) as f32;
    let step = behind * (STEPS_PER_NAT as f32 / temperature);
    rounded_down(if step < LAST { step } else { LAST })
}

/// A word whose lowest 23 bits are the whole part of a number that fits them. A cast would take a branch.
#[inline(always)]
pub fn rounded_down(number: f32) -> u32 {
    // Adding 2^23 leaves the nearest whole number in the lowest bits.
    const WHOLE: f32 = 8_388_608.0;
    (number + WHOLE).to_bits().wrapping_sub((number + WHOLE - WHOLE > number).into())
}

#[inline(always)]
fn odds_at(step: u32) -> f32 {
    ODDS[step as usize % ODDS.len()]
}

/// The chance of each move. At a temperature of 0, the best moves share it all.
#[inline(always)]
pub fn softmax(logits: &[f32], temperature: f32) -> ByMove {
    let mut chances = [0.0; MOST_MOVES];
    chances[..logits.len()].copy_from_slice(logits);
    let total = make_odds(&mut chances[..logits.len()], temperature.max(1e-12));
    chances.iter_mut().for_each(|odds| *odds *= 1.0 / total);
    let mut chances = ByMove::from(chances);
    chances.truncate(logits.len());
    chances
}

/// One move's entry of the [`softmax`], at a temperature above 0. It overwrites the logits.
#[inline(always)]
pub fn chance_of(place: usize, logits: &mut [f32], temperature: f32) -> f32 {
    let total = make_odds(logits, temperature);
    logits[place] * (1.0 / total)
}

/// The mean of a number over the moves, given their chances.
#[inline(always)]
pub fn expected(numbers: &[f32], chances: &[f32]) -> f32 {
    numbers.iter().zip(chances).map(|(number, chance)| number * chance).sum()
}

/// The index of a move that is drawn from the softmax of the logits, which it may overwrite. At a temperature of 0 it is
/// the best.
#[inline(always)]
pub fn sample(logits: &mut [f32], temperature: f32, dice: Dice) -> usize {
    match logits.len() {
        _ if temperature <= 0.0 => argmax(logits, dice),
        1..=10 => sample_padded::<10>(logits, temperature, dice),
        _ => {
            make_odds(logits, temperature);
            dice.weighted(logits)
        }
    }
}

/// Fills the list up with moves that have no chance, since the CPU could not predict where a loop over it ends.
#[inline(always)]
fn sample_padded<const LENGTH: usize>(logits: &[f32], temperature: f32, dice: Dice) -> usize {
    let mut odds: [f32; LENGTH] = [0.0; _];
    for (place, odds) in odds.iter_mut().enumerate() {
        *odds = logits[place.min(logits.len() - 1)];
    }
    make_odds(&mut odds, temperature);
    for (place, odds) in odds.iter_mut().enumerate() {
        *odds *= f32::from(u8::from(place < logits.len()));
    }
    dice.weighted(&odds)
}

/// Does [`sample`] in each lane, at a temperature above 0. A lane has logits in as many planes as it `counts`.
#[inline(always)]
pub fn sample_in_lanes(
    logits: &mut [Plane<f32>],
    counts: &Plane<u8>,
    temperature: f32,
    fractions: &Plane<f32>,
) -> Plane<u8> {
    let (mut most, mut totals, mut chosen) = ([f32::MIN; BATCH], [0.0; BATCH], [0_u8; BATCH]);
    for (number, logits) in (0..).zip(&*logits) {
        for lane in 0..BATCH {
            most[lane] =
                select_unpredictable((number < counts[lane]) & (logits[lane] > most[lane]), logits[lane], most[lane]);
        }
    }
    // Each logit is replaced by the sum of the odds up to its own.
    for (number, logits) in (0..).zip(&mut *logits) {
        for lane in 0..BATCH {
            let odds = odds_at(odds_step(most[lane] - logits[lane], temperature));
            totals[lane] += select_unpredictable(number < counts[lane], odds, 0.0);
        }
        *logits = totals;
    }
    for sums in &*logits {
        for lane in 0..BATCH {
            chosen[lane] = chosen[lane].wrapping_add((sums[lane] < fractions[lane] * totals[lane]).into());
        }
    }
    chosen
}

/// The index of the highest value. The dice break a tie, which would else favour a colour.
#[inline(always)]
fn argmax(values: &[f32], dice: Dice) -> usize {
    let most = highest(values);
    let tied = (0..).zip(values).fold(0_u64, |bits, (index, &value)| bits | u64::from(value == most) << index);
    if tied.is_power_of_two() {
        return tied.trailing_zeros() as usize;
    }
    dice.pick(&(0..values.len()).filter(|index| tied >> index & 1 == 1).collect::<ArrayVec<_, MOST_MOVES>>())
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::Key;

    use super::*;

    #[test]
    fn moves_are_drawn_as_often_as_their_softmax_says() {
        let logits = [0.1, 0.1 - 0.01 * std::f32::consts::LN_2, -0.3, 0.1];
        for (temperature, due) in [(0.01, [0.4, 0.2, 0.0, 0.4]), (0.0, [0.5, 0.0, 0.0, 0.5])] {
            let mut shares = [0.0_f32; 4];
            for game in 0..40_000 {
                shares[sample(&mut { logits }, temperature, Dice::new(Key::from_seed(game), 7))] += 1.0 / 40_000.0;
            }
            for ((share, chance), due) in shares.into_iter().zip(softmax(&logits, temperature)).zip(due) {
                assert!((share - due).abs() < 0.01 && (chance - due).abs() < 0.002, "{shares:?}");
            }
            assert_eq!(shares[2], 0.0);
        }
    }

    #[test]
    fn a_rainbow_is_dominated_only_where_another_card_makes_its_move() {
        let play = |card: &str, turtle| Move { card: shell_sprint_engine::Rules::sprint().card(card).unwrap(), turtle };
        let kept = [play("red+", Colour::Red), play("rainbow+", Colour::Blue), play("rainbow-", Colour::Red)];
        assert_eq!(undominated(&[&[play("rainbow+", Colour::Red)], &kept[..]].concat())[..], kept);
    }
}
