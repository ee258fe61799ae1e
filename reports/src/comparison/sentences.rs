//! What the reports of `compare` and `tune` both say.

use shell_sprint_sim::comparison::{Conditions, FieldBot};

use crate::Report;
use crate::words::{counted, listed};

/// Each bot of the field, once.
fn field(conditions: &Conditions) -> Vec<&FieldBot> {
    let mut bots: Vec<&FieldBot> = Vec::new();
    for bot in &conditions.field {
        if bots.iter().all(|known| known.identity != bot.identity) {
            bots.push(bot);
        }
    }
    bots
}

/// For [`faults`].
pub(super) fn field_faults(conditions: &Conditions) -> impl Iterator<Item = (&str, u64)> {
    field(conditions).into_iter().map(|bot| (&*bot.identity.name, bot.faults))
}

/// Such as `at 4 players against a field of greedy`.
pub(super) fn against(conditions: &Conditions) -> String {
    let names: Vec<String> = field(conditions).into_iter().map(|bot| bot.identity.marked_name()).collect();
    format!("at {} players against a field of {}", conditions.players, listed(&names))
}

pub(super) fn title(games: u64, conditions: &Conditions) -> String {
    let series = conditions.series.map(|games| format!(" in series of {games}")).unwrap_or_default();
    format!("{}{series}, seed {}", counted(games, "game"), conditions.seed)
}

/// Says who forfeited games. `place` ends each sentence.
pub(super) fn faults<'a>(report: &mut Report, bots: impl IntoIterator<Item = (&'a str, u64)>, place: &str) {
    for (name, faults) in bots.into_iter().filter(|&(_, faults)| faults > 0) {
        report.note(format!("{name} forfeited {} by faults{place}.", counted(faults, "game")));
    }
}
