//! Keeping a role secret: a move pays a penalty for the evidence that it gives an observer.

use shell_sprint_engine::{MoveTable, Position, SLOTS, TURTLES};

use super::value_table::ValueTable;
use crate::{BotContext, BotOption};

pub(crate) const OPTION: &str = "hide";

/// The penalty at `hide=on` for each nat of evidence, as a share of the stakes.
const PENALTY: f32 = 0.03;
/// The observer expects a softmax over the moves' values, with this temperature as a share of the stakes.
const TEMPERATURE: f32 = 0.04;
/// The observer expects this share of the moves to be uniformly random, since the hand limits the choice.
const NOISE: f32 = 0.3;

pub(crate) fn option() -> BotOption {
    BotOption::level(OPTION, 10.0, "Give up a little value to keep its role secret. `on` is 1; more gives up more.")
}

/// The points that each move costs, indexed by the rank of the mover's turtle and by slot.
type Penalties = [[f32; SLOTS]; TURTLES];

/// The penalties on the board of `position`.
pub(crate) fn penalties(context: &BotContext, values: &[f32], position: Position, level: f32) -> Penalties {
    let atlas = context.atlas();
    let stakes = f32::from(context.rules().stakes(context.players()));
    let level = if context.rules().roles_are_open() { 0.0 } else { level };
    let first = position - position % TURTLES;
    let slots = atlas.slots();
    let mut chances = [[0.0; SLOTS]; TURTLES];
    for (rank, chances) in chances.iter_mut().enumerate() {
        let value = |slot| values[atlas.after(first + rank, slot)] / (TEMPERATURE * stakes);
        let best = (0..slots).map(value).fold(f32::MIN, f32::max);
        (0..slots).for_each(|slot| chances[slot] = libm::expf(value(slot) - best));
        let total: f32 = chances.iter().sum();
        *chances = chances.map(|weight| (1.0 - NOISE) * weight / total + NOISE / slots as f32);
    }
    let mut penalties = [[0.0; SLOTS]; TURTLES];
    for slot in 0..slots {
        let average = chances.iter().map(|chances| chances[slot]).sum::<f32>() / TURTLES as f32;
        for (penalties, chances) in penalties.iter_mut().zip(&chances) {
            penalties[slot] = level * PENALTY * stakes * libm::logf(chances[slot] / average);
        }
    }
    penalties
}

/// `learned`'s table, with the penalties taken off its values.
pub(crate) fn table(context: &BotContext, level: f32) -> MoveTable {
    let atlas = context.atlas();
    let values = &ValueTable::of(context).values;
    let mut shape_penalties = [[0.0; SLOTS]; TURTLES];
    MoveTable::from_scores(atlas, |position, scores| {
        if position % TURTLES == 0 {
            shape_penalties = penalties(context, values, position, level);
        }
        for (slot, score) in scores.iter_mut().enumerate() {
            *score = values[atlas.after(position, slot)] - shape_penalties[position % TURTLES][slot];
        }
    })
}
