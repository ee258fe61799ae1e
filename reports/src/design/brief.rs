//! What opens the report of `search`: whether the brief is met, by which deck, and if not, why.

use shell_sprint_sim::design::{Attainment, Conflict, Finding, Goal, SearchResults, Winner};

use super::common::{format_of_measure, written};
use super::ending;
use crate::words::{counted, listed};
use crate::{Format, Report};

/// The most faults of the best deck that are told.
const MOST_WARNINGS: usize = 3;

pub(super) fn format(goal: &Goal) -> Format {
    format_of_measure(goal.measure())
}

fn setting(key: &str, value: &str) -> String {
    key.strip_prefix("deck.").map_or_else(
        || format!("{key}={value}"),
        |card| format!("{value} of {}{card}", if card.starts_with("colour") { "each " } else { "" }),
    )
}

/// Such as ` at 2 and 3 players`, or nothing in a search at one table size.
fn at(sizes: impl IntoIterator<Item = usize>, tables: &[SearchResults]) -> String {
    let sizes: Vec<String> = sizes.into_iter().map(|players| players.to_string()).collect();
    if tables.len() == 1 { String::new() } else { format!(" at {} players", listed(&sizes)) }
}

/// One goal's figure, or the least and the most of them over the table sizes.
fn figures(sizes: &[&Attainment]) -> String {
    let goal = &sizes[0].goal;
    let mut known: Vec<_> = sizes.iter().filter(|it| it.value.observed().is_some()).collect();
    known.sort_by(|a, b| a.value.mean().total_cmp(&b.value.mean()));
    let figure = |it: &Attainment| written(format(goal), Some(it.value));
    match known[..] {
        [] => format!("no figure for {}", goal.label()),
        [only] => format!("{} {}", goal.label(), figure(only)),
        [least, .., most] => {
            format!(
                "{} from {} at {} players to {} at {}",
                goal.label(),
                figure(least),
                least.players,
                figure(most),
                most.players
            )
        }
    }
}

/// Each of the `tables` has a best deck.
pub(super) fn answers(report: &mut Report, tables: &[SearchResults]) {
    let (results, best) = (&tables[0], &tables[0].decks[0]);
    let sizes: Vec<&Winner> = tables.iter().map(|table| &table.decks[0]).collect();
    let by_goal: Vec<Vec<&Attainment>> =
        (0..best.goals.len()).map(|place| sizes.iter().map(|deck| &deck.goals[place]).collect()).collect();
    if !best.meets_brief {
        why_not(report, tables);
    }
    let settings: Vec<String> =
        results.vary.iter().zip(&best.variant.values).map(|(axis, value)| setting(&axis.key, value)).collect();
    report.answer(format!(
        "The {} has {}. It gives {}.",
        if best.meets_brief { "best deck found" } else { "nearest deck" },
        settings.join(", "),
        listed(&by_goal.iter().map(|sizes| figures(sizes)).collect::<Vec<_>>())
    ));
    if best.meets_brief && results.goals.iter().any(|goal| goal.bounds().is_some()) {
        let everywhere = if tables.len() > 1 { " at every table size" } else { "" };
        report.answer(format!("Fresh games confirm that it meets the brief{everywhere}."));
    }
    for sizes in &by_goal {
        let goal = &sizes[0].goal;
        let missed: Vec<usize> = sizes.iter().filter(|it| it.met == Some(false)).map(|it| it.players).collect();
        if !missed.is_empty() {
            let remedy = if results.exhaustive { "" } else { ", or raise --candidates" };
            report.answer(format!(
                "It misses the goal {goal}{}. Let more change with --vary{remedy}.",
                at(missed, tables)
            ));
        }
        if sizes.iter().all(|it| it.value.observed().is_none()) {
            report.answer(format!("No game bore on the goal {goal}, so it had no part in choosing this deck."));
        }
    }
    warn(report, &sizes, tables);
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

/// The faults of the best deck, each at the first table size that has it.
fn warn(report: &mut Report, sizes: &[&Winner], tables: &[SearchResults]) {
    let is_fault = |it: &&Finding| !it.is_all_clear() && it.kind != "card_value" && !it.is_of_the_ending();
    let mut told: Vec<&str> = Vec::new();
    for deck in sizes {
        let earlier = told.len();
        for finding in deck.variant.findings.iter().filter(is_fault) {
            if told.len() < MOST_WARNINGS && !told[..earlier].contains(&finding.kind) {
                report.answer(format!("Beware{}: {}", at([deck.variant.analysis.players()], tables), finding.text));
                told.push(finding.kind);
            }
        }
    }
    let endings: Vec<_> = sizes.iter().map(|deck| (&deck.variant.analysis, &deck.variant.findings[..])).collect();
    ending::summary(&endings).into_iter().for_each(|sentence| report.note(sentence));
}

fn why_not(report: &mut Report, tables: &[SearchResults]) {
    let results = &tables[0];
    let tried = counted(results.tried as u64, "deck");
    if results.conflicts.is_empty() {
        return report.answer(format!(
            "No deck was confirmed to meet the brief, though some of the {tried} tried seemed to in fewer games. \
             Raise --games or --best."
        ));
    }
    report.answer(format!("No deck meets the brief, of {tried} tried."));
    let (alone, together): (Vec<&Conflict>, Vec<&Conflict>) =
        results.conflicts.iter().partition(|it| it.goals.len() == 1);
    for goal in results.goals.iter().map(Goal::to_string) {
        let sizes: Vec<usize> =
            alone.iter().filter(|it| it.goals[0].to_string() == goal).map(|it| it.players[0]).collect();
        if !sizes.is_empty() {
            report.answer(format!("The goal {goal} is out of reach{}, whatever the other goals.", at(sizes, tables)));
        }
    }
    for Conflict { goals, players, .. } in together {
        let goals: Vec<String> =
            goals.iter().zip(players).map(|(goal, &size)| format!("{goal}{}", at([size], tables))).collect();
        report.answer(format!(
            "These goals conflict: {}. Each can be met, but no deck met them together.",
            listed(&goals)
        ));
    }
}
