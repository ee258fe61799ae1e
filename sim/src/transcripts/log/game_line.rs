//! One game's line of a log, and the replay that checks it against the rules.

use serde::Deserialize;
use serde_json::Value;
use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Card, Colour, Game, Move, Outcome, Record, Rules, Standing};

use super::word::Word;
use super::{LoggedGame, dice};

const POINTS_TOLERANCE: f64 = 1e-6;

#[derive(Deserialize)]
pub(super) struct GameLine {
    pub game: Option<u64>,
    /// Another program may mean something else by these names, so one of another form is ignored.
    #[serde(default)]
    dice: Value,
    #[serde(default)]
    pub deal: Value,
    #[serde(default)]
    pub series: Value,
    faults: Option<Value>,
    versions: Option<Value>,
    people: Option<Value>,
    move_ms: Option<Value>,
    hinted: Option<Value>,
    #[serde(default)]
    bots: Vec<String>,
    pub roles: Vec<Colour>,
    hands: Vec<Vec<Word<Card>>>,
    moves: Vec<LoggedTurn>,
    board: Vec<Vec<Colour>>,
    points: Vec<f64>,
    #[serde(default)]
    stalled: bool,
    #[serde(default)]
    forfeits: Vec<usize>,
}

impl GameLine {
    fn opening(&self, rules: &Rules) -> Result<Game, Box<dyn std::error::Error>> {
        let hand = |names: &Vec<Word<Card>>| names.iter().map(|name| name.meaning(rules)).collect();
        Ok(Game::from_opening(rules, &self.roles, &self.hands.iter().map(hand).collect::<Result<Vec<_>, _>>()?)?)
    }

    /// The standings that give its points, for the series to go on from. Any that give the same will do.
    pub fn standings(&self, rules: &Rules) -> Vec<Standing> {
        let scoring =
            |points: &f64| Standing::all().into_iter().find(|it| (it.points(rules) - points).abs() <= POINTS_TOLERANCE);
        self.points.iter().map(|points| scoring(points).unwrap_or(Standing::FORFEIT)).collect()
    }
}

#[derive(Deserialize)]
struct LoggedTurn {
    #[serde(default)]
    pass: bool,
    card: Option<Word<Card>>,
    turtle: Option<Word<Colour>>,
    drew: Option<Word<Card>>,
}

/// The game in a line that was kept without its log. `None` if it is no game of these rules.
pub(crate) fn parse_game(rules: &Rules, text: &str) -> Option<LoggedGame> {
    let line: GameLine = serde_json::from_str(text).ok()?;
    replay(rules, line.game.unwrap_or(0), line).ok()
}

impl LoggedTurn {
    fn take(&self, record: &mut Record) -> Result<(), Box<dyn std::error::Error>> {
        let rules = record.game().rules();
        let play = match (self.pass, &self.card, &self.turtle) {
            (true, None, None) => None,
            (false, Some(card), Some(turtle)) => {
                Some(Move { card: card.meaning(rules)?, turtle: turtle.meaning(rules)? })
            }
            _ => return Err("a turn is either a pass, or a card and a turtle".into()),
        };
        let drew = self.drew.as_ref().map(|name| name.meaning(rules)).transpose()?;
        Ok(record.replay(play, drew)?)
    }
}

/// Checks every turn and the end. The error is the rest of a sentence that begins by naming the line.
pub(super) fn replay(rules: &Rules, number: u64, mut line: GameLine) -> Result<LoggedGame, String> {
    let opening = line.opening(rules).map_err(|breach| format!(", before turn 1: {breach}"))?;
    let mut record = Record::new(opening);
    for (turn, entry) in (1..).zip(&line.moves) {
        entry.take(&mut record).map_err(|breach| format!(", turn {turn}: {breach}"))?;
    }
    let outcome =
        check_end(record.game(), &mut line).map_err(|fault| format!(", after turn {}: {fault}", line.moves.len()))?;
    let luck = line.dice.as_str().and_then(dice::from_digits);
    let players = record.game().players();
    let mut faults: Vec<GameFault> = list_or_nothing(line.faults);
    faults.retain(|fault| line.forfeits.contains(&fault.seat) && (1..=line.moves.len() + 1).contains(&fault.turn));
    let versions = Some(list_or_nothing(line.versions)).filter(|list| list.len() == players).unwrap_or_default();
    let mut people: Vec<usize> = list_or_nothing(line.people);
    people.retain(|&seat| seat < players);
    let turns = line.moves.len();
    let move_ms = Some(list_or_nothing(line.move_ms)).filter(|list| list.len() == turns).unwrap_or_default();
    let hinted = list_or_nothing(line.hinted);
    Ok(LoggedGame { number, bots: line.bots, record, outcome, luck, faults, versions, people, move_ms, hinted })
}

fn list_or_nothing<T: serde::de::DeserializeOwned>(list: Option<Value>) -> Vec<T> {
    list.and_then(|value| serde_json::from_value(value).ok()).unwrap_or_default()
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
