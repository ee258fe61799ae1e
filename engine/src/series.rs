//! Where a series stands.

use crate::{Rules, SHARE, Standing, TURTLES};

/// Where a series stands when one of its games begins. Seats are those of that game.
///
/// ```
/// use shell_sprint_engine::{Rules, Series, Standing};
///
/// let second = Series::new(3, 2).after(&Rules::sprint(), &[Standing::new(0, 0), Standing::new(1, 0)]);
/// // The first turn has moved on, so the winner of the first game now has seat 1.
/// assert_eq!((second.game(), second.points(0), second.points(1)), (1, 2.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
