//! The checks, in their order.

use std::time::{Duration, Instant};

use shell_sprint_bots::{BotContext, BotSpec, PreparedBot, Progress};
use shell_sprint_engine::{Game, Key, Rules, TURTLES};

use super::corners::{self, TestGame};
use super::results::{Check, CheckResults, Grade, Problem};
use super::tested::TestedPlayer;
use crate::Error;

/// The games at each other table size, and under each other set of rules.
const GAMES_ELSEWHERE: u64 = 3;
/// After this many checks that kept us waiting and then failed, the rest are skipped.
const MOST_TIMEOUTS: usize = 3;

/// Puts one bot through every check.
pub struct Checker<'a> {
    spec: &'a BotSpec,
    context: BotContext,
    prepared: PreparedBot,
    key: Key,
    results: CheckResults,
    timeouts_left: usize,
}

impl<'a> Checker<'a> {
    /// Prepares the bot. `key` decides every game.
    pub fn new(spec: &'a BotSpec, context: BotContext, key: Key) -> Result<Self, Error> {
        let prepared = spec.prepare(&context)?;
        Ok(Self { spec, context, prepared, key, results: CheckResults::default(), timeouts_left: MOST_TIMEOUTS })
    }

    /// Makes every check, with this many ordinary `games`. An interrupt skips those that are left.
    pub fn check_all(mut self, games: u64, at_every_size: bool) -> CheckResults {
        let rules = *self.context.rules();
        let players = self.context.players();
        let key = self.key;
        let mut tested = self.new_player(&self.prepared);
        let mut played = Vec::new();
        self.check("ordinary games", Grade::Fault, &mut tested, |tested| {
            play_games(tested, &rules, players, games, key.child(0), &mut played)
        });
        self.results.games = played.len() as u64;
        if tested.times.is_empty() && !self.results.passed() {
            self.timeouts_left = 0;
        }
        let corners = corners::positions(&rules, players, key.child(1));
        for (name, cases) in corners.iter().filter(|(_, cases)| !cases.is_empty()) {
            self.check(name, Grade::Fault, &mut tested, |tested| {
                cases.iter().try_for_each(|case| tested.answer(case, false))
            });
        }
        self.check_protocol(&mut tested, &played);
        self.results.times = tested.times;
        self.check_repetition(&played);

        for size in (2..=TURTLES).filter(|&size| at_every_size && size != players && rules.seat(size).is_ok()) {
            self.check_elsewhere(&format!("a table of {size}"), Grade::Fault, &rules, size);
        }
        for (name, other) in corners::other_rules().iter().filter(|(_, other)| *other != rules) {
            self.check_elsewhere(name, Grade::Warning, other, players);
        }
        self.report("", true);
        self.results
    }

    /// Makes one check. `failure` is what a problem counts as.
    fn check(
        &mut self,
        name: &str,
        failure: Grade,
        tested: &mut TestedPlayer,
        work: impl FnOnce(&mut TestedPlayer) -> Result<(), Problem>,
    ) -> Grade {
        if self.is_over() {
            return self.note(name, Grade::Skipped, 0, None);
        }
        self.report(name, false);
        let start = Instant::now();
        let earlier = tested.times.len();
        let problem = work(tested).err();
        let waited = start.elapsed().saturating_sub(tested.times[earlier..].iter().sum());
        if problem.is_some() && self.context.move_time.is_some_and(|limit| waited >= limit.max(Duration::from_secs(2)))
        {
            self.timeouts_left -= 1;
        }
        self.note(name, if problem.is_some() { failure } else { Grade::Ok }, tested.times.len() - earlier, problem)
    }

    fn is_over(&self) -> bool {
        self.timeouts_left == 0 || self.context.is_cancelled()
    }

    /// Reports progress, which has no number of games to count.
    fn report(&self, stage: &str, ended: bool) {
        self.context.monitor().report(Progress { stage, games: 0, total_games: 0, note: "", ended });
    }

    fn new_player(&self, bot: &PreparedBot) -> TestedPlayer {
        TestedPlayer::new(bot, self.context.monitor().cancel_token())
    }

    fn note(&mut self, name: &str, result: Grade, moves: usize, problem: Option<Problem>) -> Grade {
        self.results.checks.push(Check { name: name.to_owned(), result, moves: moves as u64, problem });
        result
    }

    /// Checks what the protocol asks of an outside bot besides legal moves.
    fn check_protocol(&mut self, tested: &mut TestedPlayer, played: &[TestGame]) {
        let Some(greeting) = tested.greeting.clone() else { return };
        self.results.start_up = Some(greeting.time);
        self.check("a name in answer to hello", Grade::Warning, tested, |_| {
            let answer: Option<serde_json::Value> = greeting.answer.as_deref().and_then(|text| text.parse().ok());
            let cause = r#"it gave no name. Answer `hello` as in {"name": "mine"}."#.to_owned();
            let is_named = answer.is_some_and(|answer| answer["name"].is_string());
            if is_named { Ok(()) } else { Err(Problem { cause, evidence: Some(greeting.evidence()) }) }
        });
        if let Some(left) = tested.leave() {
            self.check("ending when its input closes", Grade::Warning, tested, |_| left);
        }
        if let Some(case) = played.first() {
            let tested = &mut self.new_player(&self.prepared).with_unknown_parts();
            self.check("ignoring unknown types and fields", Grade::Fault, tested, |tested| tested.answer(case, false));
        }
    }

    /// A new player gets the same games in the opposite order, as another thread might.
    fn check_repetition(&mut self, played: &[TestGame]) {
        if played.is_empty() {
            return;
        }
        let tested = &mut self.new_player(&self.prepared);
        let grade = self.check("the same moves for the same seeds", Grade::Warning, tested, |tested| {
            played.iter().rev().try_for_each(|case| tested.answer(case, true))
        });
        self.results.repeats = (grade != Grade::Skipped).then_some(grade == Grade::Ok);
    }

    fn check_elsewhere(&mut self, name: &str, failure: Grade, rules: &Rules, players: usize) {
        let context = self.context.for_game(rules, players);
        let key = self.key.child(2);
        match (!self.is_over()).then(|| self.spec.prepare(&context)) {
            None => self.note(name, Grade::Skipped, 0, None),
            Some(Err(error)) => {
                let message = error.to_string();
                let (cause, evidence) = message.split_once('\n').unzip();
                let problem =
                    Problem { cause: cause.unwrap_or(&message).into(), evidence: evidence.map(str::to_owned) };
                self.note(name, failure, 0, Some(problem))
            }
            Some(Ok(prepared)) => self.check(name, failure, &mut self.new_player(&prepared), |tested| {
                play_games(tested, rules, players, GAMES_ELSEWHERE, key, &mut Vec::new())
            }),
        };
    }
}

/// The bot takes each seat in turn.
fn play_games(
    tested: &mut TestedPlayer,
    rules: &Rules,
    players: usize,
    games: u64,
    key: Key,
    played: &mut Vec<TestGame>,
) -> Result<(), Problem> {
    for game in 0..games {
        let opening = Game::deal(rules, players, key.child(2 * game));
        played.push(tested.play(opening, game as usize % players, key.child(2 * game + 1))?);
    }
    Ok(())
}
