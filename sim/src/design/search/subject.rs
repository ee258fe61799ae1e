//! The seat, colour, card, stone or bot that a goal is about.

use shell_sprint_engine::{Rules, RulesBuilder, TURTLES, suggestion};

use crate::design::measures::definition::{Definition, Reading};
use crate::design::measures::wording::About;
use crate::design::{CardKind, MeasureKey, StudyBot};

/// What a measure's subject is, and an example. `None` for a measure of the whole game.
pub fn form(row: &Definition) -> Option<(&'static str, &'static str)> {
    match row.read {
        Reading::Named | Reading::Counted(_) | Reading::Game(_) | Reading::Optional(_) => None,
        Reading::EachSeat(_) => Some(("SEAT", "0")),
        Reading::EachColour(_) => Some(("COLOUR", "red")),
        Reading::EachCard(_) => Some(("CARD", "arrow++")),
        Reading::EachStone(_) => Some(("STONE", "4")),
        Reading::EachSkill(_) => Some(("AMONG", "greedy")),
        Reading::EachPlayer(_) => Some(("BOT", "child")),
    }
}

/// Reads what follows the colon of a goal. A bot gets place 0 until [`at_table`] finds its true one.
pub fn parse(row: &Definition, subject: Option<&str>) -> Result<About, String> {
    let about = match (&row.read, subject) {
        (Reading::Named | Reading::Counted(_) | Reading::Game(_) | Reading::Optional(_), None) => Some(About::Game),
        (Reading::EachSkill(_), None | Some("random" | "greedy")) => Some(About::Skill(0)),
        (Reading::EachPlayer(_), Some(_)) => Some(About::Player(0)),
        (Reading::EachSeat(_), Some(seat)) => seat.parse().ok().filter(|&seat| seat < TURTLES).map(About::Seat),
        (Reading::EachColour(_), Some(colour)) => colour.parse().ok().map(About::Colour),
        (Reading::EachCard(_), Some(card)) if RulesBuilder::check_alone(&format!("deck.{card}"), "0").is_ok() => {
            CardKind::named(&RulesBuilder::spelling(card)).map(About::Card)
        }
        (Reading::EachStone(_), Some(stone)) => stone.parse().ok().filter(|&stone| stone > 0).map(About::Stone),
        _ => None,
    };
    let name = row.goal.name;
    about.ok_or_else(|| match form(row) {
        Some((what, example)) => format!("write `{name}:{what}`, as in `{name}:{example}=max`."),
        None => format!("`{name}` is a measure of the whole game. Leave out the `:` and what follows it."),
    })
}

/// What the goal is about in a study of this bot, or why that cannot measure it.
pub fn at_table(
    measure: MeasureKey,
    subject: Option<&str>,
    bot: &StudyBot,
    rules: &Rules,
    players: usize,
) -> Result<About, String> {
    let name = bot.spec().name();
    match (measure.about, subject) {
        (About::Seat(seat), _) if seat >= players => {
            Err(format!("a table of {players} has the seats 0 to {}.", players - 1))
        }
        (About::Card(kind), _) => {
            rules.cards_named(&kind.to_string()).map(|_| measure.about).map_err(|it| it.to_string())
        }
        (About::Skill(_), Some(among)) => {
            let place = bot.skill_pairs().iter().position(|&(_, weaker)| bot.name(weaker) == among);
            place.map(About::Skill).ok_or(format!("{name} is not measured among {among}. Choose a stronger --bot."))
        }
        (About::Player(_), _) if bot.table.is_empty() => Err("it needs a --table that seats this bot.".into()),
        (About::Player(_), Some(player)) => {
            let names: Vec<&str> = bot.table_bots().into_iter().map(|place| bot.specs[place].name()).collect();
            let unknown = || format!("--table seats no `{player}`. {}", suggestion(player, &names));
            names.iter().position(|&name| name == player).map(About::Player).ok_or_else(unknown)
        }
        _ if !(measure.row.can_be_measured_by)(bot) => {
            Err(format!("{name} pays no heed to the roles. Use --bot neural or mc."))
        }
        (about, _) => Ok(about),
    }
}
