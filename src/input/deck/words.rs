//! What designers call cards, columns and totals, in English and in Russian.

use shell_sprint_engine::{Card, RulesBuilder};

/// The headings that each column may have. The first that a header holds is taken.
pub const CARD: &[&str] =
    &["card", "cards", "name", "card_name", "title", "карта", "карты", "название", "наименование", "имя"];
pub const COUNT: &[&str] = &[
    "count",
    "counts",
    "copies",
    "quantity",
    "qty",
    "duplication",
    "duplications",
    "amount",
    "how_many",
    "количество",
    "кол_во",
    "копий",
    "копии",
    "штук",
    "шт",
];
pub const TARGET: &[&str] = &["colour", "target", "turtle", "suit", "type", "цвет", "черепаха", "масть", "тип"];
pub const SYMBOL: &[&str] = &[
    "symbol",
    "sign",
    "signs",
    "move",
    "steps",
    "value",
    "action",
    "effect",
    "символ",
    "знак",
    "ход",
    "шаги",
    "действие",
];
const TOTAL: &[&str] = &["total", "totals", "sum", "subtotal", "grand", "итого", "итог", "всего", "сумма"];

/// The start of a Russian word in any gender, number or case, and the target that it names.
const STEMS: [(&str, &str); 9] = [
    ("красн", "red"),
    ("зелен", "green"),
    ("син", "blue"),
    ("желт", "yellow"),
    ("фиолетов", "purple"),
    ("радуг", "rainbow"),
    ("радужн", "rainbow"),
    ("стрелк", "arrow"),
    ("цветн", "colour"),
];
const MOST_ENDING: usize = 2;
/// Words that add nothing to a card's name.
const FILLERS: [&str; 6] = ["turtle", "each", "черепаха", "черепашка", "карта", "каждая"];

/// As [`RulesBuilder::spelling`], and without the dots and the colon that a heading may have.
pub fn plain(text: &str) -> String {
    let short: String = text.chars().take(200).collect();
    RulesBuilder::spelling(short.trim_end_matches([':', '.', ' '])).replace('ё', "е")
}

/// Such as `red` or `rainbow`.
pub fn target(text: &str) -> Option<String> {
    let text = plain(text);
    let word = FILLERS.iter().fold(text, |text, filler| text.replace(filler, "")).replace('_', "");
    let inflects = |stem: &str| {
        word.strip_prefix(stem)
            .is_some_and(|ending| ending.chars().count() <= MOST_ENDING && ending.chars().all(char::is_alphabetic))
    };
    let word = STEMS.iter().find(|(stem, _)| inflects(stem)).map_or(&*word, |(_, target)| target);
    (word.chars().all(char::is_alphabetic) && Card::named(&format!("{word}+")).is_ok()).then(|| word.to_owned())
}

/// Such as `++`, also for `+2`.
pub fn symbol(text: &str) -> Option<&'static str> {
    let words = [("plus", "+"), ("плюс", "+"), ("minus", "-"), ("минус", "-"), ("_", "")];
    let text = words.iter().fold(plain(text), |text, (word, sign)| text.replace(word, sign));
    let forms = [("+", "+1"), ("++", "+2"), ("+++", "+3"), ("-", "-1"), ("--", "-2")];
    forms.into_iter().find(|&(signs, steps)| text == signs || text == steps).map(|(signs, _)| signs)
}

/// [`symbol`] where one is expected. A spreadsheet turns `+2` into the number 2.
pub fn symbol_or_steps(text: &str) -> Option<&'static str> {
    symbol(text).or_else(|| symbol(&format!("+{text}")).filter(|_| is_number(text)))
}

/// A card's name in our own spelling. Its symbol may come first.
pub fn card(text: &str) -> Option<String> {
    let text = plain(text);
    let mut splits = text.char_indices().skip(1).map(|(at, _)| text.split_at(at));
    let is_letter = |letter: char| letter.is_alphabetic();
    // To try each way to split every cell of a large sheet would take long.
    let may_be = text.chars().count() <= 40
        && text.contains(is_letter)
        && (text.contains(['+', '-']) || text.contains("us") || text.contains('с'));
    may_be.then_some(())?;
    splits.find_map(|(first, second)| match symbol(second) {
        Some(signs) => Some(target(first)? + signs),
        None => symbol(first).and_then(|signs| Some(target(second)? + signs)),
    })
}

/// A card's name, or else the text for the message that there is no such card.
pub fn card_or_text(text: &str) -> String {
    card(text).unwrap_or_else(|| RulesBuilder::spelling(text))
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|digit: char| digit.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn is_total(text: &str) -> bool {
    plain(text).split(|letter: char| !letter.is_alphabetic()).next().is_some_and(|word| TOTAL.contains(&word))
}

/// Whether it is what a spreadsheet shows for a broken formula, in any language: `#REF!`, `#Н/Д`, `#NV`, `Err:502`.
pub fn is_error(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(rest) => {
            let is_one_word = !rest.contains(' ') || rest.ends_with(['!', '?']) && !rest.starts_with(' ');
            is_one_word
                && rest.contains(char::is_alphabetic)
                && !rest.contains(char::is_lowercase)
                && card(rest).is_none()
        }
        None => text.split_once(':').is_some_and(|(word, code)| {
            word.chars().all(char::is_alphabetic)
                && !is_total(word)
                && code.parse().is_ok_and(|code: u16| (500..600).contains(&code))
        }),
    }
}

/// Whether the first word is a target or has a sign after it, as in a row that lacks its separator or its count.
pub fn begins_like_a_card(text: &str) -> bool {
    let text = plain(text);
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    !word.is_empty() && (rest.starts_with(['+', '-', '—']) || (!rest.starts_with('_') && target(word).is_some()))
}
