//! Finding a move sheet's header, and what its columns hold.

use shell_sprint_engine::Rules;

use super::terms::{is_role, is_turn_or_role};
use crate::input::entries::FileProblem;
use crate::input::grid::GridRow;
use crate::input::words;

/// The headings that each column may have, the likeliest first.
const GAME: &str = "game game_no game_number game_id game# match race игра партия номер_игры номер_партии";
const PLAYER: &str = "player player_name who name seat игрок кто имя";
const CARD: &str = "card card_played played move play action карта ход";
const TURTLE: &str = "turtle colour target on черепаха цвет";

pub struct Columns<'a> {
    header: Option<&'a GridRow>,
    game: Option<usize>,
    pub player: usize,
    pub card: usize,
    pub turtle: usize,
}

impl<'a> Columns<'a> {
    /// The columns, and the rows from the first game on. A grid with no header and no role holds no games.
    pub fn find(rows: &'a [GridRow], rules: &Rules) -> Result<Option<(Self, &'a [GridRow])>, FileProblem> {
        let mut uncommented = rows.iter().enumerate().filter(|(_, row)| !is_comment(row));
        let Some((at, row)) = uncommented.find(|(_, row)| is_header(row) || row.has(is_role)) else { return Ok(None) };
        let mut above = rows[..at].iter().filter(|row| !is_comment(row));
        if let Some(early) = above.find(|row| row.has(|text| is_turn_or_role(rules, text))) {
            return early
                .refuse("a move stands above the header and the roles. Move it, or begin a comment with `# `.");
        }
        if is_header(row) {
            return Ok(Some((Self::under(row)?, &rows[at + 1..])));
        }
        match row.filled().find(|(_, text)| is_role(text)) {
            Some((card @ 1.., _)) => {
                let columns =
                    Self { header: None, game: card.checked_sub(2), player: card - 1, card, turtle: card + 1 };
                Ok(Some((columns, &rows[at..])))
            }
            _ => row.refuse("the columns are not known. Write the line `game,player,card,turtle` above it."),
        }
    }

    fn under(header: &'a GridRow) -> Result<Self, FileProblem> {
        let [game, player, card, turtle] = [GAME, PLAYER, CARD, TURTLE].map(|names| columns_named(header, names));
        if let Some(twice) = [&game, &player, &card, &turtle].into_iter().find(|columns| columns.len() > 1) {
            let heading = header.text(twice[0]);
            return header.refuse(format!("two columns are headed `{heading:.40}`. Put the games one under another."));
        }
        let Some(&turtle) = turtle.first() else {
            return header.refuse("no column is headed `turtle`. Add it, for the roles and the rainbow cards.");
        };
        Ok(Self { header: Some(header), game: game.first().copied(), player: player[0], card: card[0], turtle })
    }

    /// Whether the row is a comment, a ruled line or the header over again.
    pub fn is_passed_over(&self, row: &GridRow) -> bool {
        let is_same = |header: &GridRow| row.filled().eq(header.filled());
        let is_ruled = !row.has(|text| text.contains(char::is_alphanumeric));
        is_comment(row) || is_ruled || self.header.is_some_and(is_same)
    }

    /// The row's game, which is empty if it does not say.
    pub fn game<'r>(&self, row: &'r GridRow) -> Result<&'r str, FileProblem> {
        if row.filled().next().is_some_and(|(_, text)| text.starts_with('#')) {
            row.filled().try_for_each(|(column, _)| row.check(column))?;
            return row.refuse("a `#` may begin a comment or a number. Leave it out, or begin a comment with `# `.");
        }
        let Some(column) = self.game else { return Ok("") };
        row.check(column).map(|()| row.text(column))
    }

    /// The cells of the row that are in none of the four columns, and under no heading.
    pub fn strays<'r>(&self, row: &'r GridRow) -> impl Iterator<Item = &'r str> {
        let is_known = |column| {
            [self.game, Some(self.player), Some(self.card), Some(self.turtle)].contains(&Some(column))
                || self.header.is_some_and(|header| !header.text(column).is_empty())
        };
        row.filled().filter(move |&(column, _)| !is_known(column)).map(|(_, text)| text)
    }
}

fn is_comment(row: &GridRow) -> bool {
    let is_marked = row.filled().next().is_some_and(|(_, text)| text == "#" || text.starts_with("# "));
    is_marked && !(row.text(0) == "#" && is_header(row))
}

fn is_header(row: &GridRow) -> bool {
    !columns_named(row, CARD).is_empty() && !columns_named(row, PLAYER).is_empty()
}

/// The columns with the likeliest of these headings that the row has.
fn columns_named(row: &GridRow, names: &str) -> Vec<usize> {
    words::Headings::of(row).columns(names).find(|columns| !columns.is_empty()).unwrap_or_default()
}
