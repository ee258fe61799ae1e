//! The moves that are rated in many games, and their afterstates. Every game's first move is worked out together, then
//! every game's second, and so on.

use std::hint::select_unpredictable;

use shell_sprint_engine::{BATCH, Card, Colour, Lockstep, MAX_HAND, Move, Plane, TURTLES, Target, each_lane};

use crate::builtin::network::afterstates::{Afterstates, moved_by_the_engine};
use crate::builtin::network::layout::DISTANCES;
use crate::builtin::network::ranked_board::RankedBoard;
use crate::builtin::network::selection::MOST_MOVES;

/// The index of the first standard rainbow, whose cards follow the coloured ones.
const RAINBOWS: u8 = (TURTLES * DISTANCES) as u8;
const _: () = assert!(matches!(Card::ALL[RAINBOWS as usize].target(), Target::Rainbow));

/// One move of each game.
#[derive(Clone)]
struct NthMoves {
    afterstates: Afterstates<BATCH>,
    cards: Plane<Card>,
    turtles: Plane<Colour>,
}

pub struct MoveLanes {
    nth: Box<[NthMoves; MOST_MOVES]>,
    pub counts: Plane<u8>,
    /// The most moves that one of the games has.
    pub most: usize,
}

/// Does [`undominated`](crate::builtin::network::undominated) for the turtles on offer with each card.
#[inline(always)]
fn keep_undominated(cards: &[Plane<u8>], offered: &mut [Plane<u8>; MAX_HAND]) {
    let mut made_by_others = [[0; BATCH]; DISTANCES];
    for (cards, offered) in cards.iter().zip(&*offered) {
        for (distance, made) in made_by_others.iter_mut().enumerate() {
            for ((made, &card), &turtles) in made.iter_mut().zip(cards).zip(offered) {
                let is_standard = card < Card::STANDARD.len() as u8;
                let counts =
                    is_standard & (card % DISTANCES as u8 == distance as u8) & (card != RAINBOWS + distance as u8);
                *made |= select_unpredictable(counts, turtles, 0);
            }
        }
    }
    for (cards, offered) in cards.iter().zip(offered) {
        for (distance, made) in made_by_others.iter().enumerate() {
            for ((&made, &card), turtles) in made.iter().zip(cards).zip(&mut *offered) {
                *turtles &= !select_unpredictable(card == RAINBOWS + distance as u8, made, 0);
            }
        }
    }
}

/// Takes the first move that is on offer in each lane. Gives its card's index, and a bit for its turtle if it has one.
#[inline(always)]
fn take_first(cards: &[Plane<u8>], offered: &mut [Plane<u8>; MAX_HAND]) -> [Plane<u8>; 2] {
    let [mut first_cards, mut turtles] = [[0; BATCH]; 2];
    for (cards, offered) in cards.iter().zip(offered) {
        for lane in 0..BATCH {
            let is_free = turtles[lane] == 0;
            let lowest = select_unpredictable(is_free, offered[lane] & offered[lane].wrapping_neg(), 0);
            first_cards[lane] = select_unpredictable(is_free, cards[lane], first_cards[lane]);
            (turtles[lane], offered[lane]) = (turtles[lane] | lowest, offered[lane] ^ lowest);
        }
    }
    [first_cards, turtles]
}

#[inline(always)]
fn colour_of(index: u8) -> Colour {
    let mut found = Colour::Red;
    for colour in Colour::ALL {
        found = select_unpredictable(index == colour as u8, colour, found);
    }
    found
}

/// The steps of a standard card, which are 3, 2, 1, -1 and -2 by its distance.
#[inline(always)]
fn steps_of(card: u8) -> i8 {
    let distance = (card % DISTANCES as u8) as i8;
    3_i8.wrapping_sub(distance).wrapping_sub((distance > 2).into())
}

impl MoveLanes {
    pub fn new() -> Self {
        let blank = NthMoves { afterstates: Afterstates::BLANK, cards: [Card::ALL[0]; _], turtles: [Colour::Red; _] };
        let nth = vec![blank; MOST_MOVES].try_into().unwrap_or_else(|_| unreachable!("it has that length"));
        Self { nth, counts: [0; _], most: 0 }
    }

    /// Lists the moves of these games.
    #[inline(always)]
    pub fn set(&mut self, games: &Lockstep, lanes: u64) {
        let (rules, owners, boards) = (games.rules(), *games.roles(games.mover()), games.fields_and_heights());
        let (cabbage, mut offered, mut counts) = (rules.cabbage(), *games.offered(), [0_u8; BATCH]);
        keep_undominated(games.cards(), &mut offered);
        self.most = 0;
        let mut is_wanted = [0; BATCH];
        is_wanted.iter_mut().enumerate().for_each(|(lane, it)| *it = ((lanes >> lane & 1) as u8).wrapping_neg());
        for (number, nth) in self.nth.iter_mut().enumerate() {
            let [cards, mut turtles] = take_first(games.cards(), &mut offered);
            let mut any = 0;
            for ((turtle, count), is_wanted) in turtles.iter_mut().zip(&mut counts).zip(is_wanted) {
                (any, *count) = (any | *turtle & is_wanted, count.wrapping_add((*turtle != 0).into()));
                // This turns one of five bits into its index.
                *turtle = (*turtle >> 1).wrapping_sub(*turtle >> 3).wrapping_sub((*turtle >> 4) * 2);
            }
            if any == 0 {
                break;
            }
            self.most = number + 1;
            for lane in 0..BATCH {
                (nth.cards[lane], nth.turtles[lane]) = (Card::nearest_to(cards[lane]), colour_of(turtles[lane]));
            }
            if rules.has_standard_movement() {
                nth.afterstates.set(
                    #[inline(always)]
                    |lane| RankedBoard::in_lane(&boards, lane).shifted(turtles[lane], steps_of(cards[lane]), cabbage),
                    &owners,
                    cabbage,
                );
            } else {
                let with_a_move = each_lane(lanes).filter(|&lane| usize::from(counts[lane]) > number);
                let moved =
                    moved_by_the_engine(with_a_move.map(|lane| (lane, (games.board(lane), nth.play(lane)))), rules);
                nth.afterstates.set(
                    #[inline(always)]
                    |lane| RankedBoard::in_lane::<BATCH>(&moved, lane),
                    &owners,
                    cabbage,
                );
            }
        }
        self.counts = counts;
    }

    /// A game's move with this number, and the afterstates that have it in the game's lane.
    #[inline(always)]
    pub fn get(&self, lane: usize, number: usize) -> (Move, &Afterstates<BATCH>) {
        (self.nth[number].play(lane), &self.nth[number].afterstates)
    }
}

impl NthMoves {
    #[inline(always)]
    fn play(&self, lane: usize) -> Move {
        Move { card: self.cards[lane], turtle: self.turtles[lane] }
    }
}
