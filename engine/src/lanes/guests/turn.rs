//! One chair's turn, in the games in which it is to move.

use super::GuestGames;
use crate::lanes::choice::{count, legal, nth, without_mistakes};
use crate::lanes::dice::Streams;
use crate::lanes::layout::{BIAS, Deck, FIELD, NO_CARD};
use crate::lanes::lookup::Rows;
use crate::lanes::pile::{Pile, replace};
use crate::lanes::track::{Course, Track};
use crate::lanes::vector::{Kernel, Mask, Vector};
use crate::lanes::{BATCH, Plane};
use crate::{MAX_HAND, Policies, TURTLES};

/// What all the games share.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub policies: &'a Policies,
    pub deck: &'a Deck,
    pub players: usize,
}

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

/// Finds the guests' legal moves, and marks in `took_turn` those who must pass.
pub(super) struct Survey<'a> {
    pub table: Table<'a>,
    pub games: &'a mut GuestGames,
}

impl Kernel for Survey<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { table, games } = self;
        let course = Course::<V>::of(&table.policies.rules);
        let held = table.policies.rules.hand().min(MAX_HAND);
        let zero = V::splat(0);
        for first in (0..BATCH).step_by(V::LANES) {
            let track = Track::<V>(load(&games.places, first));
            let hand: [V; MAX_HAND] = load(&games.hands[0][..held], first);
            let goes_on = V::load(&games.sight.goes_on[first..]).into_mask();
            let mut offered = [zero; MAX_HAND];
            legal(&hand[..held], &track.movable(&course, track.on_cabbage(&course)), &mut offered);
            let mut movable = zero;
            for turtles in &mut offered[..held] {
                *turtles = turtles.only(goes_on);
                movable = movable | *turtles;
            }
            store(&hand[..held], &mut games.sight.hand, first);
            store(&offered[..held], &mut games.sight.offered, first);
            store_mask::<V>(goes_on & movable.equals(zero), &mut games.sight.took_turn[first..]);
        }
    }
}

/// In the games that `took_turn` marks. The guests' moves are those in the sight, and any other chair chooses its own.
pub(super) struct TakeTurn<'a> {
    pub table: Table<'a>,
    pub games: &'a mut GuestGames,
    pub chair: usize,
}

impl Kernel for TakeTurn<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let rules = &self.table.policies.rules;
        let course = Course::<V>::of(rules);
        let held = rules.hand().min(MAX_HAND);
        let mut rows = Rows::blank();
        for first in (0..BATCH).step_by(V::LANES) {
            let takes = V::load(&self.games.sight.took_turn[first..]).into_mask();
            let mut track = Track::<V>(load(&self.games.places, first));
            let mut hand: [V; MAX_HAND] = load(&self.games.hands[self.chair][..held], first);
            let mut luck = Streams::load(&self.games.luck, first);
            let (card, turtle) = if self.chair > 0 && takes.any() {
                self.choose(first, &course, &track, &hand[..held], &luck, &mut rows)
            } else {
                (V::load(&self.games.sight.card[first..]), V::load(&self.games.sight.turtle[first..]))
            };
            let plays = takes & turtle.above(V::splat(0));
            let (card, turtle) = (V::select(plays, card, V::splat(NO_CARD)), turtle.only(plays));
            track.advance(&course, card, turtle);
            let goes_on = self.count_turn::<V>(first, takes, plays, course.ends_with(track.on_cabbage(&course)));
            replace(&mut hand[..held], card, self.draw(first, card, plays & goes_on));
            luck.step_on(takes);

            let games = &mut *self.games;
            luck.store(0, &mut games.luck, first);
            store(&hand[..held], &mut games.hands[self.chair], first);
            store(&track.0, &mut games.places, first);
            for turtle in 0..TURTLES {
                (track.0[turtle] ^ V::splat(BIAS)).eighth().store(&mut games.sight.fields[turtle][first..]);
                (track.0[turtle] & V::splat(!FIELD)).store(&mut games.sight.heights[turtle][first..]);
            }
            card.store(&mut games.sight.card[first..]);
            turtle.store(&mut games.sight.turtle[first..]);
        }
    }
}

