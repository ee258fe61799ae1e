//! One seat's turn, in the games in which it is to move. The steps are those of the kernel for whole games.

use super::AgentGames;
use crate::lanes::choice::{count, legal, nth, without_mistakes};
use crate::lanes::dice::VectorKeys;
use crate::lanes::kernel::Setup;
use crate::lanes::layout::NO_CARD;
use crate::lanes::lookup::PreferenceRows;
use crate::lanes::openings::DeckCodes;
use crate::lanes::pile::{Pile, replace};
use crate::lanes::track::{Track, TrackRules};
use crate::lanes::vector::{Kernel, Mask, Vector};
use crate::lanes::{BATCH, Plane};
use crate::{MAX_HAND, Rules, TURTLES};

#[inline(always)]
fn load<V: Vector, const N: usize>(planes: &[Plane<u8>], first: usize) -> [V; N] {
    let mut vectors = [V::splat(0); N];
    for (vector, plane) in vectors.iter_mut().zip(planes) {
        *vector = V::load(&plane[first..]);
    }
    vectors
}

#[inline(always)]
fn store<V: Vector>(vectors: &[V], planes: &mut [Plane<u8>], first: usize) {
    for (vector, plane) in vectors.iter().zip(planes) {
        vector.store(&mut plane[first..]);
    }
}

#[inline(always)]
fn store_mask<V: Vector>(mask: V::Mask, bytes: &mut [u8]) {
    V::splat(u8::MAX).only(mask).store(bytes);
}

/// Finds the agents' legal moves, and marks in `took_turn` the games whose agent must pass.
pub(super) struct FindPasses<'a> {
    pub rules: &'a Rules,
    pub deck: &'a DeckCodes,
    pub games: &'a mut AgentGames,
}

impl Kernel for FindPasses<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { rules, deck, games } = self;
        let (track_rules, held, zero) = (TrackRules::<V>::of(rules, deck), rules.hand().min(MAX_HAND), V::splat(0));
        for first in (0..BATCH).step_by(V::LANES) {
            let track = Track::<V>(load(&games.places, first));
            let hand: [V; MAX_HAND] = load(&games.hands[0][..held], first);
            let (mut offered, mut movable) = ([zero; MAX_HAND], zero);
            legal(&hand[..held], &track, &track_rules, track.on_cabbage(&track_rules), &mut offered);
            for &turtles in &offered[..held] {
                movable = movable | turtles;
            }
            store(&offered[..held], &mut games.offered, first);
            V::load(&games.goes_on[first..]).only(movable.equals(zero)).store(&mut games.took_turn[first..]);
        }
    }
}

/// Takes a turn in the games that `took_turn` marks. The agents' moves are given, and any other seat chooses its own.
pub(super) struct TakeTurn<'a> {
    pub setup: Setup<'a>,
    pub games: &'a mut AgentGames,
    pub seat: usize,
}

impl Kernel for TakeTurn<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let rules = &self.setup.policies.rules;
        let (track_rules, held) = (TrackRules::<V>::of(rules, self.setup.deck), rules.hand().min(MAX_HAND));
        let (mut rows, mut pile) = (None, Pile::default());
        for first in (0..BATCH).step_by(V::LANES) {
            let takes = V::load(&self.games.took_turn[first..]).into_mask();
            let mut track = Track::<V>(load(&self.games.places, first));
            let mut hand: [V; MAX_HAND] = load(&self.games.hands[self.seat][..held], first);
            let mut luck = VectorKeys::load(&self.games.luck, first);
            let (card, turtle) = if self.seat > 0 && takes.any() {
                self.choose(
                    first,
                    &track_rules,
                    &track,
                    &hand[..held],
                    &luck,
                    rows.get_or_insert_with(PreferenceRows::blank),
                )
            } else {
                (V::load(&self.games.card[first..]), V::load(&self.games.turtle[first..]))
            };
            let plays = takes & turtle.above(V::splat(0));
            let (card, turtle) = (V::select(plays, card, V::splat(NO_CARD)), turtle.only(plays));
            track.advance(&track_rules, card, turtle);
            let finished = track_rules.ends_with(track.on_cabbage(&track_rules));
            let goes_on = self.count_turn::<V>(first, takes, plays, finished);
            let drawn = self.draw(&mut pile, first, card, plays & goes_on);
            replace(&mut hand[..held], card, drawn);
            luck.step_on(takes);

            let games = &mut *self.games;
            luck.store(0, &mut games.luck, first);
            store(&hand[..held], &mut games.hands[self.seat], first);
            store(&track.0, &mut games.places, first);
            card.store(&mut games.card[first..]);
            turtle.store(&mut games.turtle[first..]);
            drawn.store(&mut games.drawn[first..]);
        }
    }
}

