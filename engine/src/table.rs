//! Policies that look only at the board and their own turtle, as tables that any engine can play.

use std::hint::select_unpredictable;

use crate::atlas::{DeckEffects, multisets};
use crate::moves::BLANK;
use crate::{Atlas, Board, Colour, Dice, Move, Moves, Position, Rules, SLOTS, TURTLES};

/// The part of a row that fits a 128-bit register: three effects, with each rank.
pub(crate) type Page = [u8; 16];
#[doc(hidden)]
pub const PAGE_SLOTS: usize = 15;

/// For each position, an order of preference among the moves. It never breaks a tie: dice do that.
pub struct MoveTable {
    effects: DeckEffects,
    pages: Vec<Page>,
}

impl MoveTable {
    /// `score` fills in how good the move in each slot is.
    #[inline(always)]
    pub fn from_scores(atlas: &Atlas, mut score: impl FnMut(Position, &mut [f32])) -> Self {
        let mut pages = Vec::with_capacity(atlas.positions() * pages_per_row(&atlas.effects));
        let mut scores = [0.0; SLOTS];
        let scores = &mut scores[..atlas.slots()];
        let mut keys = [0; SLOTS];
        let keys = &mut keys[..atlas.slots()];
        for position in 0..atlas.positions() {
            score(position, scores);
            keys.iter_mut().zip(&*scores).for_each(|(key, &score)| *key = sort_key(score));
            for slots in keys.chunks(PAGE_SLOTS) {
                let mut own = [0; 16];
                own[..slots.len()].copy_from_slice(slots);
                // A preference is never 0, which the vector engine keeps for moves that are not on offer.
                let (mut preferences, mut page) = ([1_u32; 16], [0; 16]);
                for other in &*keys {
                    preferences.iter_mut().zip(&own).for_each(|(it, own)| *it = it.wrapping_add((other < own).into()));
                }
                page.iter_mut().zip(preferences).for_each(|(byte, preference)| *byte = preference as u8);
                pages.push(page);
            }
        }
        Self { effects: atlas.effects.clone(), pages }
    }

    /// The policy that moves to the position of the highest value.
    #[inline(always)]
    pub fn from_values(atlas: &Atlas, values: &[f32]) -> Self {
        Self::from_scores(atlas, |position, scores| {
            for (slot, score) in scores.iter_mut().enumerate() {
                *score = values[atlas.after(position, slot)];
            }
        })
    }

    /// The policy to which all moves are alike, so that the dice alone choose.
    pub fn indifferent(rules: &Rules) -> Self {
        Self { effects: DeckEffects::of(rules), pages: Vec::new() }
    }

    /// The bytes that a table takes under these rules.
    pub fn size(rules: &Rules) -> usize {
        let shapes = multisets(usize::from(rules.cabbage()) + 1, TURTLES) as usize;
        shapes * TURTLES * pages_per_row(&DeckEffects::of(rules)) * size_of::<Page>()
    }

    /// How much the player likes the move in each slot, a page at a time: more is better, and equal is a tie.
    /// A table that is indifferent has no pages.
    #[doc(hidden)]
    #[inline(always)]
    pub fn row(&self, position: Position) -> impl Iterator<Item = &[u8; PAGE_SLOTS]> {
        let pages = pages_per_row(&self.effects);
        self.pages.iter().skip(position * pages).take(pages).filter_map(|page| page.first_chunk())
    }

    /// Those of the `legal` moves that the owner of `turtle` likes best.
    #[inline]
    pub fn best_moves(&self, board: &Board, turtle: Colour, legal: &[Move]) -> Moves {
        if self.pages.is_empty() {
            return legal.iter().copied().collect();
        }
        best_moves(&self.effects, &self.pages, board, turtle, legal)
    }
}

/// An integer that sorts as a score does, with NaN lowest. An emulated CPU compares floats many times more slowly.
#[inline]
fn sort_key(score: f32) -> i32 {
    let size = score.abs().to_bits().cast_signed();
    let key = if score.is_sign_negative() { -size } else { size };
    if size > f32::INFINITY.to_bits().cast_signed() { i32::MIN } else { key }
}

pub(crate) fn pages_per_row(effects: &DeckEffects) -> usize {
    effects.slots().div_ceil(PAGE_SLOTS)
}

#[inline]
fn preference(effects: &DeckEffects, pages: &[Page], position: Position, slot: usize) -> u8 {
    pages[position * pages_per_row(effects) + slot / PAGE_SLOTS][slot % PAGE_SLOTS]
}

