//! The report of `league`.

use std::collections::HashMap;

use shell_sprint_engine::Standing;
use shell_sprint_sim::Estimate;
use shell_sprint_sim::league::{EntrantResult, LeagueResults, Status};
use shell_sprint_sim::tournament::HeadToHead;

use crate::parts::{head_to_head_chart, head_to_head_table, ratings_chart};
use crate::words::{self, counted};
use crate::{Appendix, AppendixEntry, Cell, Column, DrawnGame, EntryPart, Format, Report, Table, Text, row};

/// The log that holds a lost game of each entrant, beside the page.
pub const LOST_GAMES: &str = "lost-games.jsonl";
/// Of a larger league, the heat map has only the best.
const MOST_IN_THE_MAP: usize = 33;

/// The table, and the page's entry for each entrant. `date` is when the table was made.
pub fn report(results: &LeagueResults, date: &str) -> Report {
    let ranked: Vec<&EntrantResult> = results.entrants.iter().filter(|entrant| entrant.rank.is_some()).collect();
    let seed = results.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let entrants = counted(results.entrants.len() as u64, "entrant");
    let series = words::in_series(results.series);
    let (games, players) = (counted(results.games, "game"), results.players);
    let mut report = Report::new(format!("A league of {entrants}: {games}{series} at {players} players{seed}"));
    report.note(words::rules(&results.rules));
    report.answer(leaders(&ranked));
    for status in [Status::Waiting, Status::Ejected, Status::Broken] {
        let names: Vec<&EntrantResult> = results.entrants.iter().filter(|entrant| entrant.status == status).collect();
        if !names.is_empty() {
            let verb = if names.len() == 1 { "is" } else { "are" };
            let reason = if status == Status::Waiting { " for games that count" } else { "" };
            report.answer(linked_names(names) + format!(" {verb} {}{reason}.", word(status)));
        }
    }
    report.table(entrants_table(results));
    report.table(standings(results));
    if !ranked.is_empty() {
        let zero = results.anchor.as_ref().map_or("The average is 0".into(), |anchor| format!("{anchor} is rated 0"));
        report.note(format!(
            "{zero}, and a bot that is rated 100 above another finishes ahead of it 64% of the time. The range under \
             \"could be\" holds its true rank at least 19 times in 20. Points depend on whom a bot happened to meet, and \
             ratings allow for that."
        ));
        let ratings = ranked.iter().map(|entrant| (name(entrant), entrant.rating));
        report.chart(ratings_chart(ratings, results.anchor.as_deref().unwrap_or("average")));
    }
    head_to_head(&mut report, results, &ranked);
    faults_section(&mut report, results);
    report.appendix = Appendix {
        heading: "Each entrant".into(),
        dateline: Some(format!("The table as of {date}.")),
        entries: results.entrants.iter().map(|it| entry(it, results)).collect(),
    };
    report
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Ejected => "ejected",
        Status::Broken => "broken",
        Status::Waiting => "waiting",
        Status::Rated => "rated",
    }
}

fn name(entrant: &EntrantResult) -> String {
    let mark = if entrant.cheat && !entrant.name.starts_with("cheat") { " (cheat)" } else { "" };
    format!("{}{mark}", entrant.name)
}

/// The names of some entrants, each a link to its entry.
fn linked_names<'a>(entrants: impl IntoIterator<Item = &'a EntrantResult>) -> Text {
    let names = words::shortened(entrants.into_iter().map(|entrant| Text::entry(&name(entrant))).collect());
    let joints = (1..names.len()).rev().map(|after| if after == 1 { " and " } else { ", " }).chain([""]);
    names.into_iter().zip(joints).fold(Text::default(), |text, (name, joint)| text + name + joint)
}

fn leaders(ranked: &[&EntrantResult]) -> Text {
    let (best, rest) = match ranked {
        [] => return "Nobody is rated: a league needs two entrants that play.".into(),
        [only] => return linked_names([*only]) + " alone is rated: a league needs two entrants that play.",
        [best, rest @ ..] => (*best, rest),
    };
    let rivals: Vec<&EntrantResult> =
        rest.iter().copied().filter(|it| it.ranks.is_some_and(|[best, _]| best == 1)).collect();
    let rating =
        best.rating.filter(|it| it.margin() > 0.0).map(|it| format!(", rated {}", Format::Difference.estimate(it)));
    let lead = linked_names([best]) + " is first" + rating.unwrap_or_default();
    if rivals.is_empty() { lead + "." } else { lead + ", but " + linked_names(rivals) + " could be first too." }
}

fn could_be(entrant: &EntrantResult) -> Option<String> {
    entrant.ranks.map(|[best, worst]| if best == worst { best.to_string() } else { format!("{best} to {worst}") })
}

/// The main table, for CSV: a row for every entrant.
fn entrants_table(results: &LeagueResults) -> Table {
    let mut columns = Vec::from(["entrant", "status", "rank", "best_rank", "worst_rank"].map(Column::csv));
    columns.extend(["rating", "points", "win_rate"].map(Column::mean));
    columns.extend(["games", "faults", "yardstick", "version", "reason"].map(Column::csv));
    columns.extend(results.series.map(|_| Column::rate("series_win_rate")));
    let row = |entrant: &EntrantResult| {
        let (best, worst) = entrant.ranks.map(|[best, worst]| (best, worst)).unzip();
        let mut row = row![name(entrant), word(entrant.status), entrant.rank, best, worst];
        row.extend(row![entrant.rating, entrant.points, entrant.win_rate, entrant.games, entrant.faults]);
        row.extend(row![u64::from(entrant.yardstick), entrant.version.as_ref(), entrant.reason.as_ref()]);
        row.extend(results.series.map(|_| entrant.series_win_rate.into()));
        row
    };
    Table::for_csv("entrants", columns).with_rows(results.entrants.iter().map(row))
}

