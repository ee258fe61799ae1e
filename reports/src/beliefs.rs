//! The part of `run`'s report on how well bots read their opponents' roles.

use shell_sprint_sim::tournament::{Calibration, StrategyResult};

use crate::{Cell, Column, Format, Report, Table};

/// If fewer of a bot's 80% claims than this are true, the report says what can cause that.
const TOO_SURE: f64 = 0.7;

pub fn add(report: &mut Report, ranking: &[&StrategyResult]) {
    let whose = || vec![Column::new("strategy", "strategy", Format::Text), Column::new("stage", "stage", Format::Text)];
    let mut stages =
        Table::new("inference", "Reading the opponents' roles (a blind guess names 25%, at a loss of 1.39)", whose());
    stages.columns.extend([
        Column::new("readings", "", Format::Count).csv_only(),
        Column::estimates("accuracy", "role named", Format::Percent),
        Column::estimates("log_loss", "log loss", Format::Decimal),
        Column::estimates("true_at_80", "80% claims true", Format::Percent),
    ]);
    let mut calibration = Table { title: None, ..Table::new("calibration", "", whose()) };
    calibration.columns.extend([
        Column::new("about", "about", Format::Percent),
        Column::new("claims", "claims", Format::Count),
        Column::new("mean_claimed", "claimed", Format::Percent),
        Column::estimates("came_true", "came true", Format::Percent),
    ]);
    for (strategy, stage) in
        ranking.iter().flat_map(|strategy| strategy.inference.iter().map(move |stage| (strategy, stage)))
    {
        let row = |cells: [Cell; 4]| {
            [strategy.identity.name.as_str().into(), stage.stage.into()].into_iter().chain(cells).collect()
        };
        let at_80 = stage.calibration.iter().find(|bin| bin.about == 0.8).map(|bin| bin.came_true);
        stages.rows.push(row([stage.readings.into(), stage.accuracy.into(), stage.log_loss.into(), at_80.into()]));
        for bin in &stage.calibration {
            calibration.rows.push(row([
                bin.about.into(),
                bin.claims.into(),
                bin.mean_claimed.into(),
                bin.came_true.into(),
            ]));
        }
    }
    if !stages.rows.is_empty() {
        report.table(stages);
        report.table(calibration);
        by_opponent(report, ranking);
    }
}

fn by_opponent(report: &mut Report, ranking: &[&StrategyResult]) {
    let columns = vec![
        Column::new("strategy", "strategy", Format::Text),
        Column::new("opponent", "opponent", Format::Text),
        Column::new("readings", "", Format::Count).csv_only(),
        Column::estimates("accuracy", "role named", Format::Percent),
        Column::estimates("true_at_80", "80% claims true", Format::Percent),
    ];
    let mut table = Table::new("inference_by_opponent", "The same, by whose role was read", columns);
    for strategy in ranking {
        for read in &strategy.inference_by_opponent {
            let names = [&strategy.identity.name, &read.opponent].map(|name| Cell::from(name.as_str()));
            let figures = [read.readings.into(), read.accuracy.into(), read.true_at_80.into()];
            table.rows.push(names.into_iter().chain(figures).collect());
        }
    }
    if !table.rows.is_empty() {
        report.table(table);
    }
    let is_too_sure = |bin: &Calibration| bin.about == 0.8 && bin.came_true.high < TOO_SURE;
    if ranking.iter().flat_map(|strategy| &strategy.inference).flat_map(|stage| &stage.calibration).any(is_too_sure) {
        report.note(
            "Claims fail more often than they should about an opponent who bluffs, or whose moves say nothing of its \
             role. A claim about random is no better than a guess.",
        );
    }
}
