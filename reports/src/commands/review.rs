//! The reports of `review` and `export`.

use std::path::Path;

use shell_sprint_sim::review::{BotReview, CardLoss, LeftOut, ReviewResults, WorstDecision};

use crate::parts::DOTS;
use crate::words::{self, counted, shell_word};
use crate::{
    Appendix, AppendixEntry, Cell, Chart, Column, DrawnGame, EntryPart, Figure, Format, LinkTarget, Report, Table,
    Text, row,
};

/// The report of `review`. `log` is the path by which `replay` finds the games.
pub fn report(results: &ReviewResults, log: &str) -> Report {
    let judge = &results.judge.name;
    let only = if let [bot] = &results.bots[..] { Some(bot) } else { None };
    let whose = only.map_or(counted(results.bots.len() as u64, "bot"), BotReview::label);
    let mut report = Report::new(format!("A review of {whose} by {judge}: {}", counted(results.games, "game")));
    report.note(words::rules(&results.rules));
    results.left_out.iter().for_each(|games| report.note(left_out(games)));
    for bot in &results.bots {
        verdict(&mut report, bot, only.is_some());
    }
    // Tables that people do not see are still written as CSV.
    let shown_if = |is_shown: bool, table: Table| Table { title: table.title.clone().filter(|_| is_shown), ..table };
    let is_any_judged = results.bots.iter().any(|bot| bot.games > 0);
    report.table(shown_if(is_any_judged, ranking(results)));
    if is_any_judged {
        report.note(format!(
            "A decision loses what {judge} expects more of its own move, from that seat's view alone. The judge errs \
             too, and has no fault to find with itself: `compare` says how much a change helped."
        ));
    }
    let only = only.filter(|_| is_any_judged);
    only.into_iter().for_each(|bot| report.chart(card_chart(bot)));
    for table in [cards(results), stages(results), worst(results, log)] {
        report.table(shown_if(only.is_some() && !table.rows.is_empty(), table));
    }
    let worst = only.map_or(&[][..], |bot| &bot.worst);
    if !worst.is_empty() {
        report.note("These commands draw them, with the judge's value of each move:");
        worst.iter().for_each(|it| report.note(command(results, it, log)));
    } else if results.bots.len() > 1 && is_any_judged {
        report.note("For where one bot's points go, and its worst decisions, add --bot NAME.");
    }
    let entries = worst.iter().filter_map(drawn).collect();
    Report { appendix: Appendix { heading: "The worst decisions, drawn".into(), entries, dateline: None }, ..report }
}

/// The report of `export`, which wrote this many `decisions` of this many `games` to a file.
pub fn export_report(games: u64, decisions: u64, file: &Path) -> Report {
    let title =
        format!("Wrote {} of {} to {}.", counted(decisions, "decision"), counted(games, "game"), file.display());
    let mut report = Report::new(title);
    report.table(Table::for_csv("export", ["games", "decisions"].map(Column::csv)).with_rows([row![games, decisions]]));
    report
}

/// Says which games of a name were passed over.
pub fn left_out(LeftOut { of, latest, games }: &LeftOut) -> String {
    let (name, games) = (&of.name, counted(*games, "game"));
    match of.person {
        true => format!(
            "This is the bot {name}. It leaves out {games} by a person of that name, whom `--bot {}` chooses.",
            shell_word(&of.to_string())
        ),
        false => format!("This is the latest version of {name}, {latest:.40}. It leaves out {games} by earlier ones."),
    }
}

/// What a bot loses and what it should change: all of that `in_detail`, or else the first thing alone.
fn verdict(report: &mut Report, bot: &BotReview, in_detail: bool) {
    let name = bot.label();
    let fault = bot.first_forfeit.as_ref().and_then(|first| {
        Some(format!(" The first fault was in game {}, turn {}: {}", first.game, first.turn?, first.cause.as_ref()?))
    });
    let (fault, forfeits) = (fault.unwrap_or_default(), counted(bot.forfeits, "game"));
    if bot.games == 0 {
        report.answer(format!("{name} forfeited every game, so it has no move to judge.{fault}"));
        return report.note(format!("{name} forfeited {forfeits}. `check-bot` helps to find its faults."));
    }
    let lost = format!("{name} loses {} points a game.", Format::Decimal.estimate(bot.points_lost));
    let first = bot.findings.first().map(|finding| format!("Fix this first. {}", finding.text));
    if in_detail {
        report.answer(lost);
        report.answer(first.map_or(NO_FINDING.to_owned(), |first| format!("1. {first}")));
        (1..).zip(&bot.findings).skip(1).for_each(|(number, it)| report.answer(format!("{number}. {}", it.text)));
        if let Some(worst) = bot.worst.first() {
            let words = format!("game {}, turn {}", worst.game, worst.turn);
            report.answer(Text::from("Its worst decision was in ") + link(words, worst) + ".");
        }
    } else {
        report.answer(first.map_or(lost.clone(), |first| format!("{lost} {first}")));
    }
    if bot.forfeits > 0 {
        report.note(format!("{name} also forfeited {forfeits}, in which it is not judged.{fault}"));
    }
}

