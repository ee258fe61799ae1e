//! What the designers' reports share: titles, formats and tables of measures.

use std::collections::{BTreeMap, BTreeSet};

use shell_sprint_bots::Identity;
use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Analysis, CardKind, Finding, MeasureGroup, MeasureKey, Measured, StudyHeader, Unit};

use crate::parts::exact;
use crate::{Cell, Column, Format, Report, Table, words};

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

/// A figure for a column of unlike measures.
pub(super) fn figure_cell(format: Format, figure: Measured) -> Cell {
    figure.observed().map_or(Cell::Empty, |estimate| Cell::Formatted(estimate, format))
}

/// A measure's figure as `cell` gives it, or a mark that it does not apply.
pub(super) fn measure_cell(measure: MeasureKey, analysis: &Analysis, cell: impl Fn(Measured) -> Cell) -> Cell {
    match measure.why_not(&analysis.rules, analysis.players()) {
        Some(_) => Cell::DoesNotApply,
        None => measure.of(analysis).map_or(Cell::Empty, cell),
    }
}

pub(super) fn chance_of(measure: MeasureKey, analysis: &Analysis) -> Option<Estimate> {
    measure.of(analysis).and(measure.chance(analysis.players())).map(exact)
}

/// Rows for the foot of a table: what chance gives at each table size, for the measure of each column after the first.
pub(super) fn chance_rows(measures: &[Option<MeasureKey>], analyses: &[&Analysis]) -> Vec<Vec<Cell>> {
    let sizes: BTreeSet<usize> = analyses.iter().map(|analysis| analysis.players()).collect();
    let row = |&players: &usize| {
        let chances: Vec<Cell> = measures.iter().map(|it| it.and_then(|it| it.chance(players)).into()).collect();
        let name = if sizes.len() > 1 { format!("chance at {players}") } else { "chance".into() };
        chances.iter().any(|cell| *cell != Cell::Empty).then(|| [vec![name.into()], chances].concat())
    };
    sizes.iter().filter_map(row).collect()
}

/// A table for people with a row for each measure, and a column for each named analysis. A rate has chance beside it,
/// or beneath it if the table sizes differ.
pub(super) fn side_by_side(title: &str, measures: &[MeasureKey], sides: &[(String, &Analysis)]) -> Table {
    let first = sides[0].1;
    let has_chance = |measure: &MeasureKey| measure.chance(first.players()).is_some();
    let is_one_size = sides.iter().all(|(_, analysis)| analysis.players() == first.players());
    let has_column = is_one_size && measures.iter().any(has_chance);
    let mut columns = vec![Column::new("", "measure", Format::Text)];
    columns.extend(sides.iter().map(|(name, _)| Column::estimates("", name, Format::Percent)));
    columns.extend(has_column.then(|| Column::new("", "by chance", Format::Percent)));
    let mut rows = Vec::new();
    for (place, measure) in measures.iter().enumerate() {
        let figure = |figure| figure_cell(format_of(measure.unit()), figure);
        let mut row = vec![measure.label(first).into()];
        row.extend(sides.iter().map(|(_, analysis)| measure_cell(*measure, analysis, figure)));
        row.extend(has_column.then(|| measure.chance(first.players()).into()));
        rows.push(row);
        let is_last_of_its_kind = measures.get(place + 1).is_none_or(|next| next.name() != measure.name());
        if !is_one_size && has_chance(measure) && is_last_of_its_kind {
            let chances = sides.iter().map(|(_, analysis)| measure.chance(analysis.players()).into());
            rows.push(std::iter::once("(by chance)".into()).chain(chances).collect());
        }
    }
    Table { name: None, rows, ..Table::new("", title, columns) }
}

/// Says which measures of these groups do not apply to which of the named analyses, and why. A lone one needs no name.
pub(super) fn note_what_does_not_apply(report: &mut Report, groups: &[MeasureGroup], all: &[(String, &Analysis)]) {
    let mut reasons: BTreeMap<&str, (Vec<String>, Vec<String>)> = BTreeMap::new();
    for (name, analysis) in all {
        for measure in groups.iter().flat_map(|&group| MeasureKey::in_group(group, analysis, &[])) {
            let Some(reason) = measure.why_not(&analysis.rules, analysis.players()) else { continue };
            let (labels, names) = reasons.entry(reason).or_default();
            for (list, item) in [(labels, format!("\"{}\"", measure.label(analysis))), (names, name.clone())] {
                if !list.contains(&item) {
                    list.push(item);
                }
            }
        }
    }
    for (reason, (labels, names)) in reasons {
        let whom = if all.len() > 1 { format!(" to {}", words::few(names)) } else { String::new() };
        let verb = if labels.len() > 1 { "do" } else { "does" };
        report.note(format!("{} {verb} not apply{whom}: {reason}.", words::listed(&labels)));
    }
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
pub(super) fn with_card_values(groups: &[MeasureGroup], all: &[&Analysis]) -> Vec<MeasureKey> {
    let kinds = shown_kinds(all);
    let of_group = |&group: &MeasureGroup| {
        let fullest = all.iter().map(|it| MeasureKey::in_group(group, it, &kinds)).max_by_key(Vec::len);
        match (group, fullest.unwrap_or_default()) {
            (MeasureGroup::Ending | MeasureGroup::Secrets, measures) => observed(measures, all),
            (_, measures) => measures,
        }
    };
    groups.iter().chain([&MeasureGroup::CardValues]).flat_map(of_group).collect()
}
