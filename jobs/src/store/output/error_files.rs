//! Each outside bot's standard error, as a file under `--out`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use shell_sprint_bots::exec::ErrorText;

use super::draft::{Draft, remove};
use super::kind::read_up_to;

/// The subfolder with a file for each bot.
const FOLDER: &str = "stderr";
/// This begins each file, so that no other is taken for one.
const MARK: &str = "# shell-sprint, format 1: the standard error of ";
const LONGEST_STEM: usize = 60;
/// No file of ours is as large as this.
const MOST_BYTES: u64 = 1 << 20;

/// Removes these files from the folder of `--out`, and leaves any other.
pub fn remove_all(out: &Path) {
    let files = fs::read_dir(out.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_marked = |file: &Path| read_up_to(file, MARK.len() as u64).is_ok_and(|start| start == MARK.as_bytes());
    files.filter(|file| file.is_file() && is_marked(file)).for_each(|file| remove(&file));
    drop(fs::remove_dir(out.join(FOLDER)));
}

/// The bot and the text, if the file is one of ours.
fn read(path: &Path) -> Option<(String, String)> {
    let text = String::from_utf8(read_up_to(path.is_file().then_some(path)?, MOST_BYTES).ok()?).ok()?;
    let (bot, text) = text.strip_prefix(MARK)?.split_once('\n')?;
    Some((serde_json::from_str(bot).ok()?, text.to_owned()))
}

pub fn append(out: &Path, bot: &str, errors: &ErrorText) -> io::Result<()> {
    let folder = out.join(FOLDER);
    fs::create_dir_all(&folder)?;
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
