//! The report of `league`.

use std::collections::HashMap;

use shell_sprint_engine::Standing;
use shell_sprint_sim::Estimate;
use shell_sprint_sim::league::{EntrantResult, LeagueResults, Status};
use shell_sprint_sim::tournament::HeadToHead;

use crate::appendix::{DrawnGame, Entry, Part};
use crate::comparison::league::{head_to_head_chart, ratings_chart};
use crate::words::{self, counted};
use crate::{Appendix, Cell, Column, Format, Report, Table, Text};

/// The log that holds a lost game of each entrant, beside the page.
pub const LOST_GAMES: &str = "lost-games.jsonl";
/// Of a larger league, the heat map has only the best.
const MOST_IN_THE_MAP: usize = 33;

/// The table, and the page's entry for each entrant. `date` is when the table was made.
pub fn report(results: &LeagueResults, date: &str) -> Report {
    let ranked: Vec<&EntrantResult> = results.entrants.iter().filter(|entrant| entrant.rank.is_some()).collect();
    let seed = results.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let entrants = counted(results.entrants.len() as u64, "entrant");
    let series = results.series.map(|games| format!(" in series of {games}")).unwrap_or_default();
    let mut report = Report::new(format!(
        "A league of {entrants}: {}{series} at {} players{seed}",
        counted(results.games, "game"),
        results.players
    ));
    report.note(words::rules(&results.rules));
    report.answer(leaders(&ranked));
    for status in [Status::Waiting, Status::Ejected, Status::Broken] {
        let names: Vec<&EntrantResult> = results.entrants.iter().filter(|entrant| entrant.status == status).collect();
        if !names.is_empty() {
            let verb = if names.len() == 1 { "is" } else { "are" };
            let reason = if status == Status::Waiting { " for games that count" } else { "" };
            report.answer(few(names) + format!(" {verb} {}{reason}.", word(status)));
        }
    }
    report.table(marks(results));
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
    troubles(&mut report, results);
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
        _ => "rated",
    }
}

fn name(entrant: &EntrantResult) -> String {
    if entrant.cheat && !entrant.name.starts_with("cheat") {
        format!("{} (cheat)", entrant.name)
    } else {
        entrant.name.clone()
    }
}

/// The names of some entrants, each a link to its entry.
fn few<'a>(entrants: impl IntoIterator<Item = &'a EntrantResult>) -> Text {
    let names = words::shortened(entrants.into_iter().map(|entrant| Text::entry(&name(entrant))).collect());
    let joints = (1..names.len()).rev().map(|after| if after == 1 { " and " } else { ", " }).chain([""]);
    names.into_iter().zip(joints).fold(Text::default(), |text, (name, joint)| text + name + joint)
}

fn leaders(ranked: &[&EntrantResult]) -> Text {
    let (best, rest) = match ranked {
        [] => return "Nobody is rated: a league needs two entrants that play.".into(),
        [only] => return few([*only]) + " alone is rated: a league needs two entrants that play.",
        [best, rest @ ..] => (*best, rest),
    };
    let rivals: Vec<&EntrantResult> =
        rest.iter().copied().filter(|it| it.ranks.is_some_and(|[best, _]| best == 1)).collect();
    let rating =
        best.rating.filter(|it| it.margin() > 0.0).map(|it| format!(", rated {}", Format::Difference.estimate(it)));
    let lead = few([best]) + " is first" + rating.unwrap_or_default();
    if rivals.is_empty() { lead + "." } else { lead + ", but " + few(rivals) + " could be first too." }
}

fn could_be(entrant: &EntrantResult) -> Option<String> {
    entrant.ranks.map(|[best, worst]| if best == worst { best.to_string() } else { format!("{best} to {worst}") })
}

/// The main table, for CSV: a row for every entrant.
fn marks(results: &LeagueResults) -> Table {
    let mut columns = Vec::from(
        ["entrant", "status", "rank", "best_rank", "worst_rank"].map(|key| Column::new(key, key, Format::Text)),
    );
    columns.extend(["rating", "points", "win_rate"].map(|key| Column::estimates(key, key, Format::Decimal)));
    columns
        .extend(["games", "faults", "yardstick", "version", "reason"].map(|key| Column::new(key, key, Format::Text)));
    columns.extend(results.series.map(|_| Column::estimates("series_win_rate", "", Format::Percent)));
    let row = |entrant: &EntrantResult| {
        let ranks = [entrant.rank, entrant.ranks.map(|it| it[0]), entrant.ranks.map(|it| it[1])];
        let mut row: Vec<Cell> = vec![name(entrant).into(), word(entrant.status).into()];
        row.extend(ranks.map(|rank| rank.map(|rank| rank as u64).into()));
        row.extend([entrant.rating, entrant.points, entrant.win_rate].map(Cell::from));
        row.extend([entrant.games, entrant.faults, entrant.yardstick.into()].map(Cell::Count));
        row.extend([&entrant.version, &entrant.reason].map(|text| text.as_deref().into()));
        row.extend(results.series.map(|_| entrant.series_win_rate.into()));
        row
    };
    Table { title: None, rows: results.entrants.iter().map(row).collect(), ..Table::new("entrants", "", columns) }
}

