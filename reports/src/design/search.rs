//! The report of `search`.

use std::collections::BTreeSet;

use shell_sprint_engine::{RuleKey, Rules};
use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Attainment, Goal, MeasureGroup, SearchResults, Winner};

use super::brief::{self, name};
use super::common::{chance_rows, format_of_measure, measure_cell, title};
use super::{costs, method, variants};
use crate::parts::{DOTS, length_chart};
use crate::words::{self, counted, strings};
use crate::{Cell, Chart, Column, Figure, Report, Table, row};

const RULES: &str = "The rules that the search began from";
/// The most histograms that can be told apart in one chart.
const MOST_SERIES: usize = 4;

/// The report of `search` at one table size or more.
pub fn report(tables: &[SearchResults]) -> Report {
    let [results, other_sizes @ ..] = tables else { return Report::new("Search") };
    let of_several = !other_sizes.is_empty();
    let size = results.cards.map(|cards| format!("{cards} cards"));
    let goals: Vec<String> = size.into_iter().chain(strings(&results.goals)).collect();
    let mut report = Report::new(title(&format!("Search for {}", goals.join(", ")), &results.subject, tables.len()));
    let tried = counted(results.tried as u64, "deck");
    match results.decks.first() {
        Some(_) => brief::answers(&mut report, tables),
        None if results.leaders.is_empty() => report.note("No deck has been tried yet."),
        None => report
            .answer(format!("The best of {tried} so far, not yet measured afresh: {}.", results.leaders.join("; "))),
    }
    report.note(words::rules(&results.rules) + " The search changed what --vary names.");
    // The rows are sorted by rank, and then by table size.
    let rows: Vec<&Winner> =
        (0..results.decks.len()).flat_map(|rank| tables.iter().map(move |it| &it.decks[rank])).collect();
    method::warnings(&mut report, &results.subject, rows.iter().map(|deck| deck.variant.analysis.faults).sum());
    report.table(decks(results, &rows, of_several));
    report.rules_heading = Some(RULES);
    let Some(best) = results.decks.first() else { return report };
    report.table(attainments(results, &rows, of_several));
    explain(&mut report, results);
    report.table(whole_decks(results));
    how_to_use(&mut report, results);
    if best.variant.analysis.rules != results.rules {
        costs::table(&mut report, &name(best), &rows[..tables.len()]);
    }

    let players = |deck: &Winner| format!("{} players", deck.variant.analysis.players());
    for (place, goal) in results.goals.iter().enumerate() {
        let row =
            |sizes: &[&Winner]| (name(sizes[0]), sizes.iter().map(|it| it.goals[place].value.observed()).collect());
        let series = rows[..tables.len()].iter().filter(|_| of_several).map(|deck| players(deck)).collect();
        let chance = goal.measure.chance(results.subject.players).filter(|_| !of_several);
        report.chart(goal_chart(goal, chance, series, rows.chunks(tables.len()).map(row).collect()));
    }
    let named: Vec<_> = rows.iter().map(|deck| (at_its_size(&name(deck), deck, of_several), &deck.variant)).collect();
    let lengths = named.iter().map(|(name, it)| (name.clone(), it.analysis.lengths.clone()));
    report.chart(length_chart(lengths.take(MOST_SERIES)));
    report.heading("What else they change");
    let table = Table::for_csv("variants", [Column::text("deck")]).with_rows(named.iter().map(|(name, _)| row![name]));
    variants::tables(&mut report, table, &named);
    variants::details(&mut report, "deck", &named);

    report.heading("How to read this");
    let allowed = if results.cards.is_some() { "--vary and --cards allow" } else { "--vary allows" };
    let extent = if results.exhaustive {
        format!("which is all that {allowed}")
    } else {
        "and --candidates lets it try more".into()
    };
    report.note(format!(
        "The search tried {tried}, {extent}. The winners were then measured again on fresh seeds, and only those figures \
         are shown. A deck meets a goal only if its whole interval does."
    ));
    let each = if of_several { " for each winner at each size" } else { " for each winner" };
    method::games(&mut report, &results.subject, &best.variant.analysis, each);
    method::standards(&mut report, &best.variant.standards, false);
    report
}

/// The winners' figures for one goal. It shades the values that meet the goal, or else says which way is better.
fn goal_chart(
    goal: &Goal,
    chance: Option<f64>,
    series: Vec<String>,
    rows: Vec<(String, Vec<Option<Estimate>>)>,
) -> Chart {
    let band = goal.bounds().zip(brief::range(goal));
    let aim = match (&band, goal.ideal()) {
        (Some((_, ends)), _) => format!("A bar that lies wholly in the shaded band, {ends}, meets the goal."),
        (None, Some(0.0)) => "The nearer to the line, the better.".into(),
        (None, ideal) => format!("The further {}, the better.", if ideal > Some(0.0) { "right" } else { "left" }),
    };
    let fair = (goal.measure.group() == MeasureGroup::Edges).then(|| ("fair".into(), 0.0));
    let reference =
        goal.target().map(|target| ("goal".into(), target)).or(fair).or(chance.map(|chance| ("chance".into(), chance)));
    let figure = Figure::Intervals { series, rows, reference, band: band.map(|((low, high), _)| low..=high) };
    Chart::new(format!("Goal: {goal}"), format!("{DOTS} {aim}"), format_of_measure(goal.measure), figure)
}

fn goal_column(goal: &Goal) -> Column {
    let key = goal.label().replacen(goal.name(), &goal.name().replace('-', "_"), 1);
    Column::estimates(key, goal.label(), format_of_measure(goal.measure))
}

