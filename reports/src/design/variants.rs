//! Tables and charts of several analyses, one row or step for each.

use shell_sprint_engine::Colour;
use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::MeasureGroup::{self, Edges, Ending, LuckAndSkill, Pace, Players, Secrets, Stones};
use shell_sprint_sim::design::{Analysis, CardKind, Finding, MeasureKey, Measured, VariantResult};

use super::balance::findings_table;
use super::cards;
use super::common::{
    chance_rows, format_of_measure, measure_cell, note_what_does_not_apply, tidy_rows, tidy_table, view,
    with_card_values,
};
use crate::parts::{BANDS, exact};
use crate::words::strings;
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, row};

/// The measures that each variant's row holds, before the values of its cards.
const GROUPS: [MeasureGroup; 7] = [Players, Edges, Pace, Ending, LuckAndSkill, Secrets, Stones];

pub(super) fn along(analyses: &[&Analysis], figure: impl Fn(&Analysis) -> Option<Measured>) -> Vec<Option<Estimate>> {
    analyses.iter().map(|analysis| figure(analysis)?.observed()).collect()
}

fn chance_line(measure: MeasureKey, analyses: &[&Analysis]) -> Option<(String, Vec<Option<Estimate>>)> {
    let chances: Option<Vec<f64>> = analyses.iter().map(|analysis| measure.chance(analysis.players())).collect();
    Some(("by chance".into(), chances?.into_iter().map(|chance| Some(exact(chance))).collect()))
}

/// A chart for each headline and for the cards, with a step for each analysis.
pub(super) fn lines(axis: &str, steps: &[String], analyses: &[&Analysis]) -> Vec<Chart> {
    let chart = |title: &str, caption: &str, format, series| {
        Chart::new(title, caption, format, Figure::Lines { axis: axis.into(), steps: steps.to_vec(), series })
    };
    let headline = |(title, measure): (&str, MeasureKey)| {
        let mut series = vec![("measured".into(), along(analyses, |it| measure.of(it)))];
        series.extend(chance_line(measure, analyses));
        chart(title, BANDS, format_of_measure(measure), series)
    };
    let mut charts: Vec<Chart> = MeasureKey::charted(analyses).into_iter().map(headline).collect();
    if analyses.iter().any(|analysis| analysis.is_lopsided()) {
        // This is a heat map, since the colours of lines would be taken for the turtles'.
        let edges = Colour::ALL.map(|colour| along(analyses, |it| Some(it.colours[colour.index()].results.edge)));
        let axes = [("colour", strings(Colour::ALL)), (axis, steps.to_vec())];
        let chart = heat_map("Each colour's edge in win rate", Format::PercentDifference, axes, &edges);
        charts.insert(charts.len().min(2), chart);
    }
    if let Some(first) = analyses.first().filter(|first| !first.table.is_empty()) {
        let wins = MeasureKey::in_group(Players, first, &[]);
        let series = wins.iter().map(|wins| (wins.subject(first), along(analyses, |it| wins.of(it))));
        let series = series.chain(chance_line(wins[0], analyses));
        charts.insert(0, chart("Win rate by player", BANDS, Format::Percent, series.collect()));
    }
    // More lines than this in one chart cannot be told apart.
    let title = |kind: &CardKind| match analyses.iter().find_map(|it| kind.cards(&it.rules).next()) {
        Some(card) if card.colour().is_some() => "Values of coloured cards",
        Some(card) if card.definition().is_some() => "Values of custom cards",
        _ => "Values of rainbows and arrows",
    };
    for kinds in
        Analysis::compared_kinds(analyses).chunk_by(|a, b| title(a) == title(b)).flat_map(|kinds| kinds.chunks(6))
    {
        let series =
            kinds.iter().map(|&kind| (kind.to_string(), along(analyses, |it| MeasureKey::card_value(kind).of(it))));
        charts.push(chart(title(&kinds[0]), cards::VALUE, Format::Difference, series.collect()));
    }
    charts
}

/// Each axis comes with its labels. The caption gives the widest margin, since a cell shows only its mean.
pub(super) fn heat_map(
    title: &str,
    format: Format,
    axes: [(&str, Vec<String>); 2],
    cells: &[Vec<Option<Estimate>>],
) -> Chart {
    let margin = cells.iter().flatten().flatten().map(Estimate::margin).fold(0.0, f64::max);
    let (margin, unit) = if format == Format::Decimal { (margin, "") } else { (100.0 * margin, " percentage points") };
    let figure = Figure::heat_map(axes, cells, (format == Format::PercentDifference).then_some(0.0));
    Chart::new(title, format!("The widest 95% interval here is ±{margin:.2}{unit}."), format, figure)
}

