//! The report of `search`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Attainment, Goal, MeasureGroup, SearchResults, Winner};

use super::common::{format_of_measure, title, written};
use super::{method, variants};
use crate::parts::{DOTS, length_chart};
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

const RULES: &str = "The rules that the search began from";
/// The most histograms that can be told apart in one chart.
const MOST_SERIES: usize = 4;

/// The report of `search`.
pub fn report(results: &SearchResults) -> Report {
    let goals: Vec<String> = results.goals.iter().map(Goal::to_string).collect();
    let mut report = Report::new(title(&format!("Search for {}", goals.join(", ")), &results.subject));
    let tried = counted(results.tried as u64, "deck");
    match results.decks.first() {
        Some(best) => answers(&mut report, results, best),
        None if results.leaders.is_empty() => report.note("No deck has been tried yet."),
        None => report
            .answer(format!("The best of {tried} so far, not yet measured afresh: {}.", results.leaders.join("; "))),
    }
    report.note(words::rules(&results.rules) + " The search changed what --vary names.");
    method::warnings(
        &mut report,
        &results.subject,
        results.decks.iter().map(|deck| deck.variant.analysis.faults).sum(),
    );
    report.table(decks(results));
    let Some(best) = results.decks.first() else {
        report.heading(RULES);
        return report;
    };

    let named: Vec<_> = results.decks.iter().map(|deck| (name(deck), &deck.variant)).collect();
    for (place, goal) in results.goals.iter().enumerate() {
        let rows = results.decks.iter().map(|deck| (name(deck), vec![deck.goals[place].value.observed()])).collect();
        report.chart(goal_chart(goal, rows));
    }
    report.chart(length_chart(
        named.iter().take(MOST_SERIES).map(|(name, it)| (name.clone(), it.analysis.lengths.clone())).collect(),
    ));

    report.heading("What else they change");
    let mut table = Table::new("variants", "Every measure", vec![Column::new("deck", "deck", Format::Text)]);
    table.rows = named.iter().map(|(name, _)| vec![name.as_str().into()]).collect();
    variants::tables(&mut report, table, &named.iter().map(|&(_, variant)| variant).collect::<Vec<_>>());
    variants::details(&mut report, "deck", &named);

    report.heading("How to read this");
    report.note(format!(
        "The search tried {tried}, {}. The winners were then measured again on fresh seeds, and only those figures \
         are shown. So decks that are nearly as good may seem to be out of order.",
        if results.exhaustive { "which is all that --vary allows" } else { "and --candidates lets it try more" }
    ));
    method::games(&mut report, &results.subject, &best.variant.analysis, " for each winner");
    method::standards(&mut report, &best.variant.standards, false);
    report.heading(RULES);
    report
}

fn format(goal: &Goal) -> Format {
    format_of_measure(goal.measure())
}

/// Shows what counts as met, or else which way is better.
fn goal_chart(goal: &Goal, mut rows: Vec<(String, Vec<Option<Estimate>>)>) -> Chart {
    let number = |value: f64| format(goal).number(value, format(goal).decimals(None));
    let aim = match (goal.bounds(), goal.ideal()) {
        (Some((low, high)), _) => {
            let ends = match (low.is_finite(), high.is_finite()) {
                (true, true) => format!("{} to {}", number(low), number(high)),
                (true, false) => format!("{} or more", number(low)),
                (false, _) => format!("{} or less", number(high)),
            };
            rows.push(("met".into(), vec![Some(Estimate { mean: f64::NAN, low, high })]));
            format!("A dot in the shaded band, {ends}, meets the goal.")
        }
        (None, Some(0.0)) => "The nearer to the line, the better.".into(),
        (None, ideal) => format!("The further {}, the better.", if ideal > Some(0.0) { "right" } else { "left" }),
    };
    let fair = (goal.measure().group() == MeasureGroup::Edges).then(|| ("fair".into(), 0.0));
    let reference = goal.target().map(|target| ("goal".into(), target)).or(fair);
    Chart {
        title: format!("Goal: {goal}"),
        caption: format!("{DOTS} {aim}"),
        format: format(goal),
        figure: Figure::Intervals { series: Vec::new(), rows, reference },
    }
}

fn name(deck: &Winner) -> String {
    format!("best-{}", deck.rank)
}

fn setting(key: &str, value: &str) -> String {
    key.strip_prefix("deck.").map_or_else(
        || format!("{key}={value}"),
        |card| format!("{value} of {}{card}", if card.starts_with("colour") { "each " } else { "" }),
    )
}

fn answers(report: &mut Report, results: &SearchResults, best: &Winner) {
    let figure = |it: &Attainment| match it.value.observed() {
        Some(_) => format!("{} {}", it.goal.name(), written(format(&it.goal), Some(it.value))),
        None => format!("no figure for {}", it.goal.name()),
    };
    let figures: Vec<String> = best.goals.iter().map(figure).collect();
    let settings: Vec<String> =
        results.vary.iter().zip(&best.variant.values).map(|(axis, value)| setting(&axis.key, value)).collect();
    report.answer(format!("The best deck found has {}. It gives {}.", settings.join(", "), words::listed(&figures)));
    for missed in best.goals.iter().filter(|attainment| attainment.met == Some(false)) {
        let remedy = if results.exhaustive { "" } else { ", or raise --candidates" };
        report.answer(format!("It misses the goal {}. Let more change with --vary{remedy}.", missed.goal));
    }
    for unknown in best.goals.iter().filter(|attainment| attainment.value.observed().is_none()) {
        report.answer(format!("No game bore on the goal {}, so it had no part in choosing this deck.", unknown.goal));
    }
    let faults = best.variant.findings.iter().filter(|finding| !finding.is_all_clear() && finding.kind != "card_value");
    faults.take(3).for_each(|finding| report.answer(format!("Beware: {}", finding.text)));
    report.note(format!(
        "With --out, each winner is written as a rules file and a deck, such as {} and {}.{}",
        best.rules_file,
        best.deck_file,
        if results.vary.iter().all(|axis| axis.key.starts_with("deck.")) {
            ""
        } else {
            " Only the rules file holds every change."
        }
    ));
}

fn decks(results: &SearchResults) -> Table {
    let mut columns = vec![Column::new("deck", "deck", Format::Text)];
    let goal = |goal: &Goal| Column::estimates(goal.name().replace('-', "_"), goal.name(), format(goal));
    columns.extend(results.goals.iter().map(goal));
    columns.extend(
        results.vary.iter().map(|axis| Column::new(&axis.key, axis.key.trim_start_matches("deck."), Format::Text)),
    );
    columns.push(Column::new("cards", "cards", Format::Count));
    let row = |deck: &Winner| {
        let figures = deck.goals.iter().map(|attainment| attainment.value.into());
        let cards = Cell::Count(deck.variant.analysis.rules.deck().len() as u64);
        [name(deck).into()]
            .into_iter()
            .chain(figures)
            .chain(deck.variant.values.iter().cloned().map(Cell::Text))
            .chain([cards])
            .collect()
    };
    Table {
        rows: results.decks.iter().map(row).collect(),
        ..Table::new("decks", "The best decks, on fresh seeds", columns)
    }
}
