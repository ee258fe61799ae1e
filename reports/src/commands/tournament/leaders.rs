//! The sentences that open `run`'s report: who did best, as far as the games can tell.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{Performance, TournamentResults};

use crate::words::listed;
use crate::{Format, Report};

/// With more leaders than this, they are counted and not named.
const MOST_NAMED: usize = 6;

pub fn add(report: &mut Report, results: &TournamentResults) {
    let par = results.par.points;
    let rated_first = rated_first(results);
    match (&leaders(results, |scores| Some(scores.points))[..], &rated_first) {
        ([], _) => {}
        ([(name, points)], rated_first) => {
            let points = Format::Decimal.estimate(*points);
            report.answer(format!("{name} scored the most: {points} points a game, where par is {par:.2}."));
            let has_ratings = results.league.as_ref().is_some_and(|league| !league.ratings.is_empty());
            if has_ratings && rated_first.as_ref().is_none_or(|first| first.name != *name) {
                report.answer(
                    "The ratings count every place alike, whatever it scores, and do not put it clearly first.",
                );
            }
        }
        // The ratings compare the bots within each game, so they may tell apart two whose points overlap.
        (_, Some(RatedFirst { name, points, next, lead })) => report.answer(format!(
            "{name} is the strongest: it is rated {} above {next}, and scored {} points a game, where par is {par:.2}.",
            Format::Difference.estimate(*lead).trim_start_matches('+'),
            Format::Decimal.estimate(*points)
        )),
        (level, None) => report.answer(format!(
            "{} are not told apart at the top, with {} points a game, where par is {par:.2}. {}, or use `compare`.",
            names(level),
            span(level, Format::Decimal),
            for_more_games(results)
        )),
    }
    match &leaders(results, |scores| scores.series_win_rate)[..] {
        [] => {}
        [(name, won)] => report.answer(format!("{name} won the most series: {}.", Format::Percent.estimate(*won))),
        level => {
            let (names, span) = (names(level), span(level, Format::Percent));
            report.answer(format!("In series won, {names} are not told apart, with {span}."));
        }
    }
}

/// A bot that the ratings tell apart from the next best.
struct RatedFirst {
    name: String,
    points: Estimate,
    next: String,
    lead: Estimate,
}

fn rated_first(results: &TournamentResults) -> Option<RatedFirst> {
    let [first, second, ..] = &results.league.as_ref()?.ratings[..] else { return None };
    let lead = first.lead_over_next.filter(|_| first.told_apart_from_next == Some(true))?;
    let find = |name: &str| results.strategies.iter().find(|strategy| strategy.identity.name == name);
    let (best, next) = (find(&first.name)?, find(&second.name)?.identity.marked_name());
    Some(RatedFirst { name: best.identity.marked_name(), points: best.performance.points, next, lead })
}

/// The advice on how to get more games. An interrupt or a shard leaves some unplayed that were asked for already.
pub fn for_more_games(results: &TournamentResults) -> &'static str {
    if results.games < results.games_asked { "Play the rest of the run" } else { "Raise --games" }
}

/// The best, and all whose intervals reach its own. What one bot gains the others lose, so nothing short of a gap
/// between two intervals tells them apart. Empty unless two bots have played.
fn leaders(results: &TournamentResults, measure: fn(&Performance) -> Option<Estimate>) -> Vec<(String, Estimate)> {
    let played = results.strategies.iter().filter(|strategy| strategy.performance.seats_played > 0);
    let mut ranking: Vec<_> = played
        .filter_map(|strategy| Some((strategy.identity.marked_name(), measure(&strategy.performance)?)))
        .collect();
    ranking.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    let [(_, best), _, ..] = ranking[..] else { return Vec::new() };
    ranking.retain(|(_, figure)| figure.high >= best.low);
    ranking
}

fn names(level: &[(String, Estimate)]) -> String {
    match level.len() {
        ..=MOST_NAMED => listed(level.iter().map(|(name, _)| name)),
        count => format!("{count} bots"),
    }
}

fn span(level: &[(String, Estimate)], format: Format) -> String {
    let [best, worst] = [0, level.len() - 1].map(|place| format.estimate(level[place].1));
    format!("{best} {} {worst}", if level.len() == 2 { "and" } else { "down to" })
}
