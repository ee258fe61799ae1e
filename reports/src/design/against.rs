//! Two sets of rules side by side.

use shell_sprint_sim::design::{Against, Analysis, Difference, MeasureGroup, MeasureKey, Unit};
use shell_sprint_sim::notation::percent;

use super::cards;
use super::common::{figure_cell, format_of, measure_cell, note_what_does_not_apply};
use crate::parts::{DOTS, length_chart};
use crate::{Chart, Column, Figure, Format, Report, Table, row, words};

const OURS: &str = "these rules";

pub(super) fn differences(ours: &Analysis, other: &Against) -> String {
    let changes = words::changes(&ours.rules, &other.analysis.rules);
    if changes.is_empty() {
        return format!("These are the very rules of {}. Change them with --rules, --deck or --set.", other.name);
    }
    format!("They differ from {} in: {changes}.", other.name)
}

pub(super) fn section(report: &mut Report, ours: &Analysis, other: &Against) {
    let sides = [(OURS.to_owned(), ours), (other.name.clone(), &other.analysis)];
    let changes: Vec<_> =
        other.differences.iter().filter(|it| it.found || it.measure.group() != MeasureGroup::CardUse).collect();
    let measures: Vec<MeasureKey> = changes.iter().map(|change| change.measure).collect();
    let chart = |title: &str, caption: &str, wanted: fn(&MeasureKey) -> bool, unit, reference: (&str, f64)| {
        let row = |measure: MeasureKey| {
            let name = if unit == Unit::Points { measure.subject(ours) } else { measure.label(ours) };
            (name, sides.iter().map(|(_, side)| measure.of(side)?.observed()).collect())
        };
        let rows = measures.iter().copied().filter(wanted).map(row);
        let figure = Figure::grouped_intervals(&[OURS, &other.name], rows, Some(reference));
        Chart::new(title, caption, format_of(unit), figure)
    };
    let is_fairness = |measure: &MeasureKey| measure.group() == MeasureGroup::Fairness;
    report.chart(chart("Win rates", DOTS, is_fairness, Unit::Share, ("fair", ours.par.win_rate)));
    report.chart(length_chart(sides.iter().map(|(name, side)| (name.clone(), side.lengths.clone()))));
    let is_value = |measure: &MeasureKey| measure.group() == MeasureGroup::CardValues;
    if measures.iter().any(is_value) {
        report.chart(chart("Card values", cards::VALUE, is_value, Unit::Points, ("a random card", 0.0)));
    }

    report.table(changes_table(&changes, &sides));
    if ours.rules.stakes(ours.players()) != other.analysis.rules.stakes(ours.players()) {
        report.note(format!("In each change, the points of {} are scaled to the stakes of these rules.", other.name));
    }
    let groups = [MeasureGroup::Ending, MeasureGroup::LuckAndSkill, MeasureGroup::Secrets];
    note_what_does_not_apply(report, &groups, &sides);
}

/// Chance stands in each row's name, and not in a column, so that the table fits a phone.
fn changes_table(changes: &[&Difference], sides: &[(String, &Analysis); 2]) -> Table {
    let ours = sides[0].1;
    let row = |&&Difference { measure, difference, found, .. }: &&Difference| {
        let chance = measure.chance(ours.players()).map(|chance| format!(" (chance {})", percent(chance)));
        let name = format!("{}{}{}", measure.label(ours), chance.unwrap_or_default(), if found { " *" } else { "" });
        let figure = |figure| figure_cell(format_of(measure.unit()), figure);
        let format = if measure.unit() == Unit::Share { Format::PercentDifference } else { Format::Difference };
        row![name; sides.iter().map(|(_, side)| measure_cell(measure, side, figure)); [figure_cell(format, difference)]]
    };
    Table::for_people("Side by side (* marks a change that is a finding)", [Column::text("measure")])
        .with_columns(sides.iter().map(|(name, _)| Column::estimates("", name, Format::Percent)))
        .with_columns([Column::difference("change")])
        .with_rows(changes.iter().map(row))
}
