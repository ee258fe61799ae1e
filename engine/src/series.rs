//! Where a series stands.

use serde::{Deserialize, Serialize};

use crate::referee::require;
use crate::{Breach, Rules, SHARE, Standing, TURTLES};

/// Where a series stands when one of its games begins. Seats are those of that game.
///
/// ```
/// use shell_sprint_engine::{Rules, Series, Standing};
///
/// let second = Series::new(3, 2).after(&Rules::sprint(), &[Standing::new(0, 0), Standing::new(1, 0)]);
/// // The first turn has moved on, so the winner of the first game now has seat 1.
/// assert_eq!((second.game(), second.points(0), second.points(1)), (1, 2.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "WrittenSeries", try_from = "WrittenSeries")]
pub struct Series {
    game: u32,
    games: u32,
    players: u8,
    sixtieths: [u32; TURTLES],
}

impl Series {
    /// Before the first of this many games.
    pub fn new(games: usize, players: usize) -> Self {
        Self { game: 0, games: games as u32, players: players.min(TURTLES) as u8, sixtieths: [0; TURTLES] }
    }

    /// Before the next game, once this one has ended with these standings by seat.
    #[must_use]
    pub fn after(mut self, rules: &Rules, standings: &[Standing]) -> Self {
        let totals = &mut self.sixtieths[..self.players.into()];
        totals.iter_mut().zip(standings).for_each(|(total, standing)| *total += standing.sixtieths(rules));
        totals.rotate_left(1);
        self.game += 1;
        self
    }

    /// This game's number, from 0.
    pub fn game(&self) -> usize {
        self.game as usize
    }

    /// The games in the whole series.
    pub fn games(&self) -> usize {
        self.games as usize
    }

    /// What the player in this seat has scored so far.
    pub fn points(&self, seat: usize) -> f64 {
        f64::from(self.sixtieths[seat]) / f64::from(SHARE)
    }

    /// The same in sixtieths, in which every tie is exact.
    pub fn sixtieths(&self, seat: usize) -> u32 {
        self.sixtieths[seat]
    }
}

/// A series as the bot protocol and saved games have it.
#[derive(Serialize, Deserialize)]
struct WrittenSeries {
    game: u32,
    of: u32,
    points: Vec<f64>,
}

impl From<Series> for WrittenSeries {
    fn from(series: Series) -> Self {
        let points = (0..series.players.into()).map(|seat| series.points(seat)).collect();
        Self { game: series.game, of: series.games, points }
    }
}

impl TryFrom<WrittenSeries> for Series {
    type Error = Breach;

    fn try_from(WrittenSeries { game, of, points }: WrittenSeries) -> Result<Self, Breach> {
        require!(game < of, "a series of {of} has no game {game}");
        require!((2..=TURTLES).contains(&points.len()), "a series needs the points of 2 to {TURTLES} seats");
        let sixtieths = |seat: usize| points.get(seat).map_or(0, |points| (points * f64::from(SHARE)).round() as u32);
        Ok(Self { game, games: of, players: points.len() as u8, sixtieths: std::array::from_fn(sixtieths) })
    }
}
