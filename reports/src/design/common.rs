//! What the designers' reports share: titles, formats and tables of measures.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use shell_sprint_bots::Identity;
use shell_sprint_sim::design::{Analysis, CardKind, Finding, MeasureGroup, MeasureKey, Measured, StudyHeader, Unit};
use shell_sprint_sim::notation::percent;

use crate::{Cell, Column, Format, Report, Table, row, words};

/// The title of a report with results at this many table sizes.
pub(super) fn title(what: &str, subject: &StudyHeader, sizes: usize) -> String {
    let at = if sizes == 1 { format!("{} players", subject.players) } else { "each table size".into() };
    format!("{what} at {at}, played by {}, seed {}", bots(subject), subject.seed)
}

/// Who played the ordinary games.
pub(super) fn bots(subject: &StudyHeader) -> String {
    let table = words::listed(subject.table_bots.iter().map(Identity::marked_name));
    if table.is_empty() { subject.player.clone() } else { table }
}

/// Keeps the measures that have an estimate in at least one of the analyses.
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

/// Such as `25.1% ±0.2`, or nothing if the figure was not observed.
pub(super) fn written(format: Format, figure: impl Into<Option<Measured>>) -> String {
    figure.into().and_then(|figure| figure.observed()).map(|estimate| format.estimate(estimate)).unwrap_or_default()
}

/// Such as `wins 30.1% ±0.2 of games, where chance gives 25%`.
pub(super) fn wins_of_games(win_rate: Measured, analysis: &Analysis) -> String {
    let (win_rate, chance) = (written(Format::Percent, win_rate), percent(analysis.par.win_rate));
    format!("wins {win_rate} of games, where chance gives {chance}")
}

impl From<Measured> for Cell {
    fn from(figure: Measured) -> Self {
        figure.observed().into()
    }
}

/// A cell with a format of its own, for a column that mixes several measures.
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

/// Rows for the foot of a table: what chance gives at each table size, for the measure of each column after the first.
pub(super) fn chance_rows(measures: &[Option<MeasureKey>], analyses: &[&Analysis]) -> Vec<Vec<Cell>> {
    let sizes: BTreeSet<usize> = analyses.iter().map(|analysis| analysis.players()).collect();
    let row = |&players: &usize| {
        let chances = measures.iter().map(|it| it.and_then(|it| it.chance(players)));
        let name = if sizes.len() > 1 { format!("chance at {players}") } else { "chance".into() };
        chances.clone().any(|chance| chance.is_some()).then(|| row![name; chances])
    };
    sizes.iter().filter_map(row).collect()
}

/// Every measure of a group that has an estimate. So a new one is shown, whether or not a sentence speaks of it.
pub(super) fn group_table(title: &str, group: MeasureGroup, analysis: &Analysis) -> Table {
    let measures = observed(MeasureKey::in_group(group, analysis, &[]), &[analysis]);
    side_by_side(title, &measures, &[("estimate".into(), analysis)])
}

/// A table for people with a row for each measure, and a column for each named analysis. A rate has chance beside it,
/// or beneath it if the table sizes differ.
pub(super) fn side_by_side(title: &str, measures: &[MeasureKey], sides: &[(String, &Analysis)]) -> Table {
    let first = sides[0].1;
    let has_chance = |measure: &MeasureKey| measure.chance(first.players()).is_some();
    let is_one_size = sides.iter().all(|(_, analysis)| analysis.players() == first.players());
    let has_column = is_one_size && measures.iter().any(has_chance);
    let mut columns = vec![Column::text("measure")];
    columns.extend(sides.iter().map(|(name, _)| Column::estimates("", name, Format::Percent)));
    columns.extend(has_column.then(|| Column::new("", "by chance", Format::Percent)));
    let mut rows = Vec::new();
    for (place, measure) in measures.iter().enumerate() {
        let figure = |figure| figure_cell(format_of(measure.unit()), figure);
        let figures = sides.iter().map(|(_, analysis)| measure_cell(*measure, analysis, figure));
        rows.push(row![measure.label(first); figures; has_column.then(|| measure.chance(first.players()))]);
        let is_last_of_its_kind = measures.get(place + 1).is_none_or(|next| next.name() != measure.name());
        if !is_one_size && has_chance(measure) && is_last_of_its_kind {
            rows.push(row!["(by chance)"; sides.iter().map(|(_, analysis)| measure.chance(analysis.players()))]);
        }
    }
    Table::for_people(title, columns).with_rows(rows)
}

/// Says which measures of these groups do not apply to which of the named analyses, and why. One analysis
/// alone is not named.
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
pub(super) fn tidy_rows(analysis: &Analysis) -> impl Iterator<Item = (MeasureKey, Vec<Cell>)> {
    let kinds: Vec<CardKind> = analysis.all_cards().map(|result| result.card).collect();
    MeasureKey::all(analysis, &kinds).into_iter().map(|it| (it, row![it.name(), it.subject(analysis), it.of(analysis)]))
}

/// The empty table for [`tidy_rows`]. `whose` is the key of a first column that names the analysis.
pub(super) fn tidy_table(whose: &str) -> Table {
    Table::for_csv("measures", [whose, "measure", "subject"].map(Column::csv)).with_columns([Column::mean("estimate")])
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
    let kinds = Analysis::compared_kinds(all);
    let of_group = |&group: &MeasureGroup| {
        let mut lists: Vec<_> = all.iter().map(|it| MeasureKey::in_group(group, it, &kinds)).collect();
        lists.sort_by_key(|list| Reverse(list.len()));
        let mut measures = Vec::new();
        for measure in lists.concat() {
            measures.extend((!measures.contains(&measure)).then_some(measure));
        }
        if matches!(group, MeasureGroup::Ending | MeasureGroup::Secrets) { observed(measures, all) } else { measures }
    };
    groups.iter().chain([&MeasureGroup::CardValues]).flat_map(of_group).collect()
}
