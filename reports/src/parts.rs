//! What the reports of several commands hold.

use shell_sprint_bots::Identity;
use shell_sprint_engine::Colour;
use shell_sprint_sim::Estimate;

use crate::words::{counted, grouped};
use crate::{Chart, Column, Figure, Format, Report, Table, row};

pub const DOTS: &str = "Each dot is an estimate, and its bar the 95% interval.";
pub(crate) const BANDS: &str = "The band around a line is its 95% interval.";

/// A known value, such as chance, as a chart takes it.
pub fn exact(value: f64) -> Estimate {
    Estimate { mean: value, low: value, high: value }
}

/// The figures of each seat, or of each colour.
pub struct Breakdown<T> {
    /// `seat` or `colour`.
    pub key: &'static str,
    pub title: &'static str,
    pub rows: Vec<(String, T)>,
}

pub fn by_seat_and_colour<T>(
    seats: impl Iterator<Item = (usize, T)>,
    colours: impl Iterator<Item = (Colour, T)>,
) -> [Breakdown<T>; 2] {
    let seats = seats.map(|(seat, figures)| (seat.to_string(), figures)).collect();
    let colours = colours.map(|(colour, figures)| (colour.to_string(), figures)).collect();
    [
        Breakdown { key: "seat", title: "By seat (0 moves first)", rows: seats },
        Breakdown { key: "colour", title: "By colour, when it has an owner", rows: colours },
    ]
}

pub fn length_chart(series: impl IntoIterator<Item = (String, Vec<u64>)>) -> Chart {
    let caption = "The share of games that took each number of turns, passes included.";
    let figure = Figure::Histogram { axis: "turns".into(), series: Vec::from_iter(series) };
    Chart::new("Game length", caption, Format::Percent, figure)
}

/// The number of games of each length, for CSV.
pub fn length_table(lengths: &[u64]) -> Table {
    let rows = lengths.iter().enumerate().filter(|(_, games)| **games > 0).map(|(turns, &games)| row![turns, games]);
    Table::for_csv("lengths", ["turns", "games"].map(Column::count)).with_rows(rows)
}

/// Says that a bot forfeited games, if it did. `place` ends the sentence.
pub fn note_forfeits(report: &mut Report, name: &str, forfeits: u64, place: &str) {
    if forfeits > 0 {
        report.note(format!("{name} forfeited {} by faults{place}.", counted(forfeits, "game")));
    }
}

/// Says that the games were rounded up to whole deals, if they were.
pub fn note_rounding(report: &mut Report, asked: u64, played: u64, games_per_deal: u64) {
    if played > asked {
        let [played, deal] = [played, games_per_deal].map(|games| counted(games, "game"));
        report.note(format!("Rounded up from {} to {played}, since a deal is {deal}.", grouped(asked)));
    }
}

/// The ratings of `run` or of `league`. `zero` names what has the rating 0.
pub fn ratings_chart(ratings: impl Iterator<Item = (String, Option<Estimate>)>, zero: &str) -> Chart {
    let caption =
        "In Elo points, with 95% intervals. A bot that is 100 above another finishes ahead of it 64% of the time.";
    Chart::new("Ratings", caption, Format::Difference, Figure::intervals(ratings, Some((zero, 0.0))))
}

/// `noun` is what the rows are of, and `ahead` has a row and a column for each of the `names`.
pub fn head_to_head_chart(noun: &str, names: &[String], ahead: &[Vec<Option<Estimate>>]) -> Chart {
    let caption = format!("How often the row's {noun} finished ahead of the column's. A tie counts as half.");
    let figure = Figure::heat_map([(noun, names.to_vec()), ("rival", names.to_vec())], ahead, Some(0.5));
    Chart::new("Head to head", caption, Format::Percent, figure)
}

/// A table for CSV, whose rows hold two names, their meetings, and how often the first finished ahead.
pub fn head_to_head_table(noun: &str) -> Table {
    Table::for_csv("head_to_head", [noun, "rival", "meetings"].map(Column::csv)).with_columns([Column::rate("ahead")])
}

pub fn note_cheat(report: &mut Report, bot: &Identity) {
    if bot.cheat {
        report.note(format!("{} is a cheat: it is told every role.", bot.name));
    }
}
