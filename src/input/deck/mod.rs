//! Decks as designers keep them.
//!
//! A text or a workbook becomes [`Sheet`]s of cells. A *layout* finds the cards and totals in one, and refuses whatever
//! would lose a card without a word.

mod columns;
mod counts;
mod grid;
mod list;
mod sheet;
mod unpacking;
mod words;
mod workbook;

use shell_sprint_engine::Rules;

pub use self::counts::Deck;
use self::counts::Found;
use self::sheet::Sheet;
use super::entries::FileProblem;

/// A layout gives nothing if the sheet is not in it.
type Layout = fn(&Sheet) -> Option<Result<Found, FileProblem>>;

/// The surest first.
const LAYOUTS: [Layout; 7] = [
    columns::with_counts,
    columns::without_counts,
    grid::read,
    |sheet| Some(grid::read(&sheet.turned()?)?.map(Found::turned)),
    |sheet| Some(columns::with_counts(&sheet.turned()?)?.map(Found::turned)),
    columns::without_cards,
    |sheet| grid::read(&sheet.mirrored()?),
];

const NO_DECK: &str = "no cards were found in it. Write the line `card,count`, and under it rows such as `red+,5`. \
    `shell-sprint rules --format csv` prints a deck to start from.";

/// Whether a text of unknown kind is a deck. The `[deck]` of a rules file would pass for a list.
pub fn is_deck(text: &str) -> bool {
    let sheets = Sheet::each_way(text);
    in_a_table(&sheets).is_some() || !text.contains('=') && list::read(&sheets).is_some()
}

/// `base`, with this deck in place of its own.
pub fn parse(text: &str, base: &Rules) -> Result<Deck, FileProblem> {
    let sheets = Sheet::each_way(text);
    in_a_table(&sheets).or_else(|| list::read(&sheets)).unwrap_or(Err(FileProblem::whole(NO_DECK)))?.into_deck(base)
}

fn in_a_table(sheets: &[Sheet]) -> Option<Result<Found, FileProblem>> {
    LAYOUTS.iter().find_map(|layout| sheets.iter().find_map(layout))
}

/// [`parse`] for a workbook. Unless a sheet is `wanted`, just one may hold a deck, or all that do the same.
pub fn parse_workbook(bytes: &[u8], wanted: Option<&str>, base: &Rules) -> Result<Deck, FileProblem> {
    let sheets = workbook::sheets(bytes, wanted).map_err(FileProblem::whole)?;
    let holding = |layouts: fn(&[Sheet]) -> Option<Result<Found, FileProblem>>| -> Vec<_> {
        let deck = |(name, sheet): &(String, Sheet)| {
            Some((name.clone(), layouts(std::slice::from_ref(sheet))?.and_then(|found| found.into_deck(base))))
        };
        sheets.iter().filter_map(deck).collect()
    };
    let mut decks = Some(holding(in_a_table)).filter(|decks| !decks.is_empty()).unwrap_or_else(|| holding(list::read));
    let rules = |deck: &Result<Deck, _>| deck.as_ref().ok().and_then(|deck| deck.builder.finish().ok());
    if let [(first, ours), others @ ..] = &decks[..]
        && let Some((second, _)) =
            others.iter().find(|(_, theirs)| rules(ours).is_none() || rules(theirs) != rules(ours))
    {
        return Err(FileProblem::whole(format!(
            "the sheets `{first}` and `{second}` both hold cards. Name one after the file, as in 'FILE#{second}'."
        )));
    }
    decks.truncate(1);
    let (name, deck) = decks.pop().ok_or(FileProblem::whole(NO_DECK))?;
    deck.map(|deck| Deck { account: format!("the sheet `{name}` {}", deck.account), ..deck })
        .map_err(|problem| FileProblem { cause: format!("in the sheet `{name}`, {}", problem.cause), ..problem })
}
