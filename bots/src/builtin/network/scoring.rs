//! Values, which are points as the network counts them: above par, as a share of the stakes. Any shift or multiple of a
//! points table is then the same game.

use shell_sprint_engine::{Rules, SHARE, Standing};

use crate::BotContext;

/// Converts between points and values.
#[derive(Clone)]
pub struct Scoring {
    values: [f32; Standing::COUNT],
    par: f32,
    stakes: f32,
}

impl Scoring {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let pot: u32 = rules.points()[..players].iter().map(|&points| u32::from(points) * SHARE).sum();
        let whole = players as u32 * u32::from(rules.stakes(players)) * SHARE;
        // There is just one division, of whole numbers, so that equal ratios give equal bits.
        let value = |it: Standing| ((players as u32 * it.sixtieths(rules)) as f32 - pot as f32) / whole as f32;
        Self {
            values: Standing::all().map(value),
            par: rules.par(players) as f32,
            stakes: rules.stakes(players).into(),
        }
    }

    #[inline(always)]
    pub fn value(&self, standing: Standing) -> f32 {
        self.values[standing.index()]
    }

    pub fn value_of(&self, points: f32) -> f32 {
        (points - self.par) / self.stakes
    }

    pub fn points(&self, value: f32) -> f32 {
        self.par + self.stakes * value
    }
}

/// The one set of rules that stands for all that differ from these only by a shift or a multiple of the points for the
/// places in use, or by tables that play no part. It has the presets' points if it can, and else the smallest.
pub fn canonical(rules: &Rules, players: usize) -> Rules {
    let own = reduced(rules, players);
    let preset = Rules::sprint();
    let points = if own == reduced(&preset, players) { preset.points().into() } else { own };
    rules.without_idle_tables().with(&[("points", &format!("{points:?}"))]).expect("smaller points are valid too")
}

/// The context for the [canonical] rules. All who ask for it share what they make in it.
pub fn canonical_context(context: &BotContext) -> BotContext {
    struct Canonical(BotContext);

    match canonical(context.rules(), context.players()) {
        rules if rules == *context.rules() => context.clone(),
        rules => context.shared(|| Canonical(context.for_game(&rules, context.players()))).0.clone(),
    }
}

fn reduced(rules: &Rules, players: usize) -> Vec<u8> {
    let least = *rules.points_range(players).start();
    let above: Vec<u8> = rules.points()[..players].iter().map(|points| points - least).collect();
    let divides = |divisor: &u8| above.iter().all(|points| points % divisor == 0);
    let divisor = (1..=rules.stakes(players)).rfind(divides).unwrap_or(1);
    above.iter().map(|points| points / divisor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_and_multiples_are_one_game_and_nothing_else_is() {
        let game = |points, players| canonical(&Rules::sprint().with(&[("points", points)]).unwrap(), players);
        for (points, players) in [("[1]", 2), ("[5,0,9]", 2), ("[2,1]", 3), ("[40,30,20,10]", 4), ("[9,6,3]", 5)] {
            assert_eq!(game(points, players), Rules::sprint(), "{points}");
        }
        assert_eq!(game("[14,10,4]", 3), game("[5,3]", 3));
        assert_eq!(game("[7,7]", 2), game("[0]", 2));
        for (points, players) in [("[0,1]", 2), ("[1]", 3), ("[2,1]", 4), ("[4,3,2,1]", 5), ("[0]", 2)] {
            assert_ne!(game(points, players), Rules::sprint(), "{points}");
        }
    }
}
