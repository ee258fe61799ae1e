//! The systematic error that all of a study's trainings share, because they began from the same weights.
//!
//! The variance between the trainings cannot show it. So each kind of figure is given the standard deviation by which
//! networks that were trained from nothing differ from them. The long test
//! `networks_from_nothing_fall_within_the_intervals` checks these constants.

use shell_sprint_bots::BotKind;
use shell_sprint_engine::Rules;

use crate::design::{Measured, StudyBot};

/// The standard deviation of a seat's win rate, at 2 to 5 players. At a small table, play is more a matter of bluffing.
const SEAT: [f64; 4] = [0.0025, 0.0028, 0.0006, 0.0006];
/// The standard deviation of an edge, as a fraction of the edge. The next three are fractions of their figures too.
const OF_AN_EDGE: f64 = 0.1;
const OF_THE_TURNS: f64 = 0.016;
const OF_A_COUNT: f64 = 0.03;
const OF_A_VALUE: f64 = 0.03;
/// The same fraction for what knowing the roles gains, at 2 to 5 players. At two, good players give little away.
const OF_THE_ROLES_WORTH: [f64; 4] = [0.05, 0.2, 0.3, 0.3];
/// The standard deviation of a rare count, as a fraction of that of a Poisson variable with the same mean.
const OF_A_RARE_COUNT: f64 = 0.06;
/// The standard deviation of a share, as a fraction of that of one Bernoulli trial.
pub const USUAL_SHARE: f64 = 0.022;
/// The standard deviation of a very rare count or share is at most this fraction of it.
const OF_A_RARITY: f64 = 0.5;
/// The least standard deviation of a figure in points, as a fraction of the stakes.
const LEAST_VALUE: f64 = 0.001;

/// Each method adds the inherited error to one kind of figure, unless the bot starts from no weights.
pub struct Inheritance {
    applies: bool,
    seat: f64,
    roles_worth: f64,
    stakes: f64,
}

impl Inheritance {
    pub fn new(bot: &StudyBot, rules: &Rules, players: usize) -> Self {
        Self {
            applies: bot.any_declares(BotKind::adapts),
            seat: SEAT[players - 2],
            roles_worth: OF_THE_ROLES_WORTH[players - 2],
            stakes: rules.stakes(players).into(),
        }
    }

    fn add(&self, figure: Measured, deviation: f64) -> Measured {
        if self.applies { figure.inheriting(deviation) } else { figure }
    }

    pub fn seat_win_rates(&self, figures: Vec<Measured>, par: f64) -> Vec<Measured> {
        self.seats(figures, par, self.seat)
    }

    pub fn seat_points(&self, figures: Vec<Measured>, par: f64) -> Vec<Measured> {
        self.seats(figures, par, self.seat * self.stakes)
    }

    /// Trainings that begin alike end nearly alike, so no seat is noisier than another.
    fn seats(&self, mut figures: Vec<Measured>, par: f64, least: f64) -> Vec<Measured> {
        if self.applies {
            Measured::pool_seats(&mut figures);
        } else {
            Measured::share_variance(&mut figures);
        }
        figures.into_iter().map(|it| self.add(it, libm::hypot(least, OF_AN_EDGE * (it.mean() - par)))).collect()
    }

    /// Widens a colour's win rate or points. The network treats colours alike, so it favours none by itself.
    pub fn colour(&self, figure: Measured, par: f64) -> Measured {
        self.add(figure, OF_AN_EDGE * (figure.mean() - par).abs())
    }

    pub fn turns(&self, figure: Measured) -> Measured {
        self.add(figure, OF_THE_TURNS * figure.mean())
    }

    /// Widens a count of events in a game.
    pub fn count(&self, figure: Measured) -> Measured {
        let mean = figure.mean().max(0.0);
        self.add(figure, (OF_A_RARE_COUNT * mean.sqrt()).clamp(OF_A_COUNT * mean, OF_A_RARITY * mean))
    }

    pub fn share(&self, figure: Measured) -> Measured {
        self.share_allowing(figure, USUAL_SHARE)
    }

    /// `allowance` is a multiple of the standard deviation of one event.
    pub fn share_allowing(&self, figure: Measured, allowance: f64) -> Measured {
        let share = figure.mean().clamp(0.0, 1.0);
        self.add(figure, (allowance * (share * (1.0 - share)).sqrt()).min(OF_A_RARITY * share))
    }

    /// Widens points a game, where `par` is what equal players get.
    pub fn score(&self, figure: Measured, par: f64) -> Measured {
        self.value(figure.beyond(par)).beyond(-par)
    }

    /// Widens points gained or lost.
    pub fn value(&self, figure: Measured) -> Measured {
        self.value_allowing(figure, OF_A_VALUE)
    }

    /// Widens the points gained by being told the roles.
    pub fn roles_worth(&self, figure: Measured) -> Measured {
        self.value_allowing(figure, self.roles_worth)
    }

    fn value_allowing(&self, figure: Measured, of_itself: f64) -> Measured {
        self.add(figure, libm::hypot(LEAST_VALUE * self.stakes, of_itself * figure.mean()))
    }
}
