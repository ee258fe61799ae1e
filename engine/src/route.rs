//! Where a card, and then a stone, takes a group.

use crate::{Effect, Land, Rules, Stone};

/// Where a group goes in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The field that the card takes it to.
    pub arrival: u8,
    /// Whether that is a stone whose effect it sets off.
    pub sets_off: bool,
    /// The field that it lands on, after any stone has sent it on.
    pub end: u8,
    /// How it lands.
    pub land: Land,
}

impl Rules {
    /// The second and third step of a move: the group travels, and a stone that it arrives on takes effect.
    #[inline(always)]
    pub(crate) fn route(&self, from: u8, Effect { steps, land, .. }: Effect) -> Route {
        let arrival = self.arrival(from, steps);
        let stone = if steps == 0 { Stone::default() } else { self.stone(arrival) };
        let end = if stone.steps == 0 { arrival } else { self.along(arrival, stone.steps) };
        let land = match stone.land.unwrap_or(land) {
            Land::Push if end == self.cabbage() => Land::Top,
            land => land,
        };
        Route { arrival, sets_off: stone.has_effect(), end, land }
    }

    /// A group stops early at the first `stop` stone that it enters.
    #[inline(always)]
    fn arrival(&self, from: u8, steps: i8) -> u8 {
        let mut entered = (1..steps.abs()).map(|step| self.along(from, step * steps.signum()));
        let stop = self.expansion.and_then(|_| entered.find(|&field| self.stone(field).stop));
        stop.unwrap_or_else(|| self.along(from, steps))
    }

    /// The field that is this many steps on, or else the end of the track.
    #[inline(always)]
    pub(crate) fn along(&self, from: u8, steps: i8) -> u8 {
        (i32::from(from) + i32::from(steps)).max(0).min(self.cabbage().into()) as u8
    }
}
