//! Cards without headings: lines such as `5 red +`, `red+ x5` and `red+,5`, or a line for each physical card.

use super::counts::{Found, refuse_error, second_table};
use super::sheet::{Row, Sheet};
use super::words;
use crate::input::entries::FileProblem;

/// What stands between a count and a name. One of them is the Russian letter.
const TIMES: [char; 10] = ['x', 'X', 'х', 'Х', '×', '*', ':', '=', '(', ')'];
const UNITS: [&str; 5] = ["cards", "copies", "шт", "карты", "карт"];

/// Takes the sheet in which the most rows have a card.
pub fn read(sheets: &[Sheet]) -> Option<Result<Found, FileProblem>> {
    let valid = |sheet: &Sheet| sheet.rows.iter().filter(|row| !cards_of(row).is_empty()).count();
    let (rows, sheet) = sheets.iter().rev().map(|sheet| (valid(sheet), sheet)).max_by_key(|(rows, _)| *rows)?;
    (rows > 0).then(|| cards(sheet))
}

fn cards(sheet: &Sheet) -> Result<Found, FileProblem> {
    let mut found = Found::new("a list");
    let numbers = |row: &Row| {
        row.filled()
            .map(|(_, text)| text.trim_matches(TIMES).trim().to_owned())
            .filter(|text| words::is_number(text))
            .collect::<Vec<_>>()
    };
    let has_a_column = sheet.rows.iter().any(|row| !cards_of(row).is_empty() && !numbers(row).is_empty());
    for row in &sheet.rows {
        let line = row.line(0);
        row.filled().try_for_each(|(_, text)| refuse_error(line, text))?;
        if row.cell(0).starts_with('#') {
            continue;
        }
        match (&cards_of(row)[..], &numbers(row)[..]) {
            ([], _) => other_row(&mut found, row)?,
            ([(name, None)], [count]) => found.add(line, name, count)?,
            ([_], [_, ..]) => {
                let cause = "this card has two numbers, and either could be its count. Put headings such as `id,card,count` above them.";
                return Err(FileProblem::at(line, cause));
            }
            (_, [_, ..]) => return Err(second_table(line)),
            (cards, []) => {
                if let Some((_, text)) = row.filled().find(|(_, text)| card_of(text).is_none() && is_counted(text)) {
                    found.add(line, &split(text).0, "1")?;
                }
                for (name, count) in cards {
                    found.add(line, name, count.as_deref().unwrap_or(if has_a_column { "" } else { "1" }))?;
                }
            }
        }
    }
    if found.cards.len() > 3 && (1..).zip(&found.cards).all(|(number, card)| card.value == format!("{number}")) {
        let cause = "the numbers run 1, 2, 3, so they could be counts or the rows' own. Put headings such as `count,card` above them.";
        return Err(FileProblem::at(found.cards[0].line, cause));
    }
    Ok(found)
}

/// A total, a title or a note. Anything that has a count or a sign is passed on, to be refused as no card.
fn other_row(found: &mut Found, row: &Row) -> Result<(), FileProblem> {
    let text = row.filled().map(|(_, text)| text).collect::<Vec<_>>().join(" ");
    let (name, count) = split(&text);
    let is_title = found.cards.is_empty() && !text.split(' ').next().is_some_and(words::is_number);
    match count {
        Some(count) if words::is_total(&name) || name.is_empty() && text != count => {
            found.add_total(row.line(0), &count)
        }
        _ if words::card(&name).is_some() || words::card(&text).is_some() => {
            let cause = "a number right after a sign could be the steps or the count. Write it as `2 red+` or `red++`.";
            return Err(FileProblem::at(row.line(0), cause));
        }
        _ if words::begins_like_a_card(&name) || count.is_some() && !is_title => found.add(row.line(0), &name, "1")?,
        _ => {}
    }
    Ok(())
}

fn is_counted(text: &str) -> bool {
    words::begins_like_a_card(&split(text).0) && words::target(text).is_none()
}

/// Each card in a row, with its count if the same cell holds one.
fn cards_of(row: &Row) -> Vec<(String, Option<String>)> {
    let apart =
        |(column, text): (usize, &str)| Some((words::target(text)? + words::symbol(row.cell(column + 1))?, None));
    row.filled().filter_map(|(column, text)| card_of(text).or_else(|| apart((column, text)))).collect()
}

fn card_of(text: &str) -> Option<(String, Option<String>)> {
    let (name, count) = split(text);
    // Without another count, the 2 of `red +2` could be one.
    let is_clear = count.is_some() || !name.ends_with(|digit: char| digit.is_ascii_digit());
    Some((words::card(&name).filter(|_| is_clear)?, count))
}

/// A text without its bullet and its count, and the count.
fn split(text: &str) -> (String, Option<String>) {
    let short: String = text.chars().take(200).collect();
    let spaced = short.replace(|letter| TIMES[4..].contains(&letter), " ");
    let mut parts: Vec<&str> = spaced.split_whitespace().collect();
    let is_bullet =
        |part: &str| ["-", "•", "–"].contains(&part) || part.strip_suffix('.').is_some_and(words::is_number);
    if parts.len() > 1
        && (is_bullet(parts[0]) && words::target(&parts[1..].concat()).is_none()
            || short.starts_with(&format!("{}) ", parts[0])))
    {
        parts.remove(0);
    }
    parts.retain(|part| !part.trim_matches(TIMES).is_empty() && !UNITS.contains(&&*words::plain(part)));
    let count = |place: usize| {
        Some((place, parts.get(place)?.trim_matches(TIMES).to_owned())).filter(|(_, it)| words::is_number(it))
    };
    let count = count(0).or_else(|| count(parts.len().checked_sub(1)?));
    count.iter().for_each(|(place, _)| _ = parts.remove(*place));
    (parts.join(" "), count.map(|(_, count)| count))
}
