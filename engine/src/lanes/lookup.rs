//! Playing by a table, in lanes.

use std::borrow::Borrow;

use arrayvec::ArrayVec;

use super::BATCH;
use super::dice::{WIDEN, Words};
use super::expansion::ExpansionPages;
use super::layout::{ALL_TURTLES, BIAS};
use super::openings::DeckCodes;
use super::simd::PagesByLane;
use super::track::{NAMED, Track, pick};
use super::vector::{Vector, bytes};
use crate::atlas::SHAPE_TERMS;
use crate::card::STEPS;
use crate::table::{PAGE_SLOTS, Page, pages_per_row};
use crate::{MAX_HAND, Policies, Rules, TURTLES, tabulate};

/// Shape numbers are summed in three digits of this base, which leaves room in a byte for five of them.
const BASE: u32 = 51;

/// `SHAPE_TERMS` by digit and rank, as pages for the fields below and from 16.
const TERM_DIGITS: [[[Page; 2]; TURTLES]; 3] =
    tabulate!(|digit| tabulate!(|rank| [term_digits(digit, rank, 0), term_digits(digit, rank, 16)]));

const fn term_digits(digit: usize, rank: usize, first_field: usize) -> Page {
    tabulate!(|field| (SHAPE_TERMS[rank][first_field + field] / BASE.pow(digit as u32) % BASE) as u8)
}

/// What each byte of a position counts for: the player's own rank, and the digits of the shape.
const WEIGHTS: [u32; 4] = [1, TURTLES as u32, TURTLES as u32 * BASE, TURTLES as u32 * BASE * BASE];

/// Each colour's rank, and the bytes of the position of the player who owns `role`.
#[inline(always)]
fn locate<V: Vector>(rules: &Rules, track: &Track<V>, role: V) -> ([V; TURTLES], [V; 4]) {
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
    for place in &mut sorted {
        *place = (*place ^ V::splat(BIAS)).shift_right_3();
    }
    let mut bytes = [pick(&ranks, role), V::splat(0), V::splat(0), V::splat(0)];
    for (digit, terms) in bytes[1..].iter_mut().zip(&TERM_DIGITS) {
        if rules.cabbage() < 16 {
            for (field, [near, _]) in sorted.iter().zip(terms) {
                *digit = *digit + field.look_up(near);
            }
        } else {
            for (field, [near, far]) in sorted.iter().zip(terms) {
                *digit = *digit + V::select(field.above(V::splat(15)), field.look_up(far), field.look_up(near));
            }
        }
    }
    (ranks, bytes)
}

/// In each lane, the sum of its bytes times their weights.
#[inline(always)]
fn weighted<V: Vector, const N: usize>(bytes: [V; N], weights: [u32; N], words: &mut Words) {
    for (plane, widen) in words.0.iter_mut().zip(&WIDEN) {
        let mut sum = V::splat(0);
        for (byte, weight) in bytes.iter().zip(weights) {
            sum = sum.plus_words(byte.shuffle(widen).times_words(V::splat_word(weight)));
        }
        sum.store(plane);
    }
}

/// The position of the player who owns `role`.
#[inline(always)]
pub(super) fn positions<V: Vector>(rules: &Rules, track: &Track<V>, role: V) -> Words {
    let mut words = Words::ZERO;
    weighted(locate(rules, track, role).1, WEIGHTS, &mut words);
    words
}

/// A row with more effects than the standard cards have is not read whole, since a hand needs only a part of it.
const MOST_FETCHED: usize = STEPS.len();
const EFFECTS_OF_A_PAGE: usize = PAGE_SLOTS / TURTLES;

/// Where each lane's row of preferences is, and what is needed to read it.
#[derive(Clone, Copy)]
pub(super) struct PreferenceRows<V> {
    /// The turtle that has each rank, as a set.
    turtles: [V; TURTLES],
    pub first_pages: Words,
    /// The preference for each slot of each page.
    pub by_rank: [[V; 16]; MOST_FETCHED.div_ceil(EFFECTS_OF_A_PAGE)],
}

impl<V: Vector> PreferenceRows<V> {
    #[inline(always)]
    pub fn blank() -> Self {
        Self { turtles: [V::splat(0); TURTLES], first_pages: Words::ZERO, by_rank: [[V::splat(0); 16]; _] }
    }

