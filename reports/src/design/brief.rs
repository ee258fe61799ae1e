//! What opens the report of `search`: whether the brief is met, by which deck, and if not, why.

use shell_sprint_sim::design::{Agreement, Attainment, Conflict, Goal, SearchResults, Unit, Winner, advice, extremes};
use shell_sprint_sim::notation::percent;

use super::common::{format_of_measure, written};
use super::costs;
use super::faults::{self, Fault};
use crate::Report;
use crate::words::{counted, listed};

pub(super) fn name(deck: &Winner) -> String {
    format!("best-{}", deck.rank)
}

fn setting(key: &str, value: &str) -> String {
    key.strip_prefix("deck.").map_or_else(
        || format!("{key}={value}"),
        |card| format!("{value} of {}{card}", if card.starts_with("colour") { "each " } else { "" }),
    )
}

/// Such as ` at 2 and 3 players`, or nothing in a search at one table size.
fn at(sizes: impl IntoIterator<Item = usize>, tables: &[SearchResults]) -> String {
    if tables.len() == 1 { String::new() } else { format!(" at {} players", listed(sizes)) }
}

/// One goal's figure, or the least and the most of them over the table sizes.
fn figures(sizes: &[&Attainment]) -> String {
    let goal = &sizes[0].goal;
    let figure = |it: &Attainment| {
        let size = if sizes.len() > 1 { format!(" at {} players", it.players) } else { String::new() };
        let chance = goal.measure.chance(it.players).map(|chance| format!(" (chance gives {})", percent(chance)));
        format!("{}{size}{}", written(format_of_measure(goal.measure), it.value), chance.unwrap_or_default())
    };
    let label = goal.label();
    match (extremes(sizes, |it| it.value), sizes.iter().find(|it| it.value.observed().is_some())) {
        (Some((least, most)), _) => format!("{label} from {} to {}", figure(least), figure(most)),
        (None, Some(only)) if sizes.len() == 1 => format!("{label} {}", figure(only)),
        (None, Some(first)) => format!("{label} {} (no size was shown to differ)", figure(first)),
        (None, None) => format!("no figure for {label}"),
    }
}

/// Adds the opening sentences. Each of the `tables` must have a best deck.
pub(super) fn answers(report: &mut Report, tables: &[SearchResults]) {
    let (results, best) = (&tables[0], &tables[0].decks[0]);
    let sizes: Vec<&Winner> = tables.iter().map(|table| &table.decks[0]).collect();
    let by_goal: Vec<Vec<&Attainment>> =
        (0..best.goals.len()).map(|place| sizes.iter().map(|deck| &deck.goals[place]).collect()).collect();
    if best.verdict == Agreement::Contradicted {
        why_not(report, tables);
    }
    let settings: Vec<String> =
        results.vary.iter().zip(&best.variant.values).map(|(axis, value)| setting(&axis.key, value)).collect();
    let which = match (best.verdict, results.ties.is_empty()) {
        (Agreement::Contradicted, _) => "The nearest deck",
        (_, true) => "The best deck found",
        (_, false) => "One of the best decks found",
    };
    let figures = listed(by_goal.iter().map(|sizes| figures(sizes)));
    report.answer(format!("{which} has {}. It gives {figures}.", settings.join(", ")));
    if best.meets_brief && results.goals.iter().any(|goal| goal.bounds().is_some()) {
        let everywhere = if tables.len() > 1 { " at every table size" } else { "" };
        report.answer(format!("Fresh games confirm that it meets the brief{everywhere}."));
    }
    by_goal.iter().for_each(|sizes| shortfall(report, sizes, tables));
    tie(report, results);
    if best.variant.analysis.rules == results.rules {
        report.answer("These are the very rules that the search began from.");
    } else {
        costs::answers(report, &sizes);
    }
    for Fault { worst: (deck, finding), others } in faults::by_cause(&sizes, |deck| &deck.variant.findings) {
        let players = |deck: &Winner| deck.variant.analysis.players();
        let also = faults::at_other_sizes(others.into_iter().map(players));
        report.answer(format!("Beware{}: {}{also}", at([players(deck)], tables), finding.text));
    }
}

