//! How each player of a mixed table fares.

use shell_sprint_sim::design::{Analysis, PlayerFigures};
use shell_sprint_sim::notation::percent;

use super::common::written;
use crate::parts::DOTS;
use crate::words::listed;
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, row};

/// Who wins how often, if a mixed table has played.
pub(super) fn sentence(analysis: &Analysis) -> Option<String> {
    let wins = |player: &PlayerFigures| {
        let each = if player.seats > 1 { "each " } else { "" };
        format!("{each}{} wins {}", player.name, written(Format::Percent, player.results.win_rate))
    };
    let (all, fair) = (listed(analysis.table.iter().map(wins)), percent(analysis.par.win_rate));
    (analysis.games > 0 && !all.is_empty())
        .then(|| format!("At this table {all} of games. Equal players would win {fair}."))
}

pub(super) fn section(report: &mut Report, Analysis { table, par, .. }: &Analysis) {
    let caption = format!("{DOTS} Each player moves first equally often.");
    let win_rates = table.iter().map(|it| (it.name.clone(), it.results.win_rate.observed()));
    let figure = Figure::intervals(win_rates, Some(("equal players", par.win_rate)));
    report.chart(Chart::new("Win rate by player", caption, Format::Percent, figure));
    let columns = [Column::text("player"), Column::count("seats"), Column::rate("win_rate"), Column::mean("points")];
    let rows = table.iter().map(|it| row![&it.name, it.seats, it.results.win_rate, it.results.points]).collect();
    let footer = vec![row!["par", Cell::Empty, par.win_rate, par.points]];
    report.table(Table { rows, footer, ..Table::new("players", "By player, for each seat that it has", columns) });
}