    #[inline(always)]
    pub fn find(&mut self, policies: &Policies, track: &Track<V>, role: V, policy: V) {
        let (ranks, position) = locate(&policies.rules, track, role);
        // The random policy has the first row, whatever the position, and the tables follow it.
        let mut bytes = [position[0] + V::splat(1), position[1], position[2], position[3], policy - V::splat(1)];
        for byte in &mut bytes {
            *byte = byte.except(policy.equals(V::splat(0)));
        }
        let row = pages_per_row(&policies.effects) as u32;
        let weights = [row, row * WEIGHTS[1], row * WEIGHTS[2], row * WEIGHTS[3], policies.pages_per_table as u32];
        weighted(bytes, weights, &mut self.first_pages);
        self.turtles = turtles_by_rank(&ranks);
    }

    #[inline(always)]
    pub fn fetch(&mut self, policies: &Policies) {
        let pages = if policies.effects.list.len() > MOST_FETCHED { 0 } else { pages_per_row(&policies.effects) };
        for (page, by_rank) in self.by_rank.iter_mut().enumerate().take(pages) {
            let pages = PagesByLane::new(&policies.pages[page..], self.first_pages.in_stored_order());
            transpose(
                #[inline(always)]
                |lane| pages.get(Words::place_of(lane)),
                by_rank,
            );
        }
    }

    /// Narrows the turtles on offer with each card to those of the moves that the lane's table likes best.
    #[inline(always)]
    pub fn keep_best(
        &self,
        policies: &Policies,
        deck: &DeckCodes,
        expansion: Option<&ExpansionPages>,
        hand: &[V],
        turtles: &mut [V],
    ) {
        let mut effects = [V::splat(0); MAX_HAND];
        for (effect, &card) in effects.iter_mut().zip(hand) {
            *effect = match expansion {
                Some(expansion) => expansion.effect_number(card),
                None => card.look_up(&deck.effect_numbers),
            };
        }
        // Most decks have three effects or fewer, and their rows are one page long.
        match policies.effects.list.len() {
            ..=EFFECTS_OF_A_PAGE => self.keep_best_by_effect::<EFFECTS_OF_A_PAGE>(&effects[..hand.len()], turtles),
            count if expansion.is_some() && count > MOST_FETCHED => {
                self.keep_best_by_card(policies, &effects[..hand.len()], turtles)
            }
            _ => self.keep_best_by_effect::<MOST_FETCHED>(&effects[..hand.len()], turtles),
        }
    }

    /// Merges the cards that have one effect, which is the quicker way while there are fewer effects than cards.
    #[inline(always)]
    fn keep_best_by_effect<const EFFECTS: usize>(&self, effects: &[V], turtles: &mut [V]) {
        let mut offered = [V::splat(0); EFFECTS];
        for (effect, turtles) in effects.iter().zip(&*turtles) {
            for (number, offered) in offered.iter_mut().enumerate() {
                *offered = V::select(effect.equals(V::splat(number as u8)), *offered | *turtles, *offered);
            }
        }
        let mut by_rank = [&self.turtles; EFFECTS];
        for (effect, by_rank) in by_rank.iter_mut().enumerate() {
            let page = &self.by_rank[effect / EFFECTS_OF_A_PAGE];
            *by_rank = page[effect % EFFECTS_OF_A_PAGE * TURTLES..].first_chunk().expect("a page has them");
        }
        self.keep_best_of(&by_rank, &mut offered);
        for (turtles, &effect) in turtles.iter_mut().zip(effects) {
            *turtles = *turtles & pick(&offered, effect);
        }
    }