/// Says where the best deck misses one goal, or may miss it. `sizes` holds its result at each table size.
fn shortfall(report: &mut Report, sizes: &[&Attainment], tables: &[SearchResults]) {
    let goal = &sizes[0].goal;
    let with = |verdict: Agreement| sizes.iter().filter(move |it| it.verdict == Some(verdict));
    let at_sizes = |verdict: Agreement| at(with(verdict).map(|it| it.players), tables);
    if with(Agreement::Contradicted).next().is_some() {
        let remedy = if tables[0].exhaustive { "" } else { ", or raise --candidates" };
        let sizes = at_sizes(Agreement::Contradicted);
        report.answer(format!("It misses the goal {goal}{sizes}. Let more change with --vary{remedy}."));
    }
    let margin = |it: &Attainment| it.value.estimate().margin();
    if let Some(widest) = with(Agreement::Undecided).max_by(|a, b| margin(a).total_cmp(&margin(b))) {
        let (format, estimate) = (format_of_measure(goal.measure), widest.value.estimate());
        let [_, low, high] = format.notation().ends(estimate, format.decimals(Some(estimate.margin())));
        report.answer(format!(
            "It may or may not meet the goal {goal}{}, which asks for {}: fresh games give {low} to {high}{}. {} A goal with \
             more room is easier to show.",
            at_sizes(Agreement::Undecided),
            range(goal).unwrap_or_default(),
            at([widest.players], tables),
            advice(&widest.value, "--games", false)
        ));
    }
    if sizes.iter().all(|it| it.value.observed().is_none()) {
        let analysis = &tables[0].decks[0].variant.analysis;
        report.answer(match goal.measure.why_not(&analysis.rules, analysis.players()) {
            Some(reason) => format!("The goal {goal} does not apply to it: {reason}."),
            None => format!("No game bore on the goal {goal}, so it had no part in choosing this deck."),
        });
    }
}

/// The values that meet a goal, in words. A goal of `min` or `max` has none.
pub(super) fn range(goal: &Goal) -> Option<String> {
    let number = |value: f64| match goal.measure.unit() {
        Unit::Share => percent(value),
        Unit::Points | Unit::Count => ((value * 1e6).round() / 1e6).to_string(),
    };
    goal.bounds().map(|(low, high)| match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{} to {}", number(low), number(high)),
        (true, false) => format!("{} or more", number(low)),
        (false, _) => format!("{} or less", number(high)),
    })
}

fn tie(report: &mut Report, results: &SearchResults) {
    let winners = results.decks.iter().filter(|deck| results.ties.contains(&deck.variant.name));
    let mut names: Vec<String> = winners.map(name).collect();
    let others = results.ties.len() - names.len();
    names.extend((others > 0).then(|| counted(others as u64, "other finalist")));
    if !names.is_empty() {
        report.answer(format!("It ties with {}: these games do not show that it does better.", listed(&names)));
    }
}

fn why_not(report: &mut Report, tables: &[SearchResults]) {
    let results = &tables[0];
    let tried = counted(results.tried as u64, "deck");
    let mut goals = tables.iter().flat_map(|table| &table.decks[0].goals);
    if goals.any(|it| it.goal.bounds().is_some() && it.verdict.is_none()) {
        return report.answer(format!("No deck was shown to meet the brief, of {tried} tried."));
    }
    if results.conflicts.is_empty() {
        return report.answer(format!(
            "No deck was shown to meet the brief, though some of the {tried} tried may. Raise --games or --best."
        ));
    }
    report.answer(format!("No deck meets the brief, of {tried} tried."));
    let (alone, together): (Vec<&Conflict>, Vec<&Conflict>) =
        results.conflicts.iter().partition(|it| it.goals.len() == 1);
    for goal in results.goals.iter().map(Goal::to_string) {
        let sizes: Vec<usize> =
            alone.iter().filter(|it| it.goals[0].to_string() == goal).map(|it| it.players[0]).collect();
        if !sizes.is_empty() {
            let sizes = at(sizes, tables);
            report.answer(format!("The goal {goal} is out of their reach{sizes}, whatever the other goals."));
        }
    }
    for Conflict { goals, players, .. } in together {
        let goals = listed(goals.iter().zip(players).map(|(goal, &size)| format!("{goal}{}", at([size], tables))));
        report.answer(format!("These goals conflict: {goals}. Each deck that was tried misses one."));
    }
}
