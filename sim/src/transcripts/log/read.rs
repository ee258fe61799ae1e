//! Reads a log, from this program or any other. A game is handed out only after it has been replayed and checked.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use shell_sprint_engine::{Rules, Series};

use super::game_line::{GameLine, replay};
use super::{FORMAT, LoggedGame};
use crate::{Error, MAX_SERIES, location};

/// The longest line, in bytes. The longest game takes under 1 MB.
pub const MAX_LINE: usize = 16 << 20;

#[derive(Deserialize)]
struct LogHeader {
    format: u32,
    #[serde(default)]
    rules: Rules,
    /// The seed is left as text, since another program's may be anything, of any size.
    seed: Option<Box<serde_json::value::RawValue>>,
}

/// The part of a game's line that says who played it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct LoggedPlayers {
    pub bots: Vec<String>,
    pub versions: Vec<String>,
    pub people: Vec<usize>,
}

/// A line that has been read and not yet handed out.
struct WaitingLine {
    line_number: u64,
    game: GameLine,
    series: Option<Series>,
}

/// Reads games one by one, in flat memory. A fault in the log is an [`Error::Failed`] that names its line.
pub struct Reader<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    name: String,
    line: Vec<u8>,
    line_number: u64,
    games: u64,
    /// The range of the numbers of the games that have been read or passed over so far.
    pub numbers_seen: Option<RangeInclusive<u64>>,
    /// The rules in the header.
    pub rules: Rules,
    /// The seed in the header, if it has one that we could have written.
    pub seed: Option<u64>,
    /// A series is read whole, since only its end tells how long it is.
    waiting: VecDeque<Result<WaitingLine, Error>>,
    /// The deal of the game that was last handed out, if the log says.
    pub deal: Option<u64>,
}

impl<'a> Reader<'a> {
    /// Reads the header. `name` is for messages.
    pub fn new(source: impl BufRead + Send + 'a, name: &str) -> Result<Self, Error> {
        let mut reader = Self {
            source: Box::new(source),
            name: name.to_owned(),
            line: Vec::new(),
            line_number: 0,
            games: 0,
            numbers_seen: None,
            rules: Rules::sprint(),
            seed: None,
            waiting: VecDeque::new(),
            deal: None,
        };
        let example = r#"{"format": 1, "rules": {}}"#;
        let header: LogHeader = reader
            .parse_next(&format!("a log's header, such as {example}"))?
            .ok_or_else(|| Error::Failed(format!("{name} is empty. A log begins with a line such as {example}.")))?;
        if header.format != FORMAT {
            let format = header.format;
            return Err(reader.fault(&format!(
                ": the log has format {format}, and this version reads {FORMAT}. Upgrade shell-sprint."
            )));
        }
        reader.rules = header.rules;
        reader.seed = header.seed.and_then(|seed| seed.get().parse().ok());
        Ok(reader)
    }

    /// The next game, or `None` at the end of the log.
    pub fn next_game(&mut self) -> Result<Option<LoggedGame>, Error> {
        self.next_where(|_| true)
    }

    /// Who sat where in the next game, which is not checked. That is far quicker than to read the game.
    pub(crate) fn next_players(&mut self) -> Result<Option<LoggedPlayers>, Error> {
        self.parse_next("a game")
    }

    /// The next game with this number. Those before it are not checked.
    pub fn find_game(&mut self, number: u64) -> Result<Option<LoggedGame>, Error> {
        // The games near it are read, since they may be of its series.
        let is_far = |found: &u64| found.abs_diff(number) > MAX_SERIES as u64;
        while self.waiting.is_empty() && self.read_line()? {
            match leading_number(&self.line).filter(is_far) {
                Some(found) => self.count(found),
                None => self.queue_line(),
            }
        }
        self.next_where(|found| found == number)
    }

    fn count(&mut self, number: u64) {
        self.games += 1;
        let (least, most) = self.numbers_seen.take().map_or((number, number), RangeInclusive::into_inner);
        self.numbers_seen = Some(least.min(number)..=most.max(number));
    }

