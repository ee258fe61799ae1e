//! Which findings open the report of `balance`: one for each cause.

use shell_sprint_engine::Target;
use shell_sprint_sim::design::{BalanceResults, Finding};

use super::common::{format_of, sentence};
use super::ending;
use crate::Text;

/// How many findings open the report, and how many changes.
const MOST: usize = 4;

/// The findings as sentences, sorted by where they stand in the report.
#[derive(Default)]
pub(super) struct Headlines {
    /// The opening sentences about the rules themselves.
    pub own: Vec<Text>,
    /// The opening sentences about what differs from the other rules, or that nothing does.
    pub changes: Vec<Text>,
    /// The findings that share their cause with an opening one, or are smaller than those.
    pub further: Vec<Text>,
}

impl Headlines {
    /// `of_several` says that the report has other table sizes, so links must name the size.
    pub fn of(results: &BalanceResults, of_several: bool) -> Self {
        let (changes, mut own): (Vec<_>, Vec<_>) = results.findings.iter().partition(|finding| finding.is_change());
        // That the deck is fair comes first, since that is the question, unless its games do not even end.
        if own.iter().all(|finding| finding.kind != "stall") {
            own.sort_by_key(|finding| !finding.is_all_clear());
        }
        let mut headlines = Self::default();
        let mut told = Vec::new();
        for finding in own.into_iter().chain(changes.iter().copied()) {
            let cause = cause(results, finding);
            let list = if finding.is_change() { &mut headlines.changes } else { &mut headlines.own };
            // The findings of the ending come last, and no others crowd them out.
            if (list.len() >= MOST && !finding.is_of_the_ending()) || told.contains(&cause) {
                headlines.further.push(sentence(finding).into());
            } else {
                list.push(in_full(results, finding, of_several));
                told.push(cause);
            }
        }
        headlines.changes.extend(lack_of_changes(results, changes.is_empty()).map(Text::from));
        headlines
    }
}

/// A finding about the rules also says what the figure was under the other rules, if that is a finding too, and
/// links to a game that shows it.
pub(super) fn in_full(results: &BalanceResults, finding: &Finding, of_several: bool) -> Text {
    let before = results.against.as_ref().filter(|_| !finding.is_change()).and_then(|other| {
        let mut found = other.differences.iter().filter(|change| change.found);
        let change =
            found.find(|change| change.measure.name() == finding.measure && change.subject == finding.subject)?;
        let figure = format_of(change.measure.unit()).estimate(change.measure.of(&other.analysis)?.observed()?);
        Some(format!(" With {} the figure is {figure}.", other.name))
    });
    Text::from(sentence(finding))
        + before.unwrap_or_default()
        + ending::link_from(finding, &results.analysis, of_several)
}

/// A key that findings with one cause share: what one seat or colour gains the others lose, and a longer game has more
/// of everything.
fn cause<'a>(results: &'a BalanceResults, finding: &'a Finding) -> (&'a str, &'a str) {
    let has_odd_cards = |finding: &&Finding| {
        let analyses = results.against.iter().map(|other| &other.analysis).chain([&results.analysis]);
        let mut odd = analyses.flat_map(|analysis| analysis.odd_cards());
        odd.any(|card| matches!(card.target(), Target::Colour(colour) if colour.name() == finding.subject))
    };
    match finding.measure {
        "colour_win_rate" => {
            let culprit = std::iter::once(finding).chain(&results.findings).find(has_odd_cards);
            (finding.measure, culprit.map_or("", |culprit| &culprit.subject))
        }
        "turns" | "reshuffles" | "lead_changes" => ("turns", ""),
        "card_value" | "card_unplayable" => (finding.measure, &finding.subject),
        measure => (measure, ""),
    }
}

fn lack_of_changes(results: &BalanceResults, none_found: bool) -> Option<String> {
    let other = results.against.as_ref()?;
    let name = &other.name;
    match (other.analysis.games, other.analysis.interrupted) {
        (0, _) => Some(format!("The rules of {name} were not played, so no change from them was looked for.")),
        (_, true) => Some(format!("The rules of {name} were only partly played, so changes may have been missed.")),
        _ => none_found
            .then(|| format!("Against {name}, no change was found that is both real and large enough to matter.")),
    }
}
