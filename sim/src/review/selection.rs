//! Whose seats are judged. One name in a log may stand for several versions of a bot, and for a person too.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::Error;
use crate::log::{LoggedGame, Reader};

/// Each name takes some 30 kB. A league has half as many entrants at most.
const MAX_CONTESTANTS: usize = 2000;

/// A bot or a person in a log.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Contestant {
    /// The name in the log, or else `seat 0` and so on.
    pub name: String,
    /// Whether the log says that a person had the seat.
    pub person: bool,
}

impl Contestant {
    /// Who had this seat.
    pub fn of(game: &LoggedGame, seat: usize) -> Self {
        let name = game.bots.get(seat).cloned().unwrap_or_else(|| format!("seat {seat}"));
        Self { name, person: game.people.contains(&seat) }
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.person { " (person)" } else { "" })
    }
}

/// Games under a name that was asked for, which were not its own.
#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    /// A bot whose other versions played them, or a person who has a bot's name.
    #[serde(flatten)]
    pub of: Contestant,
    /// A bot's latest version, which is the one that is taken.
    pub latest: String,
    /// How many seats were left out, in all games.
    pub games: u64,
}

/// Takes the latest version of each name, and a bot before a person of the same name.
#[derive(Default)]
pub struct Selection {
    /// The names that the one who is wanted may have. With none, everybody is.
    wanted: Vec<String>,
    latest: BTreeMap<Contestant, String>,
    is_surveyed: bool,
    left_out: BTreeMap<Contestant, u64>,
}

impl Selection {
    /// `log` is a second reader of the log, if it can be read twice. Only its end shows which version is the latest.
    pub fn new(wanted: Vec<String>, log: Option<Reader>, goes_on: impl Fn() -> bool) -> Result<Self, Error> {
        let mut selection = Self { wanted, is_surveyed: log.is_some(), ..Self::default() };
        let Some(mut log) = log else { return Ok(selection) };
        // A line that cannot be read is reported when its game is reached.
        while let Some(players) = log.next_players().ok().flatten().filter(|_| goes_on()) {
            for (seat, name) in players.bots.into_iter().enumerate() {
                let contestant = Contestant { name, person: players.people.contains(&seat) };
                if selection.is_named(&contestant) {
                    selection.note(contestant, players.versions.get(seat).map_or("", String::as_str))?;
                }
            }
        }
        Ok(selection)
    }

    fn is_named(&self, contestant: &Contestant) -> bool {
        self.wanted.is_empty()
            || self.wanted.contains(&contestant.name)
            || self.wanted.contains(&contestant.to_string())
    }

    fn note(&mut self, contestant: Contestant, version: &str) -> Result<(), Error> {
        self.latest.insert(contestant, version.to_owned());
        if self.latest.len() > MAX_CONTESTANTS {
            return Err(Error::BadInput(format!(
                "the log has over {MAX_CONTESTANTS} names, the limit for one review. Choose one with --bot."
            )));
        }
        Ok(())
    }

    /// Whether this seat is to be judged. Each seat is asked about once, in the order of the log.
    pub fn takes(&mut self, game: &LoggedGame, seat: usize) -> Result<bool, Error> {
        let contestant = Contestant::of(game, seat);
        if !self.is_named(&contestant) {
            return Ok(false);
        }
        let version = game.versions.get(seat).map_or("", String::as_str);
        let namesake = Contestant { person: !contestant.person, ..contestant.clone() };
        let has_namesake = self.wanted.contains(&contestant.name) && self.latest.contains_key(&namesake);
        let latest = self.latest.get(&contestant);
        let is_other_version = latest.is_some_and(|latest| latest != version);
        if !self.is_surveyed && (is_other_version || has_namesake && latest.is_none() && namesake.person) {
            return Err(Error::BadInput(format!(
                "from game {} on, the name `{}` stands for another player. Give the log as a file, and not through a \
                 pipe, so that they can be told apart.",
                game.number, contestant.name
            )));
        }
        if latest.is_none() {
            self.note(contestant.clone(), version)?;
        }
        let is_left_out = is_other_version || has_namesake && contestant.person;
        if is_left_out {
            *self.left_out.entry(contestant).or_default() += 1;
        }
        Ok(!is_left_out)
    }

    /// What has been passed over so far.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let left_out =
            |(of, &games): (&Contestant, _)| LeftOut { of: of.clone(), latest: self.latest[of].clone(), games };
        self.left_out.iter().map(left_out).collect()
    }
}