    fn next_where(&mut self, wanted: impl Fn(u64) -> bool) -> Result<Option<LoggedGame>, Error> {
        while let Some(WaitingLine { line_number, game: line, series }) = self.next_waiting().transpose()? {
            let number = line.game.unwrap_or(self.games);
            self.count(number);
            if wanted(number) {
                self.deal = line.deal.as_u64();
                let place = || location(&self.name, Some(line_number));
                let mut game = replay(&self.rules, number, line)
                    .map_err(|fault| Error::Failed(format!("{} (game {number}){fault}", place())))?;
                game.record.set_series(series);
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn next_waiting(&mut self) -> Option<Result<WaitingLine, Error>> {
        if self.waiting.is_empty() {
            self.read_ahead();
        }
        if let Some(Ok(WaitingLine { game, series: None, .. })) = self.waiting.front()
            && let Some(number) = game.series.as_u64()
        {
            self.read_series(number, game.roles.len());
        }
        self.waiting.pop_front()
    }

    /// Reads the rest of the series whose first game waits, and tells each game where the series stands.
    fn read_series(&mut self, number: u64, players: usize) {
        let belongs = |it: &Result<WaitingLine, Error>| {
            it.as_ref().is_ok_and(|it| it.game.series.as_u64() == Some(number) && it.game.roles.len() == players)
        };
        while self.waiting.len() < MAX_SERIES && self.waiting.back().is_some_and(belongs) && self.read_ahead() {}
        let games = self.waiting.iter().take_while(|it| belongs(it)).count();
        let mut series = Series::new(games, players.max(1));
        for waiting in self.waiting.iter_mut().take(games).flatten() {
            waiting.series = Some(series);
            series = series.after(&self.rules, &waiting.game.standings(&self.rules));
        }
    }

    /// Reads one more line into `waiting`. Returns false at the end of the log.
    fn read_ahead(&mut self) -> bool {
        match self.read_line() {
            Ok(false) => return false,
            Ok(true) => self.queue_line(),
            Err(error) => self.waiting.push_back(Err(error)),
        }
        true
    }

    fn queue_line(&mut self) {
        let waiting = |game| WaitingLine { line_number: self.line_number, game, series: None };
        self.waiting.push_back(self.parse("a game").map(waiting));
    }

    /// Parses the next line that is not blank, which must be `what`. `None` at the end of the log.
    fn parse_next<T: DeserializeOwned>(&mut self, what: &str) -> Result<Option<T>, Error> {
        self.read_line()?.then(|| self.parse(what)).transpose()
    }

    /// Reads the next line that is not blank. Returns false at the end of the log.
    fn read_line(&mut self) -> Result<bool, Error> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read = self.source.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| self.fault(&format!(": cannot read it: {error}.")))?;
            if length > MAX_LINE {
                let megabytes = MAX_LINE >> 20;
                return Err(self.fault(&format!(": it is longer than {megabytes} MB, so this is not a game log.")));
            }
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    fn parse<T: DeserializeOwned>(&self, what: &str) -> Result<T, Error> {
        let text = self.text();
        // To check a whole line for UTF-8 is quicker than to check each of its strings.
        let parsed = str::from_utf8(text).map_or_else(|_| serde_json::from_slice(text), serde_json::from_str);
        let cause = |error| format!(": it is not {what}: {error}").replace(" at line 1 column ", " at column ");
        parsed.map_err(|error| self.fault(&cause(error)))
    }

    fn fault(&self, rest: &str) -> Error {
        Error::Failed(format!("{}{rest}", location(&self.name, Some(self.line_number))))
    }
}

/// The number of a game whose line begins with it, as ours do.
fn leading_number(line: &[u8]) -> Option<u64> {
    let digits = line.strip_prefix(br#"{"game":"#)?.split(|&byte| byte == b',').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}
