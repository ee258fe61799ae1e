//! From the cards and totals that a layout found to a deck.

use shell_sprint_engine::{Card, Rules, RulesBuilder};
use shell_sprint_reports::words::counted;

use super::words;
use crate::input::entries::{self, Entry, FileProblem};

/// Rules with a deck that was read.
pub struct Deck {
    pub builder: RulesBuilder,
    /// How it was read, and what that came to.
    pub account: String,
}

/// What a layout found.
#[derive(Default)]
pub struct Found {
    /// Reads on from "as".
    pub layout: String,
    pub cards: Vec<Entry>,
    totals: Vec<Total>,
}

struct Total {
    line: usize,
    value: String,
    /// Each set of cards that it could be the sum of, by their places.
    of: Vec<Vec<usize>>,
    /// Whether it may also be the sum of all.
    may_be_whole: bool,
}

pub fn refuse_error(line: usize, text: &str) -> Result<(), FileProblem> {
    if words::is_error(text) {
        let text: String = text.chars().take(40).collect();
        let cause = format!(
            "`{text}` is a spreadsheet's error, and may stand for cards. Mend that formula, and save the file again."
        );
        return Err(FileProblem::at(line, cause));
    }
    Ok(())
}

pub fn second_table(line: usize) -> FileProblem {
    FileProblem::at(line, "a second table of cards stands beside the first. Put all the cards in one table.")
}

impl Found {
    pub fn new(layout: impl Into<String>) -> Self {
        Self { layout: layout.into(), ..Self::default() }
    }

    pub fn turned(self) -> Self {
        Self { layout: format!("{}, turned on its side", self.layout), ..self }
    }

    pub fn add(&mut self, line: usize, name: &str, count: &str) -> Result<(), FileProblem> {
        [name, count].into_iter().try_for_each(|text| refuse_error(line, text))?;
        self.cards.push(Entry { line, key: words::card_or_text(name), value: count.to_owned() });
        Ok(())
    }

    /// A total of the whole deck, or of the cards since the last total.
    pub fn add_total(&mut self, line: usize, value: &str) {
        let since = self.totals.iter().rfind(|total| total.may_be_whole).and_then(|total| total.of[0].last());
        let of = vec![(since.map_or(0, |last| last + 1)..self.cards.len()).collect(), (0..self.cards.len()).collect()];
        self.totals.push(Total { line, value: value.to_owned(), of, may_be_whole: true });
    }

    /// A total of just these cards.
    pub fn add_sum(&mut self, line: usize, value: &str, of: Vec<usize>) {
        self.totals.push(Total { line, value: value.to_owned(), of: vec![of], may_be_whole: false });
    }

    pub fn into_deck(self, base: &Rules) -> Result<Deck, FileProblem> {
        if let Some(nameless) = self.cards.iter().find(|card| card.key.is_empty()) {
            return Err(FileProblem::at(
                nameless.line,
                "this count has no card. Name one, or write `total` if it is the sum.",
            ));
        }
        // `1.000` may be a thousand, and is left for the builder to refuse.
        let is_singly = self.cards.iter().all(|card| number(&card.value) == Some(1) && !card.value.contains("000"));
        let mut builder = RulesBuilder::from(*base);
        let joined = is_singly.then(|| self.joined());
        entries::set_deck(&mut builder, joined.as_ref().unwrap_or(&self.cards))?;
        self.totals.iter().try_for_each(|total| self.check(total))?;
        let all: Vec<usize> = (0..self.cards.len()).collect();
        Ok(Deck { builder, account: format!("as {}: {}", self.layout, counted(self.sums(&all)[0], "card")) })
    }

    /// Rows of one card each, taken together by kind.
    fn joined(&self) -> Vec<Entry> {
        let mut kinds: Vec<(&Entry, usize)> = Vec::new();
        for card in &self.cards {
            match kinds.iter_mut().find(|(first, _)| first.key == card.key) {
                Some((_, copies)) => *copies += 1,
                None => kinds.push((card, 1)),
            }
        }
        kinds
            .iter()
            .map(|(first, copies)| Entry { value: copies.to_string(), key: first.key.clone(), ..**first })
            .collect()
    }

    /// The cards that these entries make, and the plain sum of their counts, which differs where one is of `colour`.
    fn sums(&self, places: &[usize]) -> [u64; 2] {
        let is_named = |card: &&Card| self.cards.iter().any(|entry| entry.key == card.to_string());
        places.iter().map(|&place| &self.cards[place]).fold([0, 0], |[cards, plain], Entry { key, value, .. }| {
            let kinds = match Card::named(key).unwrap_or_default()[..] {
                [_] => 1,
                ref colours => colours.iter().filter(|card| !is_named(card)).count() as u64,
            };
            let count = number(value).unwrap_or(0);
            [cards + kinds * count, plain + count]
        })
    }

    fn check(&self, Total { line, value, of, may_be_whole }: &Total) -> Result<(), FileProblem> {
        refuse_error(*line, value)?;
        let Some(total) = value.split_whitespace().next().and_then(number) else { return Ok(()) };
        let all: Vec<usize> = (0..self.cards.len()).collect();
        let sums: Vec<[u64; 2]> =
            of.iter().chain(may_be_whole.then_some(&all)).map(|places| self.sums(places)).collect();
        if sums.as_flattened().contains(&total) {
            return Ok(());
        }
        Err(FileProblem::at(
            *line,
            format!(
                "the total is {total}, but the cards add up to {}. Add what is missing, or correct the total.",
                sums[sums.len() - 1][0]
            ),
        ))
    }
}

fn number(text: &str) -> Option<u64> {
    let text = RulesBuilder::spelling(text).replace(',', ".");
    text.parse::<f64>()
        .ok()
        .filter(|number| (0.0..1e9).contains(number) && number.fract() == 0.0)
        .map(|number| number as u64)
}
