//! What a card is worth: each deal is played as it fell, and again with the card in each player's hand in turn.
//!
//! The seats' points in the first game have a fixed sum, so giving to every seat cancels that game's noise. This takes
//! half the games that one receiver a deal would.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Card, Game, Key, Outcomes, Plane, Rules, Standing, TURTLES};

use super::kinds::{CardKind, colour_of};
use super::stage::{StagePlay, entry};
use super::study_bot::BOT;
use crate::{Arena, Error, Moments, Schedule, Tally, Transcript};

/// Deals as the caller of [`Arena::play_openings`] needs them: the games, and the keys of their dice.
pub(super) fn openings(schedule: &Schedule, rules: &Rules, deals: &[u64]) -> (Vec<Game>, Plane<Key>) {
    let mut luck = [Key::default(); BATCH];
    luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.luck(deal, 0, 0));
    (deals.iter().map(|&deal| Game::deal(rules, schedule.players(), schedule.shuffle(deal, 0))).collect(), luck)
}

pub(super) struct Gifts {
    schedule: Schedule,
    rules: Rules,
    cards: Vec<Card>,
    /// By the place of the kind in [`CardKind::all`]: the places in `cards` that it covers.
    kinds: Vec<Vec<usize>>,
}

/// The points that the gift gained.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gains {
    pub all: Moments,
    /// Where the card was of the receiver's colour, and where not.
    pub own: Moments,
    pub other: Moments,
}

impl Tally for Gains {
    fn merge(&mut self, other: &Self) {
        self.all.merge(&other.all);
        self.own.merge(&other.own);
        self.other.merge(&other.other);
    }
}

impl Gifts {
    /// Gives every card that one of the `wanted` kinds covers.
    pub fn new(key: Key, rules: &Rules, players: usize, wanted: &[CardKind]) -> Self {
        let in_deck = rules.deck().kinds().map(|(card, _)| card);
        let cards: Vec<Card> = in_deck.filter(|&card| wanted.iter().any(|kind| kind.covers(card))).collect();
        let covered = |kind: CardKind| {
            (0..cards.len()).filter(|&place| wanted.contains(&kind) && kind.covers(cards[place])).collect()
        };
        Self {
            schedule: Schedule::solo(key, players),
            rules: *rules,
            kinds: CardKind::all(rules).into_iter().map(covered).collect(),
            cards,
        }
    }
}

impl StagePlay for Gifts {
    /// By the place of the kind in [`CardKind::all`].
    type Tally = Vec<Gains>;

    fn games_per_deal(&self) -> u64 {
        1 + (self.cards.len() * self.schedule.players()) as u64
    }

    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut Vec<Gains>, _: &mut Transcript) -> Result<(), Error> {
        let bots = &[BOT; TURTLES][..self.schedule.players()];
        let points = Standing::all().map(|standing| i64::from(standing.sixtieths(&self.rules)));
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        let mut without = Outcomes::default();
        let mut with = Outcomes::default();
        let mut gifted = dealt.clone();
        arena.play_openings(&dealt, bots, &luck, &mut without)?;

        // By card and lane: the gain and the number of gifts, to other colours' owners and then to its own.
        let mut sums = vec![[[(0, 0); 2]; BATCH]; self.cards.len()];
        for (&card, sums) in self.cards.iter().zip(&mut sums) {
            // A family's value weighs each of its cards by its copies.
            let copies = i64::from(self.rules.deck().count(card));
            let colour = colour_of(card);
            for seat in 0..bots.len() {
                for (gifted, game) in gifted.iter_mut().zip(&dealt) {
                    *gifted = game.with_card_dealt(seat, card).expect("the deck has the card, and play has not begun");
                }
                arena.play_openings(&gifted, bots, &luck, &mut with)?;
                for (lane, (sums, game)) in sums.iter_mut().zip(&dealt).enumerate() {
                    let gain =
                        points[with.standings[seat][lane].index()] - points[without.standings[seat][lane].index()];
                    let (x, n) = &mut sums[usize::from(colour == Some(game.roles()[seat]))];
                    *x += copies * gain;
                    *n += copies;
                }
            }
        }

        for (kind, places) in self.kinds.iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            let gains = entry(tally, kind);
            let total = |lane: usize, whose: usize| {
                places.iter().map(|&place| sums[place][lane][whose]).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
            };
            for (other, own) in (0..deals.len()).map(|lane| (total(lane, 0), total(lane, 1))) {
                gains.all.add(own.0 + other.0, own.1 + other.1);
                gains.own.add(own.0, own.1);
                gains.other.add(other.0, other.1);
            }
        }
        Ok(())
    }
}
