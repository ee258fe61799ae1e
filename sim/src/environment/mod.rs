//! Many games at once, for a learner that chooses its moves from arrays of numbers.
//!
//! A seat that is played from outside is an *agent's*. A *step* is one move of an agent in each game, and all that
//! follows until an agent has a choice again.

pub mod action;
mod lanes;
pub mod observation;
mod seats;
mod step;
mod table;

use shell_sprint_bots::{BotContext, BotSpec};
use shell_sprint_engine::{Record, Simd};

use self::lanes::AgentLanes;
use self::observation::Observations;
use self::seats::Seats;
use self::step::Backend;
pub use self::step::{EndedGame, Step};
use self::table::AgentTable;
use crate::Error;

/// Games in which agents play against bots or against each other. Both engines give the same steps.
pub struct Environment {
    seats: Seats,
    games: usize,
    simd: Simd,
    /// There is none before a reset, and after a failure halfway, which leaves the games out of step.
    backend: Option<Box<dyn Backend>>,
    /// Whether a game that ends is begun again in the same step. If not, that takes a step of its own.
    pub restarts_at_once: bool,
}

impl Environment {
    /// One agent in each game, among `opponents`, which are places in `bots`. Without any, every seat is an agent's.
    pub fn new(games: usize, context: &BotContext, bots: &[BotSpec], opponents: Vec<usize>) -> Result<Self, Error> {
        let seats = Seats::new(context, bots, opponents)?;
        Ok(Self { seats, games, simd: context.simd(), backend: None, restarts_at_once: true })
    }

    /// Begins every game anew. The seed decides all the games that follow.
    pub fn reset(&mut self, seed: u64) -> Result<Observations, Error> {
        self.seats.set_seed(seed);
        self.backend = None;
        self.backend = Some(match AgentLanes::new(&self.seats, self.games, self.simd) {
            Some(lanes) => Box::new(lanes),
            None => Box::new(AgentTable::for_each_game(&self.seats, self.games)?),
        });
        Ok(self.step(&vec![0; self.games])?.next)
    }

    /// Plays an action in each game that goes on, and begins another in place of each that was over. If an action is
    /// illegal, no game changes.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step, Error> {
        let backend =
            self.backend.as_mut().ok_or_else(|| Error::Failed("no game has begun. Call `reset` first.".into()))?;
        assert_eq!(actions.len(), self.games, "each game needs an action");
        if let Some((game, role)) = backend.find_illegal(actions) {
            let refusal = action::refusal(&self.seats.rules, role, actions[game]);
            return Err(Error::BadInput(format!("in game {game}, {refusal} No game has changed.")));
        }
        let [next, last] =
            [self.games, self.games / 4].map(|rows| Observations::with_capacity(&self.seats.rules, rows));
        let mut step = Step { next, last, ended: Vec::new() };
        backend
            .play(&mut self.seats, actions, self.restarts_at_once, &mut step)
            .inspect_err(|_| self.backend = None)?;
        Ok(step)
    }

    /// One game, if it has begun, and the seat whose row it last gave.
    pub fn record(&mut self, game: usize) -> Result<Option<(Record, usize)>, Error> {
        self.backend.as_ref().filter(|_| game < self.games).map(|it| it.record(&mut self.seats, game)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_bots::Registry;
    use shell_sprint_engine::{Key, Rules, Stream};

    use super::action::{action_of, actions};
    use super::*;

    /// 70 games of legal actions that are chosen at random, and the seats that an agent had in the first of them.
    fn steps(context: &BotContext, opponents: &[&str], restarts_at_once: bool) -> (Vec<Step>, Vec<usize>) {
        let (bots, places) = Registry::builtin().specs(opponents).unwrap();
        let mut environment = Environment { restarts_at_once, ..Environment::new(70, context, &bots, places).unwrap() };
        let mut steps = vec![Step { next: environment.reset(1).unwrap(), ..Step::default() }];
        let (mut stream, mut seats) = (Stream::new(Key::from_seed(1)), Vec::new());
        for _ in 0..150 {
            let seen = &steps[steps.len() - 1].next;
            let (mut afresh, (record, seat)) =
                (Observations::with_capacity(context.rules(), 1), environment.record(0).unwrap().unwrap());
            afresh.push_view(&mut None, &record.view(seat));
            assert!(seen.numbers.starts_with(&afresh.numbers) && seen.masks.starts_with(&afresh.masks));
            assert_eq!(afresh.masks.iter().sum::<i8>() as usize, record.view(seat).legal_moves().len());
            let view = record.view(seat);
            assert!(view.legal_moves().iter().all(|&play| afresh.masks[action_of(view.role(), play)] == 1));
            seats.extend(steps.iter().flat_map(|step| &step.ended).all(|it| it.game > 0).then_some(seat));
            let mut any_legal = |mask: &[i8]| {
                let legal: Vec<i64> = (0..).zip(mask).filter(|&(_, &is)| is == 1).map(|(action, _)| action).collect();
                legal.get(stream.below(legal.len())).copied().unwrap_or_default()
            };
            steps.push(
                environment
                    .step(&seen.masks.chunks(actions(seen.definitions)).map(&mut any_legal).collect::<Vec<_>>())
                    .unwrap(),
            );
        }
        assert!(steps.iter().any(|step| !step.ended.is_empty()));
        seats.sort_unstable();
        seats.dedup();
        (steps, seats)
    }

    #[test]
    fn both_engines_give_the_same_steps() {
        let tables: [(usize, &[(&str, &str)]); 6] = [
            (
                3,
                &[
                    ("card.dive.target", "colour"),
                    ("card.dive.steps", "1"),
                    ("card.dive.land", "under"),
                    ("deck.dive", "1"),
                    ("card.shake.target", "leader"),
                    ("card.shake.steps", "0"),
                    ("card.shake.riders", "shed"),
                    ("deck.shake", "4"),
                    ("stone.4.steps", "-2"),
                    ("stone.6.land", "push"),
                    ("cabbage", "locked"),
                ],
            ),
            (4, &[]),
            (5, &[("hand", "1"), ("deck.colour-", "9"), ("max_turns", "60")]),
            (
                3,
                &[
                    ("roles", "open"),
                    ("hand", "8"),
                    ("deck.rainbow--", "3"),
                    ("deck.arrow+++", "2"),
                    ("deck.red-", "7"),
                ],
            ),
            (5, &[("stones", "1"), ("finishers", "1"), ("hand", "1")]),
            (2, &[("stones", "12"), ("max_turns", "280"), ("deck.colour+", "2"), ("deck.colour--", "6")]),
        ];
        for ((players, changes), restarts_at_once) in tables.into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let context = BotContext::new(&Rules::sprint().with(changes).unwrap(), players);
            let opponents = ["greedy", "child:mistakes=0.3", "random"];
            let played = |simd| steps(&context.clone().with_simd(simd), &opponents, restarts_at_once);
            let reference = played(Simd::OFF);
            assert!(Simd::available().all(|simd| simd == Simd::OFF || played(simd) == reference), "{changes:?}");
        }
    }

    #[test]
    fn without_opponents_every_seat_is_played_from_outside() {
        let context = BotContext::new(&Rules::sprint(), 3);
        assert_eq!(steps(&context, &[], true).1, [0, 1, 2]);
        assert_eq!(steps(&context, &["random"], true).1.len(), 1);
    }
}
