//! The report of `compare`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::comparison::{Comparison, Verdict};

use super::cases::Cases;
use super::sentences;
use crate::parts::{note_forfeits, note_rounding};
use crate::words::{self, counted, grouped, strings};
use crate::{Chart, Column, Figure, Format, Report, Table, row};

/// What the log is called in advice on how to get one.
const SOME_LOG: &str = "games.jsonl";

/// The report of `compare`. `tables` holds a comparison for each table size and set of opponents, and at least one.
/// `log` is where the games were written.
pub fn compare(tables: &[Comparison], log: Option<&str>) -> Report {
    let first = &tables[0];
    let cases = Cases::of(tables);
    let [a, b] = first.bots.each_ref().map(|side| side.identity.marked_name());
    let games = tables.iter().map(|table| table.games).sum();
    let mut report = Report::new(format!("A is {a}, B is {b}: {}", sentences::title(games, &first.conditions)));
    report.note(words::rules(&first.conditions.rules));
    for table in tables {
        let players = format!(" {}", cases.place(table));
        note_rounding(&mut report, table.games_asked, table.games, table.games / table.deals.max(1));
        table.bots.iter().for_each(|bot| note_forfeits(&mut report, &bot.identity.name, bot.faults, &players));
        sentences::note_opponents_forfeits(&mut report, &table.conditions, &players);
    }
    if tables.len() > 1 {
        report.answer(summary(tables, cases, &a, &b));
    }
    tables.iter().for_each(|table| report.answer(conclusion(table, &a, &b)));

    let level = format!("{}%", (1e9 * (1.0 - first.stopping_rule.alpha)).round() / 1e7);
    report.table(cases.with_opponents(figures(tables), tables.iter()));
    report.chart(differences(tables, cases, &level));
    report.table(cases.with_opponents(verdicts(tables), tables.iter()));
    report.table(cases.with_opponents(scores(tables), tables.iter().flat_map(|table| [table; 2])));
    report.note(format!(
        "Each interval is {level}, and stays valid however often it is looked at. Trust it over the mean, which \
         an early stop tends to flatter."
    ));
    report.note(pairing(tables));
    worst_games(&mut report, tables, cases, log);
    report
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        Verdict::Equal => "equal",
        Verdict::Undecided => "undecided",
    }
}

/// The mean and both ends. A comparison stops just as an end clears 0, which a rounded ± would hide.
fn written(difference: Estimate) -> [String; 3] {
    let decimals = Format::Decimal.decimals(Some(difference.margin())).max(3);
    Format::Difference.notation().ends(difference, decimals)
}

fn summary(tables: &[Comparison], cases: Cases, a: &str, b: &str) -> String {
    let alike = |tables: &[Comparison]| {
        let sizes = words::listed(tables.iter().map(|table| table.conditions.players));
        format!("{} at {sizes} players", word(tables[0].verdict))
    };
    let verdicts = match cases.is_gauntlet {
        true => strings(tables.iter().map(|table| format!("{} {}", word(table.verdict), cases.place(table)))),
        false => strings(tables.chunk_by(|one, next| one.verdict == next.verdict).map(alike)),
    };
    format!("Beside {b}, {a} is {}.", verdicts.join("; "))
}

fn conclusion(table: &Comparison, a: &str, b: &str) -> String {
    let against = sentences::against(&table.conditions);
    let margin = table.stopping_rule.margin;
    let Estimate { mean, low, high } = table.difference;
    let [middle, from, to] = written(table.difference);
    let figures = format!("{middle} points a game, between {from} and {to}");
    let games = counted(table.games, "game");
    let small =
        if mean.abs() < margin { format!(" That may be less than the margin of {margin}.") } else { String::new() };
    match table.verdict {
        Verdict::Better => format!("{a} is better than {b} {against}: {figures}, after {games}.{small}"),
        Verdict::Worse => format!("{a} is worse than {b} {against}: {figures}, after {games}.{small}"),
        Verdict::Equal => {
            let real = if low > 0.0 || high < 0.0 { " The difference is real, but too small to matter." } else { "" };
            format!("{a} and {b} are equal to within {margin} {against}: {figures}, after {games}.{real}")
        }
        Verdict::Undecided => match table.more_games {
            None => format!("{a} and {b} are undecided {against}: no deal was played."),
            Some(more) => format!(
                "{a} and {b} are undecided {against}: {figures}, after {games}. A verdict is likely to take about {} more, and seldom over {}.",
                grouped(more.likely),
                grouped(more.at_most)
            ),
        },
    }
}

fn differences(tables: &[Comparison], cases: Cases, level: &str) -> Chart {
    let rows = tables.iter().map(|table| (cases.label(table), Some(table.difference)));
    let caption = format!("Each dot is an estimate, and its bar the {level} interval. Above 0, A is the better bot.");
    let figure = Figure::intervals(rows, Some(("no difference", 0.0)));
    Chart::new("A's points a game less B's", caption, Format::Difference, figure)
}

