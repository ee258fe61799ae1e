//! What the players who were dealt each card went on to score.
//!
//! Hands are dealt at random, so being dealt a copy of a card is as good an experiment as being given one. Its value
//! is the mean of the holder's points less par, over every copy in every opening hand.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Card, Game, Outcomes, Rules, Standing, TURTLES};

use crate::design::figures::kinds::CardKind;
use crate::{Moments, Schedule, merge_fields};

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

/// Counts the opening hands of games among equal players.
pub struct HandCounter {
    rules: Rules,
    points: [i64; Standing::COUNT],
    /// The cards of the deck that each kind of [`CardKind::all`] stands for.
    kinds: Vec<Vec<Card>>,
}

/// One game's copies of one card in the opening hands, and the gains of those who held them.
#[derive(Clone, Copy, Default)]
struct Holdings {
    copies: i32,
    gain: i32,
    /// The part of `gain` that is from the owner of the card's colour.
    own_gain: i32,
}

impl HandCounter {
    pub fn new(rules: &Rules) -> Self {
        let dealt = |kind: CardKind| kind.cards(rules).filter(|&card| rules.deck().count(card) > 0).collect();
        let points = Standing::all().map(|standing| standing.sixtieths(rules).into());
        Self { rules: *rules, points, kinds: CardKind::all(rules).into_iter().map(dealt).collect() }
    }

    /// Counts these deals of one game each, which had these `outcomes`.
    pub fn count(&self, schedule: &Schedule, deals: &[u64], outcomes: &Outcomes, tally: &mut HandsTally) {
        for (lane, &deal) in deals.iter().enumerate() {
            let opening = Game::deal(&self.rules, schedule.players(), schedule.shuffle(deal, 0));
            self.count_game(&opening, &outcomes.standings.each_ref().map(|seat| seat[lane]), tally);
        }
    }

    fn count_game(&self, opening: &Game, standings: &[Standing; TURTLES], tally: &mut HandsTally) {
        let (deck, players) = (self.rules.deck(), opening.players() as i64);
        let points = |seat: usize| self.points[standings[seat].index()];
        // The table's mean is par, unless a seat forfeits. Gains are multiplied by the players, so that they are whole.
        let pot: i64 = (0..opening.players()).map(points).sum();
        let mut holdings = [Holdings::default(); Card::KINDS];
        let mut owners_gains = [None; TURTLES];
        for (seat, &role) in opening.roles().iter().enumerate() {
            let gain = players * points(seat) - pot;
            owners_gains[role.index()] = Some(gain);
            for card in opening.hand(seat) {
                let held = &mut holdings[card.index()];
                held.copies += 1;
                held.gain += gain as i32;
                held.own_gain += i32::from(card.colour() == Some(role)) * gain as i32;
            }
        }

        tally.games += 1;
        tally.kinds.resize_with(self.kinds.len(), CardGains::default);
        for (gains, cards) in tally.kinds.iter_mut().zip(&self.kinds) {
            let [mut all, mut own, mut other] = [(0, 0); 3];
            for &card in cards {
                let held = holdings[card.index()];
                all = (all.0 + i64::from(held.gain), all.1 + players * i64::from(held.copies));
                let Some(colour) = card.colour() else { continue };
                // A deck may favour a colour, and that is no gain from holding its card. So each seat's gain counts by
                // the copies that it holds beyond those that it can expect. Both are multiplied by the deck's size.
                let expected = (self.rules.hand() * usize::from(deck.count(card))) as i64;
                let owner = owners_gains[colour.index()];
                let own_gain = deck.len() as i64 * i64::from(held.own_gain) - expected * owner.unwrap_or(0);
                let other_gain = deck.len() as i64 * i64::from(held.gain) - own_gain;
                let owners = i64::from(owner.is_some());
                own = (own.0 + own_gain, own.1 + players * expected * owners);
                other = (other.0 + other_gain, other.1 + players * expected * (players - owners));
            }
            for (moments, (x, n)) in [(&mut gains.all, all), (&mut gains.own, own), (&mut gains.other, other)] {
                if n > 0 {
                    moments.add(x, n);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Colour, Key};

    use super::*;
    use crate::Scale;

    /// The value of a card to anybody, in its own colour and in another, at a table of two. The seat with the higher
    /// `strength` wins by a point.
    fn values(name: &str, strength: impl Fn(&Game, usize) -> usize) -> [f64; 3] {
        let rules = Rules::sprint();
        let (counter, mut tally) = (HandCounter::new(&rules), HandsTally::default());
        for seed in 0..100_000 {
            let game = Game::deal(&rules, 2, Key::from_seed(seed));
            let [first, second] = [0, 1].map(|seat| strength(&game, seat));
            let standing = |own, other| Standing::new(usize::from(other > own), usize::from(other == own));
            let mut standings = [standing(first, second); TURTLES];
            standings[1] = standing(second, first);
            counter.count_game(&game, &standings, &mut tally);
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
