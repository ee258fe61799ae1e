//! A report as one HTML file that works offline.
//!
//! Charts place their marks in percentages and leave all text to HTML, so that it keeps its size on any screen.

mod appendix;
mod axis;
mod closing;
mod frame;
mod game;
mod heat_map;
mod histogram;
mod intervals;
mod lines;
mod series;
mod table;
mod text;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use shell_sprint_engine::Rules;
use shell_sprint_sim::printable;

use self::text::{id, prose, quotation, sentence};
use crate::model::report::is_command;
use crate::{Block, Chart, Figure, LinkTarget, Report, Text};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("charts.css"));
/// The page runs no script and fetches nothing, whatever a label holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// The whole page. `command` is the words of the command line that repeats the run, the program's name first. It may be
/// empty.
pub fn render(report: &Report, rules: &Rules, command: &[String]) -> String {
    let appendix = &report.appendix;
    let has_appendix = !appendix.entries.is_empty();
    let (opening, sections) = sections(&report.blocks);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (printable(&report.title)) " · Shell Sprint" }
                style { (PreEscaped(STYLE)) @if has_appendix { (PreEscaped(include_str!("appendix.css"))) } }
            }
            body {
                header {
                    p.brand { "Shell Sprint" @if let Some(name) = command.get(1) { span { (printable(name)) } } }
                    (title(&report.title))
                    @if let Some(dateline) = &appendix.dateline { p.note { (dateline) } }
                }
                main {
                    (section(opening, contents(&sections)))
                    @for &(heading, blocks) in &sections {
                        section id=(id(&LinkTarget::Section(heading.into()))) {
                            h2 { (prose(heading)) } (section(blocks, html! {}))
                        }
                    }
                    @if has_appendix { (appendix::render(appendix)) }
                    (closing::rules(report.rules_heading.unwrap_or("The rules"), rules))
                    @if !command.is_empty() { (closing::command(command)) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// A seed at the end of the title is set small, since it is there for the record only.
fn title(title: &str) -> Markup {
    let parts = title.rsplit_once(", seed ").filter(|(_, seed)| seed.parse::<u64>().is_ok());
    html! {
        h1 { @if let Some((rest, seed)) = parts { (prose(rest)) " " small { "seed\u{a0}" (seed) } } @else { (prose(title)) } }
    }
}

type PageSection<'a> = (&'a str, &'a [Block]);

/// The blocks before the first heading, and each heading with those under it.
fn sections(blocks: &[Block]) -> (&[Block], Vec<PageSection<'_>>) {
    let headings =
        blocks.iter().filter_map(|block| if let Block::Heading(text) = block { Some(&**text) } else { None });
    let mut parts = blocks.split(|block| matches!(block, Block::Heading(_)));
    (parts.next().unwrap_or_default(), headings.zip(parts).collect())
}

fn answer(block: &Block) -> Option<&Text> {
    if let Block::Answer(sentence) = block { Some(sentence) } else { None }
}

fn contents(sections: &[PageSection]) -> Markup {
    html! {
        @if sections.len() > 2 {
            nav aria-label="Contents" {
                @for &(heading, _) in sections { (sentence(&Text::link(heading, LinkTarget::Section(heading.into())))) }
            }
        }
    }
}

/// Of the sentences that open a section, the answers come first. `contents` follows those sentences.
fn section(blocks: &[Block], contents: Markup) -> Markup {
    let sentences = blocks
        .iter()
        .take_while(|block| matches!(block, Block::Answer(_) | Block::Note(_) | Block::Warning(_)))
        .count();
    let (sentences, rest) = blocks.split_at(sentences);
    let mut sentences: Vec<&Block> = sentences.iter().collect();
    sentences.sort_by_key(|block| (!matches!(block, Block::Warning(_)), answer(block).is_none()));
    html! { (in_order(&sentences)) (contents) (in_order(&rest.iter().collect::<Vec<_>>())) }
}

/// A chart that reads well at half the page's width.
fn small_chart(block: &Block) -> Option<&Chart> {
    let Block::Chart(chart) = block else { return None };
    let is_small = match &chart.figure {
        Figure::Lines { .. } => true,
        Figure::HeatMap { rows, columns, .. } => columns.len() <= 4 && text::widest(rows.iter().chain(columns)) <= 6,
        Figure::Intervals { .. } | Figure::Histogram { .. } => false,
    };
    is_small.then_some(chart)
}

/// Answers that follow each other share a box, and small charts stand side by side.
fn in_order(blocks: &[&Block]) -> Markup {
    let go_together = |first: &&Block, second: &&Block| {
        answer(first).and(answer(second)).is_some() || small_chart(first).and(small_chart(second)).is_some()
    };
    html! {
        @for run in blocks.chunk_by(go_together) {
            @match run[0] {
                Block::Answer(_) => div.answers {
                    @for text in run.iter().filter_map(|block| answer(block)) { p { (sentence(text)) } }
                },
                Block::Note(text) if is_command(&text.to_string()) => (quotation(text.to_string().trim_start())),
                Block::Note(text) => p.note { (sentence(text)) },
                Block::Warning(text) => p.note.warning { (sentence(text)) },
                Block::Table(shown) => (table::render(shown)),
                Block::Chart(_) if run.len() > 1 => div.panels {
                    @for shown in run.iter().filter_map(|block| small_chart(block)) { (chart(shown)) }
                },
                Block::Chart(shown) => (chart(shown)),
                Block::Heading(_) => {}
            }
        }
    }
}

fn chart(chart: &Chart) -> Markup {
    let format = chart.format;
    let drawing = match &chart.figure {
        Figure::Intervals { series, rows, reference, band } => {
            intervals::draw(format, series, rows, reference.as_ref(), band.as_ref())
        }
        Figure::Histogram { axis, series } => histogram::draw(format, axis, series),
        Figure::Lines { axis, steps, series } => lines::draw(format, axis, steps, series),
        Figure::HeatMap { row_axis, column_axis, rows, columns, cells, centre } => {
            heat_map::draw(format, row_axis, column_axis, rows, columns, cells, *centre)
        }
    };
    html! {
        figure.chart {
            figcaption {
                h3 { (prose(&chart.title)) }
                @if !chart.caption.is_empty() { p { (sentence(&(&chart.caption).into())) } }
            }
            @if let Some(drawing) = drawing { (drawing) } @else { p.note { "There is nothing to draw." } }
        }
    }
}
