//! What each card is worth, and how it is used.

use shell_sprint_sim::design::{Analysis, CardFigures, CardKind, MeasureKey, Measured, extremes};

use super::common::{view, written};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

pub(super) const VALUE: &str = "The points that a player gains by being dealt the card in place of a random one.";

pub(super) fn section(report: &mut Report, analysis: &Analysis) {
    let mut shown: Vec<&CardFigures> =
        CardKind::shown(&analysis.rules).into_iter().filter_map(|kind| analysis.card(kind)).collect();
    shown.sort_by(|a, b| b.value.mean().total_cmp(&a.value.mean()));
    let points = |figure: Option<Measured>| written(Format::Difference, figure);
    let why_not = |it: &&CardFigures| MeasureKey::card_value(it.card).why_not(&analysis.rules, analysis.players());
    let why_not = shown.first().and_then(why_not);
    let has_values = why_not.is_none() && shown.iter().any(|result| result.value.observed().is_some());
    if let Some(reason) = why_not {
        report.note(format!("Card values do not apply: {reason}."));
    } else if let Some((worst, best)) = extremes(&shown, |result| result.value) {
        report.answer(format!(
            "Card values run from {} points for {} down to {} for {}.",
            points(Some(best.value)),
            best.card,
            points(Some(worst.value)),
            worst.card
        ));
    } else if has_values && shown.len() > 1 {
        report.answer("Allowing for the number of cards, none was shown to be worth more than another.");
    }
    let gap = |result: &CardFigures| {
        let (least, most) = extremes(&[result.own_colour?, result.another_colour?], |value| value)?;
        Some(most.mean() - least.mean())
    };
    let gaps = shown.iter().filter_map(|result| Some((result, gap(result)?)));
    if let Some((result, _)) = gaps.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
        report.answer(format!(
            "{} is worth {} in a player's own colour, and {} in another.",
            result.card,
            points(result.own_colour),
            points(result.another_colour)
        ));
    }

    let row = |result: &&CardFigures| {
        let figures = [Some(result.value), result.own_colour, result.another_colour];
        (result.card.to_string(), figures.map(|figure| figure?.observed()).into())
    };
    let whole = table(shown.iter().copied());
    let is_use = |key: &str| matches!(key, "played" | "held" | "unplayable");
    if has_values {
        report.chart(Chart {
            title: "What each card is worth".into(),
            caption: format!("{VALUE} Each deal is played both ways."),
            format: Format::Difference,
            figure: Figure::Intervals {
                series: ["to any player", "own colour", "another colour"].map(Into::into).into(),
                rows: shown.iter().map(row).collect(),
                reference: Some(("a random card".into(), 0.0)),
                band: None,
            },
        });
        report.table(view(&whole, "Value: points gained by being dealt it", |key| !is_use(key)));
    }
    report.table(view(&whole, "Use", is_use));
    report.table(Table { title: None, ..table(analysis.cards.iter().chain(&analysis.colour_cards)) });
    report.note("Held: the share of turns on which the mover has one. Unplayable: how often one that is held has no legal move.");
}

/// Every figure of these cards.
pub(super) fn table<'a>(cards: impl Iterator<Item = &'a CardFigures>) -> Table {
    let columns = vec![
        Column::new("card", "card", Format::Text),
        Column::new("copies", "copies", Format::Count),
        Column::estimates("value", "value", Format::Difference),
        Column::estimates("own_colour", "own colour", Format::Difference),
        Column::estimates("another_colour", "another colour", Format::Difference),
        Column::estimates("played", "played a game", Format::Decimal),
        Column::estimates("held", "held", Format::Percent),
        Column::estimates("unplayable", "unplayable", Format::Percent),
    ];
    let row = |result: &CardFigures| {
        let values = [Some(result.value), result.own_colour, result.another_colour].map(Cell::from);
        let uses = [result.played, result.held, result.unplayable].map(Cell::from);
        [result.card.to_string().into(), result.copies.into()].into_iter().chain(values).chain(uses).collect()
    };
    Table { rows: cards.map(row).collect(), ..Table::new("cards", "Cards", columns) }
}
