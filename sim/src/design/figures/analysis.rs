//! All the figures of one study.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use shell_sprint_engine::{Card, Colour, Rules};

use super::kinds::unusual_counts;
use crate::design::{CardKind, GameToWatch, IntervalVerdict, Measured};
use crate::tournament::Par;

/// A game that takes more than this drags.
pub const LONG_MINUTES: f64 = 30.0;
/// A game is short if somebody has had fewer turns than this.
pub const FEW_TURNS: usize = 3;

/// Every measure of one set of rules at one table size.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    /// The rules that were played by.
    pub rules: Rules,
    /// The ordinary games, which give all but the card values, luck and skill.
    pub games: u64,
    /// Those of them that were followed turn by turn, for passes, reshuffles, the lead and the use of cards and stones.
    pub watched_games: u64,
    /// The games for card values, luck, skill and what the roles are worth.
    pub extra_games: u64,
    /// Whether an interrupt kept some of its games from being played.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// The seats that were forfeited in ordinary games.
    pub faults: u64,
    /// What each player gets when all play equally well.
    pub par: Par,
    /// How each seat fares, from the one that moves first.
    pub seats: Vec<SeatFigures>,
    /// How each colour fares.
    pub colours: Vec<ColourFigures>,
    /// Each bot of a mixed table. Empty if one bot has every seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<PlayerFigures>,
    /// The length of a game, passes included.
    pub turns: Measured,
    /// How long people are taken to need for a turn.
    pub seconds_per_turn: f64,
    /// The length of a game at that pace.
    pub minutes: Measured,
    /// The turns that one game in ten exceeds.
    pub turns_p90: Measured,
    /// The minutes that one game in ten exceeds.
    pub minutes_p90: Measured,
    /// The share of games that take over 30 minutes.
    pub long_games: Measured,
    /// The share of games that are over before everybody has had three turns.
    pub short_games: Measured,
    /// The games that stalled.
    pub stalled: u64,
    /// The share of games that stalled.
    pub stall_rate: Measured,
    /// The number of passes in a game.
    pub passes: Measured,
    /// The other figures of the whole game, by the names of their measures. In JSON each is a field, which a dot nests.
    #[serde(flatten, serialize_with = "as_fields")]
    pub named: Vec<(&'static str, Measured)>,
    /// What better play gains, among each weaker bot.
    pub skill: Vec<Skill>,
    /// How one `child` fares among the bot, if a goal asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<Skill>,
    /// How one player who is told every role fares among the bot. It is `null` if the bot ignores the roles,
    /// or if they are open.
    pub told_the_roles: Option<Skill>,
    /// For each round, how often a mover's likeliest guess at an opponent's turtle is right. It ends where
    /// fewer than half of the games go on, and is empty if no bot has beliefs.
    pub roles_read_by_round: Vec<Measured>,
    /// How often the player who ends the game finishes in each place. It is empty if that was not counted.
    pub ender_places: Vec<Measured>,
    /// For each measure of the ending, a game that shows it. Only `balance` keeps any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub games_to_watch: Vec<GameToWatch>,
    /// Each kind of card in the deck.
    pub cards: Vec<CardFigures>,
    /// The coloured cards taken together, such as `colour+`.
    pub colour_cards: Vec<CardFigures>,
    /// Each stone that has an effect.
    pub stones: Vec<StoneFigures>,
    /// The number of games of each length, from 0 turns up.
    pub lengths: Vec<u64>,
}

/// How a seat or a colour fares.
#[derive(Clone, Debug, Serialize)]
pub struct WinsAndPoints {
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Measured,
    /// The win rate less par.
    pub edge: Measured,
    /// Points a game.
    pub points: Measured,
}

/// How one seat fares.
#[derive(Clone, Debug, Serialize)]
pub struct SeatFigures {
    /// Its number, where 0 moves first.
    pub seat: usize,
    /// Its figures.
    #[serde(flatten)]
    pub results: WinsAndPoints,
}

/// How one colour fares in the games in which it has an owner.
#[derive(Clone, Debug, Serialize)]
pub struct ColourFigures {
    /// The turtle.
    pub colour: Colour,
    /// Its figures.
    #[serde(flatten)]
    pub results: WinsAndPoints,
}

/// How one bot of a mixed table fares, for each seat that it has.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerFigures {
    /// The bot's name.
    pub name: String,
    /// How many seats it has.
    pub seats: usize,
    /// Its figures.
    #[serde(flatten)]
    pub results: WinsAndPoints,
}

/// How one bot fares when another bot has all the other seats.
#[derive(Clone, Debug, Serialize)]
pub struct Skill {
    /// The lone player's name.
    pub player: String,
    /// The name of the bot in the other seats.
    pub among: String,
    /// Points a game above par.
    pub gain: Measured,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Measured,
}

/// What a card is worth, and how it is used.
#[derive(Clone, Debug, Serialize)]
pub struct CardFigures {
    /// Which card.
    pub card: CardKind,
    /// How many the deck holds.
    pub copies: u64,
    /// The points that a player gains by being dealt it in place of a random card. `null` if it was not measured.
    #[serde(serialize_with = "if_observed")]
    pub value: Measured,
    /// The value to the player whose colour it is.
    #[serde(skip_serializing_if = "is_unobserved")]
    pub own_colour: Option<Measured>,
    /// The value to the players of the other colours.
    #[serde(skip_serializing_if = "is_unobserved")]
    pub another_colour: Option<Measured>,
    /// How many times it is played in a game.
    pub played: Measured,
    /// The share of turns on which the mover has one. `null` if no hand was seen.
    #[serde(serialize_with = "if_observed")]
    pub held: Measured,
    /// The share of its turns in a mover's hand on which it has no legal move. `null` if it was seen in none.
    #[serde(serialize_with = "if_observed")]
    pub unplayable: Measured,
}

