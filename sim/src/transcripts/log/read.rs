//! Reading a log, from this program or any other. A game is handed out only after it has been replayed and checked.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::ops::RangeInclusive;

use serde::Deserialize;
use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Card, Colour, Game, Key, Move, Outcome, Record, Rules, Series, Standing};

use super::{FORMAT, dice};
use crate::{Error, Location, MAX_SERIES};

/// The longest line, in bytes. The longest game takes under 1 MB.
pub const MAX_LINE: usize = 16 << 20;
const POINTS_TOLERANCE: f64 = 1e-6;

#[derive(Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    rules: Rules,
    /// Left as text, since another program's may be anything, of any size.
    seed: Option<Box<serde_json::value::RawValue>>,
}

#[derive(Deserialize)]
struct GameLine {
    game: Option<u64>,
    /// Another program may mean something else by these names, so one of another form is ignored.
    dice: Option<serde_json::Value>,
    deal: Option<serde_json::Value>,
    series: Option<serde_json::Value>,
    faults: Option<serde_json::Value>,
    versions: Option<serde_json::Value>,
    people: Option<serde_json::Value>,
    #[serde(default)]
    bots: Vec<String>,
    roles: Vec<Colour>,
    hands: Vec<Vec<Card>>,
    moves: Vec<TurnEntry>,
    board: Vec<Vec<Colour>>,
    points: Vec<f64>,
    #[serde(default)]
    stalled: bool,
    #[serde(default)]
    forfeits: Vec<usize>,
}

impl GameLine {
    fn series(&self) -> Option<u64> {
        self.series.as_ref()?.as_u64()
    }

    /// The standings that give its points, for the series to go on from. Any that give the same will do.
    fn standings(&self, rules: &Rules) -> Vec<Standing> {
        let scoring =
            |points: &f64| Standing::all().into_iter().find(|it| (it.points(rules) - points).abs() <= POINTS_TOLERANCE);
        self.points.iter().map(|points| scoring(points).unwrap_or(Standing::FORFEIT)).collect()
    }
}

/// The fields of a game's line that say who played it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Seating {
    pub bots: Vec<String>,
    pub versions: Vec<String>,
    pub people: Vec<usize>,
}

/// A line that has been read and not yet handed out.
struct Waiting {
    line_number: u64,
    game: GameLine,
    series: Option<Series>,
}

/// Names stay text here, so that a wrong one is reported with its turn.
#[derive(Deserialize)]
struct TurnEntry {
    #[serde(default)]
    pass: bool,
    card: Option<String>,
    turtle: Option<String>,
    drew: Option<String>,
}

/// A game that keeps the rules.
#[derive(Clone, Debug)]
pub struct LoggedGame {
    /// As the log gives it, or else its place in the log.
    pub number: u64,
    /// By seat. Empty if the log does not say.
    pub bots: Vec<String>,
    /// Its deal and every turn.
    pub record: Record,
    /// Each seat's standing, forfeits included.
    pub outcome: Outcome,
    /// The key of the dice that its bots had, if the log says.
    pub luck: Option<Key>,
    /// Why seats forfeited, as far as the log says.
    pub faults: Vec<GameFault>,
    /// The version of each seat's bot. It is empty if the log does not say.
    pub versions: Vec<String>,
    /// The seats that people had.
    pub people: Vec<usize>,
}

impl LoggedGame {
    /// Whether the move of this turn, counted from 1, is known to have been made at random for a seat that had forfeited.
    pub fn is_stand_ins(&self, turn: usize) -> bool {
        self.fault_of(self.record.history()[turn - 1].seat.into()).is_some_and(|fault| fault.turn <= turn)
    }

    /// The fault by which this seat forfeited, if it did and the log says why.
    pub fn fault_of(&self, seat: usize) -> Option<&GameFault> {
        self.faults.iter().find(|fault| fault.seat == seat)
    }
}

/// Reads games one by one, in flat memory. A fault in the log is an [`Error::Failed`] that names its line.
pub struct Reader<R> {
    source: R,
    name: String,
    line: Vec<u8>,
    line_number: u64,
    games: u64,
    numbers: Option<(u64, u64)>,
    rules: Rules,
    seed: Option<u64>,
    /// A series is read whole, since only its end tells how long it is.
    waiting: VecDeque<Result<Waiting, Error>>,
    deal: Option<u64>,
}

