//! The track, as a tile for each field.

use shell_sprint_engine::{Rules, Stone};
use shell_sprint_reports::Explanation;

use super::art::{placed, signs, sprite};
use super::faces::explained;

/// The tiles from the start to the cabbage.
pub fn tiles(rules: &Rules) -> impl Iterator<Item = String> {
    (0..=rules.cabbage()).map(|field| {
        let stone = rules.stone(field);
        let (picture, text) = match field {
            0 => {
                let sign = sprite("signpost") + "<text class=\"legend\" x=\"-2\" y=\"-36\">START</text>";
                (placed(&sign, 0.0, 30.0, 1.0), Explanation::default())
            }
            _ if field == rules.cabbage() => (placed(&sprite("cabbage"), 0.0, 20.0, 0.6), Explanation::default()),
            _ => {
                let number = format!("<text class=\"number\" y=\"28\">{field}</text>");
                (sprite("stone") + &marks(stone) + &number, Explanation::of_stone(stone))
            }
        };
        let class = if field == 0 { "tile shore" } else { "tile" };
        let picture =
            format!("<svg viewBox=\"-65 -48 130 130\" role=\"img\" aria-label=\"field {field}\">{picture}</svg>");
        format!("<div class=\"{class}\" data-field=\"{field}\">{picture}{}</div>\n", explained(&text))
    })
}

/// The colour and the sign of a stone that has an effect, laid out as `page/js/art/stone.js` does it.
fn marks(stone @ Stone { steps, land, stop }: Stone) -> String {
    if !stone.has_effect() {
        return String::new();
    }
    let parts = [
        stop.then(|| (sprite("stone-stop"), 30.0, 1.0)),
        (steps != 0).then(|| (signs(steps), 6.0 + 17.0 * f32::from(steps.abs()), 0.6)),
        land.map(|land| (sprite(&format!("land-{}", land.name())), 42.0, 0.68)),
    ];
    let width: f32 = parts.iter().flatten().map(|(_, width, _)| width).sum();
    let (mut x, mut sign) = (-width / 2.0, String::new());
    for (drawing, width, scale) in parts.into_iter().flatten() {
        sign += &placed(&drawing, x + width / 2.0, 0.0, scale);
        x += width;
    }
    let board = format!(
        "<rect class=\"board\" x=\"{}\" y=\"-18\" width=\"{}\" height=\"36\" rx=\"9\"/>",
        -width / 2.0 - 4.0,
        width + 8.0
    );
    let class = ["back", "still", "on"][(steps.signum() + 1) as usize];
    let sign = placed(&(board + &sign), 0.0, 53.0, (104.0 / width).min(1.0));
    format!("<g class=\"special {class}\">{}{sign}</g>", sprite("stone-top"))
}
