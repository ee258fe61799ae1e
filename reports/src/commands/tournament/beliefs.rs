//! The part of `run`'s report on how well bots read their opponents' roles.

use shell_sprint_sim::tournament::{Calibration, StrategyResult};

use crate::{Column, Format, Report, Table, row};

/// If fewer of a bot's 80% claims than this are true, the report says what can cause that.
const TOO_SURE: f64 = 0.7;

pub fn add(report: &mut Report, ranking: &[&StrategyResult]) {
    let table = |name, title, key| {
        let accuracy = Column::estimates("accuracy", "role named", Format::Percent);
        Table::new(name, title, [Column::text("strategy"), Column::text(key), Column::csv("readings"), accuracy])
    };
    let true_at_80 = Column::estimates("true_at_80", "80% claims true", Format::Percent);
    let title = "Reading the opponents' roles (a blind guess names 25%, at a loss of 1.39)";
    let mut stages = table("inference", title, "stage").with_columns([Column::mean("log_loss"), true_at_80.clone()]);
    let mut opponents =
        table("inference_by_opponent", "The same, by whose role was read", "opponent").with_columns([true_at_80]);
    let columns = ["strategy", "stage", "about", "claims", "mean_claimed"].map(Column::csv);
    let mut calibration = Table::for_csv("calibration", columns).with_columns([Column::rate("came_true")]);
    for strategy in ranking {
        let name = &strategy.identity.name;
        for it in &strategy.inference {
            let at_80 = it.calibration.iter().find(|bin| bin.about == 0.8).map(|bin| bin.came_true);
            stages.rows.push(row![name, it.stage, it.readings, it.accuracy, it.log_loss, at_80]);
            for bin in &it.calibration {
                calibration.rows.push(row![name, it.stage, bin.about, bin.claims, bin.mean_claimed, bin.came_true]);
            }
        }
        for it in &strategy.inference_by_opponent {
            opponents.rows.push(row![name, &it.opponent, it.readings, it.accuracy, it.true_at_80]);
        }
    }
    if stages.rows.is_empty() {
        return;
    }
    report.table(stages);
    report.table(calibration);
    if !opponents.rows.is_empty() {
        report.table(opponents);
    }
    let is_too_sure = |bin: &Calibration| bin.about == 0.8 && bin.came_true.high < TOO_SURE;
    if ranking.iter().flat_map(|strategy| &strategy.inference).flat_map(|stage| &stage.calibration).any(is_too_sure) {
        report.note(
            "Claims fail more often than they should about an opponent who bluffs, or whose moves say nothing of its \
             role. A claim about random is no better than a guess.",
        );
    }
}
