//! From a league's ledger to its table.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::Value;
use shell_sprint_bots::Fault;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_engine::Rules;

use super::FAULTS_THAT_EJECT;
use super::admission::Applicant;
use super::ledger::{EntrantRecord, Ledger, Sitting};
use super::ratings::Ratings;
use crate::log::{self, LoggedGame};
use crate::tournament::HeadToHead;
use crate::{Estimate, Moments, PlayedGame, Scale};

/// A bot of this call.
pub(super) struct Participant {
    pub name: String,
    /// Its place in the ledger, if it could be started.
    pub entrant: Option<usize>,
    /// The version of its files, if they could be read.
    version: Option<String>,
    /// Why it does not start.
    pub breakage: Option<Fault>,
    pub is_yardstick: bool,
}

impl Participant {
    pub fn new(
        Applicant { name, bot, is_yardstick }: &Applicant,
        entrant: Option<usize>,
        breakage: Option<Fault>,
    ) -> Self {
        let version = bot.as_ref().ok().map(|bot| bot.identity().version);
        Self { name: name.clone(), entrant, version, breakage, is_yardstick: *is_yardstick }
    }
}

/// A league's table.
#[derive(Clone, Debug, Serialize)]
pub struct LeagueResults {
    /// The version of the JSON.
    pub format: u32,
    /// That of the latest call that played, unless it was killed.
    pub seed: Option<u64>,
    /// The seats at the table.
    pub players: usize,
    /// The rules that were played by.
    pub rules: Rules,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// The entrant whose rating is 0. Without one, the ratings have an average of 0.
    pub anchor: Option<String>,
    /// Whether the folders are confined.
    pub sandbox: bool,
    /// How many games an entrant was to play, on average.
    pub games_each: u64,
    /// Of all the calls.
    pub games: u64,
    /// Those of them that do not count, since they had an ejected entrant or were played under other limits.
    pub games_set_aside: u64,
    /// The rated entrants from the best down, and then the others in the order of [`Status`].
    pub entrants: Vec<EntrantResult>,
    /// Each two rated entrants that met, both ways round, in the order of the ratings.
    pub head_to_head: Vec<HeadToHead>,
    /// Each call that played, from the first.
    pub calls: Vec<CallSeed>,
}

/// What one call played.
#[derive(Clone, Debug, Serialize)]
pub struct CallSeed {
    /// A call that was killed never told it.
    pub seed: Option<u64>,
    /// The games that it added.
    pub games: u64,
    /// Whether outside bots were confined.
    pub sandbox: bool,
}

/// Whether an entrant is in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It plays.
    Rated,
    /// It can play, but has no game that counts.
    Waiting,
    /// It faulted in too many games running.
    Ejected,
    /// It cannot be started.
    Broken,
}

/// How one entrant did. Only a rated one that has played has figures.
#[derive(Clone, Debug, Serialize)]
pub struct EntrantResult {
    /// Its folder's name, or a yardstick's.
    pub name: String,
    /// Whether it is in the table.
    pub status: Status,
    /// From 1.
    pub rank: Option<usize>,
    /// The best and the worst rank that it could hold.
    pub ranks: Option<[usize; 2]>,
    /// Its rating in Elo points.
    pub rating: Option<Estimate>,
    /// Points a game, among the entrants that it happened to meet.
    pub points: Option<Estimate>,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Option<Estimate>,
    /// The share of series won, if series are played.
    pub series_win_rate: Option<Estimate>,
    /// Its seats in games that count.
    pub games: u64,
    /// The games that it forfeited.
    pub faults: u64,
    /// Why it is broken or was ejected, or else its first fault.
    pub reason: Option<String>,
    /// What it was sent then, what it answered, and the end of its standard error.
    pub evidence: Option<String>,
    /// Changes whenever its play may have.
    pub version: Option<String>,
    /// Whether it is one of the organiser's bots.
    pub yardstick: bool,
    /// Whether it is told secrets.
    pub cheat: bool,
    /// The first game in which it did as badly as it ever has.
    pub lost_game: Option<LostGame>,
    /// Of an outside bot. They differ from run to run, so the JSON has them under `run`.
    #[serde(skip)]
    pub move_times: MoveTimes,
}

