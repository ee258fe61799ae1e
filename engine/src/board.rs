//! Where the turtles stand, and how they move.

use std::fmt;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::moves::{Movable, Moves};
use crate::rules::{Arrow, Order};
use crate::turtles::{ByTurtle, Turtles};
use crate::{
    Card, Colour, Effect, Land, MAX_DEFINITIONS, MAX_FIELDS, MAX_HAND, Move, Riders, Route, Rules, TURTLES, Target,
};

const BEYOND_ANY_TRACK: u8 = 127;

/// Where one turtle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// 0 is the start.
    pub field: u8,
    /// The number of turtles under it. Always 0 on the start.
    pub height: u8,
}

/// The five turtles on the track.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    fields: ByTurtle,
    heights: ByTurtle,
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("spots", &self.spots()).finish()
    }
}

impl Board {
    /// `spots` are in the order of the colours. They are trusted to make whole towers.
    #[doc(hidden)]
    #[inline]
    pub fn new(spots: [Spot; TURTLES]) -> Self {
        let fields = ByTurtle::new(spots.map(|spot| spot.field));
        Self { fields, heights: ByTurtle::new(spots.map(|spot| spot.height)) }
    }

    /// The board of five places of the vector engine.
    #[inline(always)]
    pub(crate) fn of_places(places: [u8; TURTLES]) -> Self {
        let (fields, heights) = ByTurtle::new(places).split_places();
        Self { fields, heights }
    }

    /// The same board with its turtles counted from `first`: that one stands for red, the next for green, and so on.
    #[inline(always)]
    #[must_use]
    pub fn counted_from(self, first: Colour) -> Self {
        Self { fields: self.fields.counted_from(first), heights: self.heights.counted_from(first) }
    }

    /// Where a turtle stands.
    #[inline]
    pub fn spot(&self, turtle: Colour) -> Spot {
        Spot { field: self.fields.of(turtle), height: self.heights.of(turtle) }
    }

    /// Where each turtle stands, in the order of the colours.
    #[inline(always)]
    pub fn spots(&self) -> [Spot; TURTLES] {
        let [first, second, third, fourth, fifth] = Colour::ALL;
        [self.spot(first), self.spot(second), self.spot(third), self.spot(fourth), self.spot(fifth)]
    }

    /// Each turtle's field in the order of the colours, and then zeros to fill a word.
    #[inline(always)]
    pub fn fields(&self) -> [u8; 8] {
        self.fields.bytes()
    }

    /// The same for their heights.
    #[inline(always)]
    pub fn heights(&self) -> [u8; 8] {
        self.heights.bytes()
    }

    /// Each colour's rank. On the start, ranks follow the order of the colours.
    #[inline]
    pub fn ranks(&self) -> [u8; TURTLES] {
        let on_start = self.fields.equal_to(0);
        let ranks = self.heights.plus_those_below(self.fields).replacing(on_start, on_start.earlier_members()).bytes();
        std::array::from_fn(|colour| ranks[colour])
    }

