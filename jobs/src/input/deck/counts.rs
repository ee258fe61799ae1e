//! From the cards and totals that were read to a deck.

use std::ops::Range;

use shell_sprint_engine::{Card, Rules, RulesBuilder, TURTLES};

use super::table::DeckTable;
use crate::input::entries::{self, FileProblem, KeyValue};
use crate::input::grid::GridRow;
use crate::input::words;

#[derive(Default)]
pub struct CardCounts {
    /// Each entry with the column of its count.
    pub cards: Vec<(usize, KeyValue)>,
    totals: Vec<Total>,
    last_row_of_totals: usize,
}

/// A total in the file. It must be the sum of these `lines` or of all, within its `column` if it has one.
struct Total {
    line: usize,
    value: u64,
    lines: Range<usize>,
    column: Option<usize>,
}

impl CardCounts {
    pub fn add(
        &mut self,
        table: &DeckTable,
        row: &GridRow,
        column: usize,
        name: &str,
        count: &str,
    ) -> Result<(), FileProblem> {
        // The game's own text calls `arrow+` just the arrow. Alone on a line, that word could be a heading.
        let is_alone = row.filled().count() == 1 && !row.has(|text| text.contains(char::is_numeric));
        let may_be_bare = !is_alone && table.names.len() < 2;
        let arrow = words::target(name).filter(|target| target == "arrow" && may_be_bare).map(|target| target + "+");
        let entry =
            KeyValue::new(row.line, &words::card(table.rules, name).or(arrow).unwrap_or(name.to_owned()), count);
        if !entry.key.contains(char::is_alphabetic) {
            return row.refuse("this count has no card. Name one, or write `total` if it is a sum.");
        }
        if let Err(error) = RulesBuilder::from(*table.rules).set(&format!("deck.{}", entry.key), "0") {
            return row.refuse(format!("{error} To leave out a row that is no card, begin it with `#` and a space."));
        }
        self.cards.push((column, entry));
        Ok(())
    }

    /// Takes in a row of totals, or from a row of a matrix's cards the total at its end.
    pub fn add_totals(&mut self, table: &DeckTable, row: &GridRow, has_cards: bool) {
        let (line, last) = (row.line, self.last_row_of_totals);
        let lines = match self.cards.last() {
            _ if has_cards => line..line + 1,
            Some((_, card)) if card.line > last => last..line,
            _ => 0..usize::MAX,
        };
        let is_counts = |column: &usize| table.counts.iter().any(|(count, _)| count == column);
        let is_sums = |column| table.is_matrix() && table.header.is_some_and(|it| words::is_total(it.text(column)));
        let is_anywhere = !row.filled().any(|(column, _)| is_counts(&column));
        for (at, text) in row.filled().filter(|it| is_sums(it.0) || !has_cards && (is_counts(&it.0) || is_anywhere)) {
            let (value, column) =
                (words::name_and_count(text).1.as_deref().and_then(number), Some(at).filter(is_counts));
            self.totals.extend(value.map(|value| Total { line, value, lines: lines.clone(), column }));
        }
        self.last_row_of_totals = if has_cards { last } else { line };
    }

    /// The rules with this deck, and its size.
    pub fn into_deck(self, base: &Rules) -> Result<(RulesBuilder, u64), FileProblem> {
        // Rows of one card each may repeat a kind. `1.000` may be a thousand, and is left for the builder to refuse.
        let is_singly = self.cards.iter().all(|(_, card)| copies(card) == 1 && !card.value.contains("000"));
        let mut kinds: Vec<KeyValue> = Vec::new();
        for (_, card) in &self.cards {
            match kinds.iter_mut().take_while(|_| is_singly).find(|kind| kind.key == card.key) {
                Some(kind) => kind.value = (copies(kind) + 1).to_string(),
                None => kinds.push(KeyValue::new(card.line, &card.key, &card.value)),
            }
        }
        let mut builder = RulesBuilder::from(*base);
        entries::set_deck(&mut builder, &kinds)?;
        // A count for `colour` is for each colour that has none of its own.
        let is_free = |card: &&Card| kinds.iter().all(|kind| base.card(&kind.key) != Ok(**card));
        let size = |(_, entry): &(usize, KeyValue)| match &base.cards_named(&entry.key).unwrap_or_default()[..] {
            [_] => copies(entry),
            colours => copies(entry) * colours.iter().filter(is_free).count() as u64,
        };
        let sizes: Vec<u64> = self.cards.iter().map(size).collect();
        let whole = sizes.iter().sum();
        for total in self.totals.iter().filter(|total| total.value != whole) {
            self.check(base, total, &(0..usize::MAX), &sizes)
                .or_else(|_| self.check(base, total, &total.lines, &sizes))?;
        }
        Ok((builder, whole))
    }

    fn check(&self, rules: &Rules, total: &Total, lines: &Range<usize>, sizes: &[u64]) -> Result<(), FileProblem> {
        let Total { line, value, column, .. } = total;
        let is_within =
            |(at, card): &(usize, KeyValue)| lines.contains(&card.line) && column.is_none_or(|it| it == *at);
        let within = self.cards.iter().zip(sizes).filter(|(card, _)| is_within(card));
        let (cards, plain) = within.fold((0, 0), |(cards, plain), (it, size)| (cards + size, plain + copies(&it.1)));
        // A spreadsheet's sum counts `colour+` once. A count that five does not divide can only be for each colour.
        let is_for_each =
            |card: &KeyValue| rules.card(&card.key).is_err() && !copies(card).is_multiple_of(TURTLES as u64);
        let remedy = match plain == *value {
            _ if cards == *value => return Ok(()),
            true if self.cards.iter().any(|(_, card)| is_for_each(card)) => return Ok(()),
            true => {
                "A count for `colour` is for each of the five colours, as is one for a custom card with that target. \
                 Divide it by five, or correct the total."
            }
            false => "Add what is missing, or correct the total.",
        };
        Err(FileProblem::at(*line, format!("the total is {value}, but the cards add up to {cards}. {remedy}")))
    }
}

fn copies(card: &KeyValue) -> u64 {
    number(&card.value).unwrap_or(0)
}

fn number(text: &str) -> Option<u64> {
    let number: f64 = RulesBuilder::spelling(text).replace(',', ".").parse().ok()?;
    ((0.0..1e9).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}
