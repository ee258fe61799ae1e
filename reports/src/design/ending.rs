//! How games end, and games to watch.

use shell_sprint_sim::design::{Analysis, BalanceResults, Finding, GameToWatch, MeasureGroup, MeasureKey, ORDINALS};
use shell_sprint_sim::notation::percent;

use super::common::{group_table, note_what_does_not_apply, observed, written};
use crate::parts::{DOTS, exact};
use crate::{Appendix, AppendixEntry, Chart, Column, DrawnGame, Figure, Format, LinkTarget, Report, Table, Text, row};

/// The name of the log that holds the games to watch at a table size. In a run `of_several` sizes, each has
/// its own log.
pub fn endings_file(players: usize, of_several: bool) -> String {
    if of_several { format!("endings-{players}.jsonl") } else { "endings.jsonl".into() }
}

pub(super) fn measures(analysis: &Analysis) -> Vec<MeasureKey> {
    observed(MeasureKey::in_group(MeasureGroup::Ending, analysis, &[]), &[analysis])
}

pub(super) fn section(report: &mut Report, results: &BalanceResults, of_several: bool) {
    let analysis = &results.analysis;
    let (measures, players) = (measures(analysis), analysis.players());
    let rate = |name: &str| {
        let measure = MeasureKey::named(name).filter(|measure| measures.contains(measure))?;
        Some((written(Format::Percent, measure.of(analysis)), percent(measure.chance(players)?)))
    };
    if let Some((rate, chance)) = rate("ending.ended_by_loser") {
        report.answer(format!("{rate} of games are ended by a player who loses, where chance gives {chance}."));
    }
    if let Some((rate, chance)) = rate("ending.first_arrival_wins") {
        let share = written(Format::Percent, analysis.figure("ending.first_arrival"));
        report.answer(format!(
            "In {share} of games an owned turtle stands alone on the cabbage. The first to do so wins {rate} of those, \
             where chance gives {chance}."
        ));
    }
    let row = |it: &MeasureKey| {
        let figure = it.of(analysis);
        (it.label(analysis), vec![figure.and_then(|it| it.observed()), figure.and(it.chance(players)).map(exact)])
    };
    let caption = format!("{DOTS} Chance is what the rate would be if ending the game, or arriving, meant nothing.");
    let figure = Figure::grouped_intervals(&["measured", "by chance"], measures.iter().map(row), None);
    report.chart(Chart::new("How games end", caption, Format::Percent, figure));
    report.table(group_table("Of the games that finish", MeasureGroup::Ending, analysis));
    note_what_does_not_apply(report, &[MeasureGroup::Ending], &[(String::new(), analysis)]);
    if players == 2 {
        report.note("At two players a loser has no choice of winner.");
    }
    if !analysis.ender_places.is_empty() {
        report.table(ender_places(analysis));
    }
    games_to_watch(report, analysis, of_several);
}

fn ender_places(analysis: &Analysis) -> Table {
    let by_chance = Column::new("", "by chance", Format::Percent);
    let columns = [Column::text("place"), Column::count("points"), Column::rate("games"), by_chance];
    let places = ORDINALS.into_iter().zip(analysis.rules.points()).zip(&analysis.ender_places);
    let rows = places.map(|((place, points), &share)| row![place, u64::from(points), share, analysis.par.win_rate]);
    Table::for_people("Where the player who ends the game finishes", columns).with_rows(rows)
}

/// Groups the examples by game, since one game may show several measures.
fn by_game(analysis: &Analysis) -> Vec<Vec<&GameToWatch>> {
    let mut examples: Vec<&GameToWatch> = analysis.games_to_watch.iter().collect();
    examples.sort_by_key(|example| (example.game, example.turn));
    examples.chunk_by(|a, b| a.game == b.game).map(<[_]>::to_vec).collect()
}

fn what_they_show(examples: &[&GameToWatch]) -> String {
    examples.iter().map(|example| example.shows).collect::<Vec<_>>().join(", and ")
}

fn entry_name(game: u64, analysis: &Analysis, of_several: bool) -> String {
    if of_several { format!("Game {game} at {} players", analysis.players()) } else { format!("Game {game}") }
}

fn link(game: u64, analysis: &Analysis, of_several: bool) -> Text {
    Text::link(format!("game {game}"), LinkTarget::Entry(entry_name(game, analysis, of_several)))
}

/// The sentence that links a finding to its game to watch. It is empty if there is none.
pub(super) fn link_from(finding: &Finding, analysis: &Analysis, of_several: bool) -> Text {
    let example = analysis.games_to_watch.iter().find(|it| it.measure == finding.measure && !finding.is_change());
    example.map_or(Text::default(), |it| Text::from(" Watch ") + link(it.game, analysis, of_several) + ".")
}

fn games_to_watch(report: &mut Report, analysis: &Analysis, of_several: bool) {
    let games = by_game(analysis);
    let Some(first) = games.first() else { return };
    let sentences = games.iter().fold(Text::default(), |text, examples| {
        text + "In " + link(examples[0].game, analysis, of_several) + format!(" {}. ", what_they_show(examples))
    });
    report.note(sentences + "With --out, report.html ends with these games, and this draws one in that folder:");
    let log = endings_file(analysis.players(), of_several);
    report.note(format!("shell-sprint replay {log} --game {}", first[0].game));
}

/// The games to watch of `balance`, for the end of its page.
pub fn appendix(tables: &[BalanceResults]) -> Appendix {
    let entry = |analysis: &Analysis, examples: Vec<&GameToWatch>| {
        let game = &examples[0].logged;
        let ender = game.record.history().last().map(|turn| turn.seat.into());
        let mut drawn = DrawnGame::new(game, ender);
        drawn.opens_at = game.record.history().len();
        drawn.notes.extend(examples.iter().map(|it| (it.turn, format!("The turn to watch: {}.", it.shows))));
        let name = entry_name(examples[0].game, analysis, tables.len() > 1);
        AppendixEntry { name, summary: what_they_show(&examples), parts: vec![drawn.into()] }
    };
    let analyses = tables.iter().map(|results| &results.analysis);
    let entries = analyses.flat_map(|analysis| by_game(analysis).into_iter().map(move |it| entry(analysis, it)));
    Appendix { heading: "Games to watch".into(), entries: entries.collect(), dateline: None }
}
