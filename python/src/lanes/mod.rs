//! The vector engine's games, a batch at a time. Only bots that are tables can play them.

mod observation;
mod planes;

use std::sync::Arc;

use shell_sprint::engine::{BATCH, GuestDeal, GuestGames, Hosts, Plane, Policies, Policy, Record, Simd};
use shell_sprint::{Card, Colour, Error, Move};

use self::observation::{Deeds, Legal, Present};
use self::planes::{write_row, write_rows};
use crate::action::move_of;
use crate::setting::Setting;
use crate::step::{Engine, MOST_GAMES_WITHOUT_A_MOVE, Step, never_a_move};
use crate::table::Table;

/// A bit for each game of a batch.
type Lanes = u64;

fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % BATCH);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

struct Batch {
    games: GuestGames,
    deeds: Deeds,
    legal: Legal,
    /// The lanes that are in use.
    used: Lanes,
    next_deals: Plane<u64>,
    /// The learner's, from which the reference engine can play a game again.
    actions: Plane<Vec<u8>>,
}

impl Batch {
    fn over(&self) -> Lanes {
        let eights = self.games.sight().goes_on.as_chunks::<8>().0.iter().rev();
        // The product gathers one bit of each byte in its top byte.
        let bits =
            |eight| (u64::from_le_bytes(eight) & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56;
        !eights.fold(0, |lanes, &eight| lanes << 8 | bits(eight)) & self.used
    }

    fn role(&self, lane: usize) -> Colour {
        Colour::ALL[usize::from(self.games.sight().roles[0][lane]).min(Colour::ALL.len() - 1)]
    }
}

/// What the batches share.
pub struct Dealer {
    hosts: Hosts,
    simd: Simd,
    /// By bot, and then one for the learner that is not read.
    policies: Vec<Policy>,
    deals: Vec<GuestDeal>,
}

impl Dealer {
    /// `None` unless every bot is a table, and there are vectors.
    pub fn new(setting: &Setting, simd: Simd) -> Option<Self> {
        let mut all = Policies::new(&setting.rules);
        let policies = setting.bots.iter().map(|bot| bot.policy(&mut all)).chain([Some(Policy::RANDOM)]);
        let policies = policies.collect::<Option<_>>()?;
        let hosts = Hosts::new(Arc::new(all), setting.schedule.players(), simd)?;
        Some(Self { hosts, simd, policies, deals: Vec::new() })
    }

    fn act(&self, batch: &mut Batch, actions: &[i64]) {
        let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
        for lane in each(batch.used & !batch.over()) {
            moves[lane] = move_of(batch.role(lane), actions[lane]).expect("the action is in the mask");
            batch.actions[lane].push(actions[lane] as u8);
        }
        self.hosts.play(&mut batch.games, &moves, &mut |chair, sight| batch.deeds.add(self.simd, chair, sight));
    }

    /// In these lanes, begins the next game in which the learner has a move, and plays up to that.
    fn restart(&mut self, setting: &Setting, batch: &mut Batch, mut lanes: Lanes) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            if lanes == 0 {
                return Ok(());
            }
            let mut kept = [u8::MAX; BATCH];
            self.deals.clear();
            for lane in each(lanes) {
                let deal = batch.next_deals[lane];
                let (shuffle, luck) = (setting.schedule.shuffle(deal, 0), setting.schedule.luck(deal, 0, 0));
                let (seat, bots) = setting.seating(deal);
                self.deals.push(GuestDeal { lane, shuffle, luck, seat, policies: bots.map(|bot| self.policies[bot]) });
                batch.next_deals[lane] += setting.games as u64;
                batch.actions[lane].clear();
                kept[lane] = 0;
            }
            batch.deeds.keep_only(self.simd, &kept);
            let mut note = |chair, sight: &_| batch.deeds.add(self.simd, chair, sight);
            self.hosts.deal(&mut batch.games, &self.deals, &mut note);
            lanes &= batch.over();
        }
        Err(never_a_move())
    }
}

pub struct Batches {
    dealer: Dealer,
    batches: Vec<Batch>,
    present: Box<Present>,
}

impl Batches {
    pub fn new(setting: &Setting, dealer: Dealer) -> Self {
        let batch = |first: usize| Batch {
            games: GuestGames::default(),
            deeds: Deeds::NONE,
            legal: Legal::NONE,
            used: Lanes::MAX >> (first + BATCH).saturating_sub(setting.games),
            next_deals: std::array::from_fn(|lane| (first + lane) as u64),
            actions: [const { Vec::new() }; BATCH],
        };
        let present = Box::new(Present::new(&setting.rules, setting.schedule.players()));
        Self { dealer, batches: (0..setting.games).step_by(BATCH).map(batch).collect(), present }
    }
}

impl Engine for Batches {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        self.batches.iter().zip(actions.chunks(BATCH)).zip((0..).step_by(BATCH)).find_map(
            |((batch, actions), first)| {
                let lane = each(batch.used & !batch.over()).find(|&lane| !batch.legal.allows(lane, actions[lane]))?;
                Some((first + lane, batch.role(lane)))
            },
        )
    }

    fn play(&mut self, setting: &mut Setting, actions: &[i64], step: &mut Step) -> Result<(), Error> {
        let Self { dealer, batches, present } = self;
        for (batch, actions) in batches.iter_mut().zip(actions.chunks(BATCH)) {
            let were_over = batch.over();
            dealer.act(batch, actions);
            let ended = batch.over() & !were_over;
            for lane in each(ended) {
                let outcome = dealer.hosts.outcome(&batch.games, lane);
                step.note_end(step.next.len() + lane, &setting.rules, outcome.standings[0], outcome.stalled);
            }
            if setting.restarts_at_once && ended != 0 {
                present.look(dealer.simd, batch.games.sight());
                for (lane, row) in each(ended).zip(step.last.grow(ended.count_ones() as usize).0) {
                    write_row([batch.deeds.sums(), present.planes()], lane, row);
                }
            }
            dealer.restart(setting, batch, if setting.restarts_at_once { were_over | ended } else { were_over })?;
            present.look(dealer.simd, batch.games.sight());
            let mask = batch.legal.find(dealer.simd, setting.rules.hand(), batch.games.sight());
            let (observations, masks) = step.next.grow(actions.len());
            write_rows(dealer.simd, &[batch.deeds.sums(), present.planes()], observations);
            write_rows(dealer.simd, &[&mask], masks);
        }
        Ok(())
    }

    fn record(&self, setting: &mut Setting, game: usize) -> Result<(Record, usize), Error> {
        let (batch, lane) = (&self.batches[game / BATCH], game % BATCH);
        Table::replay(setting, batch.next_deals[lane] - setting.games as u64, &batch.actions[lane])
    }
}