/// The findings in a few words each, with the verdict on fairness first.
fn briefs(findings: &[Finding]) -> String {
    let (all_clear, found): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.is_all_clear());
    all_clear.into_iter().chain(found).map(Finding::brief).collect::<Vec<_>>().join(", ")
}

/// Adds every measure to a CSV table with a row for each variant. People see it in parts, with these names.
pub(super) fn tables(report: &mut Report, mut whole: Table, variants: &[(String, &VariantResult)]) {
    let named: Vec<_> = variants.iter().map(|(name, variant)| (name.clone(), &variant.analysis)).collect();
    let analyses: Vec<&Analysis> = named.iter().map(|&(_, analysis)| analysis).collect();
    let Some(first) = analyses.first() else { return report.table(whole) };
    let mut measures = vec![None; whole.columns.len() - 1];
    let mut add = |column: Column, measure: Option<MeasureKey>, cell: &dyn Fn(&VariantResult) -> Cell| {
        whole.columns.push(column);
        measures.push(measure);
        whole.rows.iter_mut().zip(variants).for_each(|(row, (_, variant))| row.push(cell(variant)));
    };
    // The title of each part that people see, beside the key of each of its columns.
    let mut parts = Vec::from(["cards", "findings"].map(|key| ("Findings, the largest first", key.to_owned())));
    add(Column::csv("games"), None, &|it| it.analysis.games.into());
    for measure in with_card_values(&GROUPS, &analyses) {
        let subject = if measure.is_of_the_game() { String::new() } else { format!("_{}", measure.subject(first)) };
        let key = format!("{}{subject}", measure.name().replace('.', "_"));
        add(Column::estimates(&key, measure.label(first), format_of_measure(measure)), Some(measure), &|it| {
            measure_cell(measure, &it.analysis, Cell::from)
        });
        parts.push((part_title(measure.group()), key));
    }
    add(Column::count("cards"), None, &|it| it.analysis.rules.deck().len().into());
    add(Column::text("findings"), None, &|it| briefs(&it.findings).into());
    report.table(whole.clone());

    whole.footer = chance_rows(&measures, &analyses);
    whole.rows.iter_mut().zip(variants).for_each(|(row, (name, _))| row[0] = name.as_str().into());
    for part in parts.chunk_by(|(title, _), (next, _)| title == next) {
        report.table(view(&whole, part[0].0, |key| part.iter().any(|(_, own)| own == key)));
    }
    note_what_does_not_apply(report, &GROUPS, &named);
    if analyses.iter().any(|it| it.rules.stakes(first.players()) != first.rules.stakes(first.players())) {
        report.note("Gains and values here are in each one's own points, so higher stakes alone make them larger.");
    }
}

fn part_title(group: MeasureGroup) -> &'static str {
    match group {
        Edges => "Fairness: win rates less the fair one, for the seat and colour furthest from it",
        Pace => "Pace and drama",
        LuckAndSkill => "Luck and skill",
        Players => "Who wins, for each seat that it has",
        Ending => "The ending",
        Secrets => "The secret roles",
        Stones => "How many times a game each stone is set off",
        _ => "Card values",
    }
}

/// Adds the CSV tables of every variant's measures, findings and cards. `key` heads the column of their names.
pub(super) fn details(report: &mut Report, key: &str, variants: &[(String, &VariantResult)]) {
    let mut tables = [tidy_table(key), findings_table(&[]), cards::table([].iter())];
    tables[1..].iter_mut().for_each(|table| table.columns.insert(0, Column::csv(key)));
    for (name, VariantResult { analysis, findings, .. }) in variants {
        let measures = tidy_rows(analysis).map(|(_, cells)| cells).collect();
        let rows = [measures, findings_table(findings).rows, cards::table(analysis.all_cards()).rows];
        for (table, rows) in tables.iter_mut().zip(rows) {
            table.rows.extend(rows.into_iter().map(|cells| row![name; cells]));
        }
    }
    tables.into_iter().for_each(|table| report.table(table));
}