impl<R: BufRead> Reader<R> {
    /// Reads the header. `name` is for messages.
    pub fn new(source: R, name: &str) -> Result<Self, Error> {
        let mut reader = Self {
            source,
            name: name.to_owned(),
            line: Vec::new(),
            line_number: 0,
            games: 0,
            numbers: None,
            rules: Rules::sprint(),
            seed: None,
            waiting: VecDeque::new(),
            deal: None,
        };
        if !reader.next_line()? {
            return Err(Error::Failed(format!(
                "{name} is empty. A log begins with a line such as {{\"format\": 1, \"rules\": {{}}}}."
            )));
        }
        let header: Header = reader.parse("a log's header, such as {\"format\": 1, \"rules\": {}}")?;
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

    /// The rules in the header.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed in the header, if it has one that we could have written.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The deal of the game that was last handed out, if the log says.
    pub fn deal(&self) -> Option<u64> {
        self.deal
    }

    /// From the lowest to the highest number of the games read or passed over so far.
    pub fn numbers_seen(&self) -> Option<RangeInclusive<u64>> {
        self.numbers.map(|(least, most)| least..=most)
    }

    /// The next game, or `None` at the end of the log.
    pub fn next_game(&mut self) -> Result<Option<LoggedGame>, Error> {
        self.next_where(|_| true)
    }

    /// Who sat where in the next game, which is not checked. That is far quicker than to read the game.
    pub(crate) fn next_seating(&mut self) -> Result<Option<Seating>, Error> {
        self.next_line()?.then(|| self.parse("a game")).transpose()
    }

    /// The next game with this number. Those before it are not checked.
    pub fn find_game(&mut self, number: u64) -> Result<Option<LoggedGame>, Error> {
        self.next_where(|found| found == number)
    }

    fn next_where(&mut self, wanted: impl Fn(u64) -> bool) -> Result<Option<LoggedGame>, Error> {
        while let Some(Waiting { line_number, game: line, series }) = self.next_waiting().transpose()? {
            let number = line.game.unwrap_or(self.games);
            self.games += 1;
            let (least, most) = self.numbers.unwrap_or((number, number));
            self.numbers = Some((least.min(number), most.max(number)));
            if wanted(number) {
                self.deal = line.deal.as_ref().and_then(serde_json::Value::as_u64);
                let place = Location::new(&self.name, Some(line_number));
                let mut game = replay(&self.rules, number, line)
                    .map_err(|fault| Error::Failed(format!("{place} (game {number}){fault}")))?;
                game.record.set_series(series);
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn next_waiting(&mut self) -> Option<Result<Waiting, Error>> {
        if self.waiting.is_empty() {
            self.read_ahead();
        }
        if let Some(Ok(Waiting { game, series: None, .. })) = self.waiting.front()
            && let Some(number) = game.series()
        {
            self.read_series(number, game.roles.len());
        }
        self.waiting.pop_front()
    }

    /// Reads the rest of the series whose first game waits, and tells each game where the series stands.
    fn read_series(&mut self, number: u64, players: usize) {
        let belongs = |it: &Result<Waiting, Error>| {
            it.as_ref().is_ok_and(|it| it.game.series() == Some(number) && it.game.roles.len() == players)
        };
        while self.waiting.len() < MAX_SERIES && self.waiting.back().is_some_and(belongs) && self.read_ahead() {}
        let games = self.waiting.iter().take_while(|it| belongs(it)).count();
        let mut series = Series::new(games, players.max(1));
        for waiting in self.waiting.iter_mut().take(games).flatten() {
            waiting.series = Some(series);
            series = series.after(&self.rules, &waiting.game.standings(&self.rules));
        }
    }

    /// False at the end of the log.
    fn read_ahead(&mut self) -> bool {
        let Some(game) = self.next_line().and_then(|found| found.then(|| self.parse("a game")).transpose()).transpose()
        else {
            return false;
        };
        self.waiting.push_back(game.map(|game| Waiting { line_number: self.line_number, game, series: None }));
        true
    }

    /// Moves to the next line that is not blank.
    fn next_line(&mut self) -> Result<bool, Error> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read = self.source.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.line);
            match read.map_err(|error| self.fault(&format!(": cannot read it: {error}.")))? {
                0 => return Ok(false),
                length if length > MAX_LINE => {
                    return Err(
                        self.fault(&format!(": it is longer than {} MB, so this is not a game log.", MAX_LINE >> 20))
                    );
                }
                _ if self.text().is_empty() => {}
                _ => return Ok(true),
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    fn parse<T: for<'de> Deserialize<'de>>(&self, what: &str) -> Result<T, Error> {
        serde_json::from_slice(self.text()).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            self.fault(&format!(": it is not {what}: {cause}"))
        })
    }

    fn fault(&self, rest: &str) -> Error {
        Error::Failed(format!("{}{rest}", Location::new(&self.name, Some(self.line_number))))
    }
}

impl TurnEntry {
    fn take(&self, record: &mut Record) -> Result<(), Box<dyn std::error::Error>> {
        let play = match (self.pass, &self.card, &self.turtle) {
            (true, None, None) => None,
            (false, Some(card), Some(turtle)) => Some(Move { card: card.parse()?, turtle: turtle.parse()? }),
            _ => return Err("a turn is either a pass, or a card and a turtle".into()),
        };
        Ok(record.replay(play, self.drew.as_deref().map(str::parse).transpose()?)?)
    }
}

/// The error is the rest of a sentence that begins with the line.
fn replay(rules: &Rules, number: u64, mut line: GameLine) -> Result<LoggedGame, String> {
    let opening =
        Game::from_opening(rules, &line.roles, &line.hands).map_err(|breach| format!(", before turn 1: {breach}"))?;
    let mut record = Record::new(opening);
    for (turn, entry) in (1..).zip(&line.moves) {
        entry.take(&mut record).map_err(|breach| format!(", turn {turn}: {breach}"))?;
    }
    let outcome =
        check_end(record.game(), &mut line).map_err(|fault| format!(", after turn {}: {fault}", line.moves.len()))?;
    let luck = line.dice.as_ref().and_then(|digits| dice::from_digits(digits.as_str()?));
    let players = record.game().players();
    let mut faults: Vec<GameFault> = list_or_nothing(line.faults);
    faults.retain(|fault| line.forfeits.contains(&fault.seat) && (1..=line.moves.len() + 1).contains(&fault.turn));
    let versions = Some(list_or_nothing(line.versions)).filter(|list| list.len() == players).unwrap_or_default();
    let mut people: Vec<usize> = list_or_nothing(line.people);
    people.retain(|&seat| seat < players);
    Ok(LoggedGame { number, bots: line.bots, record, outcome, luck, faults, versions, people })
}

fn list_or_nothing<T: serde::de::DeserializeOwned>(field: Option<serde_json::Value>) -> Vec<T> {
    field.and_then(|value| serde_json::from_value(value).ok()).unwrap_or_default()
}

fn check_end(game: &Game, line: &mut GameLine) -> Result<Outcome, String> {
    let rules = game.rules();
    let players = game.players();
    if !game.is_over() {
        return Err(format!(
            "the moves stop, but the game goes on until {} turtles are on the cabbage, or it stalls",
            rules.finishers()
        ));
    }
    let mut outcome = game.outcome();
    if line.stalled != outcome.stalled {
        let truth = if outcome.stalled { "stalled" } else { "ended on the cabbage" };
        return Err(format!("`stalled` is {}, but the game {truth}", line.stalled));
    }
    if let Some(start) = line.board.first_mut() {
        start.sort_unstable();
    }
    let towers = game.board().towers(rules);
    if line.board != towers {
        return Err(format!("the board is not the one that the moves lead to, which is {}", serde_json::json!(towers)));
    }
    for &seat in &line.forfeits {
        *outcome.standings[..players]
            .get_mut(seat)
            .ok_or(format!("seat {seat} forfeits, but there is no such seat"))? = Standing::FORFEIT;
    }
    let points: Vec<f64> = outcome.standings[..players].iter().map(|standing| standing.points(rules)).collect();
    if line.points.len() != players
        || points.iter().zip(&line.points).any(|(ours, theirs)| (ours - theirs).abs() > POINTS_TOLERANCE)
    {
        return Err(format!("the points are {:?}, but the places on that board score {points:?}", line.points));
    }
    if ![0, players].contains(&line.bots.len()) {
        return Err(format!("there are {} bots for {players} seats", line.bots.len()));
    }
    Ok(outcome)
}
