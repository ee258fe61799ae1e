//! How a game ended for each seat.

use crate::{Board, Colour, Rules, TURTLES};

/// One whole point, win or place, in the unit that tallies count in: sixtieths hold every tie exactly.
pub const SHARE: u32 = 60;

/// The places that one seat covers: one, or several in a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing(pub(crate) u8);

impl Standing {
    /// The number of values that [`Self::index`] can have.
    pub const COUNT: usize = 32;
    /// The standing of a seat that forfeits: no place at all.
    pub const FORFEIT: Self = Self((TURTLES * TURTLES) as u8);

    /// The standing of a seat with `ahead` seats in front of it, and `level` others tied with it.
    #[inline]
    pub const fn new(ahead: usize, level: usize) -> Self {
        Self((ahead * TURTLES + level) as u8)
    }

    /// Every standing, in the order of their indices. Those that no game can give cover no place beyond the fifth.
    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// A small number to look things up by.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The number of seats that finished in front. After a forfeit it is 5.
    #[inline]
    pub const fn ahead(self) -> usize {
        self.0 as usize / TURTLES
    }

    /// The seat's share of a place, counted from 0, in sixtieths. Its share of place 0 is its share of the win.
    #[inline]
    pub fn share_of(self, place: usize) -> u32 {
        let covered = self.0 as usize % TURTLES + 1;
        if (self.ahead()..self.ahead() + covered).contains(&place) { SHARE / covered as u32 } else { 0 }
    }

    /// The seat's points, in sixtieths.
    #[inline]
    pub fn sixtieths(self, rules: &Rules) -> u32 {
        (0..TURTLES).map(|place| self.share_of(place) * u32::from(rules.points[place])).sum()
    }

    /// The seat's points. In a tie they may be a fraction.
    pub fn points(self, rules: &Rules) -> f64 {
        f64::from(self.sixtieths(rules)) / f64::from(SHARE)
    }
}

/// The result of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Each seat's standing. Entries beyond the table's size mean nothing.
    pub standings: [Standing; TURTLES],
    /// The length of the game, passes included.
    pub turns: u16,
    /// Whether it stopped before the race was over: at `max_turns`, or with nobody able to move.
    pub stalled: bool,
}

impl Board {
    /// Ranks the owned turtles as they stand. `roles` and the result are by seat.
    pub fn standings(&self, rules: &Rules, roles: &[Colour]) -> [Standing; TURTLES] {
        let mut standings = [Standing::default(); TURTLES];
        let mut progress = [0; TURTLES];
        progress.iter_mut().zip(roles).for_each(|(progress, &role)| *progress = self.progress(rules, role));
        for ((standing, &role), own) in standings.iter_mut().zip(roles).zip(progress) {
            let (mut ahead, mut level) = (0, 0);
            for (&rival, theirs) in roles.iter().zip(progress) {
                ahead += usize::from(theirs > own);
                level += usize::from((theirs == own) & (rival != role));
            }
            *standing = Standing::new(ahead, level);
        }
        standings
    }
}
