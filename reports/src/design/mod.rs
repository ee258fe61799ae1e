//! The reports of `balance`, `sweep` and `search`.

mod against;
mod balance;
mod cards;
mod method;
mod search;
mod sizes;
mod sweep;
mod variants;

pub use balance::report as balance;
pub use search::report as search;
use shell_sprint_sim::design::{Analysis, CardKind, Measure, Measured, Subject, Unit};
pub use sizes::report as balance_by_size;
pub use sweep::report as sweep;

use crate::{Cell, Column, Format, Table};

const DOTS: &str = "Each dot is an estimate, and its bar the 95% interval.";

fn title(what: &str, subject: &Subject) -> String {
    format!("{what} at {} players, played by {}, seed {}", subject.players, subject.player, subject.seed)
}

fn format_of(unit: Unit) -> Format {
    match unit {
        Unit::Share => Format::Percent,
        Unit::Points => Format::Difference,
        Unit::Count => Format::Decimal,
    }
}

/// Such as `25.1% ±0.2`, or nothing if no game bore on it.
fn written(format: Format, figure: Option<Measured>) -> String {
    figure.and_then(|figure| figure.observed()).map(|estimate| format.estimate(estimate)).unwrap_or_default()
}

impl From<Measured> for Cell {
    fn from(figure: Measured) -> Self {
        figure.observed().into()
    }
}

/// A table for people with a row for each measure, and a column for each named analysis.
fn side_by_side(title: &str, measures: &[Measure], sides: &[(String, &Analysis)]) -> Table {
    let headings = std::iter::once("measure").chain(sides.iter().map(|(name, _)| name.as_str()));
    let row = |measure: &Measure| {
        let figures = sides.iter().map(|(_, analysis)| written(format_of(measure.unit()), measure.of(analysis)));
        sides.iter().take(1).map(|(_, first)| measure.label(first)).chain(figures).map(Cell::Text).collect()
    };
    let columns = headings.map(|heading| Column::new(heading, heading, Format::Text)).collect();
    Table { name: None, rows: measures.iter().map(row).collect(), ..Table::new("", title, columns) }
}

/// The rows of the tidy CSV that holds every measure: its key, its subject and its estimate.
fn tidy_rows(analysis: &Analysis) -> impl Iterator<Item = (Measure, [Cell; 3])> {
    let kinds: Vec<CardKind> = analysis.cards.iter().chain(&analysis.colour_cards).map(|result| result.card).collect();
    let row = |measure: Measure| {
        (measure, [measure.key().into(), measure.subject(analysis).into(), measure.of(analysis).into()])
    };
    Measure::all(analysis, &kinds).into_iter().map(row)
}

/// `whose` is the key of the first column, which says what a row is of.
fn tidy_table(whose: &str) -> Table {
    let keys = [whose, "measure", "subject"].map(|key| Column::new(key, key, Format::Text));
    let columns = keys.into_iter().chain([Column::estimates("estimate", "", Format::Decimal)]).collect();
    Table { title: None, ..Table::new("measures", "", columns) }
}

/// The cards whose values are shown for several analyses. Colours are taken together, but for those that stand out.
fn shown_kinds(analyses: &[&Analysis]) -> Vec<CardKind> {
    let odd: Vec<CardKind> = analyses.iter().flat_map(|analysis| analysis.odd_cards()).map(CardKind::One).collect();
    let mut kinds: Vec<CardKind> = analyses
        .iter()
        .flat_map(|analysis| analysis.cards.iter().chain(&analysis.colour_cards))
        .filter_map(|result| result.value.observed().map(|_| result.card))
        .filter(|kind| !kind.is_coloured() || matches!(kind, CardKind::Colours(_)) || odd.contains(kind))
        .collect();
    kinds.sort_by_key(|&kind| match kind {
        CardKind::Colours(steps) => (None, -steps),
        CardKind::One(card) => (Some(card), 0),
    });
    kinds.dedup();
    kinds
}

/// A table for people with the first column of a wider one, and those that are `wanted`.
fn view(whole: &Table, title: &str, wanted: impl Fn(&str) -> bool) -> Table {
    let mut table = Table { name: None, title: Some(title.into()), ..whole.clone() };
    table.columns.iter_mut().skip(1).filter(|column| !wanted(&column.key)).for_each(|column| column.heading = None);
    table
}
