//! What a report ends with: the rules, and the command that repeats the run.

use maud::{Markup, html};
use shell_sprint_engine::{Card, RuleKey, Rules};

use super::text::{label, prose, quotation};
use crate::{Explanation, words};

pub fn rules(heading: &str, rules: &Rules) -> Markup {
    let usual = Rules::sprint();
    html! {
        section #rules {
            h2 { (prose(heading)) }
            div.rules {
                table.figures {
                    thead { tr { th.text scope="col" { "rule" } th scope="col" { "value" } } }
                    tbody {
                        @for key in RuleKey::ALL {
                            tr {
                                th.text scope="row" { code { (key.name()) } small { (key.meaning()) } }
                                td { (changed(&key.value(rules), &key.value(&usual))) }
                            }
                        }
                    }
                }
                (deck(rules, &usual))
            }
            (expansion(rules))
            @if *rules != usual {
                p.note { "What differs from the preset sprint is " mark { "marked" } ", with the preset’s value in brackets." }
            }
        }
    }
}

/// A row for each target, and a column for each distance that some card has.
fn deck(rules: &Rules, usual: &Rules) -> Markup {
    let count = |rules: &Rules, card: &Card| rules.deck().count(*card);
    let is_used = |steps: &i8| {
        Card::STANDARD
            .iter()
            .any(|card| rules.effect(*card).steps == *steps && count(rules, card).max(count(usual, card)) > 0)
    };
    let distances: Vec<i8> = [1, 2, 3, -1, -2].into_iter().filter(is_used).collect();
    let rows: Vec<Vec<Card>> = Card::STANDARD
        .chunk_by(|card, next| card.target() == next.target())
        .map(|family| distances.iter().filter_map(|&steps| Card::standard(family[0].target(), steps)).collect())
        .collect();
    html! {
        table.figures {
            thead { tr {
                th.text scope="col" { "deck of " (words::counted(rules.deck().len() as u64, "card")) }
                @for card in &rows[0] { th scope="col" { code { (rules.name_of(*card).trim_start_matches(char::is_alphabetic)) } } }
            } }
            tbody {
                @for cards in &rows {
                    tr {
                        th.text scope="row" { (label(cards[0].target().name())) }
                        @for card in cards {
                            td.missing[count(rules, card) == 0] {
                                (changed(&count(rules, card).to_string(), &count(usual, card).to_string()))
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A line for each custom card, and for each stone that has an effect.
fn expansion(rules: &Rules) -> Markup {
    let copies = |name: &str| Some(u64::from(rules.copies_named(name))).filter(|&copies| copies > 0);
    html! {
        @for (name, explanation) in Explanation::all(rules) {
            p { mark { bdi { (name) } } @if let Some(copies) = copies(&name) { " (" (words::counted(copies, "card")) ")" } ": " (explanation.en) }
        }
    }
}

fn changed(value: &str, default: &str) -> Markup {
    html! { @if value == default { (value) } @else { mark { (value) } " " span.margin { "(" (default) ")" } } }
}

pub fn command(words: &[String]) -> Markup {
    html! {
        section #command {
            h2 { "Repeat this run" }
            (quotation(&words.iter().map(|word| words::shell_word(word)).collect::<Vec<_>>().join(" ")))
            p.note { "With the same files and this version, it gives the same figures on any machine." }
        }
    }
}
