//! The part of `run`'s report on how well bots read their opponents' roles.

use shell_sprint_sim::tournament::{Calibration, StrategyResult};

use crate::{Column, Format, Report, Table, row};

/// If fewer of a bot's 80% claims than this are true, the report says what can cause that.
const TOO_SURE: f64 = 0.7;

pub fn add(report: &mut Report, ranking: &[&StrategyResult]) {
    let columns = vec![
        Column::text("strategy"),
        Column::text("stage"),
        Column::csv("readings"),
        Column::estimates("accuracy", "role named", Format::Percent),
        Column::estimates("log_loss", "log loss", Format::Decimal),
        Column::estimates("true_at_80", "80% claims true", Format::Percent),
    ];
    let title = "Reading the opponents' roles (a blind guess names 25%, at a loss of 1.39)";
    let mut stages = Table::new("inference", title, columns);
    let columns = ["strategy", "stage", "about", "claims", "mean_claimed"].map(Column::csv);
    let mut calibration = Table::for_csv("calibration", columns.into());
    calibration.columns.push(Column::estimates("came_true", "", Format::Percent));
    for StrategyResult { identity, inference, .. } in ranking {
        for it in inference {
            let at_80 = it.calibration.iter().find(|bin| bin.about == 0.8).map(|bin| bin.came_true);
            stages.rows.push(row![&identity.name, it.stage, it.readings, it.accuracy, it.log_loss, at_80]);
            for bin in &it.calibration {
                calibration.rows.push(row![
                    &identity.name,
                    it.stage,
                    bin.about,
                    bin.claims,
                    bin.mean_claimed,
                    bin.came_true
                ]);
            }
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
        Column::text("strategy"),
        Column::text("opponent"),
        Column::csv("readings"),
        Column::estimates("accuracy", "role named", Format::Percent),
        Column::estimates("true_at_80", "80% claims true", Format::Percent),
    ];
    let mut table = Table::new("inference_by_opponent", "The same, by whose role was read", columns);
    for strategy in ranking {
        for read in &strategy.inference_by_opponent {
            table.rows.push(row![
                &strategy.identity.name,
                &read.opponent,
                read.readings,
                read.accuracy,
                read.true_at_80
            ]);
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
