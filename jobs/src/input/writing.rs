//! Rules as files to edit. Each reads back to the rules that it was written from.

use shell_sprint_engine::{Card, RuleKey, Rules, Target};

/// A rules file, with a comment on each key.
pub fn rules_text(rules: &Rules) -> String {
    let mut text = "# Shell Sprint rules, for `--rules FILE`. Every key is optional.\n\n".to_owned();
    for key in RuleKey::ALL {
        let value = key.value(rules);
        let is_word = value.starts_with(char::is_alphabetic);
        let value = if is_word { format!("\"{value}\"") } else { value.replace(',', ", ") };
        text += &format!("{:<24} # {}: {}\n", format!("{} = {value}", key.name()), key.meaning(), key.choices());
    }
    text += "\n# The whole deck: at least hand x players cards, and at most 255.\n\
             # A card is a target (a colour, rainbow or arrow) and one of +++, ++, +, -, --.\n\
             # \"colour\" stands for each of the five, and a named colour overrides it.\n\
             [deck]\n";
    for (name, count) in shortest_deck(rules) {
        text += &format!("\"{name}\" = {count}\n");
    }
    text
}

/// A deck CSV, with a row for each kind of card, so that a spreadsheet's sum is the size of the deck.
pub fn deck_text(rules: &Rules) -> String {
    let rows = rules.deck().kinds().map(|(card, count)| format!("{card},{count}\n"));
    "card,count\n".to_owned() + &rows.collect::<String>()
}

/// The deck with `colour` for the count that most colours share, and the colours that differ after it.
fn shortest_deck(rules: &Rules) -> Vec<(String, u8)> {
    let deck = rules.deck();
    let is_coloured = |card: &Card| matches!(card.target(), Target::Colour(_));
    let mut entries = Vec::new();
    for steps in [1, 2, 3, -1, -2] {
        let family: Vec<Card> =
            Card::ALL.into_iter().filter(is_coloured).filter(|card| card.steps() == steps).collect();
        let sharing = |count: u8| family.iter().filter(|card| deck.count(**card) == count).count();
        let usual = family.iter().map(|card| deck.count(*card)).find(|&count| sharing(count) >= 3).unwrap_or(0);
        if usual > 0 {
            entries.push((format!("colour{}", family[0].signs()), usual));
        }
        let exceptions = family.iter().filter(|card| deck.count(**card) != usual);
        entries.extend(exceptions.map(|card| (card.to_string(), deck.count(*card))));
    }
    for target in [Target::Rainbow, Target::Arrow] {
        let cards = [1, 2, 3, -1, -2].into_iter().filter_map(|steps| Card::new(target, steps));
        entries.extend(cards.map(|card| (card.to_string(), deck.count(card))).filter(|(_, count)| *count > 0));
    }
    entries
}
