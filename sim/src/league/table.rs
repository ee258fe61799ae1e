//! From a league's ledger to its table.

use serde_json::Value;

use super::FAULTS_THAT_EJECT;
use super::ledger::{EntrantRecord, Ledger};
use super::ratings::Ratings;
use super::results::{EntrantResult, LeagueResults, Status};
use super::setup::{Applicant, LeagueSetup, Participant};
use super::sitting::SittingFormat;
use super::tally::{EntrantTally, tally};
use crate::Scale;
use crate::tournament::HeadToHead;

pub(super) fn results(ledger: &Ledger, participants: &[Participant], setup: &LeagueSetup) -> LeagueResults {
    let SittingFormat { players, series } = ledger.format;
    let (seats, tally) = (ledger.seats(), tally(ledger));
    let (mut rated, mut unrated) = (Vec::new(), Vec::new());
    for participant in participants {
        let row = without_figures(participant, participant.entrant.map(|entrant| &ledger.entrants[entrant]));
        match participant.entrant.filter(|&entrant| row.status == Status::Waiting && seats[entrant] > 0) {
            Some(entrant) => rated.push((entrant, row)),
            None => unrated.push(row),
        }
    }
    let anchor = rated.iter().position(|(_, row)| Some(&row.name) == setup.anchor.as_ref());
    let ratings = Ratings::fit(ledger, &rated.iter().map(|(entrant, _)| *entrant).collect::<Vec<_>>(), anchor);
    for (place, (entrant, row)) in rated.iter_mut().enumerate() {
        let EntrantTally { points, wins, series_wins, .. } = &tally[*entrant];
        row.status = Status::Rated;
        row.rating = Some(ratings.estimate(place));
        row.ranks = Some(ratings.ranks(place));
        row.points = Some(points.estimate(Scale::points(&ledger.rules, players, 1)));
        row.win_rate = Some(wins.estimate(Scale::share(players)));
        row.series_win_rate = series.map(|_| series_wins.estimate(Scale::share(players)));
        row.games = seats[*entrant];
    }
    let rating = |row: &EntrantResult| row.rating.map_or(0.0, |rating| rating.mean);
    rated.sort_by(|(_, a), (_, b)| rating(b).total_cmp(&rating(a)));
    (1..).zip(&mut rated).for_each(|(rank, (_, row))| row.rank = Some(rank));
    unrated.sort_by_key(|row| row.status);

    let pairs = rated.iter().flat_map(|ours| rated.iter().map(move |theirs| (ours, theirs)));
    let head_to_head = pairs.filter_map(|((entrant, ours), (rival, theirs))| {
        Some(HeadToHead::new(&ours.name, &theirs.name, tally[*entrant].meetings.get(rival)?))
    });
    let calls: Vec<_> = ledger.updates.iter().filter(|update| update.games > 0).cloned().collect();
    LeagueResults {
        format: 1,
        seed: calls.last().and_then(|update| update.seed),
        players,
        rules: ledger.rules,
        series,
        anchor: anchor.and(setup.anchor.clone()),
        sandbox: ledger.limits.iter().any(|limits| limits.has_sandbox()),
        games_each: setup.games_each,
        games: ledger.games(),
        games_set_aside: ledger.games() - (ledger.counted().count() * ledger.format.games()) as u64,
        head_to_head: head_to_head.collect(),
        entrants: rated.into_iter().map(|(_, row)| row).chain(unrated).collect(),
        calls,
    }
}

impl Ledger {
    /// Whether the saved results of its latest update are surely not those that it gives. Format 1 had no checksums, so
    /// this is how damage to such a ledger shows.
    pub fn contradicts(&self, results: &Value) -> bool {
        let (seats, tally) = (self.seats(), tally(self));
        let has_record = |row: &Value| {
            self.entrants.iter().enumerate().any(|(entrant, EntrantRecord { identity, .. })| {
                let points = tally[entrant].points.estimate(Scale::points(&self.rules, self.format.players, 1)).mean;
                row["name"] == identity.name && row["games"] == seats[entrant] && row["points"]["mean"] == points
            })
        };
        let updates = self.updates.iter().filter(|update| update.games > 0).count();
        let mut rated = results["entrants"].as_array().into_iter().flatten().filter(|row| row["rank"].is_u64());
        results["calls"].as_array().is_some_and(|saved| saved.len() == updates)
            && results["games"].as_u64() <= Some(self.games())
            && (results["games"] != self.games() || !rated.all(has_record))
    }
}

fn without_figures(participant: &Participant, record: Option<&EntrantRecord>) -> EntrantResult {
    let Applicant { name, bot, is_yardstick } = participant.applicant;
    let fault = record.and_then(|record| record.fault.as_ref());
    let (status, reason, evidence) = match (&participant.breakage, fault) {
        (Some(fault), _) if bot.is_err() => (Status::Broken, Some(fault.cause.clone()), None),
        (Some(fault), _) => {
            (Status::Broken, Some(format!("it could not be started: {}", fault.cause)), fault.evidence.as_deref())
        }
        (None, Some(fault)) if record.is_some_and(EntrantRecord::is_ejected) => {
            let reason = format!("it faulted in {FAULTS_THAT_EJECT} games running. The last time, {}", fault.cause);
            (Status::Ejected, Some(reason), fault.evidence.as_deref())
        }
        (None, fault) => (
            Status::Waiting,
            fault.map(|it| format!("in game {}, {}", it.game, it.cause)),
            fault.and_then(|it| it.evidence.as_deref()),
        ),
    };
    let version_of_files = || bot.as_ref().ok().map(|bot| bot.identity().version);
    EntrantResult {
        name: name.clone(),
        status,
        faults: record.map_or(0, |record| record.faults),
        reason: reason.map(|reason| with_end_of_stderr(reason, evidence)),
        evidence: evidence.map(str::to_owned),
        version: record.map(|record| record.identity.version.clone()).or_else(version_of_files),
        yardstick: *is_yardstick,
        cheat: record.is_some_and(|record| record.identity.cheat),
        lost_game: record.and_then(|record| record.lost_game.clone()),
        move_times: record.map(|record| record.times.clone()).unwrap_or_default(),
        ..EntrantResult::default()
    }
}

/// One line, which ends in the last that the bot wrote to standard error: that often names the mistake.
fn with_end_of_stderr(reason: String, evidence: Option<&str>) -> String {
    let last = evidence.and_then(|evidence| evidence.lines().last()?.strip_prefix("    "));
    let reason = last.map_or(reason.clone(), |last| format!("{reason} Its standard error ends: {}", last.trim()));
    reason.replace(char::is_control, "?")
}
