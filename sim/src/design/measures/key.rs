//! One figure of an analysis, by name.

use std::fmt;

use serde::{Serialize, Serializer};
use shell_sprint_engine::{Colour, Rules};

use super::definition::{Definition, MeasureGroup, Reading, with_equal_points};
use super::table::measures;
use super::wording::{About, Wording};
use crate::design::{Analysis, CardKind, Measured, Thresholds, Unit};

/// Names one figure of an [`Analysis`]: a measure, and the seat, colour, card or weaker bot that it is about.
#[derive(Clone, Copy)]
pub struct MeasureKey {
    pub(crate) row: &'static Definition,
    pub(crate) about: About,
}

impl PartialEq for MeasureKey {
    fn eq(&self, other: &Self) -> bool {
        self.row.name == other.row.name && self.about == other.about
    }
}

impl Eq for MeasureKey {}

impl fmt::Debug for MeasureKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {:?}", self.row.name, self.about)
    }
}

/// As JSON, it is its [name](Self::name).
impl Serialize for MeasureKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.row.name)
    }
}

impl MeasureKey {
    pub(crate) fn new(name: &str, about: About) -> Self {
        Self { row: measures().find(|row| row.name == name).expect("the table has this measure"), about }
    }

    /// The figure that a goal or a chart takes if it names only the measure. Seats, cards and the like have none.
    pub(crate) fn first_of(row: &'static Definition) -> Option<Self> {
        match row.read {
            Reading::Named | Reading::Counted(_) | Reading::Game(_) | Reading::Optional(_) => {
                Some(Self { row, about: About::Game })
            }
            Reading::EachSkill(_) => Some(Self { row, about: About::Skill(0) }),
            _ => None,
        }
    }

    /// The measure of the whole game that has this [name](Self::name), such as `turns`.
    pub fn named(name: &str) -> Option<Self> {
        measures().find(|row| row.name == name).and_then(Self::first_of)
    }

    /// What a card is worth.
    pub fn card_value(kind: CardKind) -> Self {
        Self::new("card_value", About::Card(kind))
    }

    /// Every figure of one group that `analysis` has. Of the cards, only these `kinds` are listed.
    pub fn in_group(group: MeasureGroup, analysis: &Analysis, kinds: &[CardKind]) -> Vec<Self> {
        let rows = measures().filter(|row| row.group == group);
        rows.flat_map(|row| Self::of_row(row, analysis, kinds)).collect()
    }

    /// [`Self::in_group`] for each group in turn, but for the edges, which repeat the win rates.
    pub fn all(analysis: &Analysis, kinds: &[CardKind]) -> Vec<Self> {
        let mut rows: Vec<_> = measures().filter(|row| row.group != MeasureGroup::Edges).collect();
        rows.sort_by_key(|row| row.group);
        rows.into_iter().flat_map(|row| Self::of_row(row, analysis, kinds)).collect()
    }

    fn of_row(row: &'static Definition, analysis: &Analysis, kinds: &[CardKind]) -> impl Iterator<Item = Self> + use<> {
        let subjects = match row.read {
            Reading::Named | Reading::Counted(_) | Reading::Game(_) => vec![About::Game],
            Reading::Optional(read) => Vec::from_iter(read(analysis).map(|_| About::Game)),
            Reading::EachPlayer(_) => (0..analysis.table.len()).map(About::Player).collect(),
            Reading::EachSeat(_) => (0..analysis.players()).map(About::Seat).collect(),
            Reading::EachColour(_) => Colour::ALL.map(About::Colour).into(),
            Reading::EachSkill(_) => (0..analysis.skill.len()).map(About::Skill).collect(),
            Reading::EachCard(_) => kinds.iter().copied().map(About::Card).collect(),
            Reading::EachStone(_) => analysis.stones.iter().map(|it| About::Stone(it.stone)).collect(),
        };
        subjects.into_iter().map(move |about| Self { row, about })
    }

