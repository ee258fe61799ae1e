//! What only a game's course shows: passes, the lead, and the use of each card.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::Player;
use shell_sprint_engine::{Card, Colour, Game, Move, Record};

use super::kinds::{CardKind, colour_of};
use super::stage::entry;
use crate::{Moments, PlayedGame, Tally, Watcher};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PaceTally {
    pub passes: Moments,
    /// Passes for each turn.
    pub pass_rate: Moments,
    pub reshuffles: Moments,
    pub lead_changes: Moments,
    /// The share of the win that went to the leader at half time, where there was one.
    pub half_time: Moments,
    /// By the place of the kind in [`CardKind::all`]: plays a game.
    pub played: Vec<Moments>,
    /// The same: the share of turns on which the mover had one.
    pub held: Vec<Moments>,
    /// The same: the share of the copies in movers' hands that had no legal move.
    pub unplayable: Vec<Moments>,
}

impl Tally for PaceTally {
    fn merge(&mut self, other: &Self) {
        self.passes.merge(&other.passes);
        self.pass_rate.merge(&other.pass_rate);
        self.reshuffles.merge(&other.reshuffles);
        self.lead_changes.merge(&other.lead_changes);
        self.half_time.merge(&other.half_time);
        self.played.merge(&other.played);
        self.held.merge(&other.held);
        self.unplayable.merge(&other.unplayable);
    }
}

/// One kind's counts in one game.
#[derive(Clone, Copy, Default)]
struct Use {
    played: i64,
    turns_held: i64,
    copies_held: i64,
    copies_stuck: i64,
}

pub(super) struct Spectator<'a> {
    tally: &'a mut PaceTally,
    /// By card: a bit for each kind that covers it.
    kinds: [u64; Card::KINDS],
    uses: Vec<Use>,
    /// The leading seat after each number of turns.
    leaders: Vec<Option<usize>>,
}

impl<'a> Spectator<'a> {
    pub fn new(kinds: &[CardKind], tally: &'a mut PaceTally) -> Self {
        let bits = |card| (0..).zip(kinds).map(|(place, kind)| u64::from(kind.covers(card)) << place).sum();
        Self { tally, kinds: Card::ALL.map(bits), uses: vec![Use::default(); kinds.len()], leaders: Vec::new() }
    }

    fn count(&mut self, mut kinds: u64, count: impl Fn(&mut Use)) {
        while kinds != 0 {
            count(&mut self.uses[kinds.trailing_zeros() as usize]);
            kinds &= kinds - 1;
        }
    }
}

/// The seat that would win alone if the game stopped here.
fn leader(game: &Game) -> Option<usize> {
    let (board, roles) = (game.board(), game.roles());
    let seat = (0..roles.len()).max_by_key(|&seat| board.progress(game.rules(), roles[seat]))?;
    (board.spot(roles[seat]).field > 0).then_some(seat)
}

fn is_playable(game: &Game, card: Card) -> bool {
    let allows = |turtle| game.board().allows(game.rules(), Move { card, turtle });
    colour_of(card).map_or_else(|| Colour::ALL.into_iter().any(allows), allows)
}

impl Watcher for Spectator<'_> {
    fn turn(&mut self, record: &Record, _bot: usize, _player: &mut Player) {
        let (game, mut held) = (record.game(), 0);
        self.leaders.push(leader(game));
        for &card in game.hand(game.mover()) {
            let (kinds, stuck) = (self.kinds[card.index()], i64::from(!is_playable(game, card)));
            self.count(kinds, |usage| {
                usage.copies_held += 1;
                usage.copies_stuck += stuck;
            });
            held |= kinds;
        }
        self.count(held, |usage| usage.turns_held += 1);
    }

    fn game_done(&mut self, game: &PlayedGame) {
        let (history, mut passes) = (game.record.history(), 0);
        for turn in history {
            match turn.play {
                Some(play) => self.count(self.kinds[play.card.index()], |usage| usage.played += 1),
                None => passes += 1,
            }
        }
        let (tally, turns) = (&mut *self.tally, history.len() as i64);
        tally.passes.add(passes, 1);
        tally.pass_rate.add(passes, turns);
        tally.reshuffles.add(game.record.reshuffles().into(), 1);
        for (place, usage) in self.uses.iter_mut().map(std::mem::take).enumerate() {
            entry(&mut tally.played, place).add(usage.played, 1);
            entry(&mut tally.held, place).add(usage.turns_held, turns);
            entry(&mut tally.unplayable, place).add(usage.copies_stuck, usage.copies_held);
        }

        self.leaders.push(leader(game.record.game()));
        if let Some(seat) = self.leaders[history.len() / 2] {
            tally.half_time.add(game.outcome.standings[seat].share_of(0).into(), 1);
        }
        self.leaders.retain(Option::is_some);
        self.leaders.dedup();
        tally.lead_changes.add(self.leaders.len().saturating_sub(1) as i64, 1);
        self.leaders.clear();
    }
}
