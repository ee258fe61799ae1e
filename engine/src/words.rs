//! The words that decks and move sheets give a meaning, in English and in Russian. No card may be named by one.

use crate::Colour;

/// The start of a Russian word in any gender, number or case, and the target that it names.
const STEMS: &str = "красн:red зелен:green син:blue желт:yellow фиолетов:purple радуг:rainbow радужн:rainbow \
                     стрелк:arrow цветн:colour";
const TOTALS: &str = "total totals sum subtotal grand итого итог всего сумма";
const OTHERS: &str = "color leader pass role цвет лидер пас пропуск роль";

/// The target of a standard card that a word in lower case names, such as `red`, `colour` or `rainbow`.
pub fn target_named(word: &str) -> Option<&'static str> {
    let word = word.replace('ё', "е");
    let inflects = |stem: &str| word.strip_prefix(stem).is_some_and(|ending| ending.chars().count() <= 2);
    let russian = STEMS.split(' ').filter_map(|pair| pair.split_once(':')).find(|(stem, _)| inflects(stem));
    let mut english = Colour::ALL.map(Colour::name).into_iter().chain(["colour", "rainbow", "arrow"]);
    let target = russian.map(|(_, target)| target).or_else(|| english.find(|&target| target == word));
    target.filter(|_| word.chars().all(char::is_alphabetic))
}

/// Whether a word in lower case marks a sum.
pub fn means_total(word: &str) -> bool {
    TOTALS.split(' ').any(|total| total == word)
}

pub(crate) fn is_reserved(word: &str) -> bool {
    target_named(word).is_some() || means_total(word) || OTHERS.split(' ').any(|other| other == word)
}
