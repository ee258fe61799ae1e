//! Phrases that several reports share.

use std::borrow::Cow;

use shell_sprint_bots::GameFault;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_engine::{CardDefinition, Rules};

pub(crate) const PLACES: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `1,200 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Each item as text.
pub(crate) fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    match &strings(names)[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        names => names.concat(),
    }
}

/// Names to list, of which a long list ends in a count, such as `4 more`.
pub(crate) fn shortened<T: From<String>>(mut names: Vec<T>) -> Vec<T> {
    const MOST_NAMED: usize = 5;
    if names.len() > MOST_NAMED + 1 {
        let more = names.drain(MOST_NAMED..).count();
        names.push(format!("{more} more").into());
    }
    names
}

/// As [`listed`], but [`shortened`].
pub(crate) fn few(names: Vec<String>) -> String {
    listed(shortened(names))
}

/// The nearest preset, the deck's size, and whatever differs from that preset.
pub fn rules(rules: &Rules) -> String {
    let presets = Rules::PRESETS.into_iter().filter_map(|name| Some((name, Rules::preset(name)?)));
    let (name, preset) = presets.min_by_key(|(_, preset)| rules.changes_from(preset).len()).unwrap_or_default();
    let cards = rules.deck().len() as u64;
    let usual = preset.deck().len() as u64;
    let mut words = format!("Rules: {name}, with a deck of {}", counted(cards, "card"));
    if cards != usual {
        words += &format!(" in place of {usual}");
    }
    let is_of_a_table = |(key, _): &(String, String)| key.starts_with("card.") || key.starts_with("stone.");
    let changes = rules.changes_from(&preset).into_iter().filter(|change| !is_of_a_table(change));
    let card =
        |it: &CardDefinition| it.name.clone() + if rules.deals_family_of(it.card) { "" } else { " (not in the deck)" };
    let lists = [
        ("Changed", strings(changes.map(|(key, value)| format!("{key}={value}")))),
        ("Custom cards", rules.definitions().iter().map(card).collect()),
        ("Stones with an effect", strings(rules.special_stones().map(|(field, _)| field))),
    ];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    lists.fold(words + ".", |words, (title, items)| format!("{words} {title}: {}.", items.join(", ")))
}

/// The keys in which `rules` differ from `other`, such as `stones=6, hand=4`.
pub fn changes(rules: &Rules, other: &Rules) -> String {
    strings(rules.changes_from(other).iter().map(|(key, value)| format!("{key}={value}"))).join(", ")
}

/// Such as ` in series of 5`, or nothing without series.
pub(crate) fn in_series(series: Option<usize>) -> String {
    series.map(|games| format!(" in series of {games}")).unwrap_or_default()
}

/// The remark on the turn at which a seat faults.
pub(crate) fn fault_note(fault: &GameFault) -> String {
    format!("Seat {} faults here, and forfeits the game: {}", fault.seat, fault.cause)
}

/// Such as `median 0.11 ms, 99th percentile 2.5 ms, longest 1.2 s`.
pub fn move_times(times: &MoveTimes) -> String {
    let [median, most, longest] =
        [times.quantile(0.5), times.quantile(0.99), times.longest()].map(|time| match time.as_secs_f64() {
            seconds @ 1.0.. => format!("{seconds:.1} s"),
            seconds @ 0.01.. => format!("{:.0} ms", seconds * 1e3),
            seconds => format!("{:.2} ms", seconds * 1e3),
        });
    format!("median {median}, 99th percentile {most}, longest {longest}")
}

/// A word as a POSIX shell needs it.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    // `shlex` would also quote words such as `--seed=1`, which need nothing.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-+=:,./@%".contains(letter);
    if word.chars().all(is_plain) && word.starts_with(|letter| letter != '=') {
        return word.into();
    }
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or(word.into())
}
