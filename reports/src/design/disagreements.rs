//! The figures on which good players disagree.

use shell_sprint_sim::design::{BalanceResults, CardKind, MeasureKey};

use super::common::{figure_cell, format_of};
use crate::{Column, Format, Table, row};

pub(super) const HEADING: &str = "Where good players disagree";
pub(super) const MEANING: &str = "These figures depend on who plays, by more than chance and by enough to matter. Each \
                                  interval allows for that, and more games would hardly narrow it.";

/// Gives `None` if the players agree on everything.
pub(super) fn table(results: &BalanceResults) -> Option<Table> {
    let BalanceResults { analysis, standards, .. } = results;
    let row = |measure: MeasureKey| {
        let (figure, format) = (measure.of(analysis)?, format_of(measure.unit()));
        let range = figure.range_of_players().filter(|[low, high]| high - low >= measure.least_change(standards))?;
        let ends = range.map(|end| format.number(end, format.decimals(Some(figure.estimate().margin()))));
        Some(row![measure.label(analysis), figure_cell(format, figure); ends])
    };
    let rows: Vec<_> =
        MeasureKey::all(analysis, &CardKind::shown(&analysis.rules)).into_iter().filter_map(row).collect();
    let estimate = Column::estimates("", "estimate", Format::Percent);
    let columns = [Column::text("measure"), estimate, Column::text("lowest"), Column::text("highest")];
    (!rows.is_empty()).then(|| Table::for_people("The range of the players' own figures", columns).with_rows(rows))
}
