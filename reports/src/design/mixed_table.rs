//! How each player of a mixed table fares.

use shell_sprint_sim::design::{Analysis, PlayerFigures};
use shell_sprint_sim::notation::percent;

use super::common::written;
use crate::parts::DOTS;
use crate::words::listed;
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// Who wins how often, if a mixed table has played.
pub(super) fn sentence(analysis: &Analysis) -> Option<String> {
    let wins = |player: &PlayerFigures| {
        let each = if player.seats > 1 { "each " } else { "" };
        format!("{each}{} wins {}", player.name, written(Format::Percent, Some(player.results.win_rate)))
    };
    let all: Vec<String> = analysis.table.iter().map(wins).collect();
    let fair = percent(analysis.par.win_rate);
    (analysis.games > 0 && !all.is_empty())
        .then(|| format!("At this table {} of games. Equal players would win {fair}.", listed(&all)))
}

pub(super) fn section(report: &mut Report, analysis: &Analysis) {
    report.chart(Chart {
        title: "Win rate by player".into(),
        caption: format!("{DOTS} Each player moves first equally often."),
        format: Format::Percent,
        figure: Figure::Intervals {
            series: Vec::new(),
            rows: analysis.table.iter().map(|it| (it.name.clone(), vec![it.results.win_rate.observed()])).collect(),
            reference: Some(("equal players".into(), analysis.par.win_rate)),
            band: None,
        },
    });
    let columns = vec![
        Column::new("player", "player", Format::Text),
        Column::new("seats", "seats", Format::Count),
        Column::estimates("win_rate", "win rate", Format::Percent),
        Column::estimates("points", "points", Format::Decimal),
    ];
    let row = |PlayerFigures { name, seats, results, .. }: &PlayerFigures| {
        vec![name.as_str().into(), Cell::Count(*seats as u64), results.win_rate.into(), results.points.into()]
    };
    report.table(Table {
        rows: analysis.table.iter().map(row).collect(),
        footer: vec![vec!["par".into(), Cell::Empty, analysis.par.win_rate.into(), analysis.par.points.into()]],
        ..Table::new("players", "By player, for each seat that it has", columns)
    });
}
