//! What the players who were dealt each card went on to score.
//!
//! Hands are dealt at random, so being dealt a copy of a card is as good an experiment as being given one. Its value
//! is the mean of the holder's points less par, over every copy in every opening hand.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Card, Colour, Game, Outcome, Outcomes, Plane, Rules, Simd, Standing, TURTLES};

use crate::design::figures::kinds::CardKind;
use crate::{Arena, Moments, Schedule, merge_fields};

/// The points that being dealt a card gained, in sixtieths.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CardGains {
    pub all: Moments,
    /// The gains of players who got a card of their own colour.
    pub own: Moments,
    pub other: Moments,
}

merge_fields!(CardGains { all, own, other });

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HandsTally {
    /// The games whose hands have been counted.
    pub games: u64,
    /// There is an entry for each kind of [`CardKind::all`].
    pub kinds: Vec<CardGains>,
}

merge_fields!(HandsTally { games, kinds });

impl HandsTally {
    pub fn is_empty(&self) -> bool {
        self.games == 0
    }
}

/// Counts the opening hands of games among equal players, a batch at a time. Each game has a lane of a [`Plane`].
pub struct HandCounter {
    rules: Rules,
    players: usize,
    simd: Simd,
    /// The cards of the deck that each kind of [`CardKind::all`] stands for.
    kinds: Vec<Vec<Card>>,
}

/// How the seats of a batch of games fared.
struct BatchGains {
    games: usize,
    roles: [Plane<Colour>; TURTLES],
    /// Each seat's points less the table's mean, which is par unless a seat forfeits. They are multiplied by the number
    /// of players, so that they are whole.
    gains: [Plane<i32>; TURTLES],
    /// There is an entry for each card, up to the deck's last.
    holdings: Vec<Holdings>,
}

/// The copies of one card in the opening hands, and the gains of those who held them.
#[derive(Clone)]
struct Holdings {
    copies: Plane<i32>,
    gain: Plane<i32>,
    /// The part of `gain` that is from the owner of the card's colour.
    own_gain: Plane<i32>,
}

const ZEROS: Plane<i32> = [0; BATCH];

impl BatchGains {
    #[inline]
    fn note_card(&mut self, lane: usize, seat: usize, card: Card) {
        let (held, gain) = (&mut self.holdings[card.index()], self.gains[seat][lane]);
        held.copies[lane] += 1;
        held.gain[lane] += gain;
        held.own_gain[lane] += i32::from(card.colour() == Some(self.roles[seat][lane])) * gain;
    }
}

impl HandCounter {
    pub fn new(rules: &Rules, players: usize, simd: Simd) -> Self {
        let dealt = |kind: CardKind| kind.cards(rules).filter(|&card| rules.deck().count(card) > 0).collect();
        Self { rules: *rules, players, simd, kinds: CardKind::all(rules).into_iter().map(dealt).collect() }
    }

    /// Counts these deals of one game each, which the arena has just played.
    pub fn count(&self, arena: &mut Arena, schedule: &Schedule, deals: &[u64], tally: &mut HandsTally) {
        let mut batch = self.batch(deals.len(), &arena.played().roles[0], &arena.played().outcomes[0]);
        arena.for_each_card_dealt(schedule, deals, |lane, seat, card| batch.note_card(lane, seat, card));
        self.simd.accelerate(
            #[inline(always)]
            || self.add(&batch, tally),
        );
    }

    /// Counts up to a batch of games that were played earlier, each given by its opening and its outcome.
    pub fn count_played(&self, games: &[(Game, Outcome)], tally: &mut HandsTally) {
        let (mut roles, mut outcomes) = ([[Colour::Red; BATCH]; TURTLES], Outcomes::default());
        let seats = || (0..games.len()).flat_map(|lane| (0..self.players).map(move |seat| (lane, seat)));
        for (lane, seat) in seats() {
            let (opening, outcome) = &games[lane];
            (roles[seat][lane], outcomes.standings[seat][lane]) = (opening.roles()[seat], outcome.standings[seat]);
        }
        let mut batch = self.batch(games.len(), &roles, &outcomes);
        for (lane, seat) in seats() {
            games[lane].0.hand(seat).iter().for_each(|&card| batch.note_card(lane, seat, card));
        }
        self.add(&batch, tally);
    }

    /// The gains of these games, before any card is noted.
    fn batch(&self, games: usize, roles: &[Plane<Colour>; TURTLES], outcomes: &Outcomes) -> BatchGains {
        let points = Standing::all().map(|standing| standing.sixtieths(&self.rules) as i32);
        let mut gains = [ZEROS; TURTLES];
        for lane in 0..games {
            let points = |seat: usize| points[outcomes.standings[seat][lane].index()];
            let pot: i32 = (0..self.players).map(points).sum();
            (0..self.players).for_each(|seat| gains[seat][lane] = self.players as i32 * points(seat) - pot);
        }
        let cards = self.kinds.iter().flatten().map(|card| card.index() + 1).max().unwrap_or(0);
        let holdings = vec![Holdings { copies: ZEROS, gain: ZEROS, own_gain: ZEROS }; cards];
        BatchGains { games, roles: *roles, gains, holdings }
    }

