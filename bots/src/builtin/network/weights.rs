//! A network's weights, and the file that holds them.
//!
//! The file is a line that names it, a line of JSON, a byte for each weight, the optimiser's numbers if the training is
//! unfinished, and the SHA-256 of all that.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use shell_sprint_engine::{RuleKey, Rules};

use super::layout::{VERSION, WEIGHTS};
use super::migration;
use super::scoring::canonical;
use super::training::Adam;

const FIRST_LINE: &[u8] = b"shell-sprint weights\n";
const FORMAT: u32 = 1;
const MOST_DIFFERENCES_NAMED: usize = 4;

fn damaged(sign: &str) -> String {
    format!("is damaged: {sign}. Put back a good copy, or make it again with `shell-sprint train`.")
}

/// All that decides how the network plays.
#[derive(Clone)]
pub struct Network {
    /// The quantised weights, in the flat list that [`layout`](super::layout) describes.
    pub bytes: Arc<[i8]>,
    /// The temperature of the softmax from which it draws its moves.
    pub temperature: f32,
}

/// What `neural`'s network has learned, and for which rules and table size.
#[derive(Clone)]
pub struct Weights {
    bytes: Arc<[i8]>,
    pub(super) header: WeightsHeader,
    /// The optimiser's state, which is empty unless the training is unfinished.
    pub(super) optimiser: Vec<f32>,
    is_migrated: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct WeightsHeader {
    format: u32,
    network: u32,
    pub rules: Rules,
    pub players: usize,
    /// Version 1 has none, and always made its best move.
    #[serde(default)]
    temperature: f32,
    pub experience: Experience,
    notes: Value,
}

/// How much play the weights have learned from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub steps: u64,
    pub games: u64,
    /// Dealing counts too, so that games of one turn take no longer to learn than others.
    pub turns: u64,
    /// The games of a training that had finished before it was extended.
    pub earlier_games: u64,
}

/// The only fields that every later format's header is sure to have.
#[derive(Deserialize)]
struct Versions {
    format: u32,
    network: u32,
}

impl Weights {
    pub(super) fn new(network: Network, rules: &Rules, players: usize, experience: Experience) -> Self {
        let (Network { bytes, temperature }, rules, notes) = (network, *rules, Value::Null);
        let header = WeightsHeader { format: FORMAT, network: VERSION, rules, players, temperature, experience, notes };
        Self { bytes, header, optimiser: Vec::new(), is_migrated: false }
    }

    pub(crate) fn network(&self) -> Network {
        Network { bytes: self.bytes.clone(), temperature: self.header.temperature }
    }

    /// Whether they were read from a file of an earlier version of the network. They play as they did then.
    pub fn is_migrated(&self) -> bool {
        self.is_migrated
    }

    /// Whether a file that begins with these bytes was written as weights. It may have been damaged since.
    pub fn begin(file: &[u8]) -> bool {
        file.starts_with(FIRST_LINE)
    }

    /// Reads the contents of a file that `train` wrote. The error reads on from the file's name, and gives the remedy.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let rest = file
            .strip_prefix(FIRST_LINE)
            .ok_or("is not a file of weights, or is damaged. Name one that `shell-sprint train` wrote.")?;
        let (line, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        if serde_json::from_slice(line).is_ok_and(|it: Versions| it.format > FORMAT || it.network > VERSION) {
            return Err("has a format that needs a newer shell-sprint. Use the one that wrote it.".into());
        }
        let is_whole = |(_, sum): &(_, &[u8; 32])| Sha256::digest(&file[..file.len() - sum.len()])[..] == sum[..];
        let (numbers, _) =
            rest.split_last_chunk().filter(is_whole).ok_or_else(|| damaged("its checksum does not match"))?;
        let header: WeightsHeader = serde_json::from_slice(line).map_err(|_| damaged("its header is not ours"))?;
        let foreign = || damaged("it does not hold a network of ours");
        // Version 1 learned in another way, so its optimiser's state is of no use.
        let migrated =
            (header.network == 1).then(|| migration::from_version_1(numbers).ok_or_else(foreign)).transpose()?;
        let (bytes, floats) = migrated.as_deref().unwrap_or(numbers).split_at_checked(WEIGHTS).ok_or_else(foreign)?;
        let optimiser: Vec<f32> = floats.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect();
        let is_ours = [0, 4 * Adam::FLOATS].contains(&floats.len())
            && header.rules.seat(header.players).is_ok()
            && (0.0..=1.0).contains(&header.temperature)
            && optimiser.iter().all(|it| it.is_finite());
        if !is_ours {
            return Err(foreign());
        }
        let bytes = bytes.iter().map(|byte| byte.cast_signed()).collect();
        Ok(Self {
            bytes,
            header: WeightsHeader { network: VERSION, ..header },
            optimiser,
            is_migrated: migrated.is_some(),
        })
    }

