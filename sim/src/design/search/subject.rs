//! The seat, colour, card or bot that a goal is about.

use shell_sprint_bots::BotKind;
use shell_sprint_engine::{Card, TURTLES, suggestion};

use crate::design::measures::definition::{Definition, Needs, Read};
use crate::design::measures::wording::About;
use crate::design::{CardKind, MeasureKey, StudyBot};

/// What a measure's subject is, and an example. `None` for a measure of the whole game.
pub fn form(row: &Definition) -> Option<(&'static str, &'static str)> {
    match row.read {
        Read::Counted(_) | Read::Game(_) | Read::Optional(_) => None,
        Read::EachSeat(_) => Some(("SEAT", "0")),
        Read::EachColour(_) => Some(("COLOUR", "red")),
        Read::EachCard(_) => Some(("CARD", "arrow++")),
        Read::EachSkill(_) => Some(("AMONG", "greedy")),
        Read::EachPlayer(_) => Some(("BOT", "child")),
    }
}

/// A bot's place is not known until there is a [table](at_table).
pub fn parse(row: &Definition, subject: Option<&str>) -> Result<About, String> {
    let about = match (&row.read, subject) {
        (Read::Counted(_) | Read::Game(_) | Read::Optional(_), None) => Some(About::Game),
        (Read::EachSkill(_), None | Some("random" | "greedy")) => Some(About::Skill(0)),
        (Read::EachPlayer(_), Some(_)) => Some(About::Player(0)),
        (Read::EachSeat(_), Some(seat)) => seat.parse().ok().filter(|&seat| seat < TURTLES).map(About::Seat),
        (Read::EachColour(_), Some(colour)) => colour.parse().ok().map(About::Colour),
        (Read::EachCard(_), Some(card)) => match Card::named(card).unwrap_or_default()[..] {
            [] => None,
            [card] => Some(About::Card(CardKind::One(card))),
            [card, ..] => Some(About::Card(CardKind::Colours(card.steps()))),
        },
        _ => None,
    };
    let name = row.goal.name;
    about.ok_or_else(|| match form(row) {
        Some((what, example)) => format!("write `{name}:{what}`, as in `{name}:{example}=max`."),
        None => format!("`{name}` is a measure of the whole game. Leave out the `:` and what follows it."),
    })
}

/// What the goal is about in a study of this bot, or why that cannot measure it.
pub fn at_table(measure: MeasureKey, subject: Option<&str>, bot: &StudyBot, players: usize) -> Result<About, String> {
    let name = bot.spec().name();
    match (measure.about, subject) {
        (About::Seat(seat), _) if seat >= players => {
            Err(format!("a table of {players} has the seats 0 to {}.", players - 1))
        }
        (About::Skill(_), Some(among)) => {
            let place = bot.mismatches().iter().position(|&(_, weaker)| bot.name(weaker) == among);
            place.map(About::Skill).ok_or(format!("{name} is not measured among {among}. Choose a stronger --bot."))
        }
        (About::Player(_), _) if bot.table.is_empty() => Err("it needs a --table that seats this bot.".into()),
        (About::Player(_), Some(player)) => {
            let names: Vec<&str> = bot.table_bots().into_iter().map(|place| bot.specs[place].name()).collect();
            let unknown = || format!("--table seats no `{player}`. {}", suggestion(player, &names));
            names.iter().position(|&name| name == player).map(About::Player).ok_or_else(unknown)
        }
        _ if matches!(measure.row.needs, Needs::ToldGames) && bot.told_guest.is_none()
            || measure.name() == "roles_read" && bot.all_declare(BotKind::is_table) =>
        {
            Err(format!("{name} pays no heed to the roles. Use --bot neural or mc."))
        }
        (about, _) => Ok(about),
    }
}
