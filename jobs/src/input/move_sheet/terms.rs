//! What people call a role, a pass and a turtle, in English and in Russian.

use shell_sprint_engine::{Colour, Rules};

use crate::input::words;

const ROLE: [&str; 2] = ["role", "роль"];
const PASS: [&str; 5] = ["pass", "passes", "passed", "пас", "пропуск"];

pub fn is_role(text: &str) -> bool {
    ROLE.contains(&&*words::plain(text))
}

pub fn is_pass(text: &str) -> bool {
    PASS.contains(&&*words::plain(text))
}

pub fn is_turn_or_role(rules: &Rules, text: &str) -> bool {
    is_role(text) || is_pass(text) || words::card(rules, text).is_some()
}

pub fn colour(text: &str) -> Option<Colour> {
    words::target(text)?.parse().ok()
}
