//! A record as plain data, so that a game can be stored at any turn and taken up again.

use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::{Card, Cards, Colour, Key, Move, PublicGame, Record, Rules, RulesError, Series, TURTLES};

/// A turn in words, as the bot protocol has it. A pass has no card and no turtle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WrittenTurn {
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turtle: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drew: Option<String>,
}

impl WrittenTurn {
    /// Its move under these rules, or `None` for a pass.
    pub fn play(&self, rules: &Rules) -> Result<Option<Move>, RulesError> {
        let named = self.card.as_ref().zip(self.turtle);
        named.map(|(card, turtle)| Ok(Move { card: rules.card(card)?, turtle })).transpose()
    }
}

/// A [`Record`], secrets and all. Whoever stores one gives it a version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRecord {
    rules: Rules,
    series: Option<Series>,
    roles: Vec<Colour>,
    /// The hands at the opening.
    hands: Vec<Vec<String>>,
    /// The key of the draws, and how many of its numbers had been used at the opening.
    shuffle: u64,
    drawn: u32,
    turns: Vec<WrittenTurn>,
    /// Only a game that was made up part of the way through has this.
    supposed: Option<Supposed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Supposed {
    /// The turns before the opening.
    turns: usize,
    maybe_in_pile: Vec<BTreeMap<String, u8>>,
}

impl SavedRecord {
    /// The record as it stands.
    pub fn of(record: &Record) -> Self {
        let (opening, rules) = (record.opening(), record.game().rules());
        let name = |card: &Card| rules.name_of(*card).to_owned();
        let counts = |cards: &Cards| cards.kinds().map(|(card, copies)| (name(&card), copies)).collect();
        let turns = record.history().iter().zip(record.draws()).map(|(turn, drew)| WrittenTurn {
            card: turn.play.map(|play| name(&play.card)),
            turtle: turn.play.map(|play| play.turtle),
            drew: drew.as_ref().map(name),
        });
        Self {
            rules: *rules,
            series: record.series().copied(),
            roles: opening.roles().to_vec(),
            hands: (0..opening.players()).map(|seat| opening.hand(seat).iter().map(name).collect()).collect(),
            shuffle: opening.shuffle.bits(),
            drawn: opening.drawn,
            turns: turns.collect(),
            supposed: record.supposed.as_ref().map(|(turns, piles)| Supposed {
                turns: *turns,
                maybe_in_pile: piles[..opening.players()].iter().map(counts).collect(),
            }),
        }
    }

    /// The record again. Every turn is checked, so damaged data gives an error.
    pub fn restore(&self) -> Result<Record, Box<dyn Error>> {
        let rules = &self.rules;
        let mut turns = self.turns.iter();
        let mut public = PublicGame::new(rules, self.roles.len())?;
        for turn in turns.by_ref().take(self.supposed.as_ref().map_or(0, |supposed| supposed.turns)) {
            public.play(turn.play(rules)?)?;
        }
        let hand = |names: &Vec<String>| names.iter().map(|name| rules.card(name)).collect();
        let mut opening =
            public.with_secrets(&self.roles, &self.hands.iter().map(hand).collect::<Result<Vec<_>, _>>()?)?;
        (opening.shuffle, opening.drawn) = (Key::from_bits(self.shuffle), self.drawn);
        let mut record = match &self.supposed {
            None => Record::new(opening),
            Some(Supposed { maybe_in_pile, .. }) => {
                let mut piles = [rules.deck; TURTLES];
                for (pile, counts) in piles.iter_mut().zip(maybe_in_pile) {
                    *pile = Cards::EMPTY;
                    counts
                        .iter()
                        .try_for_each(|(name, &copies)| rules.card(name).map(|card| pile.set(card, copies)))?;
                }
                Record::part_way(opening, public.history(), piles, None)
            }
        };
        record.set_series(self.series);
        for turn in turns {
            record.replay(turn.play(rules)?, turn.drew.as_ref().map(|name| rules.card(name)).transpose()?)?;
        }
        Ok(record)
    }
}
