//! The vector engine's games, a batch at a time. Only bots that are tables can play them.

mod batch;
mod observation;
mod planes;

use std::array::from_fn;
use std::sync::Arc;

use shell_sprint::{Colour, Error};
use shell_sprint_engine::{BATCH, GuestDeal, Hosts, Policies, Policy, Record, Simd};

use self::batch::{Batch, Lanes, Shown, each};
use crate::setting::Setting;
use crate::step::{Engine, MOST_GAMES_WITHOUT_A_MOVE, Step, never_a_move};
use crate::table::Table;

/// The next games. Few of a batch end in one step, and it is quicker to begin a whole batch ahead of need.
struct Reserve {
    batch: Batch,
    shown: Shown,
    unused: Lanes,
    /// By bot, and then one for the learner that is not read.
    policies: Vec<Policy>,
}

impl Reserve {
    /// The lane of the next game in which the learner has a move.
    fn take(&mut self, hosts: &mut Hosts, simd: Simd, setting: &mut Setting) -> Result<usize, Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE / BATCH {
            if let Some(lane) = each(self.unused).next() {
                self.unused ^= 1 << lane;
                return Ok(lane);
            }
            let numbers = from_fn(|_| setting.take_deal());
            let deals = numbers.map(|deal| {
                let (shuffle, luck) = (setting.schedule.shuffle(deal, 0), setting.schedule.luck(deal, 0, 0));
                let (seat, bots) = setting.seating(deal);
                GuestDeal { shuffle, luck, seat, policies: from_fn(|seat| self.policies[bots[seat]]) }
            });
            self.batch.deal(hosts, simd, numbers, &deals);
            self.batch.show(simd, &mut self.shown);
            self.unused = self.batch.going_on();
        }
        Err(never_a_move())
    }
}

pub struct Batches {
    hosts: Hosts,
    simd: Simd,
    batches: Vec<Batch>,
    shown: Box<Shown>,
    reserve: Box<Reserve>,
}

impl Batches {
    /// `None` unless every bot is a table, and there are vectors.
    pub fn new(setting: &Setting, simd: Simd) -> Option<Self> {
        let (rules, players) = (&setting.rules, setting.schedule.players());
        let mut all = Policies::new(rules);
        let policies = setting.bots.iter().map(|bot| bot.policy(&mut all)).chain([Some(Policy::RANDOM)]);
        let policies = policies.collect::<Option<_>>()?;
        Some(Self {
            hosts: Hosts::new(Arc::new(all), players, simd)?,
            simd,
            batches: (0..setting.games.div_ceil(BATCH)).map(|_| Batch::empty()).collect(),
            shown: Box::new(Shown::new(rules, players)),
            reserve: Box::new(Reserve {
                batch: Batch::empty(),
                shown: Shown::new(rules, players),
                unused: 0,
                policies,
            }),
        })
    }
}

impl Engine for Batches {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        self.batches.iter().zip(actions.chunks(BATCH)).enumerate().find_map(|(place, (batch, actions))| {
            batch.find_illegal(actions).map(|lane| (place * BATCH + lane, batch.role(lane)))
        })
    }

    fn play(&mut self, setting: &mut Setting, actions: &[i64], step: &mut Step) -> Result<(), Error> {
        let Self { hosts, simd, batches, shown, reserve } = self;
        for (batch, actions) in batches.iter_mut().zip(actions.chunks(BATCH)) {
            let (used, went_on) = (Lanes::MAX >> (BATCH - actions.len()), batch.going_on());
            batch.act(hosts, *simd, actions);
            batch.show(*simd, shown);
            for lane in each(used & !batch.going_on()) {
                if went_on >> lane & 1 == 1 {
                    let outcome = batch.outcome(hosts, lane);
                    step.note_end(step.next.len() + lane, &setting.rules, outcome.standings[0], outcome.stalled);
                    if !setting.restarts_at_once {
                        continue;
                    }
                    step.last.extend(&shown.observations[lane..=lane], &shown.masks[lane..=lane]);
                }
                let next = reserve.take(hosts, *simd, setting)?;
                batch.replace(hosts, lane, &reserve.batch, next);
                (shown.observations[lane], shown.masks[lane]) =
                    (reserve.shown.observations[next], reserve.shown.masks[next]);
            }
            step.next.extend(&shown.observations[..actions.len()], &shown.masks[..actions.len()]);
        }
        Ok(())
    }

    fn record(&self, setting: &mut Setting, game: usize) -> Result<(Record, usize), Error> {
        let (deal, actions) = self.batches[game / BATCH].course(game % BATCH);
        Table::replay(setting, deal, actions)
    }
}