/// A game to learn from.
#[derive(Clone, Debug, Serialize)]
pub struct LostGame {
    /// Its number.
    pub game: u64,
    /// The entrant's.
    pub seat: usize,
    /// The whole game.
    #[serde(skip)]
    pub logged: LoggedGame,
}

impl LeagueResults {
    pub(super) fn new(ledger: &Ledger, participants: &[Participant], games_each: u64, anchor: Option<&str>) -> Self {
        let seats = ledger.seats();
        let mut rows: Vec<(Option<usize>, EntrantResult)> = participants
            .iter()
            .map(|it| (it.entrant, without_figures(it, it.entrant.map(|entrant| &ledger.entrants[entrant]))))
            .collect();
        let has_played = |(entrant, row): &(Option<usize>, EntrantResult)| {
            entrant.filter(|&it| row.status == Status::Waiting && seats[it] > 0)
        };
        let rated: Vec<usize> = rows.iter().filter_map(has_played).collect();
        let name = |place: usize| &*ledger.entrants[rated[place]].identity.name;
        let anchor = (0..rated.len()).find(|&place| Some(name(place)) == anchor);
        let ratings = Ratings::fit(ledger, &rated, anchor);
        let tally = Tally::of(ledger);
        for (entrant, row) in &mut rows {
            let Some(place) = rated.iter().position(|it| Some(*it) == *entrant) else { continue };
            let [points, wins, series_wins] = tally.scores[rated[place]];
            row.status = Status::Rated;
            row.series_win_rate = ledger.series.map(|_| series_wins.estimate(Scale::share(ledger.players)));
            row.rating = Some(ratings.estimate(place));
            row.ranks = Some(ratings.ranks(place));
            row.points = Some(points.estimate(Scale::points(&ledger.rules, ledger.players, 1)));
            row.win_rate = Some(wins.estimate(Scale::share(ledger.players)));
            row.games = seats[rated[place]];
        }
        let rating = |row: &EntrantResult| row.rating.map_or(f64::NEG_INFINITY, |rating| rating.mean);
        rows.sort_by(|(_, a), (_, b)| a.status.cmp(&b.status).then(rating(b).total_cmp(&rating(a))));
        (1..).zip(&mut rows[..rated.len()]).for_each(|(rank, (_, row))| row.rank = Some(rank));

        let ranking = &rows[..rated.len()];
        let pairs = ranking.iter().flat_map(|ours| ranking.iter().map(move |theirs| (ours, theirs)));
        let head_to_head = pairs.filter_map(|((entrant, ours), (rival, theirs))| {
            let halves = tally.meetings.get(&entrant.zip(*rival)?)?;
            let ahead = halves.estimate(Scale { unit: 2.0, ..Scale::RATE });
            Some(HeadToHead {
                strategy: ours.name.clone(),
                rival: theirs.name.clone(),
                meetings: halves.n as u64,
                ahead,
            })
        });
        let calls = ledger.calls.iter().filter(|call| call.games > 0);
        let calls: Vec<_> = calls
            .map(|call| CallSeed { seed: call.seed, games: call.games, sandbox: call.terms.has_sandbox() })
            .collect();
        Self {
            format: 1,
            seed: calls.last().and_then(|call| call.seed),
            players: ledger.players,
            rules: ledger.rules,
            series: ledger.series,
            anchor: anchor.map(|place| name(place).to_owned()),
            sandbox: ledger.terms.iter().any(|terms| terms.has_sandbox()),
            games_each,
            games: ledger.games(),
            games_set_aside: ledger.games() - (ledger.counted().count() * ledger.seating().games()) as u64,
            head_to_head: head_to_head.collect(),
            entrants: rows.into_iter().map(|(_, row)| row).collect(),
            calls,
        }
    }

