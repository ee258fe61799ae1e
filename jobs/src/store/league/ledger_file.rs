//! A league's ledger as a file: a header, and then a line of JSON for each thing that has happened.
//!
//! Each line ends in a `check`, which is a hash of that line and of all before it. Format 1 had none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use shell_sprint_bots::Monitor;
use shell_sprint_engine::Rules;
use shell_sprint_sim::league::Ledger;
use shell_sprint_sim::{Error, FileMark, location};

use crate::store::output::{LEDGER, OutputFile, RESULTS, lines_from};

const FORMAT: u64 = 2;
/// The line of the longest sitting is shorter than this.
const MOST_LINE_BYTES: usize = 64 << 20;
const AFRESH: &str = "choose another --out, or pass --force to begin the league again.";

/// The ledger's first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct LedgerHeader {
    format: u64,
    players: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    series: Option<usize>,
    pub rules: Rules,
}

/// A line that names a log or records as this league's, so that a later update may add to the file.
#[derive(Serialize, Deserialize)]
pub struct TranscriptEnd {
    #[serde(rename = "writes")]
    pub name: String,
    /// How far the file reached. Format 1 does not say.
    #[serde(default)]
    pub end: Option<FileMark>,
}

/// The check of the latest line, and how many lines there are.
#[derive(Clone, Default)]
pub struct CheckChain {
    check: String,
    pub lines: u64,
}

impl CheckChain {
    /// Takes the next line, a JSON object, and gives it as it is stored.
    pub fn seal(&mut self, line: &str) -> String {
        self.check = format!("{:.16x}", Sha256::new().chain_update(&self.check).chain_update(line).finalize());
        self.lines += 1;
        format!("{},\"check\":\"{}\"}}\n", line.strip_suffix('}').unwrap_or(line), self.check)
    }
}

/// A league's file as it was found.
pub struct SavedLeague {
    pub(super) header: LedgerHeader,
    pub(super) chain: CheckChain,
    /// Where its whole lines end. It is 0 for a new league.
    bytes: u64,
    pub(super) games: u64,
    /// The league's logs and records by name, each with how far it is known to have reached.
    pub(super) transcripts: BTreeMap<String, Option<FileMark>>,
}

/// The names of the logs and records in these lines, whether or not they are sound.
fn named_in(lines: impl Iterator<Item = io::Result<Vec<u8>>>) -> BTreeSet<String> {
    let whole = lines.map_while(|line| line.ok().filter(|line| line.ends_with(b"\n")));
    whole.flat_map(|line| serde_json::from_slice(&line)).map(|it: TranscriptEnd| it.name).collect()
}

/// The logs and records of the league in a folder.
pub fn transcripts_in(folder: &Path) -> Vec<PathBuf> {
    let names = lines_from(&folder.join(LEDGER), 0, MOST_LINE_BYTES).map(named_in).unwrap_or_default();
    names.iter().flat_map(|name| folder.join(name).canonicalize()).collect()
}

impl SavedLeague {
    /// The league in a folder, which must be of this game, or else a new one.
    pub fn read(
        folder: Option<&Path>,
        rules: &Rules,
        players: usize,
        series: Option<usize>,
        monitor: &Monitor,
    ) -> Result<(Self, Ledger), Error> {
        let header = LedgerHeader { format: FORMAT, players, series, rules: *rules };
        let mut saved = Self { header, chain: CheckChain::default(), bytes: 0, games: 0, transcripts: BTreeMap::new() };
        let mut ledger = Ledger::new(rules, players, series);
        let Some((folder, path)) = folder.map(|it| (it, it.join(LEDGER))).filter(|(_, path)| path.exists()) else {
            return Ok((saved, ledger));
        };
        let unreadable =
            |error| Error::BadInput(format!("cannot read {}: {error}. Choose another --out.", path.display()));
        let mut lines = lines_from(&path, 0, MOST_LINE_BYTES).map_err(unreadable)?;
        while let Some(line) = lines.next().transpose().map_err(unreadable)? {
            // An update that was killed may have left half a line.
            if !line.ends_with(b"\n") && line.len() < MOST_LINE_BYTES && !saved.is_new() {
                break;
            }
            let place = location(path.display(), Some(saved.chain.lines + 1));
            let text = str::from_utf8(&line).unwrap_or_default().trim_end();
            let problem = match saved.is_new() {
                true => saved.take_header(text).err(),
                false if saved.take(text, &mut ledger).is_some() => None,
                false => Some(saved.damage(folder, named_in([Ok(line.clone())].into_iter().chain(&mut lines)))),
            };
            problem.map_or(Ok(()), |problem| Err(Error::BadInput(format!("{place}: {problem}"))))?;
            saved.bytes += line.len() as u64;
        }
        saved.games = ledger.games();
        saved.compare_with_results(folder, &ledger, monitor)?;
        Ok((saved, ledger))
    }

    pub fn is_new(&self) -> bool {
        self.bytes == 0
    }

