//! Players and seats. A *player* keeps its number through a series, and its *seat* is its place in one game's order of turns.

/// Who has which seat in one game. The first turn moves on by one player with each game of a series.
#[derive(Clone, Copy)]
pub struct Rotation {
    first_player: usize,
    players: usize,
}

impl Rotation {
    /// `game` counts from 0. In game 0, each player's number is their seat.
    pub fn of_game(game: usize, players: usize) -> Self {
        Self { first_player: game % players, players }
    }

    pub fn player_in(self, seat: usize) -> usize {
        (seat + self.first_player) % self.players
    }

    pub fn seat_of(self, player: usize) -> usize {
        (player + self.players - self.first_player) % self.players
    }

    /// Each player's seat, in the order of the players.
    pub fn seats(self) -> impl Iterator<Item = usize> {
        (0..self.players).map(move |player| self.seat_of(player))
    }
}
