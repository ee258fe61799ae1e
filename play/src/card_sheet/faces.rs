//! The faces of the cards, laid out as `page/js/art/card.js` does it.

use shell_sprint_engine::{Card, Colour, Effect, Land, Riders, Rules, Target};
use shell_sprint_reports::Explanation;

use super::art::{badge, placed, signs, sprite, turtle};

fn framed(id: &str, class: &str, picture: &str, clip: &str, foot: &str) -> String {
    format!(
        "<g id=\"{id}\" class=\"face {class}\"><rect class=\"paper\" x=\"1.5\" y=\"1.5\" width=\"97\" height=\"137\" rx=\"11\"/>\
         <g clip-path=\"url(#{clip})\">{picture}</g>{foot}</g>\n"
    )
}

/// The pictograms of what a card does besides its steps.
fn pictograms(Effect { steps, riders, land }: Effect) -> Vec<String> {
    if (steps, riders, land) == (0, Riders::Leave, Land::Top) {
        return vec!["land-top".into()];
    }
    let riders = (riders != Riders::Carry).then(|| format!("riders-{}", riders.name()));
    riders.into_iter().chain((land != Land::Top).then(|| format!("land-{}", land.name()))).collect()
}

pub fn face(rules: &Rules, card: Card) -> String {
    let (target, effect) = (card.target(), rules.effect(card));
    let direction = if effect.steps < 0 { -1.0 } else { 1.0 };
    let mut scene =
        sprite(if target == Target::Rainbow { "card-rainbow" } else { "card-rays" }) + &sprite("card-ground");
    if matches!(target, Target::Arrow | Target::Leader) {
        scene += &placed(&sprite(&format!("card-{}", target.name())), 50.0 - 50.0 * direction, 0.0, direction);
    }
    scene +=
        &placed(&turtle(card.colour().map_or("any", Colour::name)), 50.0 - 2.0 * direction, 84.0, 0.72 * direction);

    let pictograms = pictograms(effect);
    let is_custom = card.definition().is_some();
    let (scene, clip, mut foot) = match &pictograms[..] {
        [] => (scene, "in-card", placed(&signs(effect.steps), 50.0, if is_custom { 106.0 } else { 113.0 }, 1.0)),
        all => {
            let (pitch, scale) = if all.len() == 1 { (0.0, 1.0) } else { (43.0, 0.7) };
            let each =
                (0..).zip(all).map(|(place, id)| placed(&sprite(id), 50.0 + (place as f32 - 0.5) * pitch, 97.0, scale));
            let foot =
                sprite("card-panel") + &each.collect::<String>() + &placed(&signs(effect.steps), 50.0, 61.0, 0.72);
            (placed(&scene, 20.0, 0.0, 0.6), "in-card-top", foot)
        }
    };
    if is_custom {
        let name = rules.family_name_of(card);
        let squeezed =
            if name.chars().count() > 7 { " textLength=\"82\" lengthAdjust=\"spacingAndGlyphs\"" } else { "" };
        foot += &format!("<text class=\"title\" x=\"50\" y=\"133\"{squeezed}>{name}</text>");
    }
    let badge = card.colour().map(|colour| placed(&badge(colour.name()), 20.0, 20.0, 0.95)).unwrap_or_default();
    let picture = format!("<rect class=\"backdrop\" width=\"100\" height=\"90\"/>{scene}{badge}");
    let class = format!("{} {}", target.name(), if effect.steps < 0 { "backward" } else { "" });
    framed(&format!("face-{}", card.index()), &class, &picture, clip, &foot)
}

pub fn role_face(role: Colour) -> String {
    let foot = format!("<text x=\"50\" y=\"108\">You are</text><text x=\"50\" y=\"126\">{role}</text>");
    framed(&format!("role-{role}"), role.name(), &placed(&turtle(role.name()), 48.0, 78.0, 0.72), "in-card", &foot)
}

/// What a card or a stone does, in both languages.
pub fn explained(Explanation { en, ru }: &Explanation) -> String {
    if en.is_empty() { String::new() } else { format!("<p>{en}</p><p lang=\"ru\">{ru}</p>") }
}
