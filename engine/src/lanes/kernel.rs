//! The turn loop, in lanes. All games take their turns together, so the mover's seat is the same in all.
//!
//! A turn is one long chain of instructions that wait for each other. So several groups of games are played side by
//! side, a step at a time, and the CPU works on one while another waits.

use arrayvec::ArrayVec;

use super::dice::Keys;
use super::group::{Group, TurnContext};
use super::layout::{BIAS, NO_CARD};
use super::lookup::positions;
use super::openings::{DeckCodes, Openings};
use super::pile::{MOST_AT_ONCE, replace};
use super::track::TrackRules;
use super::vector::{Kernel, Mask, Vector, bytes};
use super::workspace::{IdleWorkspace, POOL, SIDE_BY_SIDE, SideBySide, Workspace};
use super::{BATCH, BatchSeats, MoveLogs, Outcomes, Plane};
use crate::game::ROLES_COUNTER;
use crate::{Colour, Key, MAX_HAND, Move, Policies, Policy, TURTLES};

pub(super) const OVER: u32 = u32::MAX;

/// What does not change from one batch to the next.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub policies: &'a Policies,
    pub deck: &'a DeckCodes,
    pub spare: &'a IdleWorkspace,
    pub players: usize,
}

/// Deals the openings' hands from their shuffles.
pub(super) struct Deal<'a> {
    pub setup: Setup<'a>,
    pub shuffles: &'a Plane<Key>,
    pub openings: &'a mut Openings,
}

impl Kernel for Deal<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { setup: Setup { policies, deck, spare, players }, shuffles, openings } = self;
        let mut workspace = spare.take::<V>();
        let pile = &mut workspace.pile;
        openings.shuffles.set_all(shuffles);
        let hand = policies.rules.hand().min(MAX_HAND);
        let nothing = V::splat(NO_CARD);
        let mut cards = [nothing; MOST_AT_ONCE];
        for first in (0..openings.len).step_by(V::LANES) {
            pile.fill(deck, &openings.shuffles, first);
            let orders = bytes(pile.shuffles.below(ROLES_COUNTER as usize, V::splat(Colour::ORDERS.len() as u8)));
            for (lane, &order) in (first..openings.len.min(BATCH)).zip(&orders[..V::LANES]) {
                for (plane, role) in openings.roles.iter_mut().zip(Colour::ORDERS[usize::from(order)]) {
                    plane[lane] = role;
                }
            }
            pile.draw_many(deck, &mut cards[..players * hand]);
            for (planes, cards) in openings.hands.iter_mut().zip(cards[..players * hand].chunks(hand)) {
                let mut sorted = [nothing; MAX_HAND];
                for (held, &card) in cards.iter().enumerate() {
                    replace(&mut sorted[..=held], nothing, card);
                }
                for (plane, card) in planes.iter_mut().zip(sorted) {
                    card.store(&mut plane[first..]);
                }
            }
            pile.store(deck, &mut openings.pile, first);
            pile.shuffles.store(players * hand, &mut openings.shuffles, first);
        }
        openings.places = [[BIAS; BATCH]; TURTLES];
        openings.passes_in_a_row = [0; BATCH];
        openings.turns = 0;
        spare.put_back(workspace);
    }
}

/// How rollouts differ from whole games.
pub(super) struct Rollouts<'a> {
    /// The first move of each outcome.
    pub firsts: &'a [Move],
    /// Play stops when this many turns have been taken in all.
    pub last_turn: usize,
    /// It receives the first mover's last position in each outcome, or `OVER`.
    pub positions: &'a mut [Plane<u32>],
}

/// Plays the openings once for each of `outcomes`. There is a way to seat them for each, or one for all.
pub(super) struct Play<'a> {
    pub setup: Setup<'a>,
    pub openings: &'a Openings,
    pub ways: &'a [BatchSeats<'a>],
    pub rollouts: Option<Rollouts<'a>>,
    pub outcomes: &'a mut [Outcomes],
    /// There is one for each outcome, or none if the turns are not wanted.
    pub logs: &'a mut [MoveLogs],
}