#[inline]
fn best_moves(effects: &DeckEffects, pages: &[Page], board: &Board, turtle: Colour, legal: &[Move]) -> Moves {
    let ranks = board.ranks();
    let position = board.position(&ranks, turtle);
    let (mut moves, mut len, mut best) = (Moves::from([BLANK; _]), 0, 0);
    for &play in legal {
        // Nothing could predict a branch here, so each move is written, and is kept or not by the length.
        let preference = preference(effects, pages, position, effects.slot(&ranks, play));
        len = select_unpredictable(preference > best, 0, len);
        best = best.max(preference);
        moves[len] = play;
        len += usize::from(preference == best);
    }
    moves.truncate(len);
    moves
}

/// One of the policies in a [`Policies`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy(pub(crate) u8);

impl Policy {
    /// Even among the legal moves. Every set has it.
    pub const RANDOM: Self = Self(0);
}

/// The tables that a [`Batch`](crate::Batch) plays by, side by side in memory.
pub struct Policies {
    pub(crate) rules: Rules,
    pub(crate) effects: DeckEffects,
    /// One row in which all moves tie, for the random policy, and then each table. A page of padding ends it, so that a
    /// page can be read from any byte of a row.
    pub(crate) pages: Vec<Page>,
    pub(crate) pages_per_table: usize,
    tables: u8,
    pub(crate) epsilon_policies: Vec<EpsilonPolicy>,
}

/// An epsilon-greedy policy: it plays by another, but for a share of its moves, which it makes at random.
#[derive(Clone, Copy)]
pub(crate) struct EpsilonPolicy {
    /// These are numbered down from 255, and tables up from 1.
    pub policy: Policy,
    pub usual: Policy,
    pub share: f64,
}

impl Policies {
    /// A set that has [`Policy::RANDOM`] alone.
    pub fn new(rules: &Rules) -> Self {
        let effects = DeckEffects::of(rules);
        let pages = vec![[1; 16]; pages_per_row(&effects) + 1];
        Self { rules: *rules, effects, pages, pages_per_table: 0, tables: 0, epsilon_policies: Vec::new() }
    }

    /// Adds a copy of a table that was made for the same rules, unless it has an equal one.
    ///
    /// # Panics
    /// At the 256th policy.
    pub fn add(&mut self, table: &MoveTable) -> Policy {
        if table.pages.is_empty() {
            return Policy::RANDOM;
        }
        let mut known = self.pages[pages_per_row(&self.effects)..].chunks_exact(table.pages.len());
        if let Some(place) = known.position(|pages| pages == table.pages) {
            return Policy(place as u8 + 1);
        }
        self.pages.reserve_exact(table.pages.len());
        self.pages.splice(self.pages.len() - 1.., table.pages.iter().copied().chain([Page::default()]));
        self.pages_per_table = table.pages.len();
        self.check_room();
        self.tables += 1;
        Policy(self.tables)
    }

    /// [`Self::add`] for a player who moves at random in this `share` of the turns, which [`Dice::bernoulli`] picks.
    pub fn add_with_mistakes(&mut self, table: &MoveTable, share: f64) -> Policy {
        let usual = self.add(table);
        if share == 0.0 || usual == Policy::RANDOM {
            return usual;
        }
        self.check_room();
        let policy = Policy(u8::MAX - self.epsilon_policies.len() as u8);
        self.epsilon_policies.push(EpsilonPolicy { policy, usual, share });
        policy
    }

    fn check_room(&self) {
        assert!(usize::from(self.tables) + self.epsilon_policies.len() < u8::MAX.into(), "at most 255 policies");
    }

    /// The policy without mistakes by which one plays this turn.
    pub(crate) fn for_turn(&self, policy: Policy, dice: Dice) -> Policy {
        match self.epsilon_policies.get(usize::from(u8::MAX - policy.0)) {
            Some(epsilon) if dice.bernoulli(epsilon.share) => Policy::RANDOM,
            Some(epsilon) => epsilon.usual,
            None => policy,
        }
    }

    /// [`MoveTable::best_moves`] for one of the policies.
    pub(crate) fn best_moves(&self, policy: Policy, board: &Board, turtle: Colour, legal: Moves) -> Moves {
        let Some(table) = usize::from(policy.0).checked_sub(1) else { return legal };
        let pages = &self.pages[pages_per_row(&self.effects) + table * self.pages_per_table..];
        best_moves(&self.effects, pages, board, turtle, &legal)
    }
}

#[cfg(test)]
mod tests {
    use super::sort_key;

    #[test]
    fn keys_sort_as_scores_do() {
        let scores = [f32::NAN, f32::NEG_INFINITY, -2.0, -1e-40, 0.0, 1e-40, 1.5, f32::MAX, f32::INFINITY];
        assert!(scores.map(sort_key).is_sorted_by(|a, b| a < b));
        assert_eq!((sort_key(-0.0), sort_key(-f32::NAN)), (sort_key(0.0), sort_key(f32::NAN)));
    }
}
