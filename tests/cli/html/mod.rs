//! `report.html` as text. `tests/browser/test_report.py` looks at it in a browser.

mod awkward;

use shell_sprint_engine::Rules;
use shell_sprint_reports::{Chart, Column, Figure, Format, Report, Table, html, terminal};
use shell_sprint_sim::Estimate;

use self::awkward::{HOSTILE, estimate};
use crate::common::Scratch;

fn page(report: &Report) -> String {
    html::render(report, &Rules::sprint(), &["shell-sprint".into(), "run".into()])
}

fn chart(figure: Figure) -> String {
    let mut report = Report::new("title");
    report.chart(Chart { title: "chart".into(), caption: String::new(), format: Format::Percent, figure });
    page(&report)
}

/// Each text that stands between `before` and the next `after`.
fn between<'a>(page: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    page.split(before).skip(1).map(|rest| rest.split(after).next().unwrap()).collect()
}

#[test]
fn the_answer_comes_first_and_the_rules_and_command_last() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 200 --set stones=6 --out out");
    let page = scratch.read("out/report.html");
    let places = ["greedy scored the most", "Rules: sprint", "<figure", "<mark>6</mark>", "<pre>"];
    assert!(places.map(|text| page.find(text).expect(text)).is_sorted());
    for outside in ["http:", "https:", "<script", "url(", "@import", " src="] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[cfg(unix)]
#[test]
fn a_shell_repeats_the_run_from_the_command_in_the_report() {
    let scratch = Scratch::new();
    let first = scratch.ok(r#"run "it's \$HOME; *=greedy" '#<b>&`id`=random' --games 200 --out out"#);
    let page = scratch.read_page("out/report.html");
    let escapes = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let command = between(&page, "<pre><code>", "</code>")[0].to_owned();
    let command = escapes.iter().fold(command, |text, (escape, letter)| text.replace(escape, letter));

    let elsewhere = Scratch::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &command.replacen("shell-sprint", "\"$0\"", 1), env!("CARGO_BIN_EXE_shell-sprint")]);
    assert_eq!(String::from_utf8(shell.current_dir(elsewhere.path("")).output().unwrap().stdout).unwrap(), first);
}

#[test]
fn labels_stay_text_and_no_figure_breaks_a_chart() {
    let page = page(&awkward::report());
    assert!(!page.contains(HOSTILE) && !page.contains("<img") && !page.contains('\u{202e}'));
    assert!(page.contains("&lt;img src=x"));
    assert!(!page.contains("NaN") && !page.contains("inf%"));
    assert_eq!(page.matches("There is nothing to draw.").count(), 4);
}

#[test]
fn no_format_lets_a_name_in_a_log_steer_the_terminal() {
    let scratch = Scratch::new();
    scratch.ok("run odd=greedy random --games 4 --seed 1 --log games.jsonl");
    let name = "a\u{1b}[2J\u{9b}2J\u{7f}\r\u{202e}z";
    scratch
        .write("foreign.jsonl", scratch.read("games.jsonl").replace("\"odd\"", &serde_json::json!(name).to_string()));
    let review = |format: &str| format!("review foreign.jsonl --format {format}");
    let others = ["replay foreign.jsonl --game 0", "export foreign.jsonl --decisions decisions.jsonl"];
    let mut outputs = Vec::from(["table", "csv", "json"].map(|format| scratch.ok(&review(format))));
    outputs.extend(others.map(|line| scratch.ok(line)));
    outputs.push(scratch.read("decisions.jsonl"));
    let refusals = ["review foreign.jsonl --bot nobody".to_owned(), format!("run --games '{name}'")];
    let colourful = |line: String| scratch.command(&line).env("CLICOLOR_FORCE", "1").output().unwrap().stderr;
    outputs.extend(refusals.map(|line| String::from_utf8(colourful(line)).unwrap()));
    for text in &outputs {
        assert!(!text.contains("\u{1b}[2J") && !text.contains(['\u{9b}', '\u{7f}', '\r', '\u{202e}']), "{text:?}");
    }
    let json: serde_json::Value = serde_json::from_str(&outputs[2]).unwrap();
    assert!(json["bots"].as_array().unwrap().iter().any(|bot| bot["name"] == name));
}

