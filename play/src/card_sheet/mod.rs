//! The deck and the track as a page to print and cut out. It needs no script.

mod art;
mod faces;
mod track;

use shell_sprint_engine::{Colour, Rules};
use shell_sprint_reports::Explanation;

use self::art::{SPRITES, sprite};
use self::faces::{explained, face, role_face};

const STYLE: &str = concat!(
    include_str!("../../page/css/base.css"),
    include_str!("../../page/css/scene.css"),
    include_str!("../../page/css/cards.css"),
    include_str!("sheet.css")
);
const PIECES_PER_PAGE: usize = 9;

/// One HTML file with every card of the deck, a card for each role, a reminder of what each custom card does, and a
/// tile for each field. Nine go on a sheet of A4 or Letter paper.
pub fn card_sheet(rules: &Rules) -> String {
    let deck = rules.deck();
    let faces = deck.kinds().map(|(card, _)| face(rules, card)).chain(Colour::ALL.map(role_face));
    // A card's name is letters, digits and signs, so it needs no escape.
    let copies = deck.kinds().flat_map(|(card, copies)| {
        let attributes = format!("data-card=\"{0}\" aria-label=\"{0}\"", rules.name_of(card));
        std::iter::repeat_n(printed_card(&attributes, &format!("face-{}", card.index())), copies.into())
    });
    let roles =
        Colour::ALL.map(|role| printed_card(&format!("aria-label=\"the role {role}\""), &format!("role-{role}")));
    let reminders = Explanation::of_custom_cards(rules).map(|(name, text)| {
        let card =
            deck.kinds().find(|&(card, _)| rules.family_name_of(card) == name).map_or(0, |(card, _)| card.index());
        let picture = printed_card(&format!("aria-label=\"{name}\""), &format!("face-{card}"));
        format!("<div class=\"reminder\">{picture}{}</div>\n", explained(&text))
    });
    let all: Vec<String> = copies.chain(roles).chain(reminders).chain(track::tiles(rules)).collect();
    let pages: String =
        all.chunks(PIECES_PER_PAGE).map(|pieces| format!("<section>\n{}</section>\n", pieces.concat())).collect();
    let locked =
        if rules.cabbage_is_locked() { " No card can be played on a turtle that is on the cabbage." } else { "" };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><link rel=\"icon\" href=\"data:,\">\
         <title>Shell Sprint: {cards} cards</title><style>{STYLE}</style></head><body>\n\
         <header><h1>Shell Sprint: {cards} cards</h1><p>Print at 100%, and cut along the grey lines: each piece is 63 by 88 mm. \
         After the deck come the five roles, and last the track: lay its tiles in a row, from the start to the cabbage. You \
         also need five turtles that stack.{locked}</p></header>\n\
         <div class=\"sprites\" aria-hidden=\"true\">{sprites}<svg><defs>{faces}</defs></svg></div>\n{pages}</body></html>\n",
        cards = deck.len(),
        sprites = SPRITES.concat(),
        faces = faces.collect::<String>(),
    )
}

fn printed_card(attributes: &str, face: &str) -> String {
    format!("<svg viewBox=\"0 0 100 140\" role=\"img\" {attributes}>{}</svg>\n", sprite(face))
}