    /// The ranks in the form of [`Self::fields`], where all on the start share rank 0.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shared_ranks(&self) -> [u8; 8] {
        self.heights.plus_those_below(self.fields).bytes()
    }

    /// The number of turtles on a field.
    #[inline]
    pub fn count_on(&self, field: u8) -> usize {
        self.fields.equal_to(field.min(BEYOND_ANY_TRACK)).count().into()
    }

    /// The turtles on a field, from the bottom up.
    pub fn tower(&self, field: u8) -> ArrayVec<Colour, TURTLES> {
        let mut tower: ArrayVec<Colour, TURTLES> =
            Colour::ALL.into_iter().filter(|&turtle| self.spot(turtle).field == field).collect();
        tower.sort_unstable_by_key(|&turtle| (self.spot(turtle).height, turtle));
        tower
    }

    /// Every field's tower, from the start to the cabbage, as logs and the bot protocol show a board.
    pub fn towers(&self, rules: &Rules) -> Vec<Vec<Colour>> {
        self.each_tower(rules).map(|tower| tower.to_vec()).collect()
    }

    /// The same, without allocating.
    #[inline]
    pub fn each_tower(&self, rules: &Rules) -> impl Iterator<Item = ArrayVec<Colour, TURTLES>> {
        let (mut towers, mut sizes) = ([[Colour::Red; TURTLES]; MAX_FIELDS], [0; MAX_FIELDS]);
        for (turtle, Spot { field, height }) in Colour::ALL.into_iter().zip(self.spots()) {
            let (tower, size) = (&mut towers[usize::from(field)], &mut sizes[usize::from(field)]);
            // Turtles on the start stand side by side, and are listed by colour.
            tower[usize::from(select_unpredictable(field == 0, *size, height))] = turtle;
            *size += 1;
        }
        (0..=usize::from(rules.cabbage())).map(move |field| {
            let mut tower = ArrayVec::from(towers[field]);
            tower.truncate(sizes[field].into());
            tower
        })
    }

    /// Whether enough turtles are on the cabbage to end the game.
    #[inline]
    pub fn is_finished(&self, rules: &Rules) -> bool {
        self.fields.equal_to(rules.cabbage()).count() >= rules.finishers
    }

    /// A number that is larger for the turtle that ranks first, and equal only for turtles on the start.
    #[inline]
    pub fn progress(&self, rules: &Rules, turtle: Colour) -> u8 {
        let Spot { field, height } = self.spot(turtle);
        let order = if field == rules.cabbage() { rules.cabbage_order } else { rules.stone_order };
        8 * field + if order == Order::Top { height } else { 7 - height }
    }

    /// Whether an arrow card may move this turtle.
    #[inline]
    pub fn is_last(&self, rules: &Rules, turtle: Colour) -> bool {
        self.last(rules).contains(turtle)
    }

    #[inline(always)]
    fn last(&self, rules: &Rules) -> Turtles {
        let field = self.fields.least();
        let rearmost = self.fields.equal_to(field);
        if rules.arrow == Arrow::Any {
            return rearmost;
        }
        // On the start all stand at height 0, and none trails another.
        let trailing = if rules.stone_order == Order::Top || field == 0 { 0 } else { rearmost.count() - 1 };
        rearmost & self.heights.equal_to(trailing)
    }

    fn leaders(&self, rules: &Rules) -> Turtles {
        let fields = self.spots().map(|spot| spot.field).into_iter();
        let foremost = fields.filter(|&field| !(rules.cabbage_is_locked && field == rules.cabbage())).max();
        self.fields.equal_to(foremost.unwrap_or(BEYOND_ANY_TRACK))
    }

    /// Whether a card with this target names the turtle.
    #[inline]
    pub fn is_target(&self, rules: &Rules, target: Target, turtle: Colour) -> bool {
        match target {
            Target::Colour(colour) => colour == turtle,
            Target::Rainbow => true,
            Target::Arrow => self.is_last(rules, turtle),
            Target::Leader => self.leaders(rules).contains(turtle),
        }
    }

    /// Whether the move is legal for a player who holds its card.
    #[inline]
    pub fn allows(&self, rules: &Rules, Move { card, turtle }: Move) -> bool {
        self.is_target(rules, card.target(), turtle) && self.can_move(rules, turtle, rules.effect(card))
    }

    /// Whether a card with this effect is legal on a turtle that it names.
    #[inline]
    pub(crate) fn can_move(&self, rules: &Rules, turtle: Colour, effect: Effect) -> bool {
        let field = self.spot(turtle).field;
        match effect.steps {
            _ if field == rules.cabbage() && rules.cabbage_is_locked => false,
            1.. => field != rules.cabbage(),
            ..0 => field != 0,
            0 => self.moved(rules, turtle, effect) != *self,
        }
    }

    /// The distinct legal moves with a sorted hand: those that the board [allows](Self::allows).
    #[inline]
    pub fn legal_moves(&self, rules: &Rules, hand: &[Card]) -> Moves {
        if hand.len() > MAX_HAND {
            return self.moves_of_many_cards(rules, hand);
        }
        self.movable(rules).moves(hand)
    }

    #[cold]
    fn moves_of_many_cards(&self, rules: &Rules, cards: &[Card]) -> Moves {
        let kinds = cards.chunk_by(PartialEq::eq).map(|copies| copies[0]);
        let all = kinds.flat_map(|card| Colour::ALL.map(|turtle| Move { card, turtle }));
        all.filter(|&play| self.allows(rules, play)).collect()
    }

    /// The turtles that each kind of card may move.
    #[inline(always)]
    pub fn movable(&self, rules: &Rules) -> Movable {
        let forward = self.fields.equal_to(rules.cabbage()).others();
        let backward = self.fields.above(0);
        let backward = if rules.cabbage_is_locked { backward & forward } else { backward };
        let custom =
            if rules.expansion.is_some() { self.movable_by_custom_cards(rules, forward, backward) } else { [0; _] };
        Movable::new(self.last(rules).bits(), forward.bits(), backward.bits(), custom)
    }

    /// For each definition, a bit for each turtle that its cards may move.
    fn movable_by_custom_cards(self, rules: &Rules, forward: Turtles, backward: Turtles) -> [u8; MAX_DEFINITIONS] {
        let (last, leaders) = (self.last(rules), self.leaders(rules));
        let riding = self.heights.above(0) & backward;
        let carries = |turtle| self.riders_of(turtle).count() > 0;
        let ridden =
            Colour::ALL.into_iter().fold(Turtles::NONE, |all, it| all | Turtles::only(it).only_if(carries(it)));
        let mut sets = [0; _];
        for (set, definition) in sets.iter_mut().zip(rules.definitions()) {
            let needs = definition.effect.needs();
            let turtles = forward.only_if(needs.forward)
                | backward.only_if(needs.backward)
                | (ridden & backward).only_if(needs.ridden)
                | (riding & forward).only_if(needs.riding_on_a_stone)
                | (riding & forward.others()).only_if(needs.riding_on_the_cabbage);
            let named = match definition.card.target() {
                Target::Colour(_) | Target::Rainbow => turtles,
                Target::Arrow => turtles & last,
                Target::Leader => turtles & leaders,
            };
            *set = named.bits();
        }
        sets
    }

    /// The board after a legal move.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, rules: &Rules, Move { card, turtle }: Move) -> Self {
        // The first arm is the second with its constants known, so that the compiler drops what they rule out.
        match card.standard_effect() {
            Some(effect) if rules.expansion.is_none() => self.in_four_steps(rules, turtle, effect),
            _ => self.moved(rules, turtle, rules.effect(card)),
        }
    }

    #[inline(never)]
    pub(crate) fn moved(self, rules: &Rules, turtle: Colour, effect: Effect) -> Self {
        self.in_four_steps(rules, turtle, effect)
    }

    /// Where a legal move takes its group from this board.
    pub fn route(&self, rules: &Rules, play: Move) -> Route {
        rules.route(self.spot(play.turtle).field, rules.effect(play.card))
    }

    /// The rule of movement: lift a group, travel, let a stone take effect, and land.
    #[inline(always)]
    fn in_four_steps(mut self, rules: &Rules, turtle: Colour, effect: Effect) -> Self {
        let (from, riders) = (self.spot(turtle), self.riders_of(turtle));
        let group = Turtles::only(turtle) | riders.only_if(effect.riders == Riders::Carry);
        match effect.riders {
            Riders::Carry => {}
            Riders::Leave => self.heights = self.heights.replacing(riders, self.heights.changed_by(0, 1)),
            Riders::Shed => self.put_on_top(riders, from.height + 1, from.field.saturating_sub(1), group),
        }

        let Route { end, land, .. } = rules.route(from.field, effect);

        let there = self.fields.equal_to(end) & group.others();
        match land {
            Land::Top => self.put_on_top(group, from.height, end, group),
            Land::Under => {
                self.put_on_top(group, from.height, end, group | there);
                self.put_on_top(there, 0, end, there);
            }
            Land::Push => {
                self.put_on_top(there, 0, end.saturating_sub(1), group);
                self.put_on_top(group, from.height, end, group);
            }
        }
        self
    }

    /// The turtles above this one. On the start there are none, since all stand at height 0.
    #[inline(always)]
    fn riders_of(&self, turtle: Colour) -> Turtles {
        let Spot { field, height } = self.spot(turtle);
        self.fields.equal_to(field) & self.heights.above(height)
    }

    /// Puts a stack, whose lowest turtle is at `height`, on whatever stands on a field and has not been `lifted`.
    /// On the start it comes apart.
    #[inline(always)]
    fn put_on_top(&mut self, stack: Turtles, height: u8, field: u8, lifted: Turtles) {
        let below = (self.fields.equal_to(field) & lifted.others()).count();
        let heights = select_unpredictable(field == 0, ByTurtle::all(0), self.heights.changed_by(below, height));
        self.fields = self.fields.replacing(stack, ByTurtle::all(field));
        self.heights = self.heights.replacing(stack, heights);
    }
}
