//! Lists a log's games, or one bot's, in either direction and a bounded piece at a time.

use std::collections::VecDeque;
use std::io;

use serde::Deserialize;
use shell_sprint_sim::log::LoggedGame;

use super::index::{GameSummary, LogIndex};

pub const GAMES_PER_PAGE: usize = 20;
/// One request searches no more games than this, so that a rare bot keeps neither the page nor a new game waiting.
const GAMES_PER_SEARCH: usize = 5000;

/// Which way a page goes from the ordinal that it is asked for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PageDirection {
    /// It goes forward, and includes that game.
    From,
    /// It goes backward, and leaves that game out.
    Before,
}

pub struct LogPage {
    /// At most a page of games, in the order of the log. One that breaks the rules has only its summary.
    pub games: Vec<(GameSummary, Option<LoggedGame>)>,
    /// Where to go on in the same direction, unless the log ends there.
    pub next: Option<u64>,
    /// How many games the whole log has.
    pub total: u64,
}

impl LogPage {
    pub fn new(index: &mut LogIndex, direction: PageDirection, start: u64, bot: Option<&str>) -> io::Result<Self> {
        let total = index.games;
        let span = if bot.is_some() { GAMES_PER_SEARCH } else { GAMES_PER_PAGE } as u64;
        let is_forward = direction == PageDirection::From;
        let ordinals = match direction {
            PageDirection::From => start..start.saturating_add(span).min(total),
            PageDirection::Before => start.min(total).saturating_sub(span)..start.min(total),
        };
        let mut found = VecDeque::new();
        index.scan(ordinals.start, |ordinal, line| {
            if ordinal >= ordinals.end || is_forward && found.len() == GAMES_PER_PAGE {
                return false;
            }
            let summary = GameSummary::of(line, ordinal);
            if bot.is_none_or(|bot| summary.bots.iter().any(|name| name == bot)) {
                found.push_back((summary, line.to_vec()));
            }
            if found.len() > GAMES_PER_PAGE {
                found.pop_front();
            }
            true
        })?;
        let searched = match found.len() {
            GAMES_PER_PAGE => found[0].0.ordinal..found[GAMES_PER_PAGE - 1].0.ordinal + 1,
            _ => ordinals,
        };
        let next = match is_forward {
            true => Some(searched.end).filter(|&end| end < total),
            false => Some(searched.start).filter(|&start| start > 0),
        };
        let games = found.into_iter().map(|(summary, line)| (summary, index.replay(&line))).collect();
        Ok(Self { games, next, total })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_bots_games_are_paged_both_ways_and_a_line_counts_once_however_it_arrives() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let mut index = LogIndex::new(file.reopen().unwrap());
        let lines =
            (0..2100).map(|game| format!("{{\"bots\":[\"{}\"]}}\n", if game % 70 == 0 { "rare" } else { "usual" }));
        let text = format!("{{}}\n{}", String::from_iter(lines));
        for (piece, is_cut_short) in [(&text[..100], true), (&text[100..], false)] {
            file.write_all(piece.as_bytes()).unwrap();
            index.read_new_lines().unwrap();
            assert_eq!(index.is_cut_short(), is_cut_short);
        }
        let mut page = |direction, start| {
            let LogPage { games, next, total } = LogPage::new(&mut index, direction, start, Some("rare")).unwrap();
            assert_eq!(total, 2100);
            (games[0].0.ordinal, games.len(), next)
        };
        assert_eq!(page(PageDirection::From, 0), (0, 20, Some(1331)));
        assert_eq!(page(PageDirection::From, 1331), (1400, 10, None));
        assert_eq!(page(PageDirection::Before, u64::MAX), (700, 20, Some(700)));
        assert_eq!(page(PageDirection::Before, 700), (0, 10, None));
    }
}
