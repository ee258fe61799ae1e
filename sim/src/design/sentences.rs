//! Findings in plain words.

use shell_sprint_engine::Colour;

use super::kinds::oddities;
use super::{Analysis, Finding, Measure, Measured, Unit};

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// With intervals that reach this many thresholds from par, a deck does not even look fair.
const TOO_WIDE: f64 = 3.0;

impl Unit {
    /// The factor and the decimals that it is written with.
    fn style(self) -> (f64, usize) {
        match self {
            Self::Share => (100.0, 1),
            Self::Points | Self::Count => (1.0, 2),
        }
    }

    /// Such as `25.1%`.
    pub(super) fn number(self, value: f64) -> String {
        let (factor, decimals) = self.style();
        let digits = format!("{:.decimals$}", value.abs() * factor);
        let sign = match self {
            _ if digits.parse() == Ok(0.0) => "",
            _ if value < 0.0 => "-",
            Self::Points => "+",
            _ => "",
        };
        format!("{sign}{digits}{}", if self == Self::Share { "%" } else { "" })
    }

    /// Rounded up, so that an interval is never shown narrower than it is.
    fn margin(self, figure: &Measured) -> String {
        let (factor, decimals) = self.style();
        let step = if decimals == 1 { 10.0 } else { 100.0 };
        format!("±{:.decimals$}", (figure.estimate().margin() * factor * step).ceil() / step)
    }

    /// Such as `25.1% ±0.2`.
    pub(super) fn figure(self, figure: &Measured) -> String {
        format!("{} {}", self.number(figure.mean()), self.margin(figure))
    }

    /// Such as `1.2 ±0.2 percentage points more`.
    pub(super) fn gap(self, gap: &Measured) -> String {
        let (factor, decimals) = self.style();
        let (noun, less) = match self {
            Self::Share => (" percentage points", "less"),
            Self::Points => (" points", "less"),
            Self::Count => ("", "fewer"),
        };
        let way = if gap.mean() < 0.0 { less } else { "more" };
        format!("{:.decimals$} {}{noun} {way}", gap.mean().abs() * factor, self.margin(gap))
    }
}

/// A distance between win rates, rounded up.
pub(super) fn percentage_points(share: f64) -> String {
    let points = (share * 1000.0 - 1e-9).ceil().max(0.0) / 10.0;
    format!("{points} percentage point{}", if points == 1.0 { "" } else { "s" })
}

/// Where to look for the cause of a colour's edge.
fn odd_cards(analysis: &Analysis, colour: Colour) -> String {
    let odd = oddities(&analysis.rules, colour);
    let odd: Vec<_> =
        odd.iter().map(|(card, copies, usual)| format!("{copies} {card} (a typical colour has {usual})")).collect();
    let others = Colour::ALL.into_iter().filter(|&other| !oddities(&analysis.rules, other).is_empty());
    match (&odd[..], &others.map(Colour::name).collect::<Vec<_>>()[..]) {
        ([], []) => String::new(),
        ([], others) => format!(" Its own cards are typical; those of {} are not.", others.join(" and ")),
        _ => format!(" The deck has {}.", odd.join(" and ")),
    }
}

