//! A report with all that is hard to lay out: long and hostile labels, many rows and columns, and missing values.

use shell_sprint_reports::{Cell, Chart, Column, Figure, Format, Report, Table};
use shell_sprint_sim::Estimate;

pub const HOSTILE: &str = "\"'></title></svg><img src=x onerror=alert(1)>\u{202e}\u{1b}[31m";

pub fn estimate(mean: f64, margin: f64) -> Option<Estimate> {
    Some(Estimate { mean, low: mean - margin, high: mean + margin })
}

fn labels(count: usize) -> Vec<String> {
    let awkward = [HOSTILE.into(), "W".repeat(120), "亀".repeat(60), "🐢 a label of many short words ".repeat(4)];
    awkward.into_iter().chain((0..).map(|number| format!("bot {number}"))).take(count).collect()
}

fn estimates(row: usize, count: usize) -> Vec<Option<Estimate>> {
    let one = |column: usize| match (row * 3 + column) % 11 {
        5 => None,
        _ => estimate(0.2 + 0.02 * row as f64 + 0.1 * (column as f64 / 3.0).sin(), 0.01 + 0.003 * (row % 4) as f64),
    };
    (0..count).map(one).collect()
}

fn series(count: usize, length: usize) -> Vec<(String, Vec<Option<Estimate>>)> {
    labels(count).into_iter().enumerate().map(|(row, label)| (label, estimates(row, length))).collect()
}

fn heat_map(rows: Vec<String>, columns: Vec<String>, centre: Option<f64>) -> Figure {
    let means = |row| estimates(row, columns.len()).iter().map(|cell| cell.map(|cell| cell.mean)).collect();
    let cells = (0..rows.len()).map(means).collect();
    Figure::HeatMap { row_axis: HOSTILE.into(), column_axis: HOSTILE.into(), rows, columns, cells, centre }
}

pub fn report() -> Report {
    let mut report = Report::new(HOSTILE);
    labels(4).into_iter().for_each(|label| report.answer(format!("{label} scored the most.")));
    report.heading(HOSTILE);
    report.note(HOSTILE);

    let numbers = |count: usize| (0..count).map(|number| (number * 10).to_string()).collect::<Vec<_>>();
    let lengths = |peak: u64| (0..400).map(|turns: u64| 100_000 / (1 + turns.abs_diff(peak).pow(3) / 200)).collect();
    let broken = vec![(HOSTILE.to_owned(), vec![estimate(f64::NAN, 0.0), estimate(0.5, f64::INFINITY)])];
    let figures = [
        Figure::Intervals {
            series: Vec::new(),
            rows: series(50, 1),
            reference: Some((HOSTILE.into(), 0.25)),
            band: None,
        },
        Figure::Intervals { series: labels(3), rows: series(5, 3), reference: None, band: Some(0.25..=0.3) },
        Figure::Histogram {
            axis: HOSTILE.into(),
            series: labels(3).into_iter().zip([30, 40, 60].map(lengths)).collect(),
        },
        Figure::Lines { axis: HOSTILE.into(), steps: labels(6), series: series(7, 6) },
        Figure::Lines { axis: "max_turns".into(), steps: numbers(50), series: series(1, 50) },
        Figure::Lines { axis: "one step".into(), steps: numbers(1), series: series(2, 9) },
        heat_map(labels(6), labels(6), Some(0.3)),
        heat_map(numbers(3), numbers(24), None),
        Figure::Intervals {
            series: Vec::new(),
            rows: broken.clone(),
            reference: Some(("par".into(), f64::NAN)),
            band: None,
        },
        Figure::Histogram { axis: String::new(), series: vec![(String::new(), vec![0; 9])] },
        Figure::Lines { axis: String::new(), steps: numbers(2), series: broken },
        heat_map(Vec::new(), Vec::new(), None),
    ];
    for figure in figures {
        report.chart(Chart { title: HOSTILE.into(), caption: HOSTILE.into(), format: Format::Percent, figure });
    }

    let headings = labels(12).into_iter().map(|label| Column::estimates(&label, &label, Format::Percent));
    let columns: Vec<_> = [Column::new("bot", "bot", Format::Text)].into_iter().chain(headings).collect();
    let row = |(label, estimates): (String, Vec<_>)| {
        [Cell::from(label)].into_iter().chain(estimates.into_iter().map(Cell::from)).collect()
    };
    report.table(Table { rows: series(6, 12).into_iter().map(row).collect(), ..Table::new("wide", HOSTILE, columns) });
    report
}
