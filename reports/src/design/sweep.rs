//! The report of `sweep`.

use shell_sprint_sim::design::{Analysis, MeasureKey, SweepResults, VariantResult};

use super::common::{format_of_measure, title_by_size, written};
use super::variants::{self, HeatMapAxes};
use super::{ending, method};
use crate::parts::{BANDS, DOTS};
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// The most rows of a grid that are also drawn as lines.
const MOST_LINES: usize = 6;

/// The report of `sweep`.
pub fn report(results: &SweepResults) -> Report {
    report_by_size(std::slice::from_ref(results))
}

/// The report of `sweep` at one table size or more, which then counts as one more key that was varied.
pub fn report_by_size(tables: &[SweepResults]) -> Report {
    let [results, other_sizes @ ..] = tables else { return Report::new("Sweep") };
    let size = |variant: &VariantResult| (!other_sizes.is_empty()).then(|| variant.analysis.players().to_string());
    let named = |variant: &VariantResult| match size(variant) {
        Some(players) => VariantResult { name: format!("{} at {players} players", variant.name), ..variant.clone() },
        None => variant.clone(),
    };
    let all: Vec<VariantResult> = tables.iter().flat_map(|table| &table.variants).map(named).collect();
    let all: Vec<&VariantResult> = all.iter().collect();
    let what = format!("Sweep of {}", counted(results.variants.len() as u64, "variant"));
    let mut report = Report::new(title_by_size(&what, &results.subject, tables.len()));
    answers(&mut report, &all, if other_sizes.is_empty() { "variant" } else { "row" });
    if all.iter().all(|variant| variant.file.is_none()) {
        report.note(words::rules(&results.rules));
    }
    method::warnings(&mut report, &results.subject, all.iter().map(|variant| variant.analysis.faults).sum());
    let Some(first) = all.first() else { return report };

    let own_axes = [size(first).map(|_| "players"), first.file.as_ref().map(|_| "rules")];
    let axes: Vec<&str> = own_axes.into_iter().flatten().chain(results.vary.iter().map(|axis| &*axis.key)).collect();
    let place = |it: &&VariantResult| size(it).iter().chain(&it.file).chain(&it.values).cloned().collect();
    let places: Vec<Vec<String>> = all.iter().map(place).collect();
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
        |(step, place): (&String, &Vec<String>)| std::iter::once(step).chain(place).cloned().map(Cell::from).collect();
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

/// `noun` is what one of them is called.
fn answers(report: &mut Report, all: &[&VariantResult], noun: &str) {
    let mut played: Vec<&VariantResult> = all.iter().copied().filter(|variant| variant.analysis.games > 0).collect();
    played.sort_by(|a, b| a.analysis.turns.mean().total_cmp(&b.analysis.turns.mean()));
    let turns = |VariantResult { analysis, .. }: &VariantResult| {
        format!(
            "{} turns ({:.1} minutes)",
            written(Format::Decimal, Some(analysis.turns)),
            analysis.length.minutes.mean()
        )
    };
    match played[..] {
        [] => return,
        [only] => report.answer(format!("A game takes {} with {}.", turns(only), only.name)),
        [shortest, .., longest] => report.answer(format!(
            "Games take from {} with {} to {} with {}.",
            turns(shortest),
            shortest.name,
            turns(longest),
            longest.name
        )),
    }

    for (place, player) in played[0].analysis.table.iter().enumerate() {
        let wins = |variant: &VariantResult| variant.analysis.table[place].fortune.win_rate;
        let mut ranked = played.clone();
        ranked.sort_by(|a, b| wins(a).mean().total_cmp(&wins(b).mean()));
        let figure = |variant: &VariantResult| {
            format!("{} with {}", written(Format::Percent, Some(wins(variant))), variant.name)
        };
        report.answer(format!(
            "{} wins from {} to {}.",
            player.name,
            figure(ranked[0]),
            figure(ranked[ranked.len() - 1])
        ));
    }
    let of_all = |count: usize| format!("{count} of {}", counted(played.len() as u64, noun));
    let faults: [(&[&str], &str); 7] = [
        (&["seat", "colour"], "A seat or a colour has an edge"),
        (&["stall"], "Games stall"),
        (&["passes"], "Passes are common"),
        (&["card"], "A card is often unplayable"),
        (&["hand"], "Much of a hand is unplayable"),
        (&["drags"], "Games are too long"),
        (&["short"], "Games are too short"),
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
    let endings: Vec<_> = played.iter().map(|variant| (&variant.analysis, &variant.findings[..])).collect();
    ending::summary(&endings).into_iter().for_each(|sentence| report.answer(sentence));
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
