//! What designers call cards, columns and totals, in English and in Russian.

use shell_sprint_engine::{Rules, RulesBuilder, Target, means_total, nearest, target_named};

use super::grid::GridRow;

/// The headings that each column may have, the likeliest first.
pub const CARD: &str = "card cards name card_name title карта карты название наименование имя";
pub const COUNT: &str =
    "count counts copies quantity qty duplication duplications amount how_many количество кол_во копий копии штук шт";
pub const TARGET: &str = "colour target turtle suit type цвет черепаха масть тип";
pub const SYMBOL: &str = "symbol sign signs move steps value action effect символ знак ход шаги действие";
/// Words that add nothing to a card's name, and those that add nothing to a count.
const FILLERS: &str = "turtle each черепаха черепашка карта каждая";
const UNITS: &str = "cards copies шт карты карт";
/// What stands between a count and a name. One `х` is the Russian letter.
const TIMES: [char; 10] = ['x', 'X', 'х', 'Х', '×', '*', ':', '=', '(', ')'];
const SIGNS: [char; 5] = ['+', '-', '−', '–', '—'];

/// As [`RulesBuilder::spelling`], and without the dots and the colon that a heading may have.
pub fn plain(text: &str) -> String {
    RulesBuilder::spelling(format!("{text:.200}").trim_end_matches([':', '.', ' ']))
}

/// The [plain] text of each filled cell of a row, with its column.
pub struct Headings(Vec<(usize, String)>);

impl Headings {
    pub fn of(row: &GridRow) -> Self {
        Self(row.filled().map(|(column, text)| (column, plain(text))).collect())
    }

    /// The columns that have each of these names in turn as their heading. Spaces part the `names`.
    pub fn columns(&self, names: &str) -> impl Iterator<Item = Vec<usize>> {
        names.split(' ').map(|name| self.0.iter().filter(|it| it.1 == name).map(|it| it.0).collect())
    }
}

/// A card's name or a part of it, without spaces and with `+` for `plus`.
fn compact(text: &str) -> String {
    // Without a digit, the spelling would be a rule's, in which a dash is a space.
    let text = plain(&format!("0{text:.200}")).split_off(1);
    // The dots of `ё` and the hook of `й` may be characters of their own.
    let text = text.replace(['_', '\u{306}', '\u{308}'], "");
    let respelt = [("ё", "е"), ("color", "colour"), ("plus", "+"), ("плюс", "+"), ("minus", "-"), ("минус", "-")];
    respelt.iter().fold(text, |text, (from, to)| text.replace(from, to))
}

/// The target that a text names, such as `red` or `rainbow`.
pub fn target(text: &str) -> Option<String> {
    let word = FILLERS.split(' ').fold(compact(text), |text, filler| text.replace(filler, ""));
    target_named(&word).map(String::from)
}

/// The symbol that a text names, such as `++`, which may also be written `+2`.
pub fn symbol(text: &str) -> Option<String> {
    let text = compact(text);
    let forms = [("+", "+1"), ("++", "+2"), ("+++", "+3"), ("-", "-1"), ("--", "-2")];
    forms.into_iter().find(|&(signs, steps)| text == signs || text == steps).map(|(signs, _)| signs.to_owned())
}

/// [`symbol`] where one is expected. A spreadsheet turns `+2` into the number 2.
pub fn symbol_or_steps(text: &str) -> Option<String> {
    if is_number(text) { symbol(&format!("+{text}")) } else { symbol(text) }
}

/// A card's name in our own spelling. Its symbol may come first.
pub fn card(rules: &Rules, text: &str) -> Option<String> {
    custom_card(rules, text).or_else(|| standard_card(text))
}

/// The words of a text that could name a custom card: its name, and perhaps a target before or after that.
fn name_and_target(text: &str) -> Vec<(String, Option<String>)> {
    let spelt = plain(&text.replace(['(', ')', ','], " "));
    let target =
        |word: &str| if ["leader", "лидер"].contains(&word) { Some("leader".into()) } else { target(word) };
    match spelt.split('_').collect::<Vec<_>>()[..] {
        [name] => vec![(name.into(), None)],
        [one, other] => [(one, other), (other, one)]
            .into_iter()
            .filter_map(|(name, word)| Some((name.into(), Some(target(word)?))))
            .collect(),
        _ => Vec::new(),
    }
}

/// The name of a card that the rules define, such as `dive` or `red_dive`.
pub fn custom_card(rules: &Rules, text: &str) -> Option<String> {
    rules.definitions().first()?;
    name_and_target(text).into_iter().find_map(|(name, target)| {
        let own = rules.definitions().iter().find(|definition| definition.name == name)?.card.target();
        match target.filter(|target| target != own.family()) {
            None => Some(name),
            Some(colour) => {
                Some(format!("{colour}_{name}")).filter(|it| matches!(own, Target::Colour(_)) && rules.card(it).is_ok())
            }
        }
    })
}

fn standard_card(text: &str) -> Option<String> {
    let text = compact(text);
    let word = text.trim_matches(|letter: char| !letter.is_alphabetic());
    Some(target(word)? + &symbol(text.strip_prefix(word).or(text.strip_suffix(word))?)?)
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|digit: char| digit.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn is_total(text: &str) -> bool {
    plain(text).split(|letter: char| !letter.is_alphabetic()).next().is_some_and(means_total)
}

/// Whether it is a card, or may be one that is misspelt or lacks a part, and so must not be passed over as a note.
pub fn resembles_card(rules: &Rules, text: &str) -> bool {
    let names = || rules.definitions().iter().map(|definition| &definition.name);
    if names().next().is_some() && name_and_target(text).iter().any(|(name, _)| nearest(name, names()).is_some()) {
        return true;
    }
    let from_word = text.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let rest = from_word.trim_start_matches(char::is_alphabetic);
    let is_target = target(&from_word[..from_word.len() - rest.len()]).is_some();
    let has_sign = rest.trim_start().starts_with('+')
        || rest.strip_prefix(SIGNS).is_some_and(|after| !after.starts_with(char::is_alphabetic))
        || text == from_word && text.strip_suffix(SIGNS).is_some_and(|name| !name.ends_with(char::is_numeric));
    has_sign
        || standard_card(text).is_some()
        || is_target && (text.contains(SIGNS) || !rest.contains(char::is_alphabetic))
}

/// The name and the count in a list's line, such as `- 5 x red+` or `red+ (5)`. Of two numbers, neither is the count.
pub fn name_and_count(text: &str) -> (String, Option<String>) {
    let is_bullet = |it: &str| ["-", "•", "–"].contains(&it) || it.strip_suffix(['.', ')']).is_some_and(is_number);
    let text = text.split_once(' ').filter(|(first, _)| is_bullet(first)).map_or(text, |(_, rest)| rest);
    let spaced = format!("{text:.200}").replace(&TIMES[4..], " ");
    let is_unit = |part: &str| part.trim_matches(TIMES).is_empty() || UNITS.split(' ').any(|unit| unit == plain(part));
    let mut parts: Vec<&str> = spaced.split_whitespace().filter(|part| !is_unit(part)).collect();
    let numbers: Vec<usize> = (0..parts.len()).filter(|&at| is_number(parts[at].trim_matches(TIMES))).collect();
    let place = numbers.first().filter(|&&at| numbers.len() == 1 && (at == 0 || at + 1 == parts.len()));
    let count = place.map(|&at| parts.remove(at).trim_matches(TIMES).to_owned());
    (parts.join(" "), count)
}
