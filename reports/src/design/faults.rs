//! The faults of several analyses, told once for each cause.

use shell_sprint_sim::design::Finding;

use crate::words::listed;

/// One kind of fault, and the analyses that have it.
pub(super) struct Fault<'a, T> {
    /// The largest finding of this kind, and its analysis.
    pub worst: (T, &'a Finding),
    /// The other analyses that have a finding of this kind, in their order.
    pub others: Vec<T>,
}

/// Passes, stuck hands and stuck cards all come of cards that have no legal move.
fn cause(finding: &Finding) -> &str {
    if matches!(finding.kind, "passes" | "hand" | "card") { "no legal move" } else { finding.measure }
}

/// Groups the findings of `all` by cause, the most important first. A strong or weak card is no fault.
pub(super) fn by_cause<'a, T: Copy>(all: &[T], findings: impl Fn(T) -> &'a [Finding]) -> Vec<Fault<'a, T>> {
    let is_fault =
        |it: &&Finding| (!it.is_all_clear() || it.may_be_unfair) && !it.is_change() && it.kind != "card_value";
    let of_one = |place: usize| findings(all[place]).iter().filter(is_fault).map(move |finding| (place, finding));
    let mut found: Vec<(usize, &Finding)> = (0..all.len()).flat_map(of_one).collect();
    found.sort_by(|(_, a), (_, b)| a.cmp_importance(b));
    let mut faults: Vec<Fault<T>> = Vec::new();
    for (place, finding) in found {
        let covers = |told: &Finding| cause(told) == cause(finding) || (told.is_unfairness() && finding.may_be_unfair);
        if !faults.iter().any(|fault| covers(fault.worst.1)) {
            let has_it = |other: &usize| *other != place && of_one(*other).any(|(_, it)| cause(it) == cause(finding));
            let others = (0..all.len()).filter(has_it).map(|other| all[other]).collect();
            faults.push(Fault { worst: (all[place], finding), others });
        }
    }
    faults
}

/// The sentence that names the other table sizes with the same fault. It is empty if there are none.
pub(super) fn at_other_sizes(sizes: impl Iterator<Item = usize>) -> String {
    let sizes = listed(sizes);
    if sizes.is_empty() { sizes } else { format!(" That kind of fault also shows at {sizes} players.") }
}