    /// Reads from each lane's row only the preferences of the cards in its hand.
    #[inline(always)]
    fn keep_best_by_card(&self, policies: &Policies, effects: &[V], turtles: &mut [V]) {
        const OFFSETS: Page =
            tabulate!(|it| (it / EFFECTS_OF_A_PAGE * size_of::<Page>() + it % EFFECTS_OF_A_PAGE * TURTLES) as u8);
        let (all, mut rows) = (policies.pages.as_flattened(), [0; BATCH]);
        for (lane, row) in rows[..V::LANES].iter_mut().enumerate() {
            *row = self.first_pages.get(lane) as usize * size_of::<Page>();
        }
        // All is read before any of it is used, so that the reads wait for memory together.
        let mut preferences = ArrayVec::<[V; TURTLES], MAX_HAND>::new();
        for effect in effects {
            let (offsets, mut columns) = (bytes(effect.look_up(&OFFSETS)), [V::splat(0); 16]);
            let last = all.len() - size_of::<Page>();
            transpose(
                #[inline(always)]
                |lane| all[(rows[lane] + usize::from(offsets[lane])).min(last)..].first_chunk().expect("a page fits"),
                &mut columns,
            );
            preferences.push(*columns.first_chunk().expect("a page has them"));
        }
        self.keep_best_of(&preferences, turtles);
    }

    /// Narrows some sets of turtles to the best of them all. Each set comes with its preference for each rank.
    #[inline(always)]
    fn keep_best_of(&self, preferences: &[impl Borrow<[V; TURTLES]>], offered: &mut [V]) {
        let (zero, mut best) = (V::splat(0), [V::splat(0); TURTLES]);
        for (preferences, &offered) in preferences.iter().zip(&*offered) {
            for (rank, best) in best.iter_mut().enumerate() {
                let is_absent = (offered & self.turtles[rank]).equals(zero);
                *best = V::select(is_absent, *best, best.max(preferences.borrow()[rank]));
            }
        }
        let best = best[0].max(best[1]).max(best[2].max(best[3])).max(best[4]);
        for (preferences, offered) in preferences.iter().zip(offered) {
            let mut as_good = zero;
            for (preference, turtle) in preferences.borrow().iter().zip(self.turtles) {
                as_good = as_good.plus_where(preference.equals(best), turtle);
            }
            *offered = *offered & as_good;
        }
    }
}

/// The turtle that has each rank, as a set.
#[inline(always)]
fn turtles_by_rank<V: Vector>(ranks: &[V; TURTLES]) -> [V; TURTLES] {
    // A byte has room for the colours of two ranks. These put a colour into the one or the other of two such bytes.
    const PLACED: [[Page; TURTLES]; 2] = tabulate!(|pair| tabulate!(|colour| tabulate!(|rank| {
        if rank / 2 == pair { (colour << (rank % 2 * 3)) as u8 } else { 0 }
    })));
    let mut turtles = [V::splat(ALL_TURTLES); TURTLES];
    for (pair, placed) in PLACED.iter().enumerate() {
        let mut colours = V::splat(0);
        for (rank, placed) in ranks.iter().zip(placed).skip(1) {
            colours = colours | rank.look_up(placed);
        }
        turtles[2 * pair] = (colours & V::splat(7)).look_up(&NAMED);
        turtles[2 * pair + 1] = colours.shift_right_3().look_up(&NAMED);
        turtles[4] = turtles[4] ^ turtles[2 * pair] ^ turtles[2 * pair + 1];
    }
    turtles
}

/// Reads one page for each lane, and gives a vector for each byte of a page.
#[inline(always)]
fn transpose<'a, V: Vector>(page_of: impl Fn(usize) -> &'a Page, columns: &mut [V; 16]) {
    // In two halves, so that eight vectors at a time stay in registers.
    macro_rules! load {
        ($($lane:literal)*) => {[$(V::load_pages([
            page_of($lane),
            page_of(($lane + 16) % V::LANES),
            page_of(($lane + 32) % V::LANES),
            page_of(($lane + 48) % V::LANES),
        ])),*]};
    }
    let even = shuffled(shuffled(shuffled(load!(0 2 4 6 8 10 12 14))));
    let odd = shuffled(shuffled(shuffled(load!(1 3 5 7 9 11 13 15))));
    for pair in 0..8 {
        (columns[2 * pair], columns[2 * pair + 1]) = even[pair].interleave(odd[pair]);
    }
}

/// A perfect shuffle of eight vectors' bytes.
#[inline(always)]
fn shuffled<V: Vector>(before: [V; 8]) -> [V; 8] {
    let mut after = before;
    for pair in 0..4 {
        (after[2 * pair], after[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
    }
    after
}
