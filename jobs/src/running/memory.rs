//! A run whose bots' tables would not fit in memory is refused, since it could only abort.

use std::fs;
use std::path::Path;

use shell_sprint_bots::{BotKind, BotSpec};
use shell_sprint_engine::{MoveTable, Rules};
use shell_sprint_sim::Error;

const MB: u64 = 1_000_000;
/// Tables of up to this size are never refused, so most runs need not ask the system for its limits.
const SMALL: u64 = 100 * MB;
/// The room for all else that a run holds, with the address space that its threads set aside.
const RESERVE: u64 = 300 * MB;

/// The atlas, and what a table is made from, take as much as this many tables.
const OVERHEAD_IN_TABLES: usize = 4;

fn tables_held(bot: &BotSpec) -> usize {
    bot.kind().map_or(0, BotKind::tables_held)
}

fn bytes(rules: &Rules, tables: usize) -> u64 {
    if tables == 0 { 0 } else { (tables + OVERHEAD_IN_TABLES) as u64 * MoveTable::size(rules) as u64 }
}

/// The bytes of the tables of bots that are prepared side by side. One without options shares its tables with its
/// copies under other labels.
pub fn of_a_roster(rules: &Rules, bots: &[BotSpec]) -> u64 {
    let mut texts: Vec<(String, usize)> = bots.iter().map(|bot| (bot.identity().bot, tables_held(bot))).collect();
    texts.sort();
    texts.dedup_by(|(text, _), (earlier, _)| text == earlier && !text.contains(':'));
    bytes(rules, texts.iter().map(|(_, tables)| tables).sum())
}

/// The bytes of the tables of a study, which prepares one bot at a time, once for each training. Each also keeps a
/// quarter of a table of values.
pub fn of_a_study(rules: &Rules, bots: &[BotSpec], trainings: usize) -> u64 {
    let tables = |bot: &BotSpec| match bot.kind() {
        // Its roster has `greedy` too, which the vector engine copies.
        Some(kind) if kind.learns() && kind.is_table() => (4 * tables_held(bot) + 5) * trainings / 4,
        Some(kind) if kind.learns() && tables_held(bot) > 0 => (4 * tables_held(bot) + 1) * trainings / 4,
        _ => tables_held(bot),
    };
    bytes(rules, bots.iter().map(tables).max().unwrap_or(0))
}

pub fn check(tables: u64) -> Result<(), Error> {
    match (tables > SMALL).then(limit).flatten() {
        Some(limit) if tables + RESERVE > limit => refuse!(
            "this run needs about {} MB for its bots' tables, and the process may use {} MB. Ask for fewer \
             --trainings, bots or stones, or give it more memory.",
            (tables + RESERVE) / MB,
            limit / MB
        ),
        _ => Ok(()),
    }
}

/// The least of the machine's memory and the process's limits, as far as Linux tells them.
fn limit() -> Option<u64> {
    let number = |file: &Path, label: &str| {
        let text = fs::read_to_string(file).ok()?;
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse::<u64>().ok()
    };
    let machine = number("/proc/meminfo".as_ref(), "MemTotal:").map(|kilobytes| kilobytes << 10);
    let own = ["Max address space", "Max data size"].map(|label| number("/proc/self/limits".as_ref(), label));
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let groups = groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, "", group] => Some(("/sys/fs/cgroup", group, "memory.max")),
        [_, "memory", group] => Some(("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes")),
        _ => None,
    });
    let of_groups = groups.flat_map(|(root, group, file)| {
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .map(move |group| number(&Path::new(root).join(group).join(file), ""))
    });
    of_groups.chain(own).chain([machine]).flatten().min()
}