    /// A log of the entrants' lost games.
    pub fn lost_games(&self) -> String {
        let lost = self.entrants.iter().filter_map(|entrant| entrant.lost_game.as_ref());
        let games: BTreeMap<u64, &LoggedGame> = lost.map(|lost| (lost.game, &lost.logged)).collect();
        let mut text = log::header(&self.rules, None);
        for &LoggedGame { number, ref bots, ref record, ref outcome, luck, ref faults, ref versions, .. } in
            games.into_values()
        {
            let names: &Vec<&str> = &bots.iter().map(String::as_str).collect();
            log::write_game(
                &mut text,
                &PlayedGame {
                    number,
                    deal: number,
                    series: None,
                    entrants: &[],
                    names,
                    record,
                    outcome,
                    luck,
                    faults,
                    versions,
                },
            );
        }
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl Ledger {
    /// Whether the saved results of its latest call are surely not those that it gives. Format 1 had no checksums, so
    /// this is how damage to such a ledger shows.
    pub fn contradicts(&self, results: &Value) -> bool {
        let (seats, tally) = (self.seats(), Tally::of(self));
        let has_record = |row: &Value| {
            self.entrants.iter().enumerate().any(|(entrant, EntrantRecord { identity, .. })| {
                let points = tally.scores[entrant][0].estimate(Scale::points(&self.rules, self.players, 1)).mean;
                row["name"] == identity.name && row["games"] == seats[entrant] && row["points"]["mean"] == points
            })
        };
        let calls = self.calls.iter().filter(|call| call.games > 0).count();
        let mut rated = results["entrants"].as_array().into_iter().flatten().filter(|row| row["rank"].is_u64());
        results["calls"].as_array().is_some_and(|saved| saved.len() == calls)
            && results["games"].as_u64() <= Some(self.games())
            && (results["games"] != self.games() || !rated.all(has_record))
    }
}

fn without_figures(participant: &Participant, record: Option<&EntrantRecord>) -> EntrantResult {
    let fault = record.and_then(|record| record.fault.as_ref()).map(|(fault, _)| fault);
    let (status, reason, evidence) = match (&participant.breakage, fault) {
        (Some(fault), _) if participant.version.is_none() => (Status::Broken, Some(fault.cause().to_owned()), None),
        (Some(fault), _) => {
            (Status::Broken, Some(format!("it could not be started: {}", fault.cause())), fault.evidence())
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
    let lost = record.and_then(|record| record.loss.as_ref());
    EntrantResult {
        name: participant.name.clone(),
        status,
        rank: None,
        ranks: None,
        rating: None,
        points: None,
        win_rate: None,
        series_win_rate: None,
        games: 0,
        faults: record.map_or(0, |record| record.faults),
        reason: reason.map(|reason| with_last_words(reason, evidence)),
        evidence: evidence.map(str::to_owned),
        version: record.map(|record| record.identity.version.clone()).or(participant.version.clone()),
        yardstick: participant.is_yardstick,
        cheat: record.is_some_and(|record| record.identity.cheat),
        lost_game: lost.map(|loss| LostGame { game: loss.game.number, seat: loss.seat, logged: loss.game.clone() }),
        move_times: record.map(|record| record.times.clone()).unwrap_or_default(),
    }
}

/// One line, which ends in the last that the bot wrote to standard error: that often names the mistake.
fn with_last_words(reason: String, evidence: Option<&str>) -> String {
    let last = evidence.and_then(|evidence| evidence.lines().last()?.strip_prefix("    "));
    let reason = last.map_or(reason.clone(), |last| format!("{reason} Its standard error ends: {}", last.trim()));
    reason.replace(char::is_control, "?")
}

struct Tally {
    /// Each entrant's points, its wins, and its series won.
    scores: Vec<[Moments; 3]>,
    /// By entrant and rival: see [`Sitting::halves`].
    meetings: HashMap<(usize, usize), Moments>,
}

impl Tally {
    fn of(ledger: &Ledger) -> Self {
        let mut tally = Self { scores: vec![Default::default(); ledger.entrants.len()], meetings: HashMap::new() };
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
            let standings = || chairs_of(entrant).flat_map(|chair| sitting.standings(chair));
            let seats = standings().count() as i64;
            self.scores[entrant][0].add(standings().map(|it| i64::from(it.sixtieths(&ledger.rules))).sum(), seats);
            self.scores[entrant][1].add(standings().map(|it| i64::from(it.share_of(0))).sum(), seats);
            if let Some(games) = ledger.series {
                let won = chairs_of(entrant).map(|chair| i64::from(sitting.series_won(chair, games, &ledger.rules)));
                self.scores[entrant][2].add(won.sum(), seats / games as i64);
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
