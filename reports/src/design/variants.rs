//! Tables and charts of several analyses, one row or step for each.

use shell_sprint_engine::Colour;
use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Analysis, Finding, Measure, Measured, VariantResult};

use super::balance::findings_table;
use super::{cards, format_of, shown_kinds, tidy_rows, tidy_table, view};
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
    if analyses.iter().any(|analysis| analysis.is_lopsided()) {
        charts.insert(2, colour_edges(axis, steps, analyses));
    }
    // More lines than this in one chart cannot be told apart.
    for kinds in
        shown_kinds(analyses).chunk_by(|a, b| a.is_coloured() == b.is_coloured()).flat_map(|kinds| kinds.chunks(6))
    {
        let series = kinds.iter().map(|&kind| (kind.to_string(), along(analyses, |it| Measure::Value(kind).of(it))));
        let title = if kinds[0].is_coloured() { "Values of coloured cards" } else { "Values of rainbows and arrows" };
        charts.push(chart(title, cards::VALUE, Format::Difference, series.collect()));
    }
    charts
}

/// Not lines, whose own colours would be taken for the turtles'.
fn colour_edges(axis: &str, steps: &[String], analyses: &[&Analysis]) -> Chart {
    let edges = Colour::ALL.map(|colour| along(analyses, |it| Some(it.colours[colour.index()].fortune.edge)));
    let grid =
        Grid { row_axis: "colour", column_axis: axis, rows: &Colour::ALL.map(|it| it.to_string()), columns: steps };
    grid.heat_map("Each colour's edge in win rate", Format::PercentDifference, &edges)
}

pub(super) struct Grid<'a> {
    pub row_axis: &'a str,
    pub column_axis: &'a str,
    pub rows: &'a [String],
    pub columns: &'a [String],
}

impl Grid<'_> {
    /// An interrupt may have left the last row of `cells` short.
    pub fn heat_map(&self, title: &str, format: Format, cells: &[Vec<Option<Estimate>>]) -> Chart {
        let margin = cells.iter().flatten().flatten().map(Estimate::margin).fold(0.0, f64::max);
        let margin = if format == Format::Decimal {
            format!("{margin:.2}")
        } else {
            format!("{:.2} percentage points", 100.0 * margin)
        };
        let means = |row: &Vec<Option<Estimate>>| {
            (0..self.columns.len()).map(|column| Some((*row.get(column)?)?.mean)).collect()
        };
        Chart {
            title: title.into(),
            caption: format!("The widest 95% interval here is ±{margin}."),
            format,
            figure: Figure::HeatMap {
                row_axis: self.row_axis.into(),
                column_axis: self.column_axis.into(),
                rows: self.rows.to_vec(),
                columns: self.columns.to_vec(),
                cells: cells.iter().map(means).collect(),
                centre: (format == Format::PercentDifference).then_some(0.0),
            },
        }
    }
}

/// The findings in a few words each, with the verdict on fairness first.
fn briefs(findings: &[Finding]) -> String {
    let (all_clear, found): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.is_all_clear());
    all_clear.into_iter().chain(found).map(Finding::brief).collect::<Vec<_>>().join(", ")
}

/// Adds every measure to a table whose rows name the variants. People see it in parts, and CSV holds it whole.
pub(super) fn tables(report: &mut Report, mut whole: Table, variants: &[&VariantResult]) {
    add_measures(&mut whole, variants);
    let part = |key: &str| match key {
        "findings" => "Findings, the largest first",
        _ if key.ends_with("_edge") => {
            "Fairness: win rates less the fair one, for the seat and colour furthest from it"
        }
        _ if key.starts_with(Measure::Skill(0).key()) || key == Measure::Luck.key() => "Luck and skill",
        _ if Measure::PACE.iter().any(|measure| measure.key() == key) => "Pace and drama",
        _ => "Card values",
    };
    let mut titles: Vec<&str> =
        whole.columns[1..].iter().filter(|it| it.heading.is_some()).map(|it| part(&it.key)).collect();
    titles.dedup();
    titles.rotate_right(usize::from(!variants.is_empty()));
    report.table(Table { title: None, ..whole.clone() });
    titles.into_iter().for_each(|title| report.table(view(&whole, title, |key| part(key) == title)));
}

fn add_measures(table: &mut Table, variants: &[&VariantResult]) {
    let Some(first) = variants.first().map(|variant| &variant.analysis) else { return };
    let mut add = |column: Column, cell: &dyn Fn(&VariantResult) -> Cell| {
        table.columns.push(column);
        table.rows.iter_mut().zip(variants).for_each(|(row, variant)| row.push(cell(variant)));
    };
    let edge = |key, heading| Column::estimates(key, heading, Format::PercentDifference);
    add(Column::new("games", "", Format::Count).csv_only(), &|it| it.analysis.games.into());
    add(edge("first_seat_edge", "first seat"), &|it| it.analysis.seats[0].fortune.edge.into());
    add(edge("largest_seat_edge", "worst seat"), &|it| it.analysis.largest_seat_edge().into());
    add(edge("largest_colour_edge", "worst colour"), &|it| it.analysis.largest_colour_edge().into());
    let values = shown_kinds(&variants.iter().map(|variant| &variant.analysis).collect::<Vec<_>>())
        .into_iter()
        .map(Measure::Value);
    for measure in Measure::PACE.into_iter().chain(Measure::luck_and_skill(first)).chain(values) {
        let key = match measure {
            Measure::Skill(_) | Measure::Value(_) => format!("{}_{}", measure.key(), measure.subject(first)),
            _ => measure.key().into(),
        };
        add(Column::estimates(key, measure.label(first), format_of(measure.unit())), &|it| {
            measure.of(&it.analysis).into()
        });
    }
    add(Column::new("findings", "findings", Format::Text), &|it| briefs(&it.findings).into());
}

/// The CSV files that hold the rest.
pub(super) fn details(report: &mut Report, key: &str, variants: &[(String, &VariantResult)]) {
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