pub(super) fn fault(measure: Measure, figure: &Measured, analysis: &Analysis) -> String {
    let (unit, par) = (measure.unit(), analysis.par.win_rate);
    let (shown, fair) = (unit.figure(figure), Unit::Share.number(par));
    let edge = || {
        let (wins, gap) = (unit.number(figure.mean()), unit.gap(&figure.beyond(par)));
        let standing = if figure.mean() > par { "has an advantage" } else { "is at a disadvantage" };
        format!("{standing}, and wins {wins} of games: {gap} than the fair {fair}.")
    };
    match measure {
        Measure::Seat(seat) => format!("The player who moves {} (seat {seat}) {}", ORDINALS[seat], edge()),
        Measure::Colour(colour) => format!("The owner of {colour} {}{}", edge(), odd_cards(analysis, colour)),
        Measure::Stalls => {
            let limit = analysis.rules.max_turns();
            let at_limit = analysis.lengths.get(limit).is_some_and(|&games| 2 * games > analysis.stalled);
            let cause = if at_limit {
                format!("reach the limit of {limit} turns")
            } else {
                "leave nobody with a legal move".into()
            };
            format!("Games stall: {shown} of them stop before the race is over. Most of those {cause}.")
        }
        Measure::Passes => format!("Players often have no legal move: {shown} of turns are passes."),
        Measure::HalfTime => {
            format!(
                "The race is decided early: the leader at half time wins {shown} of games, where chance gives {fair}."
            )
        }
        Measure::Luck => {
            format!("The deal counts for a lot: seats, turtles and opening hands decide {shown} of the result.")
        }
        Measure::Value(card) => {
            let strength = if figure.mean() > 0.0 { "strong" } else { "weak" };
            format!("{card} is a {strength} card: being dealt it in place of a random one is worth {shown} points.")
        }
        Measure::Unplayable(card) => {
            format!(
                "{card} is often stuck in the hand: it cannot be played on {shown} of the turns on which it is held."
            )
        }
        _ => format!("{}: {shown}.", measure.label(analysis)),
    }
}

pub(super) fn change(measure: Measure, gap: &Measured, ours: &Analysis, name: &str, theirs: &Analysis) -> String {
    let unit = measure.unit();
    let [now, before] = [ours, theirs].map(|side| unit.number(measure.of(side).map_or(0.0, |figure| figure.mean())));
    let fact = match measure {
        Measure::Seat(seat) => format!("The player who moves {} (seat {seat}) wins {now} of games", ORDINALS[seat]),
        Measure::Colour(colour) => format!("The owner of {colour} wins {now} of games"),
        Measure::Turns => format!("Games are {}, at {now} turns", if gap.mean() > 0.0 { "longer" } else { "shorter" }),
        Measure::Stalls => format!("{now} of games stall"),
        Measure::Passes => format!("{now} of turns are passes"),
        Measure::Reshuffles => format!("The discards are reshuffled {now} times a game"),
        Measure::LeadChanges => format!("The lead changes {now} times a game"),
        Measure::HalfTime => format!("The leader at half time wins {now} of games"),
        Measure::Luck => format!("The deal decides {now} of the result"),
        Measure::Skill(place) => {
            let skill = &ours.skill[place];
            format!("One {} player among {} ones gains {now} points", skill.player, skill.among)
        }
        Measure::Value(card) => format!("{card} is worth {now} points"),
        Measure::Unplayable(card) => format!("{card} is unplayable {now} of the time"),
    };
    format!("{fact}: {} than the {before} with {name}.", unit.gap(gap))
}

pub(super) fn all_clear(analysis: &Analysis, bound: f64, threshold: f64) -> String {
    let (fair, reach, matters) =
        (Unit::Share.number(analysis.par.win_rate), percentage_points(bound), percentage_points(threshold));
    if bound < threshold {
        format!("The deck is fair to every seat and colour: each wins within {reach} of an even {fair} of games.")
    } else if bound < TOO_WIDE * threshold {
        format!(
            "The deck looks fair: no seat or colour was shown to have an edge of {matters}. But one of up to {reach} \
             is not ruled out; more games would narrow that."
        )
    } else {
        format!(
            "These games are too few to say whether the deck is fair: an edge of {reach} could hide in them. Raise --games."
        )
    }
}

pub(super) fn brief(finding: &Finding) -> String {
    let (subject, up) = (&finding.subject, finding.size.mean() > 0.0);
    match finding.kind {
        "seat" => format!("seat {subject} {}", if up { "ahead" } else { "behind" }),
        "colour" => format!("{subject} {}", if up { "ahead" } else { "behind" }),
        "card_value" => format!("{subject} {}", if up { "strong" } else { "weak" }),
        "card" => format!("{subject} stuck"),
        "stall" => "stalls".into(),
        "passes" => "many passes".into(),
        "runaway" => "decided early".into(),
        "luck" => "much luck".into(),
        "undecided" => "no edge shown".into(),
        kind => kind.into(),
    }
}
