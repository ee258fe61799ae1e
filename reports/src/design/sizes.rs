//! The report of `balance --players all`.

use shell_sprint_sim::design::{Analysis, BalanceResults, MeasureGroup};

use super::common::{side_by_side, with_card_values};
use super::headlines::{Headlines, with_its_change};
use super::{balance, ending, variants};
use crate::{Block, Report};

/// The report of `balance` at several table sizes.
pub fn report(tables: &[BalanceResults]) -> Report {
    let [first, ..] = tables else { return Report::new("Balance") };
    let subject = &first.subject;
    let mut report =
        Report::new(format!("Balance at each table size, played by {}, seed {}", subject.player, subject.seed));
    for results in tables {
        if let Some(finding) = results.findings.iter().find(|finding| finding.is_unfairness() || finding.is_all_clear())
        {
            let change = Headlines::of(results).changes.into_iter().take(1);
            let sentences: Vec<String> = std::iter::once(with_its_change(results, finding)).chain(change).collect();
            report.answer(format!("{} players. {}", results.subject.players, sentences.join(" ")));
        }
    }
    let endings: Vec<_> = tables.iter().map(|results| (&results.analysis, &results.findings[..])).collect();
    ending::summary(&endings).into_iter().for_each(|sentence| report.answer(sentence));
    balance::describe(&mut report, first);
    report.table(balance::measures(tables));

    let steps: Vec<String> = tables.iter().map(|results| results.subject.players.to_string()).collect();
    let analyses: Vec<&Analysis> = tables.iter().map(|results| &results.analysis).collect();
    variants::lines("players", &steps, &analyses).into_iter().for_each(|chart| report.chart(chart));
    let sides: Vec<_> =
        analyses.iter().map(|&analysis| (format!("{} players", analysis.players()), analysis)).collect();
    let largest = analyses[analyses.len() - 1];
    let groups = [
        MeasureGroup::Fairness,
        MeasureGroup::Pace,
        MeasureGroup::Ending,
        MeasureGroup::LuckAndSkill,
        MeasureGroup::Secrets,
    ];
    report.table(side_by_side("By table size", &with_card_values(&groups, largest, &analyses), &sides));

    for results in tables {
        let players = results.subject.players;
        let mut part = Report::default();
        part.heading(format!("{players} players"));
        balance::findings(&mut part, results);
        balance::sections(&mut part, results, true);
        for block in &mut part.blocks {
            if let Block::Table(table) = block {
                table.name = table.name.take().map(|name| format!("{name}-{players}"));
            }
        }
        report.blocks.append(&mut part.blocks);
    }
    report.heading("How to read this");
    report.note(format!("Each table size is tested by itself. These figures are for {} players.", largest.players()));
    balance::conclude(&mut report, &tables[tables.len() - 1]);
    report
}
