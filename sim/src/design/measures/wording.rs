//! One figure of an analysis, and the phrases that findings about it are made of.

use shell_sprint_engine::Colour;

use crate::design::figures::kinds::unusual_counts;
use crate::design::{Analysis, CardKind, Measured, Unit};
use crate::notation::percent;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// What a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Game,
    Seat(usize),
    Colour(Colour),
    /// The better player at this place in [`Analysis::skill`].
    Skill(usize),
    Card(CardKind),
    /// The bot at this place in [`Analysis::table`].
    Player(usize),
}

impl About {
    pub fn name(self, analysis: &Analysis) -> String {
        match self {
            Self::Game => "game".into(),
            Self::Seat(seat) => seat.to_string(),
            Self::Colour(colour) => colour.to_string(),
            Self::Skill(place) => analysis.skill[place].among.clone(),
            Self::Card(kind) => kind.to_string(),
            Self::Player(place) => analysis.table[place].name.clone(),
        }
    }
}

pub struct Wording<'a> {
    pub analysis: &'a Analysis,
    pub about: About,
    pub unit: Unit,
    pub figure: Measured,
    pub chance: Option<f64>,
    /// Whether it is above the figure of the other rules, or else above what is fair.
    pub is_up: bool,
}

impl Wording<'_> {
    /// Such as `25.1%`.
    pub fn number(&self) -> String {
        self.unit.number(self.figure.mean())
    }

    /// Such as `25.1% ±0.2`.
    pub fn with_margin(&self) -> String {
        self.unit.figure(&self.figure)
    }

    /// Such as `25.1% ±0.2 of games`, and then what chance gives, if that has a level.
    pub fn rate_of(&self, what: &str) -> String {
        let chance = self.chance.map(|chance| format!(", where chance gives {}", percent(chance)));
        format!("{} of {what}{}", self.with_margin(), chance.unwrap_or_default())
    }

    /// The minutes that nine games in ten are over within, and the pace that they assume.
    pub fn longest_tenth(&self) -> String {
        let length = &self.analysis.length;
        format!(
            "At {} seconds a turn, nine in ten are over within {:.0} minutes",
            length.seconds_per_turn,
            length.minutes_p90.estimate().high.ceil()
        )
    }

    pub fn up_or_down(&self, up: &'static str, down: &'static str) -> &'static str {
        if self.is_up { up } else { down }
    }

    /// The win rate of equal players.
    fn fair(&self) -> String {
        Unit::Share.number(self.analysis.par.win_rate)
    }

    /// What it is about, as a sentence begins.
    pub fn who(&self) -> String {
        match self.about {
            About::Seat(seat) => format!("The player who moves {} (seat {seat})", ORDINALS[seat]),
            About::Colour(colour) => format!("The owner of {colour}"),
            About::Skill(place) => {
                let skill = &self.analysis.skill[place];
                format!("One {} player among {} ones", skill.player, skill.among)
            }
            About::Game | About::Card(_) | About::Player(_) => self.about.name(self.analysis),
        }
    }

    /// That a seat or a colour wins more or less than is fair.
    pub fn edge(&self) -> String {
        let standing = self.up_or_down("has an advantage", "is at a disadvantage");
        let gap = self.unit.gap(&self.figure.beyond(self.analysis.par.win_rate));
        let cause =
            if let About::Colour(colour) = self.about { odd_cards(self.analysis, colour) } else { String::new() };
        format!(
            "{} {standing}, and wins {} of games: {gap} than the fair {}.{cause}",
            self.who(),
            self.number(),
            self.fair()
        )
    }

    /// What most stalled games do.
    pub fn cause_of_stalls(&self) -> String {
        let limit = self.analysis.rules.max_turns();
        let at_limit = self.analysis.lengths.get(limit).is_some_and(|&games| 2 * games > self.analysis.stalled);
        let turns = if limit == 1 { "turn" } else { "turns" };
        if at_limit { format!("reach the limit of {limit} {turns}") } else { "leave nobody with a legal move".into() }
    }
}

/// Where to look for the cause of a colour's edge.
fn odd_cards(analysis: &Analysis, colour: Colour) -> String {
    let odd = unusual_counts(&analysis.rules, colour);
    let odd: Vec<_> =
        odd.iter().map(|(card, copies, usual)| format!("{copies} {card} (a typical colour has {usual})")).collect();
    let others = Colour::ALL.into_iter().filter(|&other| !unusual_counts(&analysis.rules, other).is_empty());
    match (&odd[..], &others.map(Colour::name).collect::<Vec<_>>()[..]) {
        ([], []) => String::new(),
        ([], others) => format!(" Its own cards are typical; those of {} are not.", others.join(" and ")),
        _ => format!(" The deck has {}.", odd.join(" and ")),
    }
}
