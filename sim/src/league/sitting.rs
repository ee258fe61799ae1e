//! One table's games. Each entrant keeps its *chair* throughout, while the seats, which say who moves first, go round.

use shell_sprint_bots::{Fault, SteppedGame};

/// The games of a sitting, and who has which seat in each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SittingFormat {
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
}

impl SittingFormat {
    /// The games in a sitting, in which each chair begins one game or one series.
    pub fn games(self) -> usize {
        self.players * self.series.unwrap_or(1)
    }

    /// How many games of its series came before this game of the sitting.
    pub fn leg(self, game: usize) -> usize {
        game % self.series.unwrap_or(1)
    }

    /// The chair that has each seat in a game of the sitting.
    pub fn chairs(self, game: usize) -> Vec<usize> {
        let first = game / self.series.unwrap_or(1) + self.leg(game);
        (0..self.players).map(|seat| (first + seat) % self.players).collect()
    }
}

pub(super) struct SittingGame {
    pub game: SteppedGame,
    /// Each fault, with the chair that made it.
    pub faults: Vec<(usize, Fault)>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chair_begins_one_series_and_the_first_move_passes_on_within_it() {
        let format = SittingFormat { players: 3, series: Some(2) };
        let first_movers: Vec<usize> = (0..format.games()).map(|game| format.chairs(game)[0]).collect();
        assert_eq!(first_movers, [0, 1, 1, 2, 2, 0]);
        assert_eq!(format.chairs(3), [2, 0, 1]);
    }
}
