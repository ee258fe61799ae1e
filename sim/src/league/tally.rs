//! Adds up the sittings of a league that count.

use std::collections::HashMap;

use super::ledger::{Ledger, Sitting};
use crate::Moments;

/// What one entrant scored, in sixtieths.
#[derive(Clone, Default)]
pub(super) struct EntrantTally {
    pub points: Moments,
    pub wins: Moments,
    pub series_wins: Moments,
}

pub(super) struct LeagueTally {
    pub entrants: Vec<EntrantTally>,
    /// The [halves](Sitting::halves) of each entrant against each rival that it met.
    pub meetings: HashMap<(usize, usize), Moments>,
}

impl LeagueTally {
    pub fn of(ledger: &Ledger) -> Self {
        let mut tally =
            Self { entrants: vec![EntrantTally::default(); ledger.entrants.len()], meetings: HashMap::new() };
        ledger.counted().for_each(|sitting| tally.add(sitting, ledger));
        tally
    }

    /// All the chairs of one entrant are one observation.
    fn add(&mut self, sitting: &Sitting, ledger: &Ledger) {
        let chairs_of =
            |entrant: usize| sitting.chairs().filter(move |&(_, seated)| seated == entrant).map(|(chair, _)| chair);
        let entrants =
            sitting.chairs().filter(|&(chair, entrant)| chairs_of(entrant).next() == Some(chair)).map(|(_, it)| it);
        for entrant in entrants.clone() {
            let EntrantTally { points, wins, series_wins } = &mut self.entrants[entrant];
            let standings = || chairs_of(entrant).flat_map(|chair| sitting.standings(chair));
            let seats = standings().count() as i64;
            points.add(standings().map(|it| i64::from(it.sixtieths(&ledger.rules))).sum(), seats);
            wins.add(standings().map(|it| i64::from(it.share_of(0))).sum(), seats);
            if let Some(games) = ledger.format.series {
                let won = chairs_of(entrant).map(|chair| i64::from(sitting.series_won(chair, games, &ledger.rules)));
                series_wins.add(won.sum(), seats / games as i64);
            }
            for rival in entrants.clone().filter(|&rival| rival != entrant) {
                let halves = chairs_of(entrant)
                    .flat_map(|chair| chairs_of(rival).map(move |other| sitting.halves(chair, other)));
                let meetings = self.meetings.entry((entrant, rival)).or_default();
                meetings.add(halves.sum::<u32>().into(), seats * chairs_of(rival).count() as i64);
            }
        }
    }
}