    /// The contents of a file that holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = serde_json::to_vec(&self.header).expect("a header is JSON");
        let mut file = [FIRST_LINE, &header, b"\n"].concat();
        file.extend(self.bytes.iter().map(|byte| byte.cast_unsigned()));
        file.extend(self.optimiser.iter().flat_map(|float| float.to_le_bytes()));
        file.extend(Sha256::digest(&file));
        file
    }

    /// A hash of the weights alone, in 16 hex digits.
    pub fn fingerprint(&self) -> String {
        format!("{:.16x}", Sha256::digest(self.bytes.iter().map(|byte| byte.cast_unsigned()).collect::<Vec<_>>()))
    }

    /// The rules that they were trained for.
    pub fn rules(&self) -> &Rules {
        &self.header.rules
    }

    /// The number of games that they have learned from.
    pub fn games(&self) -> u64 {
        self.header.experience.games
    }

    /// Whatever the caller keeps with them. `train` keeps what it was asked, and its learning curve.
    pub fn notes(&self) -> &Value {
        &self.header.notes
    }

    /// Replaces the [notes](Self::notes).
    #[must_use]
    pub fn with_notes(self, notes: Value) -> Self {
        Self { header: WeightsHeader { notes, ..self.header }, ..self }
    }

    /// The same training, but with the network of `other` to play by. An unfinished one still goes on from its own.
    #[must_use]
    pub fn playing_as(self, other: &Self) -> Self {
        let header = WeightsHeader { temperature: other.header.temperature, ..self.header };
        Self { bytes: other.bytes.clone(), header, ..self }
    }

    /// Checks that they are for this game. A shift or a multiple of the points is the same game. The error reads on
    /// from the file's name.
    pub fn check(&self, rules: &Rules, players: usize) -> Result<(), String> {
        let ours = &self.header.rules;
        let mut differences = Vec::new();
        let mut compare = |what: &str, then: String, now: String| {
            differences.extend((then != now).then(|| format!("{what} {then}, not {now}")));
        };
        compare("players", self.header.players.to_string(), players.to_string());
        let [then, now] = [ours, rules].map(|rules| canonical(rules, players));
        for key in RuleKey::ALL.iter().filter(|key| key.value(&then) != key.value(&now)) {
            compare(key.name(), key.value(ours), key.value(rules));
        }
        let [then, now] = [then, now].map(|rules| tables_and_deck(&rules));
        for key in then.keys().chain(now.keys().filter(|key| !then.contains_key(*key))) {
            let absent = if key.starts_with("deck.") { "0" } else { "unset" };
            let [then, now] = [&then, &now].map(|all| all.get(key).map_or(absent, String::as_str).to_owned());
            compare(key, then, now);
        }
        if differences.is_empty() {
            return Ok(());
        }
        if differences.len() > MOST_DIFFERENCES_NAMED {
            differences.truncate(MOST_DIFFERENCES_NAMED);
            differences.push("and more".into());
        }
        Err(format!(
            "was trained for another game: {}. Play that game, or make weights for this one with `shell-sprint train`, \
             whose --from can start from these.",
            differences.join("; ")
        ))
    }
}

/// The value of each key of the rules' card and stone tables, and the copies of each card in their deck.
fn tables_and_deck(rules: &Rules) -> BTreeMap<String, String> {
    let deck = rules.named_counts(rules.deck()).map(|(name, copies)| (format!("deck.{name}"), copies.to_string()));
    deck.chain(rules.table_settings()).collect()
}