/// What the goals mean, and on what scale.
fn explain(report: &mut Report, results: &SearchResults) {
    let best = &results.decks[0].variant.analysis;
    for goal in &results.goals {
        if let Some(meaning) = goal.measure.meaning(best) {
            report.note(format!("{} is {meaning}.", goal.label()));
        }
    }
    method::minutes(report, best);
    let stakes = |rules: &Rules| rules.stakes(best.players());
    if results.decks.iter().any(|deck| stakes(&deck.variant.analysis.rules) != stakes(&results.rules)) {
        report.note("The points of goals and costs are scaled to the starting rules, so higher stakes gain nothing.");
    }
}

/// Every card of the winners, and each other rule that one changes, beside the starting rules.
fn whole_decks(results: &SearchResults) -> Table {
    let all: Vec<&Rules> =
        [&results.rules].into_iter().chain(results.decks.iter().map(|deck| &deck.variant.analysis.rules)).collect();
    let row = |label: String, cell: &dyn Fn(&Rules) -> String| row![label; all.iter().map(|rules| cell(rules))];
    let mut rows = Vec::new();
    let mut labels = Vec::new();
    for (rules, card) in all.iter().flat_map(|rules| rules.cards().map(move |card| (rules, card))) {
        let name = rules.name_of(card);
        let is_even = |other| all.iter().all(|any| any.copies_named(rules.name_of(other)) == any.copies_named(name));
        let is_family = card.colour().is_some() && card.family().all(is_even);
        let label = if is_family { format!("each {}", rules.family_name_of(card)) } else { name.to_owned() };
        if !labels.contains(&label) && all.iter().any(|rules| rules.copies_named(name) > 0) {
            labels.push(label.clone());
            rows.push(row(label, &|rules| rules.copies_named(name).to_string()));
        }
    }
    rows.push(row("cards in all".into(), &|rules| rules.deck().len().to_string()));
    let changed = RuleKey::ALL.iter().filter(|key| all.iter().any(|rules| key.value(rules) != key.value(all[0])));
    rows.extend(changed.map(|key| row(key.name().into(), &|rules| key.value(rules))));
    let setting = |rules: &Rules, key: &str| rules.table_settings().into_iter().find(|it| it.0 == key).map(|it| it.1);
    let keys: BTreeSet<String> = all.iter().flat_map(|rules| rules.table_settings()).map(|(key, _)| key).collect();
    let changed = keys.iter().filter(|key| all.iter().any(|rules| setting(rules, key) != setting(all[0], key)));
    rows.extend(changed.map(|key| row(key.clone(), &|rules| setting(rules, key).unwrap_or_default())));
    let winners = results.decks.iter().map(|deck| Column::text(&name(deck)));
    Table::for_people("Each deck, whole", ["card", "start"].map(Column::text)).with_columns(winners).with_rows(rows)
}

fn how_to_use(report: &mut Report, results: &SearchResults) {
    let best = &results.decks[0];
    report.note(format!("To print {}, write its cards as a page, and open that in a browser:", name(best)));
    report.note(&best.print_command);
    for deck in &results.decks {
        report.note(format!("To play {} in your browser:", name(deck)));
        report.note(&deck.command);
    }
    let are_cards = results.vary.iter().all(|axis| axis.key.starts_with("deck."));
    report.note(format!(
        "With --out, each winner is written as a rules file and a deck, such as {} and {}.{}",
        best.rules_file,
        best.deck_file,
        if are_cards { "" } else { " Only the rules file holds every change." }
    ));
}

/// The main table, for CSV alone.
fn decks(results: &SearchResults, rows: &[&Winner], of_several: bool) -> Table {
    let mut columns = vec![Column::csv("deck")];
    columns.extend(of_several.then(|| Column::csv("players")));
    columns.extend(results.goals.iter().map(goal_column));
    columns
        .extend(results.vary.iter().map(|axis| &*axis.key).chain(["cards", "meets_brief", "command"]).map(Column::csv));
    let row = |deck: &&Winner| {
        let (analysis, goals) = (&deck.variant.analysis, deck.goals.iter().map(|it| it.value));
        let last = row![analysis.rules.deck().len(), deck.meets_brief.to_string(), &deck.command];
        row![name(deck); of_several.then(|| analysis.players()); goals; &deck.variant.values; last]
    };
    Table::for_csv("decks", columns).with_rows(rows.iter().map(row))
}

/// How each winner does at the goals, above the starting rules and chance.
fn attainments(results: &SearchResults, rows: &[&Winner], of_several: bool) -> Table {
    let row = |name: &str, deck: &Winner, cell: &dyn Fn(&Attainment) -> Cell| row![at_its_size(name, deck, of_several); deck.goals.iter().map(cell)];
    let winner = |deck: &&Winner| {
        row(&name(deck), deck, &|it| measure_cell(it.goal.measure, &deck.variant.analysis, |_| it.value.into()))
    };
    let sizes = rows.iter().take_while(|deck| deck.rank == 1);
    let mut footer: Vec<_> = sizes.clone().map(|deck| row("start", deck, &|it| it.before.into())).collect();
    let measures: Vec<_> = results.goals.iter().map(|goal| Some(goal.measure)).collect();
    footer.extend(chance_rows(&measures, &sizes.map(|deck| &deck.variant.analysis).collect::<Vec<_>>()));
    let table = Table { footer, ..Table::for_people("The best decks, on fresh seeds", [Column::text("deck")]) };
    table.with_columns(results.goals.iter().map(goal_column)).with_rows(rows.iter().map(winner))
}

/// A row's name holds its table size, since that column alone stays in sight when a table is scrolled or split.
fn at_its_size(name: &str, deck: &Winner, of_several: bool) -> String {
    if of_several { format!("{name}, {} players", deck.variant.analysis.players()) } else { name.into() }
}
