//! The report of `search`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Goal, MeasureGroup, SearchResults, Winner};

use super::brief::{self, format};
use super::common::title_by_size;
use super::{method, variants};
use crate::parts::{DOTS, length_chart};
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

const RULES: &str = "The rules that the search began from";
/// The most histograms that can be told apart in one chart.
const MOST_SERIES: usize = 4;

/// The report of `search`.
pub fn report(results: &SearchResults) -> Report {
    report_by_size(std::slice::from_ref(results))
}

/// The report of `search` at one table size or more.
pub fn report_by_size(tables: &[SearchResults]) -> Report {
    let [results, other_sizes @ ..] = tables else { return Report::new("Search") };
    let of_several = !other_sizes.is_empty();
    let size = results.cards.map(|cards| format!("{cards} cards"));
    let goals: Vec<String> = size.into_iter().chain(results.goals.iter().map(Goal::to_string)).collect();
    let mut report =
        Report::new(title_by_size(&format!("Search for {}", goals.join(", ")), &results.subject, tables.len()));
    let tried = counted(results.tried as u64, "deck");
    match results.decks.first() {
        Some(_) => brief::answers(&mut report, tables),
        None if results.leaders.is_empty() => report.note("No deck has been tried yet."),
        None => report
            .answer(format!("The best of {tried} so far, not yet measured afresh: {}.", results.leaders.join("; "))),
    }
    report.note(words::rules(&results.rules) + " The search changed what --vary names.");
    // By rank, and then by table size.
    let rows: Vec<&Winner> =
        (0..results.decks.len()).flat_map(|rank| tables.iter().map(move |it| &it.decks[rank])).collect();
    method::warnings(&mut report, &results.subject, rows.iter().map(|deck| deck.variant.analysis.faults).sum());
    report.table(decks(results, &rows, of_several));
    let Some(best) = results.decks.first() else {
        report.heading(RULES);
        return report;
    };
    for deck in &results.decks {
        report.note(format!("To play {} in your browser:", name(deck)));
        report.note(&deck.command);
    }

    let players = |deck: &Winner| format!("{} players", deck.variant.analysis.players());
    for (place, goal) in results.goals.iter().enumerate() {
        let row =
            |sizes: &[&Winner]| (name(sizes[0]), sizes.iter().map(|it| it.goals[place].value.observed()).collect());
        let series = rows[..tables.len()].iter().filter(|_| of_several).map(|deck| players(deck)).collect();
        report.chart(goal_chart(goal, series, rows.chunks(tables.len()).map(row).collect()));
    }
    let label = |deck: &Winner| if of_several { format!("{}, {}", name(deck), players(deck)) } else { name(deck) };
    let named: Vec<_> = rows.iter().map(|deck| (label(deck), &deck.variant)).collect();
    report.chart(length_chart(
        named.iter().take(MOST_SERIES).map(|(name, it)| (name.clone(), it.analysis.lengths.clone())).collect(),
    ));
    report.heading("What else they change");
    let mut table = Table::new("variants", "Every measure", vec![Column::new("deck", "deck", Format::Text)]);
    table.rows = named.iter().map(|(name, _)| vec![name.as_str().into()]).collect();
    variants::tables(&mut report, table, &named.iter().map(|&(_, variant)| variant).collect::<Vec<_>>());
    variants::details(&mut report, "deck", &named);

    report.heading("How to read this");
    let allowed = if results.cards.is_some() { "--vary and --cards allow" } else { "--vary allows" };
    report.note(format!(
        "The search tried {tried}, {}. The winners were then measured again on fresh seeds, and only those figures \
         are shown. So decks that are nearly as good may seem to be out of order.",
        if results.exhaustive {
            format!("which is all that {allowed}")
        } else {
            "and --candidates lets it try more".into()
        }
    ));
    let each = if of_several { " for each winner at each size" } else { " for each winner" };
    method::games(&mut report, &results.subject, &best.variant.analysis, each);
    method::standards(&mut report, &best.variant.standards, false);
    report.heading(RULES);
    report
}

/// Shows what counts as met, or else which way is better.
fn goal_chart(goal: &Goal, series: Vec<String>, mut rows: Vec<(String, Vec<Option<Estimate>>)>) -> Chart {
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
        figure: Figure::Intervals { series, rows, reference },
    }
}

fn name(deck: &Winner) -> String {
    format!("best-{}", deck.rank)
}

fn decks(results: &SearchResults, rows: &[&Winner], of_several: bool) -> Table {
    let mut columns = vec![Column::new("deck", "deck", Format::Text)];
    columns.extend(of_several.then(|| Column::new("players", "players", Format::Count)));
    let goal = |goal: &Goal| {
        let key = goal.label().replacen(goal.name(), &goal.name().replace('-', "_"), 1);
        Column::estimates(key, goal.label(), format(goal))
    };
    columns.extend(results.goals.iter().map(goal));
    columns.extend(
        results.vary.iter().map(|axis| Column::new(&axis.key, axis.key.trim_start_matches("deck."), Format::Text)),
    );
    let cards = Column::new("cards", "cards", Format::Count);
    let size = |deck: &Winner| deck.variant.analysis.rules.deck().len();
    let is_in_the_title =
        results.cards.is_some_and(|asked| rows.iter().all(|deck| asked.to_string() == size(deck).to_string()));
    columns.push(if is_in_the_title { cards.csv_only() } else { cards });
    columns.extend(["meets_brief", "command"].map(|key| Column::new(key, "", Format::Text).csv_only()));
    let row = |deck: &&Winner| {
        let analysis = &deck.variant.analysis;
        [name(deck).into()]
            .into_iter()
            .chain(of_several.then(|| Cell::Count(analysis.players() as u64)))
            .chain(deck.goals.iter().map(|attainment| attainment.value.into()))
            .chain(deck.variant.values.iter().cloned().map(Cell::from))
            .chain([Cell::Count(size(deck) as u64)])
            .chain([deck.meets_brief.to_string(), deck.command.clone()].map(Cell::from))
            .collect()
    };
    Table { rows: rows.iter().map(row).collect(), ..Table::new("decks", "The best decks, on fresh seeds", columns) }
}
