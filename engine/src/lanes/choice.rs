//! Choosing a move, in lanes: what is legal, what a table likes best, and the dice.

use super::layout::{BIAS, Deck, Streams};
use super::track::{ALL_TURTLES, Movable, Track, matching, pick, size};
use super::vector::Vector;
use super::{BATCH, Plane};
use crate::atlas::SHAPE_TERMS;
use crate::card::ARROW;
use crate::table::{PAGE_SLOTS, Page, pages_per_row};
use crate::{Policies, Policy, SLOTS, TURTLES};

/// Fills in the turtles that each card of a sorted hand can move. A second copy of a card gets none.
#[inline(always)]
pub(super) fn legal<V: Vector>(hand: &[V], movable: &Movable<V>, turtles: &mut [V]) {
    const NAMED: Page = [1, 2, 4, 8, 16, ALL_TURTLES, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut previous = V::splat(u8::MAX);
    for (&card, turtles) in hand.iter().zip(turtles) {
        let named = V::select(card.above(V::splat(8 * ARROW as u8 - 1)), movable.last, card.eighth().look_up(&NAMED));
        let free = V::select((card & V::splat(7)).above(V::splat(2)), movable.backward, movable.forward);
        *turtles = (named & free).except(card.equals(previous));
        previous = card;
    }
}

/// One move picked evenly from those on offer: its card, its turtle as a set, and the lanes that have none.
#[inline(always)]
pub(super) fn roll<V: Vector>(hand: &[V], turtles: &[V], luck: &mut Streams) -> (V, V, V::Mask) {
    let zero = V::splat(0);
    let mut sizes = [zero; crate::MAX_HAND];
    let mut moves = zero;
    for (entry, &turtles) in sizes.iter_mut().zip(turtles) {
        *entry = size(turtles);
        moves = moves + *entry;
    }
    let mut left = luck.below(moves);
    let (mut card, mut choice, mut skip) = (zero, zero, zero);
    for ((&held, &turtles), &size) in hand.iter().zip(turtles).zip(&sizes) {
        let found = zero.above(left);
        card = V::select(found, card, held);
        choice = V::select(found, choice, turtles);
        skip = V::select(found, skip, left);
        left = left - size;
    }
    for skipped in 0..TURTLES as u8 - 1 {
        choice = choice & choice.minus_one(skip.above(V::splat(skipped)));
    }
    (card, choice & (zero - choice), moves.equals(zero))
}

/// Shape numbers are summed in three digits of this base, which leaves room in a byte for five of them.
const BASE: u32 = 51;

/// `SHAPE_TERMS` by digit and rank, as pages for the fields below and from 16.
const TERM_DIGITS: [[[Page; 2]; TURTLES]; 3] = {
    let mut digits = [[[[0; 16]; 2]; TURTLES]; 3];
    let mut entry = 0;
    while entry < 3 * TURTLES * 32 {
        let (digit, rank, field) = (entry / (TURTLES * 32), entry / 32 % TURTLES, entry % 32);
        digits[digit][rank][field / 16][field % 16] = (SHAPE_TERMS[rank][field] / BASE.pow(digit as u32) % BASE) as u8;
        entry += 1;
    }
    digits
};

/// Each colour's rank, and the position of the player who owns `role`.
#[inline(always)]
pub(super) fn locate<V: Vector>(track: &Track<V>, long_track: bool, role: V) -> ([V; TURTLES], Plane<u32>) {
    let mut ranks = [V::splat(0); TURTLES];
    for later in 0..TURTLES {
        ranks[later] = V::splat(later as u8);
        for earlier in 0..later {
            let overtaken = track.0[earlier].above(track.0[later]);
            ranks[earlier] = ranks[earlier].plus_one(overtaken);
            ranks[later] = ranks[later].minus_one(overtaken);
        }
    }
    let mut sorted = track.0;
    for (low, high) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
        (sorted[low], sorted[high]) = (sorted[low].min(sorted[high]), sorted[low].max(sorted[high]));
    }
    let mut bytes: [Plane<u8>; 4] = [[0; BATCH]; 4];
    for (bytes, terms) in bytes.iter_mut().zip(&TERM_DIGITS) {
        let mut digit = V::splat(0);
        for (&place, [near, far]) in sorted.iter().zip(terms) {
            let field = (place ^ V::splat(BIAS)).eighth();
            let term = field.look_up(near);
            digit =
                digit + if long_track { V::select(field.above(V::splat(15)), field.look_up(far), term) } else { term };
        }
        digit.store(bytes);
    }
    pick(&ranks, role).store(&mut bytes[3]);
    let mut positions = [0; BATCH];
    for (lane, position) in positions[..V::LANES].iter_mut().enumerate() {
        let upper = u32::from(bytes[2][lane]) * BASE + u32::from(bytes[1][lane]);
        *position = (upper * BASE + u32::from(bytes[0][lane])) * TURTLES as u32 + u32::from(bytes[3][lane]);
    }
    (ranks, positions)
}

