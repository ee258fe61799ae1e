//! The report of `balance --players all`.

use shell_sprint_sim::design::MeasureGroup::{Ending, Fairness, LuckAndSkill, Pace, Secrets, Stones};
use shell_sprint_sim::design::{Analysis, BalanceResults};

use super::common::{side_by_side, with_card_values};
use super::faults::{self, Fault};
use super::headlines::{Headlines, in_full};
use super::{balance, variants};
use crate::{Block, LinkTarget, Report, Text};

/// The report of `balance` at several table sizes.
pub fn report(tables: &[BalanceResults]) -> Report {
    let ([first, ..], [.., last]) = (tables, tables) else { return Report::new("Balance") };
    let subject = &first.subject;
    let mut report =
        Report::new(format!("Balance at each table size, played by {}, seed {}", subject.player, subject.seed));
    for results in tables {
        if let Some(finding) = results.findings.iter().find(|finding| finding.is_unfairness() || finding.is_all_clear())
        {
            let fairness = size(results) + ". " + in_full(results, finding, true);
            let change = Headlines::of(results, true).changes.into_iter().take(1);
            report.answer(change.fold(fairness, |text, change| text + " " + change));
        }
    }
    let all: Vec<&BalanceResults> = tables.iter().collect();
    for Fault { worst: (results, finding), others } in faults::by_cause(&all, |results| &results.findings) {
        if !finding.is_unfairness() && !finding.is_all_clear() {
            let also = faults::at_other_sizes(others.iter().map(|results| results.subject.players));
            report.answer(Text::from("At ") + size(results) + ": " + in_full(results, finding, true) + also);
        }
    }
    balance::describe(&mut report, first);
    report.table(balance::measures(tables));

    let steps: Vec<String> = tables.iter().map(|results| results.subject.players.to_string()).collect();
    let analyses: Vec<&Analysis> = tables.iter().map(|results| &results.analysis).collect();
    variants::lines("players", &steps, &analyses).into_iter().for_each(|chart| report.chart(chart));
    let sides: Vec<_> =
        analyses.iter().map(|&analysis| (format!("{} players", analysis.players()), analysis)).collect();
    let groups = [Fairness, Pace, Ending, LuckAndSkill, Secrets, Stones];
    report.table(side_by_side("By table size", &with_card_values(&groups, &analyses), &sides));

    for results in tables {
        let players = results.subject.players;
        let mut part = Report::default();
        part.heading(format!("{players} players"));
        balance::findings(&mut part, results, true);
        balance::sections(&mut part, results, true);
        for block in &mut part.blocks {
            if let Block::Table(table) = block {
                table.name = table.name.take().map(|name| format!("{name}-{players}"));
            }
        }
        report.blocks.append(&mut part.blocks);
    }
    report.heading("How to read this");
    report
        .note(format!("Each table size is tested by itself. These figures are for {} players.", last.subject.players));
    balance::conclude(&mut report, last);
    report
}

/// Such as `2 players`, as a link to its section.
fn size(results: &BalanceResults) -> Text {
    let heading = format!("{} players", results.subject.players);
    Text::link(&heading, LinkTarget::Section(heading.clone()))
}