impl TakeTurn<'_> {
    /// A card, and a turtle unless there is no legal move.
    #[inline(always)]
    fn choose<V: Vector>(
        &self,
        first: usize,
        track_rules: &TrackRules<V>,
        track: &Track<V>,
        hand: &[V],
        luck: &VectorKeys<V>,
        rows: &mut PreferenceRows<V>,
    ) -> (V, V) {
        let Setup { policies, deck, .. } = self.setup;
        let policy = without_mistakes(policies, V::load(&self.games.policies[self.seat][first..]), luck, 0);
        rows.find(policies, track, V::load(&self.games.roles[self.seat][first..]), policy);
        rows.fetch(policies);
        let [mut turtles, mut moves_before] = [[V::splat(0); MAX_HAND]; 2];
        legal(hand, track, track_rules, track.on_cabbage(track_rules), &mut turtles);
        rows.keep_best(policies, deck, track_rules.expansion, hand, &mut turtles[..hand.len()]);
        let moves = count(&turtles[..hand.len()], &mut moves_before);
        let (card, turtle) = nth(luck.below(0, moves), hand, &turtles, &moves_before);
        (card, turtle.only(moves.above(V::splat(0))))
    }

    /// Hands the turn on, and returns the games that go on.
    #[inline(always)]
    fn count_turn<V: Vector>(&mut self, first: usize, takes: V::Mask, plays: V::Mask, finished: V::Mask) -> V::Mask {
        let (games, players) = (&mut *self.games, self.setup.players);
        let next = V::splat(((self.seat + 1) % players) as u8);
        V::select(takes, next, V::load(&games.mover[first..])).store(&mut games.mover[first..]);
        let passes = V::load(&games.passes_in_a_row[first..]).plus_one(takes).except(plays);
        passes.store(&mut games.passes_in_a_row[first..]);

        let [low, high]: [V; 2] = load(&games.turns, first);
        let low = low.plus_one(takes);
        let high = high.plus_one(takes & low.equals(V::splat(0)));
        store(&[low, high], &mut games.turns, first);
        let [last_low, last_high] = self.setup.policies.rules.max_turns.to_le_bytes();
        let is_too_long = low.equals(V::splat(last_low)) & high.equals(V::splat(last_high));

        let is_over = finished | passes.equals(V::splat(players as u8)) | is_too_long;
        let goes_on = V::load(&games.goes_on[first..]).into_mask().unless(is_over);
        store_mask::<V>(goes_on, &mut games.goes_on[first..]);
        goes_on
    }

    /// The hands must still hold the card that was `played`. `pile` is only room to work in.
    #[inline(always)]
    fn draw<V: Vector>(&mut self, pile: &mut Pile<V>, first: usize, played: V, draws: V::Mask) -> V {
        let (games, Setup { policies, deck, players, .. }) = (&mut *self.games, self.setup);
        pile.shuffles = VectorKeys::load(&games.shuffles, first);
        pile.load(deck, &games.pile, first);
        let reshuffles = draws & pile.size(deck).equals(V::splat(0));
        store_mask::<V>(reshuffles, &mut games.reshuffled[first..]);
        if reshuffles.any() {
            let mut hands = [[V::splat(0); MAX_HAND]; TURTLES];
            for (hand, planes) in hands.iter_mut().zip(&games.hands[..players]) {
                *hand = load(planes, first);
            }
            pile.reshuffle(deck, &hands[..players], policies.rules.hand().min(MAX_HAND), played, reshuffles);
        }
        let drawn = pile.draw(deck, pile.pick(deck, 0, draws));
        pile.shuffles.step_on(draws);
        pile.shuffles.store(0, &mut games.shuffles, first);
        pile.store(deck, &mut games.pile, first);
        drawn
    }
}