/// Where one seat's tables are, by lane: a position's row starts at page `start + position * stride`.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    start: Plane<u32>,
    stride: Plane<u32>,
}

impl Rows {
    /// `None` if every lane plays at random.
    #[inline(always)]
    pub fn new(policies: &Policies, lanes: &[Policy]) -> Option<Self> {
        let mut any = 0;
        for policy in lanes {
            any |= policy.0;
        }
        if any == 0 {
            return None;
        }
        let row = pages_per_row(&policies.distances) as u32;
        let mut rows = Self { start: [0; BATCH], stride: [0; BATCH] };
        for ((start, stride), policy) in rows.start.iter_mut().zip(&mut rows.stride).zip(lanes) {
            if policy.0 > 0 {
                (*start, *stride) = (row + (u32::from(policy.0) - 1) * policies.pages_per_table as u32, row);
            }
        }
        Some(rows)
    }

    /// Narrows the turtles on offer with each card to those of the moves that the lane's table likes best.
    #[inline(always)]
    pub fn keep_best<V: Vector>(
        &self,
        policies: &Policies,
        deck: &Deck,
        track: &Track<V>,
        role: V,
        hand: &[V],
        turtles: &mut [V],
    ) {
        let zero = V::splat(0);
        let (ranks, mut rows) = locate(track, policies.rules.cabbage() > 15, role);
        for (lane, row) in rows[..V::LANES].iter_mut().enumerate() {
            *row = self.start[lane].wrapping_add(row.wrapping_mul(self.stride[lane]));
        }
        let distances = policies.distances.steps.len();
        let mut likings = [[zero; TURTLES]; SLOTS / TURTLES];
        let mut best = zero;
        for (page, likings) in likings[..distances].chunks_mut(PAGE_SLOTS / TURTLES).enumerate() {
            let by_rank = transposed::<V>(&policies.pages[page..], &rows);
            for (on_page, (likings, by_rank)) in likings.iter_mut().zip(by_rank.chunks_exact(TURTLES)).enumerate() {
                let distance = V::splat((page * PAGE_SLOTS / TURTLES + on_page) as u8);
                let mut offered = zero;
                for (&card, &turtles) in hand.iter().zip(&*turtles) {
                    offered = offered | turtles.only(card.look_up(&deck.distance_numbers).equals(distance));
                }
                for (colour, liking) in likings.iter_mut().enumerate() {
                    *liking = pick(by_rank, ranks[colour]).except((offered & V::splat(1 << colour)).equals(zero));
                    best = best.max(*liking);
                }
            }
        }
        let mut favourites = [zero; SLOTS / TURTLES];
        for (favourites, likings) in favourites.iter_mut().zip(&likings[..distances]) {
            *favourites = matching(likings, best);
        }
        for (&card, turtles) in hand.iter().zip(turtles) {
            *turtles = *turtles & pick(&favourites[..distances], card.look_up(&deck.distance_numbers));
        }
    }
}

/// Reads one page for each lane, and returns a vector for each byte of a page.
#[inline(always)]
fn transposed<V: Vector>(pages: &[Page], rows: &Plane<u32>) -> [V; 16] {
    let mut vectors = [V::splat(0); 16];
    for (lane, vector) in vectors.iter_mut().enumerate() {
        let mut parts = [&pages[rows[lane] as usize]; 4];
        for (part, page) in parts.iter_mut().enumerate().take(V::LANES / 16).skip(1) {
            *page = &pages[rows[lane + 16 * part] as usize];
        }
        *vector = V::load_pages(parts);
    }
    // Four perfect shuffles transpose a 16 by 16 block.
    for _ in 0..4 {
        let before = vectors;
        for half in 0..8 {
            (vectors[2 * half], vectors[2 * half + 1]) = before[half].interleave(before[half + 8]);
        }
    }
    vectors
}
