//! The checks, in order. Each stops at its first problem.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use shell_sprint_bots::{Contender, Recipe, Setting, interrupt};
use shell_sprint_engine::{Game, Key, Rules, TURTLES};
use shell_sprint_sim::Error;

use super::corners::{self, Paper};
use super::findings::{Check, Findings, Grade, Problem};
use super::sitting::Sitting;

/// The games at each other table size, and under each other set of rules.
const GAMES_ELSEWHERE: u64 = 3;
/// After this many checks that kept us waiting and then failed, the rest are skipped.
const PATIENCE: usize = 3;

pub struct Examination<'a> {
    recipe: &'a Recipe,
    setting: Setting,
    contender: Contender,
    key: Key,
    findings: Findings,
    patience: usize,
    progress: ProgressBar,
}

impl<'a> Examination<'a> {
    pub fn new(recipe: &'a Recipe, setting: Setting, key: Key) -> Result<Self, Error> {
        let contender = recipe.build(&setting)?;
        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        Ok(Self { recipe, setting, contender, key, findings: Findings::default(), patience: PATIENCE, progress })
    }

    pub fn conduct(mut self, games: u64, at_every_size: bool) -> Findings {
        let (rules, players, key) = (*self.setting.rules(), self.setting.players(), self.key);
        let (mut sitting, mut played) = (Sitting::new(&self.contender), Vec::new());
        self.check("ordinary games", Grade::Fault, &mut sitting, |sitting| {
            play_games(sitting, &rules, players, games, key.child(0), &mut played)
        });
        if sitting.times.is_empty() && !self.findings.passed() {
            self.patience = 0;
        }
        let corners = corners::positions(&rules, players, key.child(1));
        for (name, papers) in corners.iter().filter(|(_, papers)| !papers.is_empty()) {
            self.check(name, Grade::Fault, &mut sitting, |sitting| answer_all(sitting, papers));
        }
        self.check_manners(&mut sitting, &played);
        self.findings.times = sitting.times;
        self.check_repetition(&played);

        for size in (2..=TURTLES).filter(|&size| at_every_size && size != players && rules.seat(size).is_ok()) {
            self.check_elsewhere(&format!("a table of {size}"), Grade::Fault, &rules, size);
        }
        for (name, other) in corners::other_rules().iter().filter(|(_, other)| *other != rules) {
            self.check_elsewhere(name, Grade::Warning, other, players);
        }
        self.findings
    }

    /// `failure` is what a problem counts as.
    fn check(
        &mut self,
        name: &str,
        failure: Grade,
        sitting: &mut Sitting,
        work: impl FnOnce(&mut Sitting) -> Result<(), Problem>,
    ) -> Grade {
        if self.is_over() {
            return self.note(name, Grade::Skipped, 0, None);
        }
        self.progress.set_message(format!("Checking: {name}"));
        let (start, earlier) = (Instant::now(), sitting.times.len());
        let problem = work(sitting).err();
        let waited = start.elapsed().saturating_sub(sitting.times[earlier..].iter().sum());
        if problem.is_some()
            && self.setting.move_time().is_some_and(|limit| waited >= limit.max(Duration::from_secs(2)))
        {
            self.patience -= 1;
        }
        self.note(name, if problem.is_some() { failure } else { Grade::Ok }, sitting.times.len() - earlier, problem)
    }

    fn is_over(&self) -> bool {
        self.patience == 0 || interrupt::requested()
    }

    fn note(&mut self, name: &str, result: Grade, moves: usize, problem: Option<Problem>) -> Grade {
        self.findings.checks.push(Check { name: name.to_owned(), result, moves: moves as u64, problem });
        result
    }

    /// What the protocol asks of an outside bot besides legal moves.
    fn check_manners(&mut self, sitting: &mut Sitting, played: &[Paper]) {
        let Some(greeting) = sitting.greeting.clone() else { return };
        self.findings.start_up = Some(greeting.time);
        self.check("a name in answer to hello", Grade::Warning, sitting, |_| {
            let answer: Option<serde_json::Value> = greeting.answer.as_deref().and_then(|text| text.parse().ok());
            let cause = r#"it gave no name. Answer `hello` as in {"name": "mine"}."#.to_owned();
            let is_named = answer.is_some_and(|answer| answer["name"].is_string());
            if is_named { Ok(()) } else { Err(Problem { cause, evidence: Some(greeting.evidence()) }) }
        });
        if let Some(left) = sitting.leave() {
            self.check("ending when its input closes", Grade::Warning, sitting, |_| left);
        }
        if let Some(paper) = played.first() {
            let sitting = &mut Sitting::new(&self.contender).with_unknown_parts();
            self.check("ignoring unknown types and fields", Grade::Fault, sitting, |sitting| {
                answer_all(sitting, [paper])
            });
        }
    }

    /// A new player gets the same games in the opposite order, as another thread might.
    fn check_repetition(&mut self, played: &[Paper]) {
        if played.is_empty() {
            return;
        }
        let grade = self.check(
            "the same moves for the same seeds",
            Grade::Warning,
            &mut Sitting::new(&self.contender),
            |sitting| {
                played.iter().rev().try_for_each(|paper| {
                    sitting.answer(paper, |sitting, turn, second| match (paper.game.history()[turn].play, second) {
                        (Some(first), Some(second)) if first != second => Err(Problem {
                            cause: format!(
                                "it played {first}, and then {second} in the same turn. Take all randomness from the \
                             turn's seed, and keep nothing from game to game, or no run of it can be repeated."
                            ),
                            evidence: sitting.latest.as_ref().map(|exchange| exchange.evidence()),
                        }),
                        _ => Ok(()),
                    })
                })
            },
        );
        self.findings.repeats = (grade != Grade::Skipped).then_some(grade == Grade::Ok);
    }

    fn check_elsewhere(&mut self, name: &str, failure: Grade, rules: &Rules, players: usize) {
        let setting = Setting::new(rules, players).with_move_time(self.setting.move_time());
        let key = self.key.child(2);
        match (!self.is_over()).then(|| self.recipe.build(&setting)) {
            None => self.note(name, Grade::Skipped, 0, None),
            Some(Err(error)) => {
                let message = error.to_string();
                let (cause, evidence) =
                    message.split_once('\n').map_or((&*message, None), |(cause, rest)| (cause, Some(rest)));
                self.note(
                    name,
                    failure,
                    0,
                    Some(Problem { cause: cause.to_owned(), evidence: evidence.map(str::to_owned) }),
                )
            }
            Some(Ok(contender)) => self.check(name, failure, &mut Sitting::new(&contender), |sitting| {
                play_games(sitting, rules, players, GAMES_ELSEWHERE, key, &mut Vec::new())
            }),
        };
    }
}

/// The bot takes each seat in turn.
fn play_games(
    sitting: &mut Sitting,
    rules: &Rules,
    players: usize,
    games: u64,
    key: Key,
    played: &mut Vec<Paper>,
) -> Result<(), Problem> {
    for game in 0..games {
        let opening = Game::deal(rules, players, key.child(2 * game));
        played.push(sitting.play(opening, game as usize % players, key.child(2 * game + 1))?);
    }
    Ok(())
}

fn answer_all<'a>(sitting: &mut Sitting, papers: impl IntoIterator<Item = &'a Paper>) -> Result<(), Problem> {
    papers.into_iter().try_for_each(|paper| sitting.answer(paper, |_, _, _| Ok(())))
}
