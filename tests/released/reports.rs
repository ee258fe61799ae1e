use shell_sprint_engine::Rules;
use shell_sprint_reports::game::{Drawing, quoted, second_opinion};
use shell_sprint_reports::words::{counted, grouped, rounding, rule_meaning, rules};
use shell_sprint_reports::{
    Block, Cell, Chart, Column, Figure, Format, Report, Table, comparison, csv, design, html, terminal, tournament,
};

use crate::sim;

#[test]
fn every_result_is_shown_in_every_form() {
    let (balance, sweep, search) = sim::studies();
    for report in [
        tournament::report(&sim::tournament()),
        comparison::compare(&[sim::comparison()], None),
        comparison::tune(&sim::tuning(), &[]),
        design::balance(&balance),
        design::balance_by_size(&[balance]),
        design::sweep(&sweep),
        design::search(&search),
    ] {
        assert!(terminal::render(&report).starts_with(&terminal::wrapped(&report.title, 0)));
        assert!(html::render(&report, &Rules::sprint(), &["shell-sprint".into()]).contains("Repeat this run"));
        assert!(report.tables().map(csv::render).all(|text| text.ends_with('\n')));
    }
    assert_eq!(rule_meaning("hand"), "cards that each player holds");
}

#[test]
fn a_report_is_put_together_by_hand() {
    let (columns, rows) = (vec![Column::new("n", "n", Format::Count)], vec![vec![Cell::Count(1200)]]);
    let table = Table { name: None, title: Some("Counts".into()), columns, rows, footer: Vec::new() };
    let figure = Figure::Histogram { axis: "n".into(), series: Vec::new() };
    let (Figure::Intervals { .. } | Figure::Histogram { .. } | Figure::Lines { .. } | Figure::HeatMap { .. }) = figure;
    let chart = Chart { title: String::new(), caption: String::new(), format: Format::Percent, figure };
    let report = Report { title: "Mine".into(), blocks: vec![Block::Table(table), Block::Chart(chart)] };
    let (Block::Answer(_) | Block::Note(_) | Block::Heading(_) | Block::Table(_) | Block::Chart(_)) = report.blocks[0];
    let (Cell::Empty | Cell::Text(_) | Cell::Count(_) | Cell::Number(_) | Cell::Estimate(_)) = Cell::from(1.0);
    use Format::*;
    let (Text | Count | Decimal | Difference | Percent | PercentDifference) = Text;
    assert!(terminal::render(&report).contains(&grouped(1200)));
}
