//! The deck as a page to print and cut out. A face is laid out as `page/js/art/card.js` does it, but needs no script.

use shell_sprint_engine::{Card, Colour, Rules, Target};

const TURTLE_ART: &str = include_str!("../page/art/turtle.svg");
const PROPS: &str = include_str!("../page/art/props.svg");
const STYLE: &str = concat!(
    include_str!("../page/css/base.css"),
    include_str!("../page/css/scene.css"),
    include_str!("../page/css/cards.css"),
    include_str!("card_sheet.css")
);
const CARDS_PER_PAGE: usize = 9;
const SIGN_PITCH: f32 = 27.0;

/// One HTML file with every card of the deck, and a card for each role, nine to a sheet of A4 or Letter paper.
pub fn card_sheet(rules: &Rules) -> String {
    let deck = rules.deck();
    let faces = deck.kinds().map(|(card, _)| face(card)).chain(Colour::ALL.map(role_face));
    let copies = deck.kinds().flat_map(|(card, copies)| {
        std::iter::repeat_n(
            printed_card(&format!("data-card=\"{card}\" aria-label=\"{card}\""), &format!("face-{}", card.index())),
            copies.into(),
        )
    });
    let roles =
        Colour::ALL.map(|role| printed_card(&format!("aria-label=\"the role {role}\""), &format!("role-{role}")));
    let all: Vec<String> = copies.chain(roles).collect();
    let pages: String =
        all.chunks(CARDS_PER_PAGE).map(|cards| format!("<section>\n{}</section>\n", cards.concat())).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><link rel=\"icon\" href=\"data:,\">\
         <title>Shell Sprint: {cards} cards</title><style>{STYLE}</style></head><body>\n\
         <header><h1>Shell Sprint: {cards} cards</h1><p>Print at 100%, and cut along the grey lines: each card is 63 by 88 mm. \
         The last five are the roles. You also need five turtles that stack, and a track of a start, {stones} stones and a \
         cabbage.</p></header>\n\
         <div class=\"sprites\" aria-hidden=\"true\">{TURTLE_ART}{PROPS}<svg><defs>{faces}</defs></svg></div>\n{pages}</body></html>\n",
        cards = deck.len(),
        stones = rules.stones(),
        faces = faces.collect::<String>(),
    )
}

fn printed_card(attributes: &str, face: &str) -> String {
    format!("<svg viewBox=\"0 0 100 140\" role=\"img\" {attributes}>{}</svg>\n", sprite(face))
}

fn sprite(id: &str) -> String {
    format!("<use href=\"#{id}\"/>")
}

/// A negative scale mirrors the drawing.
fn placed(drawing: &str, x: f32, y: f32, scale: f32) -> String {
    format!("<g transform=\"translate({x} {y}) scale({scale} {})\">{drawing}</g>", scale.abs())
}

fn badge(colour: &str) -> String {
    format!("<g class=\"{colour}\">{}<g class=\"sign\">{}</g></g>", sprite("badge"), sprite(&format!("sign-{colour}")))
}

fn turtle(colour: &str) -> String {
    let (_, rest) = TURTLE_ART.split_once("<g id=\"turtle\" class=\"inked\">").expect("the art has a turtle");
    let (body, _) = rest.split_once("<g id=").expect("its patterns follow it");
    let own = |part: &str| if colour == "any" { String::new() } else { sprite(&format!("{part}-{colour}")) };
    let parts = [("pattern", own("pattern")), ("hat", own("hat")), ("badge", badge(colour))];
    parts.iter().fold(format!("<g class=\"inked {colour}\">{body}"), |turtle, (slot, part)| {
        turtle.replace(&format!("data-slot=\"{slot}\" />"), &format!("data-slot=\"{slot}\">{part}</g>"))
    })
}

fn framed(id: &str, class: &str, picture: &str, foot: &str) -> String {
    format!(
        "<g id=\"{id}\" class=\"face {class}\"><rect class=\"paper\" x=\"1.5\" y=\"1.5\" width=\"97\" height=\"137\" rx=\"11\"/>\
         <g clip-path=\"url(#in-card)\">{picture}</g>{foot}</g>\n"
    )
}

fn face(card: Card) -> String {
    let target = card.target();
    let direction = f32::from(card.steps().signum());
    let is_wild = !matches!(target, Target::Colour(_));
    let mut picture = format!(
        "<rect class=\"backdrop\" width=\"100\" height=\"90\"/>{}<ellipse class=\"ground\" cx=\"50\" cy=\"94\" rx=\"70\" ry=\"18\"/>",
        sprite(if target == Target::Rainbow { "card-rainbow" } else { "card-rays" })
    );
    if target == Target::Arrow {
        picture += &placed(&sprite("card-arrow"), 50.0 - 50.0 * direction, 0.0, direction);
    }
    picture +=
        &placed(&turtle(if is_wild { "any" } else { target.name() }), 50.0 - 2.0 * direction, 84.0, 0.72 * direction);
    if !is_wild {
        picture += &placed(&badge(target.name()), 20.0, 20.0, 0.95);
    }
    let class = format!("{} {}", target.name(), if card.steps() < 0 { "backward" } else { "" });
    framed(&format!("face-{}", card.index()), &class, &picture, &signs(card.steps()))
}

fn signs(steps: i8) -> String {
    let count = steps.unsigned_abs();
    let shape = if steps > 0 { "M-4-11h8v7h7v8h-7v7h-8v-7h-7v-8h7Z" } else { "M-11-4h22v8h-22Z" };
    let scale = [1.35, 1.2, 1.0][usize::from(count) - 1];
    let x = |place: u8| 50.0 + (f32::from(place) - f32::from(count - 1) / 2.0) * SIGN_PITCH * scale;
    (0..count).map(|place| placed(&format!("<path class=\"step\" d=\"{shape}\"/>"), x(place), 113.0, scale)).collect()
}

fn role_face(role: Colour) -> String {
    let foot = format!("<text x=\"50\" y=\"108\">You are</text><text x=\"50\" y=\"126\">{role}</text>");
    framed(&format!("role-{role}"), role.name(), &placed(&turtle(role.name()), 48.0, 78.0, 0.72), &foot)
}