/// The main table, for CSV.
fn figures(tables: &[Comparison]) -> Table {
    let mut columns = Vec::from(["players", "a", "b", "verdict"].map(Column::csv));
    columns.push(Column::difference("difference"));
    columns.extend(["games", "games_saved", "more_games"].map(Column::csv));
    let row = |it: &Comparison| {
        let [a, b] = it.bots.each_ref().map(|bot| bot.identity.marked_name());
        let more_games = it.more_games.map(|more| more.likely);
        row![it.conditions.players, a, b, word(it.verdict), it.difference, it.games, it.pairing.games_saved, more_games]
    };
    Table::for_csv("comparison", columns).with_rows(tables.iter().map(row))
}

fn verdicts(tables: &[Comparison]) -> Table {
    let mut columns = vec![Column::count("players")];
    columns.extend(["verdict", "A less B", "interval"].map(Column::text));
    columns.extend(["games", "saved by pairing"].map(Column::count));
    let row = |it: &Comparison| {
        let [mean, low, high] = written(it.difference);
        let interval = format!("{low} to {high}");
        row![it.conditions.players, word(it.verdict), mean, interval, it.games, it.pairing.games_saved]
    };
    Table::for_people("Verdict, in points a game", columns).with_rows(tables.iter().map(row))
}

fn scores(tables: &[Comparison]) -> Table {
    let columns = [
        Column::count("players"),
        Column::new("side", "", Format::Text),
        Column::text("bot"),
        Column::mean("points"),
        Column::rate("win_rate"),
        Column::csv("faults"),
    ];
    let rows = tables.iter().flat_map(|table| {
        ["A", "B"].into_iter().zip(&table.bots).map(move |(letter, bot)| {
            let [points, win_rate] = [bot.points, bot.win_rate].map(|score| (table.games > 0).then_some(score));
            row![table.conditions.players, letter, bot.identity.marked_name(), points, win_rate, bot.faults]
        })
    });
    Table::new("bots", "Each bot against the others", columns).with_rows(rows)
}

fn pairing(tables: &[Comparison]) -> String {
    match tables.iter().map(|table| table.pairing.games_saved).sum() {
        0 => "Playing both bots on the same deals saved no games this time.".to_owned(),
        saved => format!(
            "Playing both bots on the same deals saved about {}: with a new deal for every game, this would have \
             taken about {}.",
            counted(saved, "game"),
            grouped(tables.iter().map(|table| table.games).sum::<u64>() + saved)
        ),
    }
}

fn worst_games(report: &mut Report, tables: &[Comparison], cases: Cases, log: Option<&str>) {
    let columns = [
        Column::count("players"),
        Column::new("game", "A's game", Format::Text),
        Column::new("paired_game", "B's game", Format::Text),
        Column::count("seat"),
        Column::new("points", "A's points", Format::Decimal),
        Column::new("paired_points", "B's points", Format::Decimal),
    ];
    let mut worst = Table::new("worst_games", "Where A fell furthest behind B, from the same seat and cards", columns);
    // The table size at which A did worst is the one to study.
    let mut studied: Vec<_> = tables.iter().filter(|table| !table.worst_games.is_empty()).collect();
    studied.sort_by(|a, b| a.difference.mean.total_cmp(&b.difference.mean));
    let games = || studied.iter().flat_map(|&table| table.worst_games.iter().map(move |game| (table, game)));
    for (table, game) in games() {
        // The numbers are text, so that they are shown as `replay` takes them, with no commas.
        let [ours, theirs] = [game.game, game.paired_game].map(|number| number.to_string());
        worst.rows.push(row![table.conditions.players, ours, theirs, game.seat, game.points, game.paired_points]);
    }
    let worst = cases.with_opponents(worst, games().map(|(table, _)| table));
    let Some(table) = studied.first() else {
        report.note("A never scored less than B did from the same seat and cards.");
        return report.table(Table { title: None, ..worst });
    };
    report.table(worst);
    if log.is_none() {
        let games = table.worst_games.iter().map(|game| game.paired_game + 1).max().unwrap_or(1);
        let size = cases.settings(table);
        let without = if cases.is_gauntlet { ", and without --gauntlet" } else { "" };
        report.note(format!("To see them, repeat this command with these settings in place of its own{without}:"));
        report.note(format!("{size}--seed {} --games {games} --log {SOME_LOG}", table.conditions.seed));
    }
    let log = log.unwrap_or(SOME_LOG);
    report.note("This draws the first of them turn by turn:");
    let quoted = shlex::try_quote(log).unwrap_or(log.into());
    report.note(format!("shell-sprint replay {quoted} --game {}", table.worst_games[0].game));
}
