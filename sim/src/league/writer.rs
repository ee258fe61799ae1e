//! Adds lines to a league's ledger, in memory and in its store, and adds its games to the log and the records.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use shell_sprint_bots::exec::Activity;

use super::FAULTS_THAT_EJECT;
use super::ledger::Ledger;
use super::line::{LedgerLine, SittingLine, StoredFault, StoredLoss};
use super::sitting::SittingGame;
use crate::playing::played::GameSummary;
use crate::transcripts::transcript::BotLabels;
use crate::{ByTranscript, Error, PlayedGame, Transcript, log};

/// Where a league is kept.
pub trait LeagueStore {
    /// Whether it takes a log, and whether it takes records.
    fn takes_games(&self) -> ByTranscript<bool>;

    /// Is called once nothing can refuse the update, and before any line. Until then, no file may change.
    fn begin(&mut self) -> Result<(), Error>;

    /// Keeps a line for [`Ledger::read`], after the text of its games for the log and the records.
    fn add(&mut self, line: &str, games: ByTranscript<Option<&[u8]>>) -> Result<(), Error>;

    /// Makes all that it has been given durable, and keeps what the bots have written since it was last called.
    fn save(&mut self, activities: &BTreeMap<String, Activity>) -> Result<(), Error>;
}

pub(super) struct LedgerWriter<'a> {
    pub ledger: Ledger,
    pub store: &'a mut dyn LeagueStore,
    /// The games that the ledger had before this update.
    pub games_before: u64,
    /// The lines that wait until nothing can refuse the update any more. It is `None` from then on.
    held_back: Option<Vec<String>>,
    /// The games of the line that is about to be written.
    transcript: Transcript,
    /// The labels are made for the first game, by when every entrant is in the ledger.
    labels: Option<BotLabels>,
}

impl<'a> LedgerWriter<'a> {
    pub fn new(ledger: Ledger, store: &'a mut dyn LeagueStore) -> Self {
        let (games_before, transcript) = (ledger.games(), Transcript::new(store.takes_games()));
        Self { ledger, store, games_before, held_back: Some(Vec::new()), transcript, labels: None }
    }

    pub fn new_games(&self) -> u64 {
        self.ledger.games() - self.games_before
    }

    pub fn has_begun(&self) -> bool {
        self.held_back.is_none()
    }

    /// Hands the store the lines that were held back.
    pub fn begin(&mut self) -> Result<(), Error> {
        let Some(lines) = self.held_back.take() else { return Ok(()) };
        self.store.begin()?;
        lines.iter().try_for_each(|line| self.store.add(line, ByTranscript::default()))
    }

    pub fn write(&mut self, line: LedgerLine) -> Result<(), Error> {
        let text = serde_json::to_string(&line).expect("a line is plain data");
        match &mut self.held_back {
            Some(lines) => lines.push(text),
            None => self.store.add(&text, self.transcript.texts())?,
        }
        self.transcript = self.transcript.blank_as_large();
        self.ledger.apply(line).expect("an update's own lines fit its ledger");
        Ok(())
    }

    /// `table` has the entrant in each chair.
    pub fn write_sitting(&mut self, table: &[usize], games: &[SittingGame]) -> Result<(), Error> {
        let Ledger { rules, format, entrants, .. } = &self.ledger;
        let mut worst_places: BTreeMap<_, _> = table.iter().map(|&it| (it, entrants[it].worst_place())).collect();
        let mut line = SittingLine { table: table.to_vec(), ..SittingLine::default() };
        for (game, SittingGame { game: stepped, faults }) in games.iter().enumerate() {
            let number = self.ledger.games() + game as u64;
            let chairs = format.chairs(game);
            let seated: Vec<usize> = chairs.iter().map(|&chair| table[chair]).collect();
            let identities = || seated.iter().map(|&entrant| &entrants[entrant].identity);
            let played = PlayedGame {
                number,
                deal: number,
                series: format.series.map(|_| number - format.leg(game) as u64),
                entrants: &chairs.iter().map(|&chair| chair as u8).collect::<Vec<_>>(),
                names: &identities().map(|it| &*it.name).collect::<Vec<_>>(),
                record: stepped.record(),
                outcome: &stepped.outcome(),
                luck: Some(stepped.luck()),
                faults: stepped.faults(),
                versions: &identities().map(|it| it.version.clone()).collect::<Vec<_>>(),
            };
            if self.transcript.is_wanted() {
                let names = || entrants.iter().map(|it| &*it.identity.name).collect::<Vec<_>>();
                let labels = self.labels.get_or_insert_with(|| BotLabels::new(rules, &names(), Vec::new()));
                self.transcript.write(labels, &GameSummary::of(&played), &seated, || played.record);
            }
            let mut standings = vec![0; table.len()];
            for (&chair, standing) in chairs.iter().zip(played.outcome.standings) {
                standings[chair] = standing.index() as u8;
                if standing.ahead() > worst_places[&table[chair]] {
                    worst_places.insert(table[chair], standing.ahead());
                    line.losses.push(StoredLoss { game, chair, line: log_line(&played) });
                }
            }
            line.standings.push(standings);
            for &(chair, ref fault) in faults {
                // A report quotes an entrant's first fault, or the one that ejected it.
                let record = &entrants[table[chair]];
                let earlier = line.faults.iter().filter(|it| table[it.chair] == table[chair]).count() as u32;
                let is_first = record.faults == 0 && earlier == 0;
                let may_eject = record.faults_running + earlier + 1 >= FAULTS_THAT_EJECT;
                let evidence = fault.evidence.clone().filter(|_| is_first || may_eject);
                line.faults.push(StoredFault { game, chair, cause: fault.cause.clone(), evidence });
            }
        }
        self.write(LedgerLine::Sitting(line))
    }
}

fn log_line(game: &PlayedGame) -> Box<RawValue> {
    let mut line = Vec::new();
    log::write_game(&mut line, game);
    serde_json::from_slice(&line).expect("a log's line is JSON")
}
