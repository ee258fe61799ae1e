//! Keeping a role secret: a move pays a toll for how much it tells an onlooker.

use shell_sprint_engine::{MoveTable, Position, SLOTS, TURTLES};

use super::values::Learned;
use crate::{BotContext, BotOption};

pub(crate) const OPTION: &str = "hide";

/// The toll at `hide=on` for each nat of evidence, as a share of the stakes.
const TOLL: f32 = 0.03;
/// The onlooker takes a move that is worth this share of the stakes more to be e times as likely.
const ONLOOKER_TEMPERATURE: f32 = 0.04;
/// The share of moves that the onlooker puts down to the luck of the hand.
const ONLOOKER_DOUBT: f32 = 0.3;

pub(crate) fn option() -> BotOption {
    BotOption::level(OPTION, 10.0, "Give up a little value to keep its role secret. `on` is 1; more gives up more.")
}

/// By rank and slot: the points that each move costs the owner of that rank, in the shape of `position`.
pub(crate) fn tolls(context: &BotContext, values: &[f32], position: Position, level: f32) -> [[f32; SLOTS]; TURTLES] {
    let atlas = context.atlas();
    let stakes = f32::from(context.rules().stakes(context.players()));
    let level = if context.rules().roles_are_open() { 0.0 } else { level };
    let first = position - position % TURTLES;
    let slots = atlas.slots();
    let mut chances = [[0.0; SLOTS]; TURTLES];
    for (rank, chances) in chances.iter_mut().enumerate() {
        let value = |slot| values[atlas.after(first + rank, slot)] / (ONLOOKER_TEMPERATURE * stakes);
        let best = (0..slots).map(value).fold(f32::MIN, f32::max);
        (0..slots).for_each(|slot| chances[slot] = libm::expf(value(slot) - best));
        let total: f32 = chances.iter().sum();
        *chances = chances.map(|weight| (1.0 - ONLOOKER_DOUBT) * weight / total + ONLOOKER_DOUBT / slots as f32);
    }
    let mut tolls = [[0.0; SLOTS]; TURTLES];
    for slot in 0..slots {
        let average = chances.iter().map(|chances| chances[slot]).sum::<f32>() / TURTLES as f32;
        for (tolls, chances) in tolls.iter_mut().zip(&chances) {
            tolls[slot] = level * TOLL * stakes * libm::logf(chances[slot] / average);
        }
    }
    tolls
}

/// `learned`'s policy, with the tolls taken off.
pub(crate) fn table(context: &BotContext, level: f32) -> MoveTable {
    let atlas = context.atlas();
    let values = &Learned::of(context).values;
    let mut shape_tolls = [[0.0; SLOTS]; TURTLES];
    MoveTable::from_scores(atlas, |position, scores| {
        if position % TURTLES == 0 {
            shape_tolls = tolls(context, values, position, level);
        }
        for (slot, score) in scores.iter_mut().enumerate() {
            *score = values[atlas.after(position, slot)] - shape_tolls[position % TURTLES][slot];
        }
    })
}