    /// Takes the next line as it is stored, and gives it without its check if that is right.
    fn unseal(&mut self, stored: &str) -> Option<String> {
        if self.header.format != FORMAT {
            self.chain.lines += 1;
            return Some(stored.to_owned());
        }
        let line = format!("{}}}", stored.rsplit_once(",\"check\":")?.0);
        (self.chain.seal(&line).trim_end() == stored).then_some(line)
    }

    fn take_header(&mut self, stored: &str) -> Result<(), String> {
        let foreign = || format!("this is not the start of a league, or is damaged. Restore the file, {AFRESH}");
        let found: Value = serde_json::from_str(stored).map_err(|_| foreign())?;
        self.header.format = match found["format"].as_u64() {
            Some(1) if found.get("check").is_none() => 1,
            Some(format) if format > FORMAT => {
                return Err(format!("the league has format {format}, which needs a newer shell-sprint."));
            }
            _ => FORMAT,
        };
        let saved: LedgerHeader =
            self.unseal(stored).and_then(|line| serde_json::from_str(&line).ok()).ok_or_else(foreign)?;
        let changes = saved.rules.changes_from(&self.header.rules);
        let mut settings: Vec<String> = changes.iter().map(|(key, value)| format!("--set {key}={value}")).collect();
        settings.extend((saved.players != self.header.players).then(|| format!("--players {}", saved.players)));
        let series = || saved.series.map_or("no --series".into(), |games| format!("--series {games}"));
        settings.extend((saved.series != self.header.series).then(series));
        if settings.is_empty() {
            return Ok(());
        }
        Err(format!("this league is of another game. To go on with it, give {}. Or {AFRESH}", settings.join(" ")))
    }

    fn take(&mut self, stored: &str, ledger: &mut Ledger) -> Option<()> {
        let line = self.unseal(stored)?;
        if !ledger.read(&line) {
            let TranscriptEnd { name, end } = serde_json::from_str(&line).ok()?;
            self.transcripts.insert(name, end);
        }
        Some(())
    }

    /// What to do about a damaged line. `named_later` are the logs and records that it and the lines after it name.
    fn damage(&self, folder: &Path, named_later: BTreeSet<String>) -> String {
        // A file can be cut back with the ledger only if the lines that stay say where it stood.
        let mut files: Vec<&String> = self.transcripts.keys().chain(&named_later).collect();
        files.retain(|name| !matches!(self.transcripts.get(*name), Some(Some(_))) && folder.join(name).exists());
        files.dedup();
        let moves = files.iter().map(|name| format!(" Then also move {} away.", folder.join(name).display()));
        let advice = "Restore the file, or delete this line and all after it to play those games again.";
        format!("the league is damaged here. {advice}{}", moves.collect::<String>())
    }

    /// No check can show that lines are missing from the end, but the table that was last written can.
    fn compare_with_results(&self, folder: &Path, ledger: &Ledger, monitor: &Monitor) -> Result<(), Error> {
        let results = File::open(folder.join(RESULTS)).map(|file| BufReader::new(file.take(1 << 30)));
        let results: Value = results.ok().and_then(|file| serde_json::from_reader(file).ok()).unwrap_or_default();
        let (path, table) = (folder.join(LEDGER), folder.join(RESULTS));
        let (path, table) = (path.display(), table.display());
        if self.header.format < FORMAT && ledger.contradicts(&results) {
            refuse!("{path} is damaged: it does not give the table in {table}. Restore it, {AFRESH}");
        }
        let has_fewer = |then: &Value, now: u64| then.as_u64() > Some(now) && !self.is_new();
        if has_fewer(&results["run"]["ledger_lines"], self.chain.lines) || has_fewer(&results["games"], self.games) {
            monitor.notify(&format!(
                "warning: {path} has lost its last lines since {table} was written. What they held is played again, \
                 so the table may change."
            ));
        }
        Ok(())
    }

    /// Writes the header of a new league, or gives each line of an older format its check. Returns the end of the file.
    pub fn bring_up_to_date(&self, file: &mut OutputFile) -> Result<(CheckChain, u64), Error> {
        if !self.is_new() && self.header.format == FORMAT {
            return Ok((self.chain.clone(), self.bytes));
        }
        let (mut chain, mut bytes, path) = (CheckChain::default(), 0, file.path.clone());
        let header = json!(LedgerHeader { format: FORMAT, ..self.header.clone() }).to_string();
        let mut copy = |new: &mut dyn io::Write| {
            let old = lines_from(&path, 0, MOST_LINE_BYTES)?.take(self.chain.lines as usize).skip(1);
            for line in [Ok(header.clone().into_bytes())].into_iter().chain(old) {
                let sealed = chain.seal(String::from_utf8_lossy(&line?).trim_end());
                bytes += sealed.len() as u64;
                new.write_all(sealed.as_bytes())?;
            }
            Ok(())
        };
        file.replace(|new| copy(new).map_err(|error: io::Error| Error::writing(path.display(), &error)))?;
        Ok((chain, bytes))
    }
}
