//! What a card or a stone does, in short sentences. Reports, the browser game and the printed sheet all use these.

use shell_sprint_engine::{Card, Effect, Land, Riders, Rules, Stone, Target};

/// The same sentences in both languages.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Explanation {
    /// In English.
    pub en: String,
    /// In Russian.
    pub ru: String,
}

impl Explanation {
    fn add(&mut self, en: &str, ru: &str) {
        for (text, sentence) in [(&mut self.en, en), (&mut self.ru, ru)] {
            *text = format!("{text} {sentence}").trim_start().to_owned();
        }
    }

    /// What one card does.
    pub fn of_card(rules: &Rules, card: Card) -> Self {
        let Target::Colour(colour) = card.target() else { return Self::of_family(rules, card) };
        let russian = ["Красная", "Зелёная", "Синяя", "Жёлтая", "Фиолетовая"][colour.index()];
        Self::of_effect([&format!("The {colour} turtle"), &format!("{russian} черепаха")], rules.effect(card))
    }

    /// What a card does, whichever colour it has.
    pub fn of_family(rules: &Rules, card: Card) -> Self {
        let who = match card.target() {
            Target::Colour(_) => ["The turtle of the card's colour", "Черепаха того же цвета, что и карта,"],
            Target::Rainbow => ["Any turtle", "Любая черепаха"],
            Target::Arrow => ["A last turtle", "Отстающая черепаха"],
            Target::Leader => ["A leading turtle", "Черепаха-лидер"],
        };
        Self::of_effect(who, rules.effect(card))
    }

    fn of_effect([who, russian]: [&str; 2], Effect { steps, riders, land }: Effect) -> Self {
        let mut text = Self::default();
        let stays = steps == 0;
        let [en, ru] = match (steps, land, riders) {
            (0, Land::Top, Riders::Leave) => {
                ["climbs to the top of its tower", "взбирается на верх своей башни"].map(String::from)
            }
            (0, Land::Under, _) => {
                ["goes to the bottom of its tower", "ныряет в самый низ своей башни"].map(String::from)
            }
            (0, ..) => ["stays where it is", "остаётся на месте"].map(String::from),
            _ => [format!("goes {}", distance(steps)[0]), format!("идёт {}", distance(steps)[1])],
        };
        text.add(&format!("{who} {en}."), &format!("{russian} {ru}."));
        match riders {
            Riders::Carry if stays && land == Land::Under => {
                text.add("Its riders go with it.", "Седоки — вместе с ней.")
            }
            Riders::Leave if !stays || land == Land::Under => {
                text.add("Its riders stay behind.", "Седоков она не берёт.")
            }
            Riders::Shed => text.add("Its riders fall off, one field back.", "Её седоки падают на поле назад."),
            Riders::Carry | Riders::Leave => {}
        }
        match (land, riders) {
            (Land::Under, _) if !stays => {
                text.add("It lands under the turtles there.", "Она подныривает под тех, кто там стоит.")
            }
            (Land::Push, _) if !stays => {
                text.add(
                    "It pushes the turtles there one field back.",
                    "Тех, кто там стоит, она сталкивает на поле назад.",
                );
            }
            (Land::Push, Riders::Leave) => {
                text.add(
                    "It pushes the rest of its tower one field back.",
                    "Всех остальных в башне она сталкивает на поле назад.",
                );
            }
            (Land::Push, _) => {
                text.add(
                    "It pushes the turtles under it one field back.",
                    "Тех, кто под ней, она сталкивает на поле назад.",
                );
            }
            _ => {}
        }
        text
    }

    /// What a stone does.
    pub fn of_stone(Stone { steps, land, stop }: Stone) -> Self {
        let mut text = Self::default();
        if stop {
            text.add("No turtle may hop over it.", "Перепрыгнуть его нельзя.");
        }
        let [mut en, mut ru] = [const { Vec::new() }; 2];
        if steps != 0 {
            en.push(format!("go {}", distance(steps)[0]));
            ru.push(format!("идут {}", distance(steps)[1]));
        }
        if let Some(land) = land {
            let [english, russian] = match land {
                Land::Top => ["always land on top", "всегда встают сверху"],
                Land::Under => ["land under the others", "подныривают под остальных"],
                Land::Push => ["push the others one field back", "сталкивают остальных на поле назад"],
            };
            en.push(english.into());
            ru.push(russian.into());
        }
        if !en.is_empty() {
            let (en, ru) = (en.join(", and there "), ru.join(" и там "));
            text.add(&format!("Turtles that arrive on it {en}."), &format!("Попавшие на него черепахи {ru}."));
        }
        text
    }

    /// The name and the explanation of each custom card that the deck has.
    pub fn of_custom_cards(rules: &Rules) -> impl Iterator<Item = (String, Self)> {
        let dealt = rules.definitions().iter().filter(|it| rules.deals_family_of(it.card));
        dealt.map(|it| (it.name.clone(), Self::of_family(rules, it.card)))
    }

    /// The same, and then each stone that has an effect, by a name such as `Stone 4`.
    pub fn all(rules: &Rules) -> Vec<(String, Self)> {
        let stones = rules.special_stones().map(|(field, stone)| (format!("Stone {field}"), Self::of_stone(stone)));
        Self::of_custom_cards(rules).chain(stones).collect()
    }
}

fn distance(steps: i8) -> [String; 2] {
    let ([en, ru], size) = (if steps > 0 { ["forward", "вперёд"] } else { ["back", "назад"] }, steps.abs());
    [format!("{size} {en}"), format!("{ru} на {size}")]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn cards_that_do_different_things_are_explained_differently() {
        let mut texts = Vec::new();
        for (steps, riders) in
            [-2, 0, 1].into_iter().flat_map(|steps| [Riders::Carry, Riders::Leave, Riders::Shed].map(|it| (steps, it)))
        {
            texts.extend(
                [Land::Top, Land::Under, Land::Push]
                    .map(|land| Explanation::of_effect(["It", "Она"], Effect { steps, riders, land })),
            );
        }
        assert_eq!(texts.iter().flat_map(|text| [&text.en, &text.ru]).collect::<HashSet<_>>().len(), 2 * 27);
        let stone = Explanation::of_stone(Stone { steps: -1, land: Some(Land::Under), stop: true });
        assert_eq!(
            stone.en,
            "No turtle may hop over it. Turtles that arrive on it go 1 back, and there land under the others."
        );
    }
}
