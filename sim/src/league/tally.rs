//! Adds up the sittings of a league that count.

use std::collections::HashMap;

use super::ledger::Ledger;
use crate::Moments;

/// What one entrant scored, in sixtieths.
#[derive(Clone, Default)]
pub(super) struct EntrantTally {
    pub points: Moments,
    pub wins: Moments,
    pub series_wins: Moments,
    /// Its [halves](super::ledger::Sitting::halves) against each rival that it met.
    pub meetings: HashMap<usize, Moments>,
}

/// The tally of each entrant. All its chairs in a sitting are one observation.
pub(super) fn tally(ledger: &Ledger) -> Vec<EntrantTally> {
    let mut tally = vec![EntrantTally::default(); ledger.entrants.len()];
    for sitting in ledger.counted() {
        let chairs_of = |entrant: usize| sitting.chairs().filter(move |&(_, it)| it == entrant).map(|(chair, _)| chair);
        let first_chairs = sitting.chairs().filter(|&(chair, entrant)| chairs_of(entrant).next() == Some(chair));
        for (_, entrant) in first_chairs.clone() {
            let EntrantTally { points, wins, series_wins, meetings } = &mut tally[entrant];
            let standings = || chairs_of(entrant).flat_map(|chair| sitting.standings(chair));
            let seats = standings().count() as i64;
            points.add(standings().map(|it| i64::from(it.sixtieths(&ledger.rules))).sum(), seats);
            wins.add(standings().map(|it| i64::from(it.share_of(0))).sum(), seats);
            if let Some(games) = ledger.format.series {
                let won = chairs_of(entrant).map(|chair| i64::from(sitting.series_won(chair, games, &ledger.rules)));
                series_wins.add(won.sum(), seats / games as i64);
            }
            for (_, rival) in first_chairs.clone().filter(|&(_, rival)| rival != entrant) {
                let pairs = chairs_of(entrant).flat_map(|chair| chairs_of(rival).map(move |other| (chair, other)));
                let halves: u32 = pairs.map(|(chair, other)| sitting.halves(chair, other)).sum();
                meetings.entry(rival).or_default().add(halves.into(), seats * chairs_of(rival).count() as i64);
            }
        }
    }
    tally
}
