//! Tables and charts of several analyses, one row or step for each.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Analysis, Finding, Measure, Measured, VariantResult};

use super::balance::findings_table;
use super::{cards, format_of, shown_kinds, tidy_rows, tidy_table};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

pub(super) const BANDS: &str = "The band around a line is its 95% interval.";

/// One figure of an analysis that is charted by itself.
pub(super) struct Headline {
    pub title: &'static str,
    pub format: Format,
    pub of: fn(&Analysis) -> Measured,
}

pub(super) const TURNS: Headline = Headline { title: "Turns a game", format: Format::Decimal, of: |it| it.turns };

/// Those that every report of variants draws, and stalls if there are any to speak of.
pub(super) fn headlines(analyses: &[&Analysis]) -> Vec<Headline> {
    let headline = |title, format, of| Headline { title, format, of };
    let mut headlines = vec![
        TURNS,
        headline("The first seat's edge in win rate", Format::PercentDifference, |it| it.seats[0].fortune.edge),
        headline("Lead changes a game", Format::Decimal, |it| it.lead_changes),
        headline("How often the leader at half time wins", Format::Percent, |it| it.half_time_leader_wins),
        headline("How much of the result the deal decides", Format::Percent, |it| it.deal_decides),
    ];
    if analyses.iter().any(|analysis| analysis.stall_rate.mean() >= 0.001) {
        headlines.insert(2, headline("Games that stall", Format::Percent, |it| it.stall_rate));
    }
    headlines
}

pub(super) fn along(analyses: &[&Analysis], figure: impl Fn(&Analysis) -> Option<Measured>) -> Vec<Option<Estimate>> {
    analyses.iter().map(|analysis| figure(analysis)?.observed()).collect()
}

/// A chart for each headline and for the cards, with a step for each analysis.
pub(super) fn lines(axis: &str, steps: &[String], analyses: &[&Analysis]) -> Vec<Chart> {
    let chart = |title: &str, caption: &str, format, series| Chart {
        title: title.into(),
        caption: caption.into(),
        format,
        figure: Figure::Lines { axis: axis.into(), steps: steps.to_vec(), series },
    };
    let headline = |Headline { title, format, of }| {
        chart(title, BANDS, format, vec![(title.into(), along(analyses, |it| Some(of(it))))])
    };
    let mut charts: Vec<Chart> = headlines(analyses).into_iter().map(headline).collect();
    let Some(first) = analyses.first() else { return charts };
    if analyses.iter().any(|analysis| analysis.is_lopsided()) {
        let edges = |place: usize| {
            (first.colours[place].colour.to_string(), along(analyses, |it| Some(it.colours[place].fortune.edge)))
        };
        charts.insert(
            2,
            chart(
                "Each colour's edge in win rate",
                BANDS,
                Format::PercentDifference,
                (0..first.colours.len()).map(edges).collect(),
            ),
        );
    }
    // More lines than this in one chart cannot be told apart.
    for kinds in shown_kinds(analyses.iter().copied())
        .chunk_by(|a, b| a.is_coloured() == b.is_coloured())
        .flat_map(|kinds| kinds.chunks(6))
    {
        let series = kinds.iter().map(|&kind| (kind.to_string(), along(analyses, |it| Measure::Value(kind).of(it))));
        let title = if kinds[0].is_coloured() { "Values of coloured cards" } else { "Values of rainbows and arrows" };
        charts.push(chart(title, cards::VALUE, Format::Difference, series.collect()));
    }
    charts
}

/// The findings in a few words each, with the verdict on fairness first.
fn briefs(findings: &[Finding]) -> String {
    let (all_clear, found): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.is_all_clear());
    all_clear.into_iter().chain(found).map(Finding::brief).collect::<Vec<_>>().join(", ")
}

/// The columns of a row for each variant, after those that name it.
pub(super) fn add_measures(table: &mut Table, variants: &[&VariantResult]) {
    let Some(first) = variants.first().map(|variant| &variant.analysis) else { return };
    let mut add = |column: Column, cell: &dyn Fn(&VariantResult) -> Cell| {
        if table.columns.iter().all(|known| known.key != column.key) {
            table.columns.push(column);
            table.rows.iter_mut().zip(variants).for_each(|(row, variant)| row.push(cell(variant)));
        }
    };
    let edge = |key, heading| Column::estimates(key, heading, Format::PercentDifference);
    add(Column::new("games", "", Format::Count).csv_only(), &|it| it.analysis.games.into());
    add(Column::estimates("turns", "turns", Format::Decimal), &|it| it.analysis.turns.into());
    add(edge("first_seat_edge", "first seat"), &|it| it.analysis.seats[0].fortune.edge.into());
    add(edge("largest_seat_edge", "worst seat"), &|it| it.analysis.largest_seat_edge().into());
    add(edge("largest_colour_edge", "worst colour"), &|it| it.analysis.largest_colour_edge().into());
    let values = shown_kinds(variants.iter().map(|variant| &variant.analysis)).into_iter().map(Measure::Value);
    for measure in Measure::PACE.into_iter().chain(Measure::luck_and_skill(first)).chain(values) {
        let key = match measure {
            Measure::Skill(_) | Measure::Value(_) => format!("{}_{}", measure.key(), measure.subject(first)),
            _ => measure.key().into(),
        };
        add(Column::estimates(key, measure.label(first), format_of(measure.unit())), &|it| {
            measure.of(&it.analysis).into()
        });
    }
    add(Column::new("findings", "", Format::Text).csv_only(), &|it| briefs(&it.findings).into());
}

/// Each variant's findings for people, and the CSV files that hold all else.
pub(super) fn details(report: &mut Report, key: &str, variants: &[(String, &VariantResult)]) {
    let columns = [key, "findings"].map(|key| Column::new(key, key, Format::Text)).into();
    let rows = variants.iter().map(|(name, it)| vec![name.as_str().into(), briefs(&it.findings).into()]).collect();
    report.table(Table { name: None, rows, ..Table::new("", "Findings, the largest first", columns) });
    report.note("An edge is a win rate less the fair one. The worst seat and colour are those furthest from fair.");

    let (mut measures, mut findings, mut all_cards) = (tidy_table(key), findings_table(&[]), cards::table([].iter()));
    for table in [&mut findings, &mut all_cards] {
        table.title = None;
        table.columns.insert(0, Column::new(key, key, Format::Text));
    }
    for (name, VariantResult { analysis, findings: found, .. }) in variants {
        let named = |row: Vec<Cell>| std::iter::once(name.as_str().into()).chain(row).collect();
        measures.rows.extend(tidy_rows(analysis).map(|(_, cells)| named(cells.into())));
        findings.rows.extend(findings_table(found).rows.into_iter().map(named));
        all_cards
            .rows
            .extend(cards::table(analysis.cards.iter().chain(&analysis.colour_cards)).rows.into_iter().map(named));
    }
    [measures, findings, all_cards].into_iter().for_each(|table| report.table(table));
}