const NO_FINDING: &str = "No simple rule of play is sure to gain it points. More games may show one.";

fn entry_name(decision: &WorstDecision) -> String {
    format!("Game {}, turn {}", decision.game, decision.turn)
}

fn link(words: String, decision: &WorstDecision) -> Text {
    Text::link(words, LinkTarget::Entry(entry_name(decision)))
}

fn drawn(decision: &WorstDecision) -> Option<AppendixEntry> {
    let &WorstDecision { turn, seat, played, best, points_lost, .. } = decision;
    let game = decision.logged.as_ref()?;
    let view = game.record.view(seat);
    let secret = if view.roles().is_none() { ", and it did not know who owned the others" } else { "" };
    let notes = vec![(turn, format!("The judge plays {best}, and expects {points_lost:.2} points more."))];
    Some(AppendixEntry {
        name: entry_name(decision),
        summary: format!("{played}, where the judge plays {best}"),
        parts: vec![
            EntryPart::Sentence(format!("Its turtle was {}{secret}. Turn {turn} is framed.", view.role()).into()),
            DrawnGame { opens_at: turn, notes, ..DrawnGame::new(game, Some(seat)) }.into(),
        ],
    })
}

/// The command that draws a decision.
pub fn command(results: &ReviewResults, decision: &WorstDecision, log: &str) -> String {
    let WorstDecision { game, turn, seat, .. } = decision;
    let (log, judge) = (shell_word(log), shell_word(&results.judge.bot));
    format!("shell-sprint replay {log} --game {game} --turn {turn} --seat {seat} --bot {judge}")
}

/// The rows that `rows` gives for each bot, after its name.
fn by_bot(results: &ReviewResults, rows: impl Fn(&BotReview) -> Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let judged = results.bots.iter().filter(|bot| bot.games > 0);
    judged.flat_map(|bot| rows(bot).into_iter().map(|row| row![bot.label(); row])).collect()
}

fn ranking(results: &ReviewResults) -> Table {
    let columns = [
        Column::text("bot"),
        Column::mean("points_lost"),
        Column::new("agreement", "judge's move", Format::Percent),
        Column::count("games"),
        Column::count("decisions"),
    ];
    let rows = by_bot(results, |bot| vec![row![bot.points_lost, bot.agreement, bot.games, bot.decisions]]);
    Table::new("review", "Points lost a game, least first", columns).with_rows(rows)
}

fn card_chart(bot: &BotReview) -> Chart {
    let rows = bot.by_card.iter().map(|it| (it.card.clone(), vec![Some(it.lost_playing), Some(it.lost_not_playing)]));
    let caption = format!("By playing it badly, and by leaving it where the judge would play it. {DOTS}");
    let figure = Figure::grouped_intervals(&["playing it", "not playing it"], rows, None);
    Chart::new("Points lost a game, by kind of card", caption, Format::Decimal, figure)
}

fn cards(results: &ReviewResults) -> Table {
    let columns = [
        Column::csv("bot"),
        Column::text("card"),
        Column::new("played", "played", Format::Percent),
        Column::new("judge_played", "by the judge", Format::Percent),
        Column::estimates("lost_playing", "lost playing it", Format::Decimal),
        Column::estimates("lost_not_playing", "not playing it", Format::Decimal),
    ];
    let row = |it: &CardLoss| row![&it.card, it.played, it.judge_played, it.lost_playing, it.lost_not_playing];
    let rows = by_bot(results, |bot| bot.by_card.iter().map(row).collect());
    Table::new("review_cards", "By kind of card", columns).with_rows(rows)
}

fn stages(results: &ReviewResults) -> Table {
    let columns = [Column::csv("bot"), Column::text("when"), Column::count("decisions"), Column::mean("points_lost")];
    let rows = by_bot(results, |bot| {
        let endings = ["ending the game wrongly", "failing to end it"].into_iter().zip(&bot.by_ending);
        let rows = bot.by_stage.iter().map(|loss| (loss.name, loss)).chain(endings);
        rows.map(|(name, loss)| row![name, loss.decisions, loss.points_lost]).collect()
    });
    Table { rows, ..Table::new("review_stages", "By how far the leading turtle has come, and at the end", columns) }
}

fn worst(results: &ReviewResults, log: &str) -> Table {
    let columns = [
        Column::csv("bot"),
        Column::text("game"),
        Column::text("turn"),
        Column::new("played", "it played", Format::Text),
        Column::new("best", "the judge's move", Format::Text),
        Column::new("points_lost", "lost", Format::Decimal),
        Column::csv("command"),
    ];
    let row = |it: &WorstDecision| {
        let [turn, played, best] = [it.turn.to_string(), it.played.to_string(), it.best.to_string()];
        row![link(it.game.to_string(), it), turn, played, best, it.points_lost, command(results, it, log)]
    };
    let rows = by_bot(results, |bot| bot.worst.iter().map(row).collect());
    Table::new("worst_decisions", "The worst decisions", columns).with_rows(rows)
}
