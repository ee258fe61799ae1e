//! Rules as files to edit. Each reads back to the rules that it was written from.

use shell_sprint_engine::{Card, Colour, RuleKey, Rules, Target};

/// A rules file, with a comment on each key.
pub fn rules_text(rules: &Rules) -> String {
    let mut text = "# Shell Sprint rules, for `--rules FILE`. Every key is optional.\n\n".to_owned();
    for key in RuleKey::ALL {
        let value = key.value(rules);
        let is_word = value.starts_with(char::is_alphabetic);
        let value = if is_word { format!("\"{value}\"") } else { value.replace(',', ", ") };
        text += &format!("{:<24} # {}: {}\n", format!("{} = {value}", key.name()), key.meaning(), key.choices());
    }
    text += &tables(rules);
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
    let rows = rules.named_counts(rules.deck()).map(|(card, count)| format!("{card},{count}\n"));
    "card,count\n".to_owned() + &rows.collect::<String>()
}

/// The tables of the custom cards and the stones. Rules that have none get an example of each, as a comment.
fn tables(rules: &Rules) -> String {
    let mut text = String::new();
    let mut heading = String::new();
    for (path, value) in rules.table_settings() {
        let [group, name, key] = path.splitn(3, '.').collect::<Vec<_>>()[..] else { continue };
        if (key, &*value) == ("land", "card") {
            continue;
        }
        let own = if name.is_ascii() { format!("\n[{group}.{name}]\n") } else { format!("\n[{group}.\"{name}\"]\n") };
        if own != heading {
            text += &own;
            heading = own;
        }
        text += &if ["steps", "stop"].contains(&key) {
            format!("{key} = {value}\n")
        } else {
            format!("{key} = \"{value}\"\n")
        };
    }
    if text.is_empty() { EXAMPLE_TABLES.into() } else { text }
}

const EXAMPLE_TABLES: &str = r#"
# A card of your own. Give it copies under [deck], as in `dive = 3`.
# [card.dive]
# target = "rainbow"     # colour, rainbow, arrow or leader
# steps = 1              # -3 to 3
# riders = "carry"       # carry, leave or shed
# land = "under"         # top, under or push

# A stone with an effect.
# [stone.4]
# steps = -1             # -3 to 3: a group that arrives goes on by this much
# land = "under"         # top, under or push, in place of the card's
# stop = false           # true: no group may pass over it
"#;

/// The deck with a family's name for the count that most of its colours share, and the colours that differ after it.
fn shortest_deck(rules: &Rules) -> Vec<(&'static str, u8)> {
    let deck = rules.deck();
    let of_target = |target| [1, 2, 3, -1, -2].into_iter().filter_map(move |steps| Card::standard(target, steps));
    let standard = [Target::Colour(Colour::Red), Target::Rainbow, Target::Arrow].into_iter().flat_map(of_target);
    let mut entries = Vec::new();
    for first in standard.chain(rules.definitions().iter().map(|definition| definition.card)) {
        let counts = first.family().map(|card| deck.count(card));
        let is_usual =
            |&count: &u8| 2 * counts.clone().filter(|&other| other == count).count() > counts.clone().count();
        let usual = counts.clone().find(is_usual).unwrap_or(0);
        entries.extend((usual > 0).then_some((rules.family_name_of(first), usual)));
        let exceptions = first.family().filter(|&card| deck.count(card) != usual);
        entries.extend(exceptions.map(|card| (rules.name_of(card), deck.count(card))));
    }
    entries
}
