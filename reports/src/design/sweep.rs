//! The report of `sweep`.

use shell_sprint_sim::design::{
    Analysis, Finding, MeasureKey, Measured, SweepResults, VariantResult, advice, extremes,
};
use shell_sprint_sim::notation::{percent, percentage_points};

use super::common::{format_of_measure, title, written};
use super::faults::{self, Fault};
use super::method;
use super::variants::{self, heat_map};
use crate::parts::{BANDS, DOTS};
use crate::words::{self, counted, few, listed};
use crate::{Chart, Column, Figure, Format, Report, Table, row};

/// The most rows of a grid that are also drawn as lines.
const MOST_LINES: usize = 6;
/// This follows the name of the variant that changes nothing.
const PRESENT: &str = " (present)";

/// The report of `sweep` at one table size or more, which then counts as one more key that was varied.
pub fn report(tables: &[SweepResults]) -> Report {
    let [results, other_sizes @ ..] = tables else { return Report::new("Sweep") };
    let size = |variant: &VariantResult| (!other_sizes.is_empty()).then(|| variant.analysis.players().to_string());
    let all: Vec<&VariantResult> = tables.iter().flat_map(|table| &table.variants).collect();
    let mark = |variant: &VariantResult| if variant.analysis.rules == results.rules { PRESENT } else { "" };
    let what = format!("Sweep of {}", counted(results.variants.len() as u64, "variant"));
    let mut report = Report::new(title(&what, &results.subject, tables.len()));
    let name = |variant: &VariantResult| format!("{}{}", variant.name, mark(variant));
    let played: Vec<&VariantResult> = all.iter().copied().filter(|variant| variant.analysis.games > 0).collect();
    fairness(&mut report, &played, &name, all.iter().any(|variant| variant.analysis.interrupted));
    answers(&mut report, &played, &|it| size(it).map_or(name(it), |size| format!("{} at {size} players", name(it))));
    if all.iter().all(|variant| variant.file.is_none()) {
        report.note(words::rules(&results.rules));
    }
    method::warnings(&mut report, &results.subject, all.iter().map(|variant| variant.analysis.faults).sum());
    let Some(first) = all.first() else { return report };
    method::minutes(&mut report, &first.analysis);

    let own_axes = [size(first).map(|_| "players"), first.file.as_ref().map(|_| "rules")];
    let axes: Vec<&str> = own_axes.into_iter().flatten().chain(results.vary.iter().map(|axis| &*axis.key)).collect();
    let place = |it: &&VariantResult| size(it).iter().chain(&it.file).chain(&it.values).cloned().collect();
    let places: Vec<Vec<String>> = all.iter().map(place).collect();
    let analyses: Vec<&Analysis> = all.iter().map(|variant| &variant.analysis).collect();
    let steps: Vec<String> = places.iter().map(|place| place.join(" / ")).collect();
    let marked: Vec<_> = steps.iter().zip(&all).map(|(step, &it)| (format!("{step}{}", mark(it)), it)).collect();
    let present = all.iter().find(|variant| !mark(variant).is_empty());
    let charts = match (&axes[..], results.vary.last()) {
        (_, None) => intervals(&marked),
        ([axis], _) => {
            let now = present.map(|variant| format!(" (at present {})", variant.values[0]));
            variants::lines(&format!("{axis}{}", now.unwrap_or_default()), &steps, &analyses)
        }
        (_, Some(last)) => grid(&axes, &last.values, &places, &analyses, present.map(|variant| &*variant.name)),
    };
    charts.into_iter().for_each(|chart| report.chart(chart));

    // People see a variant in one column, since that alone is repeated when a wide table is split.
    let key = if axes.len() == 1 { axes[0] } else { "variant" };
    let table = Table::for_csv("variants", [Column::new("variant", key, Format::Text)])
        .with_columns(axes.iter().copied().map(Column::csv))
        .with_rows(steps.iter().zip(&places).map(|(step, place)| row![step; place]));
    if axes.len() > 1 {
        report.note(format!("Each variant is given as {}.", axes.join(" / ")));
    }
    variants::tables(&mut report, table, &marked);
    variants::details(&mut report, "variant", &steps.into_iter().zip(all.iter().copied()).collect::<Vec<_>>());
    report.heading("How to read this");
    method::games(&mut report, &results.subject, &first.analysis, " for each variant");
    method::standards(&mut report, &first.standards, false);
    report.rules_heading = Some(match first.file {
        Some(_) => "The default rules, which each variant replaces",
        None => "The rules before any key was varied",
    });
    report
}

