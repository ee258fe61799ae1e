//! The page's drawings, put together as `page/js/art/sprites.js` does it.

const TURTLE_ART: &str = include_str!("../../page/art/turtle.svg");
/// All the drawings, for `<use>` to find.
pub const SPRITES: [&str; 3] =
    [TURTLE_ART, include_str!("../../page/art/props.svg"), include_str!("../../page/art/effects.svg")];

pub fn sprite(id: &str) -> String {
    format!("<use href=\"#{id}\"/>")
}

/// A negative scale mirrors the drawing.
pub fn placed(drawing: &str, x: f32, y: f32, scale: f32) -> String {
    format!("<g transform=\"translate({x} {y}) scale({scale} {})\">{drawing}</g>", scale.abs())
}

pub fn badge(colour: &str) -> String {
    format!("<g class=\"{colour}\">{}<g class=\"sign\">{}</g></g>", sprite("badge"), sprite(&format!("sign-{colour}")))
}

pub fn turtle(colour: &str) -> String {
    let (_, rest) = TURTLE_ART.split_once("<g id=\"turtle\" class=\"inked\">").expect("the art has a turtle");
    let (body, _) = rest.split_once("<g id=").expect("its patterns follow it");
    let own = |part: &str| if colour == "any" { String::new() } else { sprite(&format!("{part}-{colour}")) };
    let parts = [("pattern", own("pattern")), ("hat", own("hat")), ("badge", badge(colour))];
    parts.iter().fold(format!("<g class=\"inked {colour}\">{body}"), |turtle, (slot, part)| {
        turtle.replace(&format!("data-slot=\"{slot}\" />"), &format!("data-slot=\"{slot}\">{part}</g>"))
    })
}

/// A + for each step forward or a − for each step back, side by side around the origin.
pub fn signs(steps: i8) -> String {
    const PITCH: f32 = 27.0;
    let count = steps.unsigned_abs();
    let scale = [0.0, 1.35, 1.2, 1.0][usize::from(count)];
    let x = |place: u8| (f32::from(place) - f32::from(count - 1) / 2.0) * PITCH * scale;
    (0..count).map(|place| placed(&sprite(if steps > 0 { "plus" } else { "minus" }), x(place), 0.0, scale)).collect()
}
