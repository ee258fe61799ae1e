//! One figure of an analysis, and the phrases that findings about it are made of.

use shell_sprint_engine::Colour;

use crate::design::figures::kinds::unusual_counts;
use crate::design::{Analysis, CardKind, Measured, StoneFigures, Unit};
use crate::notation::percent;

/// The words for the places, and for the seats in the order of play.
pub const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// What a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Game,
    Seat(usize),
    Colour(Colour),
    /// The better player at this place in [`Analysis::skill`].
    Skill(usize),
    Card(CardKind),
    Stone(u8),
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
            Self::Stone(stone) => stone.to_string(),
            Self::Player(place) => analysis.table[place].name.clone(),
        }
    }

    /// Its name at the start of a sentence.
    pub fn who(self, analysis: &Analysis) -> String {
        match self {
            Self::Seat(seat) => format!("The player who moves {} (seat {seat})", ORDINALS[seat]),
            Self::Colour(colour) => format!("The owner of {colour}"),
            Self::Skill(place) => {
                format!("One {} player among {} ones", analysis.skill[place].player, self.name(analysis))
            }
            Self::Stone(stone) => format!("Stone {stone}"),
            Self::Game | Self::Card(_) | Self::Player(_) => self.name(analysis),
        }
    }
}

/// What the sentence of a finding can use.
pub struct Wording<'a> {
    pub analysis: &'a Analysis,
    pub about: About,
    pub figure: Measured,
    pub chance: Option<f64>,
    /// Whether it is above the figure of the other rules, or else above what is fair.
    pub is_up: bool,
    /// What the figure is about, such as `The owner of red`.
    pub who: String,
    /// The figure's mean, such as `25.1%`.
    pub number: String,
    /// The figure with its interval, such as `25.1% ±0.2`.
    pub with_margin: String,
}

impl Wording<'_> {
    /// Such as `25.1% ±0.2 of games`, and then what chance gives, if that has a level.
    pub fn rate_of(&self, what: &str) -> String {
        let chance = self.chance.map(|chance| format!(", where chance gives {}", percent(chance)));
        format!("{} of {what}{}", self.with_margin, chance.unwrap_or_default())
    }

    pub fn up_or_down(&self, up: &'static str, down: &'static str) -> &'static str {
        if self.is_up { up } else { down }
    }

    /// The finding that a seat or a colour wins more or less than is fair.
    pub fn edge(&self) -> String {
        let Self { analysis, who, number, .. } = self;
        let standing = self.up_or_down("has an advantage", "is at a disadvantage");
        let gap = Unit::Share.gap(&self.figure.beyond(analysis.par.win_rate));
        let fair = Unit::Share.number(analysis.par.win_rate);
        let cause = if let About::Colour(colour) = self.about { odd_cards(analysis, colour) } else { String::new() };
        format!("{who} {standing}, and wins {number} of games: {gap} than the fair {fair}.{cause}")
    }

    /// A sentence on the stone that costs the turtles most ground, if any sends them back once a game or more.
    pub fn stone_that_delays(&self) -> String {
        let steps_back = |it: &StoneFigures| -self.analysis.rules.stone(it.stone).steps;
        let ground = |it: &&StoneFigures| it.arrivals.mean() * f64::from(steps_back(it));
        let worst = self.analysis.stones.iter().max_by(|a, b| ground(a).total_cmp(&ground(b)));
        worst.filter(|it| steps_back(it) > 0 && it.arrivals.mean() >= 1.0).map_or(String::new(), |it| {
            let (stone, steps, times) = (it.stone, steps_back(it), Unit::Count.figure(&it.arrivals));
            format!(" Stone {stone} sends turtles {steps} back {times} times a game.")
        })
    }

    /// What most stalled games do.
    pub fn cause_of_stalls(&self) -> String {
        let limit = self.analysis.rules.max_turns();
        let at_limit = self.analysis.lengths.get(limit).is_some_and(|&games| 2 * games > self.analysis.stalled);
        let turns = if limit == 1 { "turn" } else { "turns" };
        if at_limit { format!("reach the limit of {limit} {turns}") } else { "leave nobody with a legal move".into() }
    }
}

/// A sentence on the unusual counts of cards that may cause a colour's edge.
fn odd_cards(analysis: &Analysis, colour: Colour) -> String {
    let odd = unusual_counts(&analysis.rules, colour);
    let odd: Vec<_> = odd
        .iter()
        .map(|(card, copies, usual)| {
            format!("{copies} {} (a typical colour has {usual})", analysis.rules.name_of(*card))
        })
        .collect();
    let others = Colour::ALL.into_iter().filter(|&other| !unusual_counts(&analysis.rules, other).is_empty());
    match (&odd[..], &others.map(Colour::name).collect::<Vec<_>>()[..]) {
        ([], []) => String::new(),
        ([], others) => format!(" Its own cards are typical; those of {} are not.", others.join(" and ")),
        _ => format!(" The deck has {}.", odd.join(" and ")),
    }
}