/// The table for people. An entrant without a rank has its status in that column.
fn standings(results: &LeagueResults) -> Table {
    let mut columns = vec![Column::text("entrant"), Column::count("rank"), Column::count("could be")];
    columns.extend([Column::difference("rating"), Column::mean("points")]);
    columns.extend(results.series.map(|_| Column::rate("series won")));
    columns.push(Column::count("games"));
    let row = |entrant: &EntrantResult| {
        let rank = entrant.rank.map_or(word(entrant.status).into(), Cell::from);
        let (series, games) = (results.series.map(|_| entrant.series_win_rate), entrant.rank.map(|_| entrant.games));
        row![linked_names([entrant]), rank, could_be(entrant), entrant.rating, entrant.points; series; [games]]
    };
    Table::for_people("The table, in Elo points", columns).with_rows(results.entrants.iter().map(row))
}

fn head_to_head(report: &mut Report, results: &LeagueResults, ranked: &[&EntrantResult]) {
    let pairs = results.head_to_head.iter();
    let rows = pairs.clone().map(|it| row![&it.strategy, &it.rival, it.meetings, it.ahead]);
    report.table(head_to_head_table("entrant").with_rows(rows));
    if results.head_to_head.is_empty() {
        return;
    }
    let ahead: HashMap<(&str, &str), Estimate> = pairs.map(|it| ((&*it.strategy, &*it.rival), it.ahead)).collect();
    let shown = &ranked[..ranked.len().min(MOST_IN_THE_MAP)];
    let row =
        |ours: &&EntrantResult| shown.iter().map(|theirs| ahead.get(&(&*ours.name, &*theirs.name)).copied()).collect();
    let names: Vec<String> = shown.iter().map(|entrant| name(entrant)).collect();
    let mut chart = head_to_head_chart("entrant", &names, &shown.iter().map(row).collect::<Vec<_>>());
    if shown.len() < ranked.len() {
        chart.caption += &format!(" These are the first {MOST_IN_THE_MAP}; head_to_head.csv has every pair.");
    }
    report.chart(chart);
}

fn faults_section(report: &mut Report, results: &LeagueResults) {
    let mut notes: Vec<Text> = results.entrants.iter().filter_map(fault_sentence).collect();
    if results.games_set_aside > 0 {
        let has_ejected = results.entrants.iter().any(|entrant| entrant.status == Status::Ejected);
        let games = counted(results.games_set_aside, "game");
        notes.push(Text::from(match has_ejected {
            true => format!("The ratings leave out {games}, which had an ejected entrant or other limits."),
            false => format!("The ratings leave out {games} of earlier calls, since bots or limits have changed."),
        }));
    }
    if !results.sandbox && results.entrants.iter().any(|it| !it.yardstick && it.version.is_some()) {
        report.note("The entrants ran without a sandbox.");
    }
    if !notes.is_empty() {
        report.heading("Faults");
        notes.into_iter().for_each(|note| report.note(note));
    }
}

fn fault_sentence(entrant: &EntrantResult) -> Option<Text> {
    let reason = entrant.reason.as_ref()?;
    Some(match entrant.status {
        status @ (Status::Ejected | Status::Broken) => {
            linked_names([entrant]) + format!(" is {}: {reason}", word(status))
        }
        _ => linked_names([entrant]) + format!(" forfeited {}. First, {reason}", counted(entrant.faults, "game")),
    })
}

fn entry(entrant: &EntrantResult, results: &LeagueResults) -> AppendixEntry {
    let place = entrant.rank.map_or(word(entrant.status).to_owned(), |rank| format!("rank {rank}"));
    let faults = if entrant.faults > 0 { format!(", {}", counted(entrant.faults, "fault")) } else { String::new() };
    let mut parts = Vec::new();
    let met = || results.head_to_head.iter().filter(|pair| pair.strategy == entrant.name);
    let rival = |pair: &HeadToHead| results.entrants.iter().find(|it| it.name == pair.rival);
    let beaten: Vec<_> = met().filter(|pair| pair.ahead.low > 0.5).filter_map(rival).collect();
    let beating: Vec<_> = met().rev().filter(|pair| pair.ahead.high < 0.5).filter_map(rival).collect();
    for (names, verb) in [(beaten, "beats"), (beating, "loses to")].into_iter().filter(|(names, _)| !names.is_empty()) {
        parts.push(EntryPart::Sentence(Text::from(format!("Head to head, it {verb} ")) + linked_names(names) + "."));
    }
    parts.push(EntryPart::Sentence(fault_sentence(entrant).unwrap_or("It has had no fault.".into())));
    parts.extend(entrant.evidence.clone().map(EntryPart::Quotation));
    if entrant.move_times.moves() > 0 {
        parts.push(EntryPart::Sentence(format!("Its moves: {}.", words::move_times(&entrant.move_times)).into()));
    }
    if let Some(lost) = &entrant.lost_game {
        let verb = if lost.logged.outcome.standings[lost.seat] == Standing::FORFEIT { "forfeited" } else { "lost" };
        let role = lost.logged.record.game().roles()[lost.seat];
        parts.push(EntryPart::Sentence(format!("It {verb} game {}, in which it owned {role}:", lost.game).into()));
        parts.push(DrawnGame::new(&lost.logged, Some(lost.seat)).into());
        parts.push(EntryPart::Sentence("To draw it in a terminal, beside this page:".into()));
        parts.push(EntryPart::Quotation(format!("shell-sprint replay {LOST_GAMES} --game {}", lost.game)));
    }
    let yardstick = if entrant.yardstick { ", yardstick" } else { "" };
    AppendixEntry { name: name(entrant), summary: format!("{place}{faults}{yardstick}"), parts }
}
