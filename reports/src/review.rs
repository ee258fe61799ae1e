//! The report of `review`.

use shell_sprint_sim::review::{BotReview, ReviewResults, WorstDecision};

use crate::parts::DOTS;
use crate::words::{self, counted, shell_word};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// `log` is the path by which `replay` finds the games.
pub fn report(results: &ReviewResults, log: &str) -> Report {
    let judge = &results.judge.name;
    let whose =
        if let [bot] = &results.bots[..] { bot.name.clone() } else { counted(results.bots.len() as u64, "bot") };
    let mut report = Report::new(format!("A review of {whose} by {judge}: {}", counted(results.games, "game")));
    report.note(words::rules(&results.rules));
    for bot in results.bots.iter().filter(|bot| bot.forfeits > 0) {
        report.note(format!("{} forfeited {}, which are not judged.", bot.name, counted(bot.forfeits, "game")));
    }
    let in_detail = results.bots.len() == 1;
    for bot in results.bots.iter().filter(|bot| bot.games > 0) {
        let lost = format!("{} loses {} points a game.", bot.name, Format::Decimal.estimate(bot.points_lost));
        if in_detail {
            report.answer(lost);
            (1..).zip(&bot.findings).for_each(|(number, finding)| report.answer(format!("{number}. {}", finding.text)));
        } else {
            report.answer(bot.findings.first().map_or(lost.clone(), |finding| format!("{lost} {}", finding.text)));
        }
    }
    report.table(ranking(results));
    report.note(format!(
        "A decision loses what {judge} expects more of its own move, from that seat's view alone. The judge errs too, \
         and has no fault to find with itself: `compare` says whether a change helped."
    ));
    let shown = |table: Table| if in_detail { table } else { Table { title: None, ..table } };
    if in_detail {
        results.bots.iter().filter(|bot| bot.games > 0).for_each(|bot| report.chart(card_chart(bot)));
    }
    [cards(results), moments(results), worst(results, log)].into_iter().for_each(|table| report.table(shown(table)));
    if !in_detail {
        report.note("For where one bot's points go, and its worst decisions, add --bot NAME.");
    } else if results.bots.iter().any(|bot| !bot.worst.is_empty()) {
        report.note("These commands draw them, with the judge's value of each move:");
        results.bots.iter().flat_map(|bot| &bot.worst).for_each(|it| report.note(command(results, it, log)));
    }
    report
}

/// The command that draws a decision.
pub fn command(results: &ReviewResults, decision: &WorstDecision, log: &str) -> String {
    let WorstDecision { game, turn, seat, .. } = decision;
    format!(
        "shell-sprint replay {} --game {game} --turn {turn} --seat {seat} --bot {}",
        shell_word(log),
        shell_word(&results.judge.bot)
    )
}

fn bot_column() -> Column {
    Column::new("bot", "", Format::Text).csv_only()
}

/// The rows that `rows` gives for each bot, after its name.
fn by_bot(results: &ReviewResults, rows: impl Fn(&BotReview) -> Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let named = |bot: &BotReview| {
        rows(bot).into_iter().map(|row| [vec![bot.name.as_str().into()], row].concat()).collect::<Vec<_>>()
    };
    results.bots.iter().filter(|bot| bot.games > 0).flat_map(named).collect()
}

fn ranking(results: &ReviewResults) -> Table {
    let columns = vec![
        Column::new("bot", "bot", Format::Text),
        Column::estimates("points_lost", "points lost", Format::Decimal),
        Column::new("agreement", "judge's move", Format::Percent),
        Column::new("games", "games", Format::Count),
        Column::new("decisions", "decisions", Format::Count),
    ];
    let rows = by_bot(results, |bot| {
        vec![vec![bot.points_lost.into(), bot.agreement.into(), bot.games.into(), bot.decisions.into()]]
    });
    Table { rows, ..Table::new("review", "Points lost a game, least first", columns) }
}

fn card_chart(bot: &BotReview) -> Chart {
    let rows = bot.by_card.iter().map(|it| (it.card.clone(), vec![Some(it.lost_playing), Some(it.lost_not_playing)]));
    Chart {
        title: "Points lost a game, by kind of card".into(),
        caption: format!("By playing it badly, and by leaving it where the judge would play it. {DOTS}"),
        format: Format::Decimal,
        figure: Figure::Intervals {
            series: vec!["playing it".into(), "not playing it".into()],
            rows: rows.collect(),
            reference: None,
        },
    }
}

fn cards(results: &ReviewResults) -> Table {
    let columns = vec![
        bot_column(),
        Column::new("card", "card", Format::Text),
        Column::new("played", "played", Format::Percent),
        Column::new("judge_played", "by the judge", Format::Percent),
        Column::estimates("lost_playing", "lost playing it", Format::Decimal),
        Column::estimates("lost_not_playing", "not playing it", Format::Decimal),
    ];
    let rows = by_bot(results, |bot| {
        let rows = bot.by_card.iter();
        rows.map(|it| {
            vec![
                it.card.as_str().into(),
                it.played.into(),
                it.judge_played.into(),
                it.lost_playing.into(),
                it.lost_not_playing.into(),
            ]
        })
        .collect()
    });
    Table { rows, ..Table::new("review_cards", "By kind of card", columns) }
}

fn moments(results: &ReviewResults) -> Table {
    let columns = vec![
        bot_column(),
        Column::new("when", "when", Format::Text),
        Column::new("decisions", "decisions", Format::Count),
        Column::estimates("points_lost", "points lost", Format::Decimal),
    ];
    let rows = by_bot(results, |bot| {
        let endings = ["ending the game wrongly", "failing to end it"].into_iter().zip(&bot.by_ending);
        let rows = bot.by_stage.iter().map(|loss| (loss.name, loss)).chain(endings);
        rows.map(|(name, loss)| vec![name.into(), loss.decisions.into(), loss.points_lost.into()]).collect()
    });
    Table { rows, ..Table::new("review_stages", "By how far the leading turtle has come, and at the end", columns) }
}

fn worst(results: &ReviewResults, log: &str) -> Table {
    let mut columns = vec![bot_column()];
    columns.extend(
        [("game", "game"), ("turn", "turn"), ("played", "it played"), ("best", "the judge's move")]
            .map(|(key, heading)| Column::new(key, heading, Format::Text)),
    );
    columns.extend([
        Column::new("points_lost", "lost", Format::Decimal),
        Column::new("command", "", Format::Text).csv_only(),
    ]);
    let row = |it: &WorstDecision| {
        let texts = [it.game.to_string(), it.turn.to_string(), it.played.to_string(), it.best.to_string()];
        texts.into_iter().map(Cell::from).chain([it.points_lost.into(), command(results, it, log).into()]).collect()
    };
    Table {
        rows: by_bot(results, |bot| bot.worst.iter().map(row).collect()),
        ..Table::new("worst_decisions", "The worst decisions", columns)
    }
}
