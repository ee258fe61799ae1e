//! What tells the comparisons of one report apart: the table's size, the opponent in a gauntlet, or both.

use shell_sprint_sim::comparison::Comparison;

use crate::words::shell_word;
use crate::{Column, Format, Table};

#[derive(Clone, Copy)]
pub(super) struct Cases {
    pub is_gauntlet: bool,
    has_sizes: bool,
}

fn opponent(table: &Comparison) -> String {
    table.conditions.field.first().map(|bot| bot.identity.marked_name()).unwrap_or_default()
}

impl Cases {
    pub fn of(tables: &[Comparison]) -> Self {
        let varies = |part: fn(&Comparison) -> String| tables.iter().any(|table| part(table) != part(&tables[0]));
        Self { is_gauntlet: varies(opponent), has_sizes: varies(|table| table.conditions.players.to_string()) }
    }

    /// The label of a chart's row, such as `greedy, 4 players`.
    pub fn label(self, table: &Comparison) -> String {
        self.words(table, "", "").join(", ")
    }

    /// The words that name this comparison in a sentence, such as `against greedy at 4 players`.
    pub fn place(self, table: &Comparison) -> String {
        self.words(table, "against ", "at ").join(" ")
    }

    fn words(self, table: &Comparison, against: &str, at: &str) -> Vec<String> {
        let size = (self.has_sizes || !self.is_gauntlet).then(|| format!("{at}{} players", table.conditions.players));
        self.is_gauntlet.then(|| format!("{against}{}", opponent(table))).into_iter().chain(size).collect()
    }

    /// The flags that play this one alone, each followed by a space.
    pub fn settings(self, table: &Comparison) -> String {
        let size = self.has_sizes.then(|| format!("--players {} ", table.conditions.players));
        let bot = table.conditions.field.first().filter(|_| self.is_gauntlet).map(|bot| &bot.identity);
        let text =
            bot.map(|bot| if bot.name == bot.bot { bot.bot.clone() } else { format!("{}={}", bot.name, bot.bot) });
        size.into_iter().chain(text.map(|text| format!("--field {} ", shell_word(&text)))).collect()
    }

    /// In a gauntlet, adds a first column with the opponent of each row.
    pub fn with_opponents<'a>(self, mut table: Table, rows: impl Iterator<Item = &'a Comparison>) -> Table {
        if self.is_gauntlet {
            table.columns.insert(0, Column::new("field", "opponent", Format::Text));
            table.rows.iter_mut().zip(rows).for_each(|(row, comparison)| row.insert(0, opponent(comparison).into()));
        }
        table
    }
}
