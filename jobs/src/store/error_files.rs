//! Each outside bot's standard error, as a file under `--out`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use shell_sprint_bots::Monitor;
use shell_sprint_bots::exec::{Activity, ErrorText};

use super::output::{Draft, ERROR_FOLDER, OutputFolder, make_folder, read_up_to};

const MARK: &str = OutputFolder::ERROR_MARK;
const LONGEST_STEM: usize = 60;
/// No file of ours is as large as this.
const MOST_BYTES: u64 = 1 << 20;

/// Adds what the bots have written to their files. A failure costs no result, and so is only a warning.
pub fn keep_errors(folder: &OutputFolder, activities: &BTreeMap<String, Activity>, monitor: &Monitor) {
    let out = folder.path();
    for (bot, Activity { errors, .. }) in activities.iter().filter(|(_, activity)| !activity.errors.is_empty()) {
        if let Err(error) = append(&out.join(ERROR_FOLDER), bot, errors) {
            monitor
                .notify(&format!("warning: cannot keep the standard error of `{bot}` in {}: {error}.", out.display()));
        }
    }
}

/// The bot and the text, if the file is one of ours.
fn read(path: &Path) -> Option<(String, String)> {
    let text = String::from_utf8(read_up_to(path.is_file().then_some(path)?, MOST_BYTES).ok()?).ok()?;
    let (bot, text) = text.strip_prefix(MARK)?.split_once('\n')?;
    Some((serde_json::from_str(bot).ok()?, text.to_owned()))
}

fn append(folder: &Path, bot: &str, errors: &ErrorText) -> io::Result<()> {
    make_folder(folder)?;
    let earlier = |path: PathBuf| match read(&path) {
        Some((owner, text)) => (owner == bot).then_some((path, text)),
        None => path.symlink_metadata().is_err().then_some((path, String::new())),
    };
    let (path, earlier) =
        names(bot).into_iter().find_map(|name| earlier(folder.join(name))).ok_or(io::ErrorKind::AlreadyExists)?;
    let mut all = ErrorText::default();
    all.add(earlier.as_bytes());
    all.append(errors);
    let text = format!("{MARK}{}\n{}", serde_json::json!(bot), all.text());
    Draft::write_as(".errors.part", &path, text.as_bytes())?.publish()
}

/// The name for a bot's file, and one for when that is taken. Neither can lead out of the folder.
fn names(bot: &str) -> [String; 2] {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let stem: String = bot.chars().take(LONGEST_STEM).map(plain).collect();
    let stem = stem.trim_start_matches('-');
    let hashed = format!("{stem}_{:.8x}.txt", Sha256::digest(bot));
    // Windows keeps short names such as `aux` and `com1` for devices.
    let is_unsafe = stem.is_empty() || cfg!(windows) && stem.len() <= 4;
    [if is_unsafe { hashed.clone() } else { format!("{stem}.txt") }, hashed]
}
