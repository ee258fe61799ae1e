//! What the best deck of a search costs in length and in skill.

use shell_sprint_sim::design::{Cost, IntervalVerdict, Unit, Winner};

use super::common::{figure_cell, format_of, written};
use crate::{Column, Format, Report, Table, row};

/// Says how the best deck differs most in length and in skill. `sizes` holds that deck at each table size.
pub(super) fn answers(report: &mut Report, sizes: &[&Winner]) {
    let all: Vec<(&Winner, &Cost)> =
        sizes.iter().flat_map(|&deck| deck.costs.iter().map(move |it| (deck, it))).collect();
    let verdict = |cost: &Cost| IntervalVerdict::of_a_difference(&cost.difference, all.len());
    let at = |cost: &Cost| if sizes.len() > 1 { format!("at {} players ", cost.players) } else { String::new() };
    let figures = |cost: &Cost| [cost.after, cost.before].map(|it| written(format_of(cost.measure.unit()), it));
    let of_unit = |unit: Unit| all.iter().copied().filter(move |(_, cost)| cost.measure.unit() == unit);

    let size = |cost: &Cost| (verdict(cost).is_outside(), cost.difference.mean().abs());
    if let Some((_, cost)) = of_unit(Unit::Count).max_by(|(_, a), (_, b)| order(size(a), size(b))) {
        let change = match verdict(cost) {
            IntervalVerdict::Below => "Its games are shorter than with the starting rules",
            IntervalVerdict::Above => "Its games are longer than with the starting rules",
            IntervalVerdict::Within | IntervalVerdict::Open => "No change in length from the starting rules was shown",
        };
        let [after, before] = figures(cost);
        report.answer(format!("{change}: {}a game takes {after} turns, against {before}.", at(cost)));
    }
    // A loss at any table size comes before a gain at another.
    let loss = |cost: &Cost| {
        let rank = [IntervalVerdict::Above, IntervalVerdict::Below].iter().position(|&it| it == verdict(cost));
        (rank, -cost.difference.mean())
    };
    if let Some((deck, cost)) = of_unit(Unit::Points).max_by(|(_, a), (_, b)| order(loss(a), loss(b))) {
        let change = match verdict(cost) {
            IntervalVerdict::Below => "Skill counts for less in it",
            IntervalVerdict::Above => "Skill counts for more in it",
            IntervalVerdict::Within | IntervalVerdict::Open => "No change in the worth of skill was shown",
        };
        let ([after, before], player) = (figures(cost), &deck.variant.analysis.skill[0].player);
        report.answer(format!(
            "{change}: {}one {player} player among {} ones gains {after} points a game, against {before}.",
            at(cost),
            cost.subject
        ));
    }
}

fn order<T: Ord>((a, ours): (T, f64), (b, theirs): (T, f64)) -> std::cmp::Ordering {
    a.cmp(&b).then(ours.total_cmp(&theirs))
}

pub(super) fn table(report: &mut Report, name: &str, sizes: &[&Winner]) {
    let mut table = Table::for_people(format!("What {name} costs in length and skill"), [Column::text("measure")]);
    table.columns.extend(["start", name, "change"].map(Column::mean));
    for (deck, cost) in sizes.iter().flat_map(|deck| deck.costs.iter().map(move |cost| (deck, cost))) {
        let size = if sizes.len() > 1 { format!(", {} players", cost.players) } else { String::new() };
        let [before, after] =
            [cost.before, cost.after].map(|figure| figure_cell(format_of(cost.measure.unit()), figure));
        let change = figure_cell(Format::Difference, cost.difference);
        table.rows.push(row![cost.measure.label(&deck.variant.analysis) + &size, before, after, change]);
    }
    if !table.rows.is_empty() {
        report.table(table);
    }
}