#[test]
fn flags_and_words_in_backticks_are_set_as_code() {
    let mut report = Report::new("title");
    report.note("Ask `compare`, with more --confirm-games. A name such as a`b`c or colour-- stays.");
    let flag = "<code><span class=\"word\">--confirm-games</span></code>";
    assert!(
        page(&report)
            .contains(&format!("Ask <code>compare</code>, with more {flag}. A name such as a`b`c or colour--"))
    );
}

#[test]
fn marks_stand_where_the_scale_says() {
    let rows = vec![("a".into(), vec![estimate(0.3, 0.1)]), ("b".into(), vec![None])];
    let page = chart(Figure::Intervals { series: Vec::new(), rows, reference: Some(("par".into(), 0.25)), band: None });
    let tick = |label: &str| page.split(&format!("\">{label}</span>")).next().unwrap().rsplit("left:").next().unwrap();
    assert!(page.contains(&format!(r#"class="interval" x1="{}" x2="{}""#, tick("20%"), tick("40%"))));
    assert!(page.contains(&format!(r#"class="reference" x1="{}""#, tick("25%"))));
    assert_eq!(between(&page, "<svg x=\"", "\""), [tick("30%")]);
}

#[test]
fn a_missing_value_breaks_a_line() {
    let estimates = vec![estimate(0.1, 0.01), estimate(0.2, 0.01), None, estimate(0.3, 0.01), estimate(0.2, 0.01)];
    let steps = (0..5).map(|step| step.to_string()).collect();
    let page = chart(Figure::Lines { axis: "hand".into(), steps, series: vec![("wins".into(), estimates)] });
    assert_eq!((page.matches("<polyline").count(), page.matches("class=\"marker\"").count()), (2, 4));
}

#[test]
fn a_histogram_shows_shares() {
    let page = chart(Figure::Histogram { axis: "turns".into(), series: vec![("games".into(), vec![0, 0, 3, 0, 1])] });
    assert_eq!(between(&page, "<title>", "</title>")[1..], ["2 turns: 75.0%", "4 turns: 25.0%"]);
}

#[test]
fn a_lopsided_interval_is_written_with_both_ends() {
    let rows = vec![("a".into(), vec![Some(Estimate { mean: 0.1, low: 0.05, high: 0.3 })])];
    assert!(
        chart(Figure::Intervals { series: Vec::new(), rows, reference: None, band: None }).contains("5.0% to 30.0%")
    );
}

#[test]
fn a_difference_that_is_clear_of_zero_never_seems_to_hold_it() {
    let mut report = Report::new("title");
    let rows = vec![vec![Estimate { mean: 0.24, low: 0.02, high: 0.6 }.into()]];
    report.table(Table { rows, ..Table::new("a", "a", vec![Column::estimates("gain", "gain", Format::Difference)]) });
    assert!(terminal::render(&report).contains("+0.24 (+0.02 to +0.60)"));
}

#[test]
fn a_column_has_margins_or_ranges_and_an_exact_figure_has_neither() {
    let column = |format: Format, estimates: &[[f64; 3]]| {
        let mut report = Report::new("title");
        let rows = estimates.iter().map(|&[low, mean, high]| vec![Estimate { mean, low, high }.into()]).collect();
        report.table(Table { rows, ..Table::new("a", "a", vec![Column::estimates("b", "b", format)]) });
        terminal::render(&report).lines().skip(4).map(|line| line.trim().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(column(Format::Decimal, &[[46.0; 3], [49.0; 3]]), ["46", "49"]);
    assert_eq!(column(Format::Percent, &[[0.2451, 0.25, 0.2549], [0.4951, 0.5, 0.5049]]), ["25.0% ±0.5", "50.0% ±0.5"]);
    assert_eq!(column(Format::Percent, &[[0.2451, 0.25, 0.2549], [0.0, 0.0, 0.0012]]), ["25.0% ±0.5", "under 0.2%"]);
    let mixed = column(Format::Percent, &[[0.245, 0.25, 0.255], [0.9995, 0.9999, 0.99999]]);
    assert_eq!(mixed, ["25.0% (24.5% to 25.5%)", ">99.9% (99.9% to 100.0%)"]);
}

#[test]
fn the_same_report_fits_a_terminal() {
    let text = terminal::render(&awkward::report());
    for line in text.lines() {
        let width: usize = line.chars().map(|letter| if "亀🐢".contains(letter) { 2 } else { 1 }).sum();
        assert!(width <= 80, "{line}");
    }
    assert!(!text.contains(['\u{1b}', '\u{202e}']));
    assert!(text.matches('亀').count() >= 3 * 60, "a label was cut short");
}