    #[inline(always)]
    fn add(&self, batch: &BatchGains, tally: &mut HandsTally) {
        let (deck, players) = (self.rules.deck(), self.players as i32);
        let is_played: Plane<i32> = from_fn(|lane| (lane < batch.games).into());
        let (mut is_owned, mut owners_gains) = ([ZEROS; TURTLES], [ZEROS; TURTLES]);
        for (roles, gains) in batch.roles.iter().zip(&batch.gains).take(self.players) {
            for (lane, role) in roles[..batch.games].iter().enumerate() {
                (is_owned[role.index()][lane], owners_gains[role.index()][lane]) = (1, gains[lane]);
            }
        }

        tally.games += batch.games as u64;
        tally.kinds.resize_with(self.kinds.len(), CardGains::default);
        for (gains, cards) in tally.kinds.iter_mut().zip(&self.kinds) {
            // Each of these is a total gain, and the number of copies that it is over.
            let [mut all, mut own, mut other] = [(ZEROS, ZEROS); 3];
            for &card in cards {
                let held = &batch.holdings[card.index()];
                for lane in 0..BATCH {
                    all.0[lane] += held.gain[lane];
                    all.1[lane] += players * held.copies[lane];
                }
                let Some(colour) = card.colour() else { continue };
                // A deck may favour a colour, and that is no gain from holding its card. So each seat's gain counts by
                // the copies that it holds beyond those that it can expect. Both are multiplied by the deck's size.
                let (size, expected) = (deck.len() as i32, self.rules.hand() as i32 * i32::from(deck.count(card)));
                let (is_owned, owners_gain) = (&is_owned[colour.index()], &owners_gains[colour.index()]);
                for lane in 0..BATCH {
                    let own_gain = size * held.own_gain[lane] - expected * owners_gain[lane];
                    own.0[lane] += own_gain;
                    own.1[lane] += players * expected * is_owned[lane];
                    other.0[lane] += size * held.gain[lane] - own_gain;
                    other.1[lane] += players * expected * (players * is_played[lane] - is_owned[lane]);
                }
            }
            gains.all.add_all(&all.0, &all.1);
            gains.own.add_all(&own.0, &own.1);
            gains.other.add_all(&other.0, &other.1);
        }
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::Key;

    use super::*;
    use crate::Scale;

    /// The value of a card to anybody, in its own colour and in another, at a table of two. The seat with the higher
    /// `strength` wins by a point.
    fn values(name: &str, strength: impl Fn(&Game, usize) -> usize) -> [f64; 3] {
        let rules = Rules::sprint();
        let (counter, mut tally) = (HandCounter::new(&rules, 2, Simd::OFF), HandsTally::default());
        for number in 0..1500 {
            let games: Plane<Game> = from_fn(|lane| Game::deal(&rules, 2, Key::from_seed(number).child(lane as u64)));
            let mut outcomes = Outcomes::default();
            for seat in 0..2 {
                outcomes.standings[seat] = games.each_ref().map(|game| {
                    let (own, other) = (strength(game, seat), strength(game, 1 - seat));
                    Standing::new(usize::from(other > own), usize::from(other == own))
                });
            }
            let roles = from_fn(|seat| games.each_ref().map(|game| game.roles()[seat % 2]));
            let mut batch = counter.batch(BATCH, &roles, &outcomes);
            for (lane, seat) in (0..BATCH).flat_map(|lane| [(lane, 0), (lane, 1)]) {
                games[lane].hand(seat).iter().for_each(|&card| batch.note_card(lane, seat, card));
            }
            counter.add(&batch, &mut tally);
        }
        let gains = tally.kinds[CardKind::all(&rules).iter().position(|kind| kind.to_string() == name).unwrap()];
        [gains.all, gains.own, gains.other]
            .map(|it| it.estimate(Scale { least: -3.0, ..Scale::points(&rules, 2, 1) }).mean)
    }

    #[test]
    fn a_colours_edge_is_not_taken_for_the_value_of_its_cards() {
        let red_wins = |game: &Game, seat: usize| usize::from(game.roles()[seat] == Colour::Red);
        assert!(values("red+", red_wins).iter().all(|value| value.abs() < 0.01), "{:?}", values("red+", red_wins));
    }

    #[test]
    fn a_card_that_wins_only_in_its_own_colour_is_worth_that() {
        let card = Rules::sprint().card("red++").unwrap();
        let [all, own, other] = values("red++", |game, seat| {
            usize::from(game.roles()[seat] == Colour::Red && game.hand(seat).contains(&card))
        });
        // Red's owner holds the one copy in 5 deals of 52 anyway. In 1 of 4, another seat's opponent is red's owner,
        // who then cannot have it.
        assert!((all - 0.5 / 5.0).abs() < 0.01, "{all}");
        assert!((own - 0.5 * 47.0 / 52.0).abs() < 0.02, "{own}");
        assert!((other - 0.5 * 5.0 / 52.0 / 4.0).abs() < 0.003, "{other}");
    }
}
