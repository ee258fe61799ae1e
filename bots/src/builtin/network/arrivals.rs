//! The boards after several moves, worked out side by side.

use shell_sprint_engine::{Card, Colour, Move, TURTLES};

use super::places::{Outlook, Places};

pub const SIDE_BY_SIDE: usize = 16;

/// By card. Looking it up saves a division.
const STEPS: [i8; Card::KINDS] = {
    let mut steps = [0; Card::KINDS];
    let mut card = 0;
    while card < Card::KINDS {
        steps[card] = Card::ALL[card].steps();
        card += 1;
    }
    steps
};

type Lanes = [u8; SIDE_BY_SIDE];

#[derive(Default)]
pub struct Arrivals {
    places: [Lanes; TURTLES],
    gaps: [Lanes; TURTLES],
    blocks: [Lanes; TURTLES],
    own_rank: Lanes,
    leader: Lanes,
    pub on_cabbage: Lanes,
}

impl Arrivals {
    #[inline(always)]
    pub fn new(places: Places, moves: &[Move], own: Colour, cabbage: u8) -> Self {
        let mut turtles = [0; SIDE_BY_SIDE];
        let mut steps = [0; SIDE_BY_SIDE];
        for ((turtle, steps), play) in turtles.iter_mut().zip(&mut steps).zip(moves) {
            *turtle = play.turtle as u8;
            *steps = STEPS[play.card.index()];
        }
        let mut all = Self::default();
        for lane in 0..SIDE_BY_SIDE {
            let after = places.after(turtles[lane], steps[lane], cabbage);
            let outlook = after.outlook(own as u8, cabbage);
            for turtle in 0..TURTLES {
                all.places[turtle][lane] = outlook.places[turtle];
                all.gaps[turtle][lane] = outlook.gaps[turtle];
                all.blocks[turtle][lane] = outlook.blocks[turtle];
            }
            all.own_rank[lane] = outlook.own_rank;
            all.leader[lane] = outlook.leader;
            all.on_cabbage[lane] = after.count_on(cabbage);
        }
        all
    }

    #[inline(always)]
    pub fn outlook(&self, lane: usize) -> Outlook {
        let mut outlook = Outlook { own_rank: self.own_rank[lane], leader: self.leader[lane], ..Outlook::default() };
        for turtle in 0..TURTLES {
            outlook.places[turtle] = self.places[turtle][lane];
            outlook.gaps[turtle] = self.gaps[turtle][lane];
            outlook.blocks[turtle] = self.blocks[turtle][lane];
        }
        outlook
    }
}
