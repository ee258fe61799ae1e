//! How well a bot reads each of its opponents. One whose moves say nothing drags down the figures for the whole table.

use serde::Serialize;
use shell_sprint_bots::PreparedBot;
use shell_sprint_engine::TURTLES;

use crate::{Estimate, Moments, Scale, Tally};

/// One bot's beliefs about the seats of another, over whole games.
#[derive(Clone, Debug, Serialize)]
pub struct OpponentInference {
    /// The name of the bot whose role was read.
    pub opponent: String,
    /// How many beliefs about it were taken.
    pub readings: u64,
    /// How often the likeliest role was the true one.
    pub accuracy: Estimate,
    /// The share that were true of the claims made with a chance of about 80%, if there were any.
    pub true_at_80: Option<Estimate>,
}

/// For one reading bot, two entries for each opponent: its hits, and then its true claims.
pub(super) type OpponentReadings = Vec<Moments>;

/// The list is empty unless there were several opponents to tell apart.
pub(super) fn results(readings: &[Moments], bots: &[PreparedBot]) -> Vec<OpponentInference> {
    let met = readings.as_chunks().0.iter().zip(bots).filter(|([hits, _], _)| hits.n > 0);
    let results: Vec<_> = met
        .map(|([hits, claims], bot)| OpponentInference {
            opponent: bot.identity().name.clone(),
            readings: hits.n as u64,
            accuracy: hits.estimate(Scale::share(4)),
            true_at_80: (claims.n > 0).then(|| claims.estimate(Scale::RATE)),
        })
        .collect();
    if results.len() > 1 { results } else { Vec::new() }
}

/// The hits with the readings, and then the true claims with the claims.
type BeliefCounts = [[i64; 2]; 2];

/// The deal that is under way at one table.
#[derive(Clone, Default)]
pub(super) struct DealBeliefs {
    /// The counts of the present game, for each reader's seat and each opponent's.
    pub game: [[BeliefCounts; TURTLES]; TURTLES],
    /// The bot in each seat, unless it forfeited before its first turn.
    pub bots: [Option<usize>; TURTLES],
    /// The counts of the earlier games, for each reading bot and each opponent.
    deal: Vec<((usize, usize), BeliefCounts)>,
}

impl DealBeliefs {
    pub fn game_done(&mut self) {
        let bots = std::mem::take(&mut self.bots);
        for (reader, row) in bots.into_iter().zip(std::mem::take(&mut self.game)) {
            for (opponent, counts) in bots.into_iter().zip(row).filter(|(_, [[_, readings], _])| *readings > 0) {
                let Some((reader, opponent)) = reader.zip(opponent) else { continue };
                match self.deal.iter_mut().find(|(pair, _)| *pair == (reader, opponent)) {
                    Some((_, sums)) => sums.merge(&counts),
                    None => self.deal.push(((reader, opponent), counts)),
                }
            }
        }
    }

    /// Adds the deal to `readings`, which has an entry for each reading bot.
    pub fn deal_done(&mut self, readings: &mut [OpponentReadings]) {
        let bots = readings.len();
        for ((reader, opponent), [[hits, taken], [true_claims, claims]]) in self.deal.drain(..) {
            readings[reader].resize(2 * bots, Moments::default());
            readings[reader][2 * opponent].add(hits, taken);
            readings[reader][2 * opponent + 1].add(true_claims, claims);
        }
    }
}
