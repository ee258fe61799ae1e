//! What the reports of `compare` and `tune` both say.

use shell_sprint_sim::comparison::{Conditions, Opponent};

use crate::Report;
use crate::parts::note_forfeits;
use crate::words::{counted, in_series, listed};

/// Each opponent, once.
fn opponents(conditions: &Conditions) -> Vec<&Opponent> {
    let mut bots: Vec<&Opponent> = Vec::new();
    for bot in &conditions.field {
        if bots.iter().all(|known| known.identity != bot.identity) {
            bots.push(bot);
        }
    }
    bots
}

/// Says which opponents forfeited games. `place` ends each sentence.
pub(super) fn note_opponents_forfeits(report: &mut Report, conditions: &Conditions, place: &str) {
    for bot in opponents(conditions) {
        note_forfeits(report, &bot.identity.name, bot.faults, &format!(" as an opponent{place}"));
    }
}

/// Such as `at 4 players against greedy`.
pub(super) fn against(conditions: &Conditions) -> String {
    let names = listed(opponents(conditions).into_iter().map(|bot| bot.identity.marked_name()));
    format!("at {} players against {names}", conditions.players)
}

pub(super) fn title(games: u64, conditions: &Conditions) -> String {
    format!("{}{}, seed {}", counted(games, "game"), in_series(conditions.series), conditions.seed)
}