    /// The figures that are worth a chart across these analyses, each with its title.
    pub fn charted(analyses: &[&Analysis]) -> Vec<(&'static str, Self)> {
        let charted = |row: &'static Definition| {
            let chart = row.chart.as_ref()?;
            let key = Self::first_of(row)?;
            let mut means = analyses.iter().filter_map(|analysis| Some(key.of(analysis)?.observed()?.mean));
            means.any(|mean| mean >= chart.from).then_some((chart.title, key))
        };
        measures().filter_map(charted).collect()
    }

    /// The least difference in it that matters, between two sets of rules or two players.
    pub fn least_change(self, standards: &Thresholds) -> f64 {
        let usual = match self.unit() {
            Unit::Count => standards.count_change,
            Unit::Share => standards.rate_change,
            Unit::Points => standards.points_change,
        };
        self.row.least_change.map_or(usual, |least| least(standards))
    }

    /// Each thing that is large enough to be a finding, in words, such as `stalls in over 1% of games`.
    pub fn thresholds(standards: &Thresholds) -> Vec<String> {
        let mut texts: Vec<String> =
            measures().flat_map(|row| &row.finding).map(|finding| (finding.threshold_text)(standards)).collect();
        texts.dedup();
        texts
    }

    /// What it would be at this table size by chance alone, if it is a rate that has such a level.
    pub fn chance(self, players: usize) -> Option<f64> {
        self.row.quantity.chance(players)
    }

    /// Why it does not apply to these rules and this many players, if it does not.
    pub fn why_not(self, rules: &Rules, players: usize) -> Option<&'static str> {
        let without_points = with_equal_points(rules, players).filter(|_| self.unit() == Unit::Points);
        without_points.or((self.row.why_not)(rules, players))
    }

    /// Whether it cannot be measured in games whose hands are not known.
    pub fn needs_hands(self) -> bool {
        match self.row.read {
            Reading::Counted(count) => count.needs_hands,
            Reading::EachCard(_) => true,
            _ => false,
        }
    }

    /// What it is, unless its name says that.
    pub fn meaning(self, analysis: &Analysis) -> Option<String> {
        self.row.meaning.map(|meaning| meaning(analysis))
    }

    /// [`Self::of`], with points scaled to these `stakes`, so that the same game for higher stakes has the same figure.
    pub(crate) fn at_stakes(self, analysis: &Analysis, stakes: f64) -> Option<Measured> {
        let figure = self.of(analysis)?;
        Some(if self.unit() == Unit::Points { figure.times(stakes / analysis.stakes()) } else { figure })
    }

    /// The figure. `None` if it does not apply, or the analysis has no such seat, card or pair of players.
    pub fn of(self, analysis: &Analysis) -> Option<Measured> {
        match (&self.row.read, self.about) {
            _ if self.why_not(&analysis.rules, analysis.players()).is_some() => None,
            (Reading::Named | Reading::Counted(_), _) => Some(analysis.figure(self.row.name)),
            (Reading::Game(read), _) => Some(read(analysis)),
            (Reading::Optional(read), _) => read(analysis),
            (Reading::EachPlayer(read), About::Player(place)) => Some(read(&analysis.table.get(place)?.results)),
            (Reading::EachSeat(read), About::Seat(seat)) => Some(read(&analysis.seats.get(seat)?.results)),
            (Reading::EachColour(read), About::Colour(colour)) => Some(read(&analysis.colours[colour.index()].results)),
            (Reading::EachSkill(read), About::Skill(place)) => analysis.skill.get(place).map(read),
            (Reading::EachCard(read), About::Card(kind)) => analysis.card(kind).map(read),
            (Reading::EachStone(read), About::Stone(stone)) => {
                analysis.stones.iter().find(|it| it.stone == stone).map(read)
            }
            _ => None,
        }
    }

    pub(crate) fn wording(self, analysis: &Analysis, is_up: bool) -> Option<Wording<'_>> {
        let (figure, chance) = (self.of(analysis)?, self.chance(analysis.players()));
        let (about, unit, who) = (self.about, self.unit(), self.about.who(analysis));
        let (number, with_margin) = (unit.number(figure.mean()), unit.figure(&figure));
        Some(Wording { analysis, about, figure, chance, is_up, who, number, with_margin })
    }

    /// The measure's name for programs, as JSON and CSV have it.
    pub fn name(self) -> &'static str {
        self.row.name
    }

    /// What it is counted in.
    pub fn unit(self) -> Unit {
        self.row.quantity.unit()
    }

    /// The part of a report that it stands in.
    pub fn group(self) -> MeasureGroup {
        self.row.group
    }

    /// Whether it is about the whole game, and not about a seat, colour, card or bot.
    pub fn is_of_the_game(self) -> bool {
        self.about == About::Game
    }

    /// What it is about: a seat's number, a colour, a card, a bot, or `game`.
    pub fn subject(self, analysis: &Analysis) -> String {
        self.about.name(analysis)
    }

    /// Its name in a table, such as `seat 0 wins`.
    pub fn label(self, analysis: &Analysis) -> String {
        self.row.label.replace("{}", &self.subject(analysis))
    }
}
