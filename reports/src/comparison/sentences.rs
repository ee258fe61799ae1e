//! What the reports of `compare` and `tune` both say.

use shell_sprint_sim::comparison::Conditions;

use crate::Report;
use crate::words::counted;

/// A bot as reports speak of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub cheat: bool,
    pub faults: u64,
}

impl Named<'_> {
    /// Its name, with a mark if it cheats under another.
    pub fn marked(self) -> String {
        if self.cheat && !self.name.starts_with("cheat") {
            format!("{} (cheat)", self.name)
        } else {
            self.name.to_owned()
        }
    }
}

/// Each bot of the field, once.
pub(super) fn field(conditions: &Conditions) -> Vec<Named<'_>> {
    let mut bots = Vec::new();
    for bot in &conditions.field {
        let bot = Named { name: &bot.identity.name, cheat: bot.identity.cheat, faults: bot.faults };
        if !bots.contains(&bot) {
            bots.push(bot);
        }
    }
    bots
}

/// Such as `at 4 players against a field of greedy`.
pub(super) fn against(conditions: &Conditions) -> String {
    let names: Vec<String> = field(conditions).into_iter().map(Named::marked).collect();
    format!("at {} players against a field of {}", conditions.players, listed(&names))
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

pub(super) fn title(games: u64, conditions: &Conditions) -> String {
    let series = conditions.series.map(|games| format!(" in series of {games}")).unwrap_or_default();
    format!("{}{series}, seed {}", counted(games, "game"), conditions.seed)
}

/// Says who forfeited games. `place` ends each sentence.
pub(super) fn faults<'a>(report: &mut Report, bots: impl IntoIterator<Item = Named<'a>>, place: &str) {
    for bot in bots.into_iter().filter(|bot| bot.faults > 0) {
        report.note(format!("{} forfeited {} by faults{place}.", bot.name, counted(bot.faults, "game")));
    }
}
