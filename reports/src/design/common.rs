//! What the designers' reports share: titles, formats and tables of measures.

use shell_sprint_bots::Identity;
use shell_sprint_sim::design::{Analysis, CardKind, Finding, MeasureGroup, MeasureKey, Measured, StudyHeader, Unit};

use crate::{Cell, Column, Format, Table, words};

pub(super) fn title(what: &str, subject: &StudyHeader) -> String {
    format!("{what} at {} players, played by {}, seed {}", subject.players, who(subject), subject.seed)
}

/// [`title`] for results at this many table sizes.
pub(super) fn title_by_size(what: &str, subject: &StudyHeader, sizes: usize) -> String {
    match sizes {
        1 => title(what, subject),
        _ => format!("{what} at each table size, played by {}, seed {}", who(subject), subject.seed),
    }
}

/// Who played the ordinary games.
pub(super) fn who(subject: &StudyHeader) -> String {
    let names: Vec<String> = subject.table_bots.iter().map(Identity::marked_name).collect();
    if names.is_empty() { subject.player.clone() } else { words::listed(&names) }
}

/// Those of the measures that some game bore on.
pub(super) fn observed(mut measures: Vec<MeasureKey>, analyses: &[&Analysis]) -> Vec<MeasureKey> {
    measures.retain(|measure| analyses.iter().any(|it| measure.of(it).and_then(|it| it.observed()).is_some()));
    measures
}

pub(super) fn sentence(finding: &Finding) -> String {
    let second_opinion = finding.confirmation.as_ref().map(|confirmation| format!(" {}", confirmation.text));
    finding.text.clone() + &second_opinion.unwrap_or_default()
}

pub(super) fn format_of(unit: Unit) -> Format {
    match unit {
        Unit::Share => Format::Percent,
        Unit::Points => Format::Difference,
        Unit::Count => Format::Decimal,
    }
}

/// Such as `25.1% ±0.2`, or nothing if no game bore on it.
pub(super) fn written(format: Format, figure: Option<Measured>) -> String {
    figure.and_then(|figure| figure.observed()).map(|estimate| format.estimate(estimate)).unwrap_or_default()
}

impl From<Measured> for Cell {
    fn from(figure: Measured) -> Self {
        figure.observed().into()
    }
}

/// A table for people with a row for each measure, and a column for each named analysis.
pub(super) fn side_by_side(title: &str, measures: &[MeasureKey], sides: &[(String, &Analysis)]) -> Table {
    let headings = std::iter::once("measure").chain(sides.iter().map(|(name, _)| name.as_str()));
    let row = |measure: &MeasureKey| {
        let figures = sides.iter().map(|(_, analysis)| written(format_of(measure.unit()), measure.of(analysis)));
        sides.iter().take(1).map(|(_, first)| measure.label(first)).chain(figures).map(Cell::from).collect()
    };
    let columns = headings.map(|heading| Column::new(heading, heading, Format::Text)).collect();
    Table { name: None, rows: measures.iter().map(row).collect(), ..Table::new("", title, columns) }
}

/// The rows of the tidy CSV that holds every measure: its key, its subject and its estimate.
pub(super) fn tidy_rows(analysis: &Analysis) -> impl Iterator<Item = (MeasureKey, [Cell; 3])> {
    let kinds: Vec<CardKind> = analysis.cards.iter().chain(&analysis.colour_cards).map(|result| result.card).collect();
    let row = |measure: MeasureKey| {
        (measure, [measure.name().into(), measure.subject(analysis).into(), measure.of(analysis).into()])
    };
    MeasureKey::all(analysis, &kinds).into_iter().map(row)
}

/// `whose` is the key of the first column, which says what a row is of.
pub(super) fn tidy_table(whose: &str) -> Table {
    let keys = [whose, "measure", "subject"].map(|key| Column::new(key, key, Format::Text));
    let columns = keys.into_iter().chain([Column::estimates("estimate", "", Format::Decimal)]).collect();
    Table { title: None, ..Table::new("measures", "", columns) }
}

/// The cards whose values are shown for several analyses. Colours are taken together, but for those that stand out.
pub(super) fn shown_kinds(analyses: &[&Analysis]) -> Vec<CardKind> {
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
pub(super) fn view(whole: &Table, title: &str, wanted: impl Fn(&str) -> bool) -> Table {
    let mut table = Table { name: None, title: Some(title.into()), ..whole.clone() };
    table.columns.iter_mut().skip(1).filter(|column| !wanted(&column.key)).for_each(|column| column.heading = None);
    table
}

/// An edge is a difference between two rates, and is written with its sign.
pub(super) fn format_of_measure(measure: MeasureKey) -> Format {
    if measure.group() == MeasureGroup::Edges { Format::PercentDifference } else { format_of(measure.unit()) }
}

/// The figures of these groups, and then the values of the cards that are shown.
pub(super) fn with_card_values(groups: &[MeasureGroup], first: &Analysis, all: &[&Analysis]) -> Vec<MeasureKey> {
    let kinds = shown_kinds(all);
    groups
        .iter()
        .chain([&MeasureGroup::CardValues])
        .flat_map(|&group| match (group, MeasureKey::in_group(group, first, &kinds)) {
            (MeasureGroup::Ending | MeasureGroup::Secrets, measures) => observed(measures, all),
            (_, measures) => measures,
        })
        .collect()
}
