//! What one row of a move sheet says.

use shell_sprint_engine::{Card, Colour, Rules, suggestion};

use super::columns::Columns;
use super::terms::{colour, is_pass, is_role, is_turn_or_role};
use crate::input::entries::FileProblem;
use crate::input::grid::GridRow;
use crate::input::words;

/// What people write for "nothing".
const BLANKS: [&str; 4] = ["", "-", "–", "—"];

/// A row. Each kind that has a player begins with the name.
pub enum Entry<'a> {
    /// It holds at most the game's number and a note.
    Nothing,
    Role(&'a str, Colour),
    Pass(&'a str),
    Move(&'a str, Card, Option<Colour>),
}

impl<'a> Entry<'a> {
    pub fn of(row: &'a GridRow, columns: &Columns, rules: &Rules) -> Result<Self, FileProblem> {
        let used = [columns.player, columns.card, columns.turtle];
        used.into_iter().try_for_each(|column| row.check(column))?;
        if let Some(stray) = columns.strays(row).find(|text| is_turn_or_role(rules, text) || colour(text).is_some()) {
            return row.refuse(format!("`{stray:.40}` stands outside the columns. Give each turn a row of its own."));
        }
        let [player, card, turtle] = used.map(|column| row.text(column));
        let turtle = match turtle {
            text if BLANKS.contains(&text) => None,
            text => match colour(text) {
                None => return row.refuse(no_turtle(text)),
                known => known,
            },
        };
        Ok(match turtle {
            None if player.is_empty() && card.is_empty() => Self::Nothing,
            _ if player.is_empty() => return row.refuse("the player is missing. Name one on every row."),
            _ if card.is_empty() => return row.refuse("the card is missing. Name one, or write `pass` or `role`."),
            Some(turtle) if is_role(card) => Self::Role(player, turtle),
            None if is_role(card) => return row.refuse("the role has no turtle. Name the one that this player owned."),
            None if is_pass(card) => Self::Pass(player),
            Some(turtle) if is_pass(card) => return row.refuse(format!("a pass moves no turtle. Leave out {turtle}.")),
            turtle => Self::Move(player, card_named(rules, card, turtle).or_else(|cause| row.refuse(cause))?, turtle),
        })
    }
}

fn no_turtle(text: &str) -> String {
    format!("`{text:.40}` is no turtle. {}", suggestion(&words::plain(text), Colour::ALL.map(Colour::name)))
}

/// A name that stands for five cards, such as `colour+`, takes its colour from the turtle.
fn card_named(rules: &Rules, text: &str, turtle: Option<Colour>) -> Result<Card, String> {
    let Some(name) = words::card(rules, text) else {
        let names = rules.deck().kinds().map(|(card, _)| rules.name_of(card));
        return Err(format!("`{text:.40}` is no card. {}", suggestion(&words::plain(text), names.chain(["pass"]))));
    };
    // Word processors turn two hyphens into one dash.
    if text.contains('–') && name.ends_with('-') && rules.copies_named(&format!("{name}-")) > 0 {
        return Err(format!("`{text:.40}` may be {name} or {name}-. Write it with plain hyphens."));
    }
    let of_turtle =
        rules.cards().find(|&card| turtle.is_some() && card.colour() == turtle && rules.is_named(card, &name));
    of_turtle.map_or_else(|| rules.card(&name).map_err(|error| error.to_string()), Ok)
}
