//! The report of `sweep`.

use shell_sprint_sim::design::{Analysis, MeasureKey, SweepResults, VariantResult};

use super::common::{format_of_measure, title, written};
use super::method;
use super::variants::{self, BANDS, HeatMapAxes};
use crate::parts::DOTS;
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// The most rows of a grid that are also drawn as lines.
const MOST_LINES: usize = 6;

/// The report of `sweep`.
pub fn report(results: &SweepResults) -> Report {
    let all: Vec<&VariantResult> = results.variants.iter().collect();
    let mut report =
        Report::new(title(&format!("Sweep of {}", counted(all.len() as u64, "variant")), &results.subject));
    answers(&mut report, &all);
    if all.iter().all(|variant| variant.file.is_none()) {
        report.note(words::rules(&results.rules));
    }
    method::warnings(&mut report, &results.subject, all.iter().map(|variant| variant.analysis.faults).sum());
    let Some(first) = all.first() else { return report };

    let axes: Vec<&str> =
        first.file.iter().map(|_| "rules").chain(results.vary.iter().map(|axis| &*axis.key)).collect();
    let places: Vec<Vec<String>> = all.iter().map(|it| it.file.iter().chain(&it.values).cloned().collect()).collect();
    let analyses: Vec<&Analysis> = all.iter().map(|variant| &variant.analysis).collect();
    let steps: Vec<String> = places.iter().map(|place| place.join(" / ")).collect();
    let charts = match (&axes[..], results.vary.last()) {
        (_, None) => intervals(&steps, &analyses),
        ([axis], _) => variants::lines(axis, &steps, &analyses),
        (_, Some(last)) => grid(&axes, &last.values, &places, &analyses),
    };
    charts.into_iter().for_each(|chart| report.chart(chart));

    // People see a variant in one column, since that alone is repeated when a wide table is split.
    let key = if axes.len() == 1 { axes[0] } else { "variant" };
    let mut table = Table::new("variants", "Variants", vec![Column::new("variant", key, Format::Text)]);
    table.columns.extend(axes.iter().map(|&axis| Column::new(axis, "", Format::Text).csv_only()));
    let row =
        |(step, place): (&String, &Vec<String>)| std::iter::once(step).chain(place).cloned().map(Cell::Text).collect();
    table.rows = steps.iter().zip(&places).map(row).collect();
    if axes.len() > 1 {
        report.note(format!("Each variant is given as {}.", axes.join(" / ")));
    }
    variants::tables(&mut report, table, &all);
    variants::details(&mut report, "variant", &steps.into_iter().zip(all.iter().copied()).collect::<Vec<_>>());
    report.heading("How to read this");
    method::games(&mut report, &results.subject, &first.analysis, " for each variant");
    method::standards(&mut report, &first.standards, false);
    report.heading(match first.file {
        Some(_) => "The default rules, which each variant replaces",
        None => "The rules before any key was varied",
    });
    report
}

