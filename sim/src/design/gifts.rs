//! What a card is worth: each deal is played as it fell, and again with the card in one player's hand.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Card, Game, Key, Outcomes, Plane, Rules, Standing, TURTLES};

use super::kinds::{CardKind, colour_of};
use super::stage::{Script, entry};
use super::troupe::BOT;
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
    /// The key that picks each deal's receiver.
    receivers: Key,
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
            receivers: key.child(0),
            kinds: CardKind::all(rules).into_iter().map(covered).collect(),
            cards,
        }
    }
}

impl Script for Gifts {
    /// By the place of the kind in [`CardKind::all`].
    type Tally = Vec<Gains>;

    fn games_per_deal(&self) -> u64 {
        1 + self.cards.len() as u64
    }

    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut Vec<Gains>, _: &mut Transcript) -> Result<(), Error> {
        let (players, points) =
            (self.schedule.players(), Standing::all().map(|standing| standing.sixtieths(&self.rules)));
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        let seats: Vec<usize> =
            deals.iter().map(|&deal| self.receivers.child(deal).below(0, players as u8).into()).collect();
        let mut outcomes = Outcomes::default();
        let mut receivers_points = |games: &[Game]| {
            arena.play_openings(games, &[BOT; TURTLES][..players], &luck, &mut outcomes)?;
            let mut scores = [0; BATCH];
            for (lane, &seat) in seats.iter().enumerate() {
                scores[lane] = i64::from(points[outcomes.standings[seat][lane].index()]);
            }
            Ok::<_, Error>(scores)
        };

        let without = receivers_points(&dealt)?;
        let (mut gifted, mut with) = (dealt.clone(), Vec::with_capacity(self.cards.len()));
        for &card in &self.cards {
            for ((gifted, game), &seat) in gifted.iter_mut().zip(&dealt).zip(&seats) {
                *gifted = game.with_gift(seat, card).expect("the deck has the card, and play has not begun");
            }
            with.push(receivers_points(&gifted)?);
        }

        for (kind, places) in self.kinds.iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            let gains = entry(tally, kind);
            for (lane, (game, &seat)) in dealt.iter().zip(&seats).enumerate() {
                // A family's cards share their deal, so they are one observation, with each weighed by its copies.
                let [mut other, mut own] = [(0, 0); 2];
                for &place in places {
                    let (card, gain) = (self.cards[place], with[place][lane] - without[lane]);
                    let copies = i64::from(self.rules.deck().count(card));
                    let (x, n) = if colour_of(card) == Some(game.roles()[seat]) { &mut own } else { &mut other };
                    (*x, *n) = (*x + copies * gain, *n + copies);
                }
                gains.all.add(own.0 + other.0, own.1 + other.1);
                gains.own.add(own.0, own.1);
                gains.other.add(other.0, other.1);
            }
        }
        Ok(())
    }
}
