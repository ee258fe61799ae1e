//! What the reports of `run` and of the designers' commands both hold.

use shell_sprint_bots::Identity;
use shell_sprint_engine::Colour;
use shell_sprint_sim::Estimate;

use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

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

pub fn length_chart(series: Vec<(String, Vec<u64>)>) -> Chart {
    Chart {
        title: "Game length".into(),
        caption: "The share of games that took each number of turns, passes included.".into(),
        format: Format::Percent,
        figure: Figure::Histogram { axis: "turns".into(), series },
    }
}

/// For CSV alone.
pub fn length_table(lengths: &[u64]) -> Table {
    let columns = ["turns", "games"].map(|key| Column::new(key, key, Format::Count)).into();
    let lengths = (0..).zip(lengths).filter(|(_, games)| **games > 0);
    let rows = lengths.map(|(turns, &games)| vec![Cell::Count(turns), games.into()]).collect();
    Table { title: None, rows, ..Table::new("lengths", "", columns) }
}

pub fn note_cheat(report: &mut Report, bot: &Identity) {
    if bot.cheat {
        report.note(format!("{} is a cheat: it is told every role.", bot.name));
    }
}