type Playing<'a, V> = ArrayVec<&'a mut Group<V>, POOL>;
/// For each merge in turn, the number of the group that was emptied and of the one that took its games.
type Merges = ArrayVec<[usize; 2], POOL>;

impl Kernel for Play<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let Setup { policies, deck, spare, players } = self.setup;
        let openings = self.openings;
        let max_turns = policies.rules.max_turns();
        let last_turn = self.rollouts.as_ref().map_or(max_turns, |rollouts| rollouts.last_turn.min(max_turns));
        let mut workspace = spare.take::<V>();
        let Workspace { predrawn, pile, groups, steps } = &mut *workspace;
        predrawn.draw_ahead(deck, openings, pile, last_turn.saturating_sub(openings.turns));
        let hand = policies.rules.hand().min(MAX_HAND);
        let (number, seat) = (openings.turns, openings.turns % players);
        let track_rules = TrackRules::<V>::of(&policies.rules, deck);
        let turn = TurnContext { policies, deck, predrawn, track_rules, players, hand, seat, number, since_opening: 0 };

        let mut luck = Keys::ZERO;
        let mut luck_of = usize::MAX;
        let parts = openings.len.div_ceil(V::LANES);
        let all = self.outcomes.len() * parts;
        let mut next = 0;
        while next < all {
            // The pools that are left are made equally full.
            let size = (all - next).div_ceil((all - next).div_ceil(POOL));
            for (number, group) in groups[..size].iter_mut().enumerate() {
                group.number = number;
                let outcome = next / parts;
                let way = outcome.min(self.ways.len() - 1);
                if std::mem::replace(&mut luck_of, way) != way {
                    luck.set_all(self.ways[way].luck);
                }
                group.load(&turn, openings, &self.ways[way], &luck, outcome, next % parts * V::LANES);
                next += 1;
            }
            let playing = groups[..size].iter_mut().collect();
            // The first arm lets the compiler unroll the loops over the hand, and drop what only an expansion needs.
            let merges = match (hand, track_rules.expansion) {
                (5, None) => {
                    let track_rules = TrackRules { expansion: None, ..track_rules };
                    self.play(playing, steps, TurnContext { hand: 5, track_rules, ..turn }, last_turn)
                }
                _ => self.play(playing, steps, turn, last_turn),
            };
            for numbers in merges.into_iter().rev() {
                let [source, target] = groups.get_disjoint_mut(numbers).expect("they are two");
                source.undo_merge(target);
            }
            for group in &groups[..size] {
                self.report(group, &turn);
            }
        }
        spare.put_back(workspace);
    }
}