impl TakeTurn<'_> {
    /// A card, and a turtle unless there is no legal move.
    #[inline(always)]
    fn choose<V: Vector>(
        &self,
        first: usize,
        course: &Course<V>,
        track: &Track<V>,
        hand: &[V],
        luck: &Streams<V>,
        rows: &mut Rows<V>,
    ) -> (V, V) {
        let Table { policies, deck, .. } = self.table;
        let policy = without_mistakes(policies, V::load(&self.games.policies[self.chair][first..]), luck, 0);
        rows.find(policies, track, V::load(&self.games.roles[self.chair][first..]), policy);
        rows.fetch(policies);
        let [mut turtles, mut moves_before] = [[V::splat(0); MAX_HAND]; 2];
        legal(hand, &track.movable(course, track.on_cabbage(course)), &mut turtles);
        rows.keep_best(policies, deck, hand, &mut turtles[..hand.len()]);
        let moves = count(&turtles[..hand.len()], &mut moves_before);
        let (card, turtle) = nth(luck.below(0, moves), hand, &turtles, &moves_before);
        (card, turtle.only(moves.above(V::splat(0))))
    }

    /// Hands the turn on, and returns the games that go on.
    #[inline(always)]
    fn count_turn<V: Vector>(&mut self, first: usize, takes: V::Mask, plays: V::Mask, finished: V::Mask) -> V::Mask {
        let (games, players) = (&mut *self.games, self.table.players);
        let next = V::splat(((self.chair + 1) % players) as u8);
        V::select(takes, next, V::load(&games.mover[first..])).store(&mut games.mover[first..]);

        let is_last = V::load(&games.sight.seat[first..]).equals(V::splat((players - 1 - self.chair) as u8));
        let rounds = V::load(&games.sight.rounds[first..]);
        let ends_a_round = (takes & is_last).unless(rounds.equals(V::splat(u8::MAX)));
        rounds.plus_one(ends_a_round).store(&mut games.sight.rounds[first..]);

        let passes = V::load(&games.passes_in_a_row[first..]).plus_one(takes).except(plays);
        passes.store(&mut games.passes_in_a_row[first..]);

        let [low, high]: [V; 2] = load(&games.turns, first);
        let low = low.plus_one(takes);
        let high = high.plus_one(takes & low.equals(V::splat(0)));
        store(&[low, high], &mut games.turns, first);
        let [last_low, last_high] = self.table.policies.rules.max_turns.to_le_bytes();
        let is_too_long = low.equals(V::splat(last_low)) & high.equals(V::splat(last_high));

        let is_over = finished | passes.equals(V::splat(players as u8)) | is_too_long;
        let goes_on = V::load(&games.sight.goes_on[first..]).into_mask().unless(is_over);
        store_mask::<V>(goes_on, &mut games.sight.goes_on[first..]);
        goes_on
    }

    /// Discards the card that was `played`, and draws.
    #[inline(always)]
    fn draw<V: Vector>(&mut self, first: usize, played: V, draws: V::Mask) -> V {
        let (games, deck) = (&mut *self.games, self.table.deck);
        let mut pile = Pile { shuffles: Streams::load(&games.shuffles, first), ..Pile::<V>::empty() };
        pile.load(deck, &games.pile, first);
        let reshuffles = draws & pile.size(deck).equals(V::splat(0));
        let mut discarded = V::splat(BIAS);
        for ((kind, &code), total) in deck.kinds.iter().zip(&deck.codes).zip(&mut pile.totals) {
            let plane = &mut games.sight.discards[kind.index()][first..];
            let copies = V::load(plane).plus_one(played.equals(V::splat(code)));
            copies.except(reshuffles).store(plane);
            discarded = discarded + copies;
            *total = V::select(reshuffles, discarded, *total);
        }
        let drawn = pile.draw(deck, pile.pick(deck, 0, draws));
        pile.shuffles.step_on(draws);
        pile.shuffles.store(0, &mut games.shuffles, first);
        pile.store(deck, &mut games.pile, first);
        drawn
    }
}