/// What a stone that has an effect does in play.
#[derive(Clone, Debug, Serialize)]
pub struct StoneFigures {
    /// Its number, which is its field.
    pub stone: u8,
    /// How many times it is set off in a game.
    pub arrivals: Measured,
}

fn as_fields<S: Serializer>(figures: &[(&'static str, Measured)], serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = Map::new();
    for &(name, figure) in figures {
        let value = json!(figure.observed().map(|_| figure));
        match name.split_once('.') {
            Some((outer, inner)) => fields.entry(outer).or_insert(Value::Null)[inner] = value,
            None => drop(fields.insert(name.into(), value)),
        }
    }
    fields.serialize(serializer)
}

pub(crate) fn if_observed<S: Serializer>(figure: &Measured, serializer: S) -> Result<S::Ok, S::Error> {
    figure.observed().map(|_| figure).serialize(serializer)
}

fn is_unobserved(figure: &Option<Measured>) -> bool {
    figure.and_then(|figure| figure.observed()).is_none()
}

impl Analysis {
    /// One of the [named](Self::named) figures. One that is missing counts as not observed.
    pub fn figure(&self, name: &str) -> Measured {
        self.named.iter().find(|(known, _)| *known == name).map(|&(_, figure)| figure).unwrap_or_default()
    }

    /// The seats at the table.
    pub fn players(&self) -> usize {
        self.seats.len()
    }

    /// The coloured cards of which the deck holds another number than it does in a typical colour.
    pub fn odd_cards(&self) -> impl Iterator<Item = Card> {
        Colour::ALL.into_iter().flat_map(|colour| unusual_counts(&self.rules, colour)).map(|(card, ..)| card)
    }

    /// The cards whose values are shown beside those of other rules, in order: each family of five, and then each card
    /// that has no colour or stands out from its family.
    pub fn compared_kinds(all: &[&Self]) -> Vec<CardKind> {
        let odd: Vec<_> = all.iter().flat_map(|it| it.odd_cards().map(|card| CardKind::of(&it.rules, card))).collect();
        let mut kinds = Vec::new();
        for analysis @ Self { rules, .. } in all {
            for kind in analysis.all_cards().filter(|it| it.value.observed().is_some()).map(|it| it.card) {
                let is_shown = kind.is_family(rules) || !kind.is_coloured(rules) || odd.contains(&kind);
                if is_shown && kinds.iter().all(|&(_, known)| known != kind) {
                    kinds.push(((!kind.is_family(rules), kind.cards(rules).next()), kind));
                }
            }
        }
        kinds.sort_by_key(|&(order, _)| order);
        kinds.into_iter().map(|(_, kind)| kind).collect()
    }

    /// Whether the deck treats some colour unlike the others.
    pub fn is_lopsided(&self) -> bool {
        self.odd_cards().next().is_some()
    }

    /// The figures of each card, and then of each family of coloured ones.
    pub fn all_cards(&self) -> impl Iterator<Item = &CardFigures> {
        self.cards.iter().chain(&self.colour_cards)
    }

    /// The figures of a card, if the deck has it.
    pub fn card(&self, kind: CardKind) -> Option<&CardFigures> {
        self.all_cards().find(|result| result.card == kind)
    }

    /// The edge of the seat that is furthest from par. Its interval allows for being picked as that.
    pub fn largest_seat_edge(&self) -> Measured {
        // The two seats of a small table mirror each other, so there is no choice between them.
        let choices = if self.players() == 2 { 1 } else { self.players() };
        largest(self.seats.iter().map(|seat| seat.results.edge)).picked_from(choices)
    }

    /// The edge of the colour that is furthest from par. Its interval allows for being picked as that.
    pub fn largest_colour_edge(&self) -> Measured {
        largest(self.colours.iter().map(|colour| colour.results.edge)).picked_from(self.colours.len())
    }

    fn edges(&self) -> impl Iterator<Item = Measured> {
        self.colours.iter().map(|colour| colour.results.edge).chain(self.seats.iter().map(|seat| seat.results.edge))
    }

    pub(crate) fn largest_edge(&self) -> Measured {
        largest(self.edges())
    }

    /// The edge whose interval reaches furthest from par, and how far that is.
    pub fn edge_bound(&self) -> (Measured, f64) {
        let bounds = self.edges().map(|edge| (edge, edge.estimate().high.max(-edge.estimate().low)));
        bounds.max_by(|(_, a), (_, b)| a.total_cmp(b)).expect("a table has seats and colours")
    }

    /// Whether so many wins were forfeited, and so went to nobody, that every seat could seem to have an edge.
    pub(crate) fn is_skewed_by_forfeits(&self, threshold: f64) -> bool {
        let mean_edge = self.seats.iter().map(|seat| seat.results.edge.mean()).sum::<f64>() / self.players() as f64;
        self.faults > 0 && -mean_edge > threshold / 4.0
    }

    /// Whether the win rate of every seat and colour is surely within `threshold` of par.
    pub(crate) fn is_fair(&self, threshold: f64) -> bool {
        self.edges().all(|edge| IntervalVerdict::of(&edge, -threshold, threshold) == IntervalVerdict::Within)
    }

    /// The points between the best place at this table and the worst.
    pub(crate) fn stakes(&self) -> f64 {
        self.rules.stakes(self.players()).into()
    }
}

fn largest(edges: impl Iterator<Item = Measured>) -> Measured {
    edges.max_by(|a, b| a.mean().abs().total_cmp(&b.mean().abs())).expect("a table has seats and colours")
}
