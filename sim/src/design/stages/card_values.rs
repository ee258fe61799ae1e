//! What each card is worth, from the opening hands of games among equal players.
//!
//! Those are the ordinary games, unless the table is mixed or no other measure needs any.

use shell_sprint_engine::BATCH;

use super::opening_hands::{CardGains, HandsTally};
use super::stage::{Stage, StudyRun, at};
use crate::design::figures::kinds::CardKind;
use crate::design::figures::measured::TrainingsAre;
use crate::design::{Analysis, Measured};
use crate::{Error, Moments, Scale, Transcript};

/// The stage for card values. Its unit is a game.
pub static STAGE: Stage = Stage { games_per_unit: Some(1), games_per_unit_alone: 1, with_players: |bot| bot, perform };
const SEED_CHILD: u64 = 17;

fn perform(run: &mut StudyRun, games: u64, analysis: &mut Analysis) -> Result<(), Error> {
    let tallies: Vec<Vec<CardGains>> = match saved_by_version_1(run, games)? {
        Some(saved) => saved,
        None => hands(run, games)?.into_iter().map(|tally| tally.kinds).collect(),
    };
    write_figures(&tallies, run.bot.trainings_are(), run.cards, analysis);
    Ok(())
}

/// Gives the `wanted` cards their values, from the gains in each training.
pub fn write_figures(tallies: &[Vec<CardGains>], are: TrainingsAre, wanted: &[CardKind], analysis: &mut Analysis) {
    let (rules, players) = (analysis.rules, analysis.players());
    let points = Scale::points(&rules, players, 1);
    let scale = Scale { least: -points.most, par: 0.0, ..points };
    for (place, figures) in analysis.cards.iter_mut().chain(&mut analysis.colour_cards).enumerate() {
        let tallies = if wanted.contains(&figures.card) { tallies } else { &[] };
        let value =
            |get: fn(CardGains) -> Moments| Measured::of(tallies.iter().map(|all| get(at(all, place))), scale, are);
        let is_coloured = figures.card.is_coloured(&rules);
        figures.value = value(|gains| gains.all);
        figures.own_colour = is_coloured.then(|| value(|gains| gains.own));
        figures.another_colour = is_coloured.then(|| value(|gains| gains.other));
    }
    Measured::pool(analysis.cards.iter_mut().map(|figures| &mut figures.value));
    allow_for_lucky_agreement(analysis);
}

/// Lets how far the players differ over all the cards bear on each one's intervals. A family of cards counts once.
fn allow_for_lucky_agreement(Analysis { rules, cards, colour_cards, .. }: &mut Analysis) {
    let kinds = cards.iter().filter(|figures| !figures.card.is_coloured(rules)).chain(&*colour_cards);
    let usual = Measured::mean_among_players(kinds.map(|figures| &figures.value));
    for figures in cards.iter_mut().chain(colour_cards) {
        let values = [Some(&mut figures.value), figures.own_colour.as_mut(), figures.another_colour.as_mut()];
        values.into_iter().flatten().for_each(|value| value.allow_for_lucky_agreement(usual));
    }
}

/// A tally for each training: that of the ordinary games, or else that of this many games of its own.
fn hands(run: &mut StudyRun, games: u64) -> Result<Vec<HandsTally>, Error> {
    if let Some(counted) = run.opening_hands.take() {
        return Ok(counted);
    }
    let (schedule, counter) = (run.schedule(SEED_CHILD), run.hand_counter());
    run.play("games among equals", games, 1, |arena, deals, tally| {
        arena.play_ahead(&schedule, deals, &Transcript::default(), None)?;
        for deals in deals.chunks(BATCH) {
            arena.play_deals(&schedule, deals, &mut Transcript::default(), None)?;
            counter.count(arena, &schedule, deals, tally);
        }
        Ok(())
    })
}

/// The gains that a checkpoint of release 743d1c0 or earlier holds, if it finished measuring them. It played each deal
/// as it fell, and again with each card put into each seat's hand.
fn saved_by_version_1(run: &mut StudyRun, games: u64) -> Result<Option<Vec<Vec<CardGains>>>, Error> {
    let rules = &run.rules;
    let (name, games_for_each_gift) = if run.cards == CardKind::all(rules) {
        ("card values".into(), 12)
    } else {
        let names: Vec<String> = run.cards.iter().map(CardKind::to_string).collect();
        (format!("value of {}", names.join(", ")), run.cards.iter().flat_map(|kind| kind.cards(rules)).count().max(1))
    };
    let cards = rules.deck().kinds().filter(|&(card, _)| run.cards.iter().any(|kind| kind.covers(rules, card))).count();
    run.saved(&name, games.div_ceil((games_for_each_gift * run.players) as u64), 1 + cards * run.players)
}
