//! What a card is worth: each deal is played as it fell, and again with the card in each player's hand in turn.
//!
//! The seats' points in the first game have a fixed sum, so dealing the card to every seat cancels that game's noise.
//! This takes half the games that one receiver a deal would.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Card, Outcomes, Rules, Standing, TURTLES};

use crate::design::figures::kinds::CardKind;
use crate::design::stages::stage::{Stage, StudyRun, at, entry, openings};
use crate::design::study::bot::BOT;
use crate::design::{Analysis, Measured};
use crate::{Arena, Error, Moments, Scale, Schedule, merge_fields};

/// The stage for card values. Its unit is each card being dealt once.
pub static STAGE: Stage = Stage { games_per_unit: Some(12), games_per_unit_alone: 1, with_players: |bot| bot, perform };
const SEED_CHILD: u64 = 17;

fn perform(run: &mut StudyRun, amount: u64, analysis: &mut Analysis) -> Result<(), Error> {
    let kinds = CardKind::all(&run.rules);
    let names: Vec<String> = run.cards.iter().map(CardKind::to_string).collect();
    let name = if run.cards == kinds { "card values".into() } else { format!("value of {}", names.join(", ")) };
    let in_deck = run.rules.deck().kinds().map(|(card, _)| card);
    let cards: Vec<Card> = in_deck.filter(|&card| run.cards.iter().any(|kind| kind.covers(&run.rules, card))).collect();
    let covered = |kind: CardKind| {
        (0..cards.len()).filter(|&place| run.cards.contains(&kind) && kind.covers(&run.rules, cards[place])).collect()
    };
    let (deals, games) = (amount.div_ceil(run.players as u64), 1 + cards.len() * run.players);
    let kinds = kinds.into_iter().map(covered).collect();
    let stage = CardValues { schedule: run.schedule(SEED_CHILD), rules: run.rules, cards, kinds };
    let tallies = run.play(&name, deals, games, |arena, deals, tally| stage.play(arena, deals, tally))?;
    let points = Scale::points(&run.rules, run.players, 1);
    let scale = Scale { least: -points.most, par: 0.0, ..points };
    for (place, figures) in analysis.cards.iter_mut().chain(&mut analysis.colour_cards).enumerate() {
        let value = |get: fn(CardGains) -> Moments| {
            run.inherited.value(Measured::of(tallies.iter().map(|all| get(at(all, place))), scale))
        };
        let is_coloured = figures.card.is_coloured(&run.rules);
        figures.value = value(|gains| gains.all);
        figures.own_colour = is_coloured.then(|| value(|gains| gains.own));
        figures.another_colour = is_coloured.then(|| value(|gains| gains.other));
    }
    Measured::pool(analysis.cards.iter_mut().map(|figures| &mut figures.value));
    Ok(())
}

struct CardValues {
    schedule: Schedule,
    rules: Rules,
    /// The cards to deal.
    cards: Vec<Card>,
    /// For each kind of [`CardKind::all`] that is wanted, the places in `cards` that it covers.
    kinds: Vec<Vec<usize>>,
}

/// The points that being dealt a card gained.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct CardGains {
    all: Moments,
    /// The gains of players who got a card of their own colour.
    own: Moments,
    other: Moments,
}

merge_fields!(CardGains { all, own, other });

impl CardValues {
    /// `tally` has an entry for each kind of [`CardKind::all`].
    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut Vec<CardGains>) -> Result<(), Error> {
        let bots = &[BOT; TURTLES][..self.schedule.players()];
        let points = Standing::all().map(|standing| i64::from(standing.sixtieths(&self.rules)));
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        let mut without = Outcomes::default();
        let mut with = Outcomes::default();
        let mut swapped = dealt.clone();
        arena.play_openings(&dealt, bots, &luck, &mut without)?;

        // Each card and lane has a total gain and a count, for the other colours' owners and then for its own.
        let mut sums = vec![[[(0, 0); 2]; BATCH]; self.cards.len()];
        for (&card, sums) in self.cards.iter().zip(&mut sums) {
            // A family's value weighs each of its cards by its copies.
            let copies = i64::from(self.rules.deck().count(card));
            let colour = card.colour();
            for seat in 0..bots.len() {
                for (swapped, game) in swapped.iter_mut().zip(&dealt) {
                    *swapped = game.with_card_dealt(seat, card).expect("the deck has the card, and play has not begun");
                }
                arena.play_openings(&swapped, bots, &luck, &mut with)?;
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