fn answers(report: &mut Report, all: &[&VariantResult]) {
    let mut played: Vec<&VariantResult> = all.iter().copied().filter(|variant| variant.analysis.games > 0).collect();
    played.sort_by(|a, b| a.analysis.turns.mean().total_cmp(&b.analysis.turns.mean()));
    let turns = |variant: &VariantResult| written(Format::Decimal, Some(variant.analysis.turns));
    match played[..] {
        [] => return,
        [only] => report.answer(format!("A game takes {} turns with {}.", turns(only), only.name)),
        [shortest, .., longest] => report.answer(format!(
            "Games take from {} turns with {} to {} with {}.",
            turns(shortest),
            shortest.name,
            turns(longest),
            longest.name
        )),
    }

    let of_all = |count: usize| format!("{count} of {}", counted(played.len() as u64, "variant"));
    let faults: [(&[&str], &str); 4] = [
        (&["seat", "colour"], "A seat or a colour has an edge"),
        (&["stall"], "Games stall"),
        (&["passes"], "Passes are common"),
        (&["card"], "A card is often unplayable"),
    ];
    let fair = played.iter().filter(|variant| variant.findings.iter().any(|finding| finding.kind == "fair")).count();
    let is_interrupted = all.iter().any(|variant| variant.analysis.interrupted);
    if fair == played.len() {
        let so_far = if is_interrupted { " that was played" } else { "" };
        report.answer(format!("Every variant{so_far} is fair: no seat or colour has an edge that matters."));
    } else if played.iter().all(|variant| variant.findings.iter().any(|finding| finding.is_all_clear())) {
        let more = if is_interrupted { "games" } else { "--games" };
        report.answer(format!(
            "No seat or colour was shown to have an edge. To rule one out, {} would need more {more}.",
            of_all(played.len() - fair)
        ));
    }
    for (kinds, fault) in faults {
        let firsts = played
            .iter()
            .filter_map(|variant| Some((variant, variant.findings.iter().find(|it| kinds.contains(&it.kind))?)));
        let firsts: Vec<_> = firsts.collect();
        if let Some((variant, worst)) =
            firsts.iter().max_by(|(_, a), (_, b)| a.size.mean().abs().total_cmp(&b.size.mean().abs()))
        {
            report.answer(format!(
                "{fault} in {}, most of all with {}. {}",
                of_all(firsts.len()),
                variant.name,
                worst.text
            ));
        }
    }
}

/// For files, which have no order that a line could follow.
fn intervals(names: &[String], analyses: &[&Analysis]) -> Vec<Chart> {
    let chart = |(title, measure): (&str, MeasureKey)| {
        let format = format_of_measure(measure);
        let rows = names
            .iter()
            .zip(analyses)
            .map(|(name, it)| (name.clone(), variants::along(&[it], |it| measure.of(it))))
            .collect();
        let reference = (format == Format::PercentDifference).then(|| ("fair".into(), 0.0));
        Chart {
            title: title.into(),
            caption: DOTS.into(),
            format,
            figure: Figure::Intervals { series: Vec::new(), rows, reference },
        }
    };
    grid_headlines(analyses).into_iter().map(chart).collect()
}

/// With no line for each colour, the worst of them is a headline.
fn grid_headlines(analyses: &[&Analysis]) -> Vec<(&'static str, MeasureKey)> {
    let mut headlines = MeasureKey::charted(analyses);
    if let Some(edge) = MeasureKey::named("largest_colour_edge").filter(|_| analyses.iter().any(|it| it.is_lopsided()))
    {
        headlines.insert(2, ("The edge of the colour that is furthest from fair", edge));
    }
    headlines
}

/// The last axis runs across, and the others together run down.
fn grid(axes: &[&str], columns: &[String], places: &[Vec<String>], analyses: &[&Analysis]) -> Vec<Chart> {
    let last = axes.len() - 1;
    let rows: Vec<String> = places.iter().step_by(columns.len()).map(|place| place[..last].join(" / ")).collect();
    let row_axis = axes[..last].join(" / ");
    let column_axis = axes[last].to_owned();
    let grid = HeatMapAxes { row_axis: &row_axis, column_axis: &column_axis, rows: &rows, columns };
    let heat_map = |(title, measure): (&str, MeasureKey)| {
        let cells: Vec<_> =
            analyses.chunks(columns.len()).map(|row| variants::along(row, |it| measure.of(it))).collect();
        grid.heat_map(title, format_of_measure(measure), &cells)
    };
    let mut charts: Vec<Chart> = grid_headlines(analyses).into_iter().map(heat_map).collect();
    if rows.len() <= MOST_LINES {
        let line = |(name, row): (&String, &[&Analysis])| {
            (format!("{row_axis}={name}"), variants::along(row, |it| Some(it.turns)))
        };
        let series = rows.iter().zip(analyses.chunks(columns.len())).map(line).collect();
        let figure = Figure::Lines { axis: column_axis, steps: columns.to_vec(), series };
        charts.insert(
            1,
            Chart { title: "Turns a game, as lines".into(), caption: BANDS.into(), format: Format::Decimal, figure },
        );
    }
    charts
}
