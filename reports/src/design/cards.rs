//! What each card is worth, and how it is used.

use shell_sprint_sim::design::{Analysis, CardFigures, CardKind, MeasureKey, extremes};

use super::common::{view, written};
use crate::{Chart, Column, Explanation, Figure, Format, Report, Table, row};

pub(super) const VALUE: &str = "The points that a player gains by being dealt the card in place of a random one.";

pub(super) fn section(report: &mut Report, analysis: &Analysis) {
    let mut shown: Vec<&CardFigures> =
        CardKind::shown(&analysis.rules).into_iter().filter_map(|kind| analysis.card(kind)).collect();
    shown.sort_by(|a, b| b.value.mean().total_cmp(&a.value.mean()));
    let why_not = |it: &&CardFigures| MeasureKey::card_value(it.card).why_not(&analysis.rules, analysis.players());
    let why_not = shown.first().and_then(why_not);
    let has_values = why_not.is_none() && shown.iter().any(|result| result.value.observed().is_some());
    if let Some(reason) = why_not {
        report.note(format!("Card values do not apply: {reason}."));
    } else if let Some((worst, best)) = extremes(&shown, |result| result.value) {
        let [most, least] = [best, worst].map(|it| written(Format::Difference, it.value));
        let (best, worst) = (best.card, worst.card);
        report.answer(format!("Card values run from {most} points for {best} down to {least} for {worst}."));
    } else if has_values && shown.len() > 1 {
        report.answer("Allowing for the number of cards, none was shown to be worth more than another.");
    }
    let gap = |result: &CardFigures| {
        let (least, most) = extremes(&[result.own_colour?, result.another_colour?], |value| value)?;
        Some(most.mean() - least.mean())
    };
    let gaps = shown.iter().filter_map(|result| Some((result, gap(result)?)));
    if let Some((result, _)) = gaps.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
        let [own, other] = [result.own_colour, result.another_colour].map(|it| written(Format::Difference, it));
        report.answer(format!("{} is worth {own} in a player's own colour, and {other} in another.", result.card));
    }

    for (name, text) in Explanation::of_custom_cards(&analysis.rules) {
        report.note(format!("{name}: {}", text.en));
    }

    let row = |result: &&CardFigures| {
        let figures = [Some(result.value), result.own_colour, result.another_colour];
        (result.card.to_string(), figures.map(|figure| figure?.observed()).into())
    };
    let whole = table(shown.iter().copied());
    let is_use = |key: &str| matches!(key, "played" | "held" | "unplayable");
    if has_values {
        let series = ["to any player", "own colour", "another colour"];
        let figure = Figure::grouped_intervals(&series, shown.iter().map(row), Some(("a random card", 0.0)));
        report.chart(Chart::new("What each card is worth", VALUE, Format::Difference, figure));
        report.table(view(&whole, "Value: points gained by being dealt it", |key| !is_use(key)));
    }
    report.table(view(&whole, "Use", is_use));
    report.table(table(analysis.all_cards()));
    report.note("Held: the share of turns on which the mover has one. Unplayable: how often one that is held has no legal move.");
}

/// Every figure of these cards, for CSV.
pub(super) fn table<'a>(cards: impl Iterator<Item = &'a CardFigures>) -> Table {
    let mut columns = vec![Column::text("card"), Column::count("copies")];
    columns.extend(["value", "own_colour", "another_colour"].map(Column::difference));
    columns.push(Column::estimates("played", "played a game", Format::Decimal));
    columns.extend(["held", "unplayable"].map(Column::rate));
    let row = |it: &CardFigures| {
        row![
            it.card.to_string(),
            it.copies,
            it.value,
            it.own_colour,
            it.another_colour,
            it.played,
            it.held,
            it.unplayable
        ]
    };
    Table::for_csv("cards", columns).with_rows(cards.map(row))
}
