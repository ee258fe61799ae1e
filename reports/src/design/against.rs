//! Two sets of rules side by side.

use shell_sprint_sim::design::{Against, Analysis, MeasureGroup, MeasureKey, Unit};

use super::cards;
use super::common::{format_of, side_by_side, written};
use crate::parts::{DOTS, length_chart};
use crate::{Chart, Column, Figure, Format, Report};

const OURS: &str = "these rules";

pub(super) fn differences(ours: &Analysis, other: &Against) -> String {
    let changes = ours.rules.changes_from(&other.analysis.rules);
    let changes: Vec<String> = changes.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if changes.is_empty() {
        return format!("These are the very rules of {}. Change them with --rules, --deck or --set.", other.name);
    }
    format!("They differ from {} in: {}.", other.name, changes.join(", "))
}

pub(super) fn section(report: &mut Report, ours: &Analysis, other: &Against) {
    let sides = [(OURS.to_owned(), ours), (other.name.clone(), &other.analysis)];
    let changes: Vec<_> =
        other.differences.iter().filter(|it| it.found || it.of.group() != MeasureGroup::CardUse).collect();
    let measures: Vec<MeasureKey> = changes.iter().map(|change| change.of).collect();
    let chart = |title: &str, caption: &str, wanted: fn(&MeasureKey) -> bool, unit, reference: (&str, f64)| {
        let row = |measure: MeasureKey| {
            let name = if unit == Unit::Points { measure.subject(ours) } else { measure.label(ours) };
            (name, sides.iter().map(|(_, side)| measure.of(side)?.observed()).collect())
        };
        let figure = Figure::Intervals {
            series: sides.iter().map(|(name, _)| name.clone()).collect(),
            rows: measures.iter().copied().filter(wanted).map(row).collect(),
            reference: Some((reference.0.into(), reference.1)),
        };
        Chart { title: title.into(), caption: caption.into(), format: format_of(unit), figure }
    };
    let is_fairness = |measure: &MeasureKey| measure.group() == MeasureGroup::Fairness;
    report.chart(chart("Win rates", DOTS, is_fairness, Unit::Share, ("fair", ours.par.win_rate)));
    report.chart(length_chart(sides.iter().map(|(name, side)| (name.clone(), side.lengths.clone())).collect()));
    let is_value = |measure: &MeasureKey| measure.group() == MeasureGroup::CardValues;
    if measures.iter().any(is_value) {
        report.chart(chart("Card values", cards::VALUE, is_value, Unit::Points, ("a random card", 0.0)));
    }

    let mut table = side_by_side("Side by side (* marks a change that is a finding)", &measures, &sides);
    table.columns.push(Column::new("change", "change", Format::Text));
    for (row, change) in table.rows.iter_mut().zip(changes) {
        let format = if change.of.unit() == Unit::Share { Format::PercentDifference } else { Format::Difference };
        row.push((written(format, Some(change.difference)) + if change.found { " *" } else { "" }).into());
    }
    report.table(table);
}