type Naming<'a> = &'a dyn Fn(&VariantResult) -> String;

/// Names the variants that are fair, and those that may be. A variant has a row for each table size.
fn fairness(report: &mut Report, played: &[&VariantResult], name: Naming, is_interrupted: bool) {
    let Some(first) = played.first() else { return };
    let variants: Vec<_> = played.iter().filter(|it| it.analysis.players() == first.analysis.players()).collect();
    let (mut fair, mut open, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    for variant in &variants {
        let rows = played.iter().filter(|row| row.name == variant.name);
        if rows.clone().all(|row| row.findings.iter().any(|finding| finding.kind == "fair")) {
            let stalls = rows.clone().any(|row| row.findings.iter().any(|finding| finding.kind == "stall"));
            fair.push(name(variant) + if stalls { " (though its games stall)" } else { "" });
        } else if rows.clone().all(|row| row.findings.iter().any(Finding::is_all_clear)) {
            open.push(name(variant));
            doubts.extend(rows.map(|row| row.analysis.edge_bound()));
        }
    }
    let so_far = if is_interrupted { ", as far as it was played" } else { "" };
    let sizes = if variants.len() < played.len() { " at every table size" } else { "" };
    report.answer(match fair.len() {
        0 => format!("No variant was shown to be fair to every seat and colour{sizes}."),
        count if count == variants.len() => format!("Every variant is fair to every seat and colour{sizes}{so_far}."),
        _ => format!("Fair to every seat and colour{sizes}{so_far}: {}.", listed(&fair)),
    });
    if let Some((widest, _)) = doubts.iter().max_by(|(_, a), (_, b)| a.total_cmp(b)) {
        let (edge, advice) = (percentage_points(first.standards.edge), advice(widest, "--games", is_interrupted));
        report.answer(format!("With {}, an edge of {edge} is neither shown nor ruled out. {advice}", few(open)));
    }
}

fn answers(report: &mut Report, played: &[&VariantResult], name: Naming) {
    let Some(&first) = played.first() else { return };
    let range = |subject: &str, figure: &dyn Fn(&Analysis) -> Measured, write: &dyn Fn(&Analysis) -> String| {
        let with = |variant: &VariantResult| format!("{} with {}", write(&variant.analysis), name(variant));
        match extremes(played, |variant| figure(&variant.analysis)) {
            Some((least, most)) => format!("{subject} from {} to {}.", with(least), with(most)),
            None if played.len() == 1 => format!("{subject} {}.", with(first)),
            None => format!("{subject} {}, and no variant was shown to differ from another in that.", with(first)),
        }
    };
    report.answer(range("Games take", &|it| it.turns, &|it| {
        format!("{} turns ({:.1} minutes)", written(Format::Decimal, it.turns), it.minutes.mean())
    }));
    for (place, player) in first.analysis.table.iter().enumerate() {
        let wins = |analysis: &Analysis| analysis.table[place].results.win_rate;
        let subject = format!("Where chance gives {}, {} wins", percent(first.analysis.par.win_rate), player.name);
        report.answer(range(&subject, &wins, &|it| written(Format::Percent, wins(it))));
    }
    for Fault { worst: (variant, finding), others } in faults::by_cause(played, |variant| &variant.findings) {
        let also = match others.len() {
            0 => String::new(),
            count if count > 1 && count + 1 == played.len() => " That kind of fault shows in every variant.".into(),
            _ => format!(" That kind of fault also shows with {}.", few(others.into_iter().map(name).collect())),
        };
        report.answer(format!("With {}: {}{also}", name(variant), finding.text));
    }
}

/// The charts of a sweep over files, which have no order that a line could follow.
fn intervals(variants: &[(String, &VariantResult)]) -> Vec<Chart> {
    let analyses: &Vec<&Analysis> = &variants.iter().map(|(_, variant)| &variant.analysis).collect();
    let chart = |(title, measure): (&str, MeasureKey)| {
        let format = format_of_measure(measure);
        let rows = variants.iter().map(|(name, _)| name.clone()).zip(variants::along(analyses, |it| measure.of(it)));
        let (chance, caption) = chance(measure, analyses);
        let fair = (format == Format::PercentDifference).then_some(("fair", 0.0));
        let reference = chance.map(|chance| ("chance", chance)).or(fair);
        Chart::new(title, format!("{DOTS}{caption}"), format, Figure::intervals(rows, reference))
    };
    grid_headlines(analyses).into_iter().map(chart).collect()
}

/// What chance gives if it is the same for all, and a sentence on it for a caption.
fn chance(measure: MeasureKey, analyses: &[&Analysis]) -> (Option<f64>, String) {
    let mut sizes: Vec<usize> = analyses.iter().map(|analysis| analysis.players()).collect();
    sizes.dedup();
    let at = |&players: &usize| Some(format!("{} at {players} players", percent(measure.chance(players)?)));
    let levels: Option<Vec<String>> = sizes.iter().map(at).collect();
    let caption = levels.map(|levels| format!(" Chance gives {}.", listed(&levels))).unwrap_or_default();
    (if let [players] = sizes[..] { measure.chance(players) } else { None }, caption)
}

/// The measures to chart. These charts have no room for every colour, so the most uneven one stands for them.
fn grid_headlines(analyses: &[&Analysis]) -> Vec<(&'static str, MeasureKey)> {
    let mut headlines = MeasureKey::charted(analyses);
    if let Some(edge) = MeasureKey::named("largest_colour_edge").filter(|_| analyses.iter().any(|it| it.is_lopsided()))
    {
        headlines.insert(headlines.len().min(2), ("The edge of the colour that is furthest from fair", edge));
    }
    headlines
}

/// The heat maps of a sweep over several keys. The last axis runs across, and the others together run down.
/// `present` names the variant that changes nothing.
fn grid(
    axes: &[&str],
    columns: &[String],
    places: &[Vec<String>],
    analyses: &[&Analysis],
    present: Option<&str>,
) -> Vec<Chart> {
    let last = axes.len() - 1;
    let rows: Vec<String> = places.iter().step_by(columns.len()).map(|place| place[..last].join(" / ")).collect();
    let row_axis = axes[..last].join(" / ");
    let labels = [(&*row_axis, rows.clone()), (axes[last], columns.to_vec())];
    let chart = |(title, measure): (&str, MeasureKey)| {
        let cells: Vec<_> =
            analyses.chunks(columns.len()).map(|row| variants::along(row, |it| measure.of(it))).collect();
        let mut chart = heat_map(title, format_of_measure(measure), labels.clone(), &cells);
        chart.caption += &chance(measure, analyses).1;
        chart.caption.extend(present.map(|name| format!(" At present: {name}.")));
        chart
    };
    let mut charts: Vec<Chart> = grid_headlines(analyses).into_iter().map(chart).collect();
    if rows.len() <= MOST_LINES {
        let line = |(name, row): (&String, &[&Analysis])| {
            (format!("{row_axis}={name}"), variants::along(row, |it| Some(it.turns)))
        };
        let series = rows.iter().zip(analyses.chunks(columns.len())).map(line).collect();
        let figure = Figure::Lines { axis: axes[last].into(), steps: columns.to_vec(), series };
        charts.insert(charts.len().min(1), Chart::new("Turns a game, as lines", BANDS, Format::Decimal, figure));
    }
    charts
}