/// The table for people. An entrant without a rank has its status in that column.
fn standings(results: &LeagueResults) -> Table {
    let mut columns = vec![
        Column::new("", "entrant", Format::Text),
        Column::new("", "rank", Format::Count),
        Column::new("", "could be", Format::Count),
        Column::estimates("", "rating", Format::Difference),
        Column::estimates("", "points", Format::Decimal),
    ];
    columns.extend(results.series.map(|_| Column::estimates("", "series won", Format::Percent)));
    columns.push(Column::new("", "games", Format::Count));
    let row = |entrant: &EntrantResult| {
        let rank = entrant.rank.map_or(word(entrant.status).into(), |rank| Cell::Count(rank as u64));
        let mut row = vec![few([entrant]).into(), rank, could_be(entrant).into()];
        row.extend([entrant.rating, entrant.points].map(Cell::from));
        row.extend(results.series.map(|_| entrant.series_win_rate.into()));
        row.push(entrant.rank.map(|_| entrant.games).into());
        row
    };
    let rows = results.entrants.iter().map(row).collect();
    Table { name: None, rows, ..Table::new("", "The table, in Elo points", columns) }
}

fn head_to_head(report: &mut Report, results: &LeagueResults, ranked: &[&EntrantResult]) {
    let mut columns = Vec::from(["entrant", "rival", "meetings"].map(|key| Column::new(key, key, Format::Text)));
    columns.push(Column::estimates("ahead", "ahead", Format::Percent));
    let pairs = results.head_to_head.iter();
    let rows = pairs
        .clone()
        .map(|it| vec![it.strategy.as_str().into(), it.rival.as_str().into(), it.meetings.into(), it.ahead.into()]);
    report.table(Table { title: None, rows: rows.collect(), ..Table::new("head_to_head", "", columns) });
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

fn troubles(report: &mut Report, results: &LeagueResults) {
    let mut notes: Vec<Text> = results.entrants.iter().filter_map(trouble).collect();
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

fn trouble(entrant: &EntrantResult) -> Option<Text> {
    let reason = entrant.reason.as_ref()?;
    Some(match entrant.status {
        status @ (Status::Ejected | Status::Broken) => few([entrant]) + format!(" is {}: {reason}", word(status)),
        _ => few([entrant]) + format!(" forfeited {}. First, {reason}", counted(entrant.faults, "game")),
    })
}

fn entry(entrant: &EntrantResult, results: &LeagueResults) -> Entry {
    let place = entrant.rank.map_or(word(entrant.status).to_owned(), |rank| format!("rank {rank}"));
    let faults = if entrant.faults > 0 { format!(", {}", counted(entrant.faults, "fault")) } else { String::new() };
    let mut parts = Vec::new();
    let met = || results.head_to_head.iter().filter(|pair| pair.strategy == entrant.name);
    let rival = |pair: &HeadToHead| results.entrants.iter().find(|it| it.name == pair.rival);
    let beaten: Vec<_> = met().filter(|pair| pair.ahead.low > 0.5).filter_map(rival).collect();
    let beating: Vec<_> = met().rev().filter(|pair| pair.ahead.high < 0.5).filter_map(rival).collect();
    for (names, verb) in [(beaten, "beats"), (beating, "loses to")].into_iter().filter(|(names, _)| !names.is_empty()) {
        parts.push(Part::Sentence(Text::from(format!("Head to head, it {verb} ")) + few(names) + "."));
    }
    parts.push(Part::Sentence(trouble(entrant).unwrap_or("It has had no fault.".into())));
    parts.extend(entrant.evidence.clone().map(Part::Quotation));
    if entrant.move_times.moves() > 0 {
        parts.push(Part::Sentence(format!("Its moves: {}.", words::move_times(&entrant.move_times)).into()));
    }
    if let Some(lost) = &entrant.lost_game {
        let verb = if lost.logged.outcome.standings[lost.seat] == Standing::FORFEIT { "forfeited" } else { "lost" };
        let role = lost.logged.record.game().roles()[lost.seat];
        parts.push(Part::Sentence(format!("It {verb} game {}, in which it owned {role}:", lost.game).into()));
        parts.push(DrawnGame::new(&lost.logged, Some(lost.seat)).into());
        parts.push(Part::Sentence("To draw it in a terminal, beside this page:".into()));
        parts.push(Part::Quotation(format!("shell-sprint replay {LOST_GAMES} --game {}", lost.game)));
    }
    Entry {
        name: name(entrant),
        summary: format!("{place}{faults}{}", if entrant.yardstick { ", yardstick" } else { "" }),
        parts,
    }
}