impl Play<'_> {
    #[inline(always)]
    fn play<V: Vector>(
        &mut self,
        mut playing: Playing<V>,
        steps: &mut SideBySide<V>,
        mut turn: TurnContext<V>,
        last_turn: usize,
    ) -> Merges {
        let mut merges = Merges::new();
        let mut has_tables = [false; TURTLES];
        for group in &playing {
            for (has_tables, policies) in has_tables.iter_mut().zip(&group.policies[..turn.players]) {
                *has_tables |= V::splat(1).except(policies.equals(V::splat(Policy::RANDOM.0))).above(V::splat(0)).any();
            }
        }
        // A game that is followed turn by turn, or valued where it stops, has to stay in its lane.
        let may_pack = self.logs.is_empty() && self.rollouts.is_none();
        loop {
            if turn.since_opening == turn.predrawn.draws {
                for group in &mut playing {
                    group.take_up_pile(&turn);
                }
            }
            if may_pack && turn.since_opening >= turn.predrawn.draws {
                while let Some(places) = two_that_fit_in_one(&playing) {
                    let [source, target] = playing.get_disjoint_mut(places).expect("they are two");
                    source.merge_into(target, &turn, has_tables.contains(&true), &mut steps.keys);
                    merges.push([source.number, target.number]);
                    playing.swap_remove(places[0]);
                }
            }
            // A group that has ended only idles, so one turn too many is cheaper than a look at every turn.
            if turn.since_opening.is_multiple_of(2) {
                for place in (0..playing.len()).rev() {
                    if !playing[place].live.any() {
                        playing.swap_remove(place);
                    }
                }
            }
            if playing.is_empty() || turn.number >= last_turn {
                return merges;
            }
            let width = if playing.len() > SIDE_BY_SIDE { playing.len().div_ceil(2) } else { SIDE_BY_SIDE };
            for groups in playing.chunks_mut(width) {
                self.take_turn(groups, steps, has_tables[turn.seat], &turn);
            }
            turn.number += 1;
            turn.since_opening += 1;
            turn.seat = if turn.seat + 1 == turn.players { 0 } else { turn.seat + 1 };
        }
    }

    #[inline(always)]
    fn take_turn<V: Vector>(
        &mut self,
        groups: &mut [&mut Group<V>],
        SideBySide { moves, rows, .. }: &mut SideBySide<V>,
        has_tables: bool,
        turn: &TurnContext<V>,
    ) {
        macro_rules! each_group {
            ($($($step:ident)+),*) => {$(
                for (group, scratch) in groups.iter_mut().zip(&mut *moves) { $(group.$step(turn, scratch);)+ }
            )*};
        }
        let firsts = self.rollouts.as_ref().filter(|_| turn.since_opening == 0).map(|rollouts| rollouts.firsts);
        if let Some(firsts) = firsts {
            for (group, scratch) in groups.iter().zip(&mut *moves) {
                group.find_legal_moves(turn, scratch);
                group.keep_only(turn, scratch, firsts[group.outcome]);
            }
        } else if has_tables {
            for (group, rows) in groups.iter().zip(&mut *rows) {
                rows.find(turn.policies, &group.track, group.roles[turn.seat], group.policy(turn));
            }
            for rows in &mut rows[..groups.len()] {
                rows.fetch(turn.policies);
            }
            each_group!(find_legal_moves);
            for ((group, scratch), rows) in groups.iter().zip(&mut *moves).zip(&*rows) {
                let offered = &mut scratch.turtles[..turn.hand];
                rows.keep_best(turn.policies, turn.deck, turn.track_rules.expansion, group.hand(turn), offered);
            }
        } else {
            each_group!(find_legal_moves);
        }
        each_group!(roll, choose, advance);
        if turn.since_opening < turn.predrawn.draws {
            each_group!(draw_predrawn);
        } else {
            each_group!(pick_from_pile, draw);
        }
        if !self.logs.is_empty() {
            for (group, scratch) in groups.iter().zip(&*moves) {
                let noted = [scratch.played, scratch.turtle, scratch.drawn];
                self.logs[group.outcome].note_turns(turn.since_opening, group.first, noted);
            }
        }
    }

    #[inline(always)]
    fn report<V: Vector>(&mut self, group: &Group<V>, turn: &TurnContext<V>) {
        let rules = &self.setup.policies.rules;
        let players = self.setup.players;
        group.report(turn, self.openings, &mut self.outcomes[group.outcome]);
        if let Some(logs) = self.logs.get_mut(group.outcome) {
            logs.note_boards(group.first, &group.track.0);
        }
        if let Some(rollouts) = &mut self.rollouts {
            let reached = positions(rules, &group.track, group.roles[self.openings.turns % players]);
            let going_on = bytes(V::splat(u8::from(rollouts.last_turn < rules.max_turns())).only(group.live));
            for (lane, position) in rollouts.positions[group.outcome][group.first..][..V::LANES].iter_mut().enumerate()
            {
                *position = std::hint::select_unpredictable(going_on[lane] == 0, OVER, reached.get(lane));
            }
        }
    }
}

/// The places of the two emptiest groups, the emptier first, if one vector can hold their games.
#[inline(always)]
fn two_that_fit_in_one<V: Vector>(playing: &Playing<V>) -> Option<[usize; 2]> {
    // Each is a group's games, and then its place.
    let (mut least, mut next) = (usize::MAX, usize::MAX);
    for (place, group) in playing.iter().enumerate() {
        let own = (group.live.bits().count_ones() as usize) << 8 | place;
        (least, next) = (least.min(own), next.min(least.max(own)));
    }
    ((least >> 8) + (next >> 8) <= V::LANES).then_some([least & 255, next & 255])
}
