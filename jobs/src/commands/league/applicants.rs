//! The entrants in a league's folder.

use std::fs;
use std::path::{Path, PathBuf};

use shell_sprint_bots::exec::is_clutter;
use shell_sprint_bots::{BotSpec, Monitor};
use shell_sprint_sim::Error;
use shell_sprint_sim::league::Applicant;

use crate::RunOptions;
use crate::store::LEDGER;

const MOST_ENTRANTS: usize = 1000;
/// How the names end of files that somebody probably meant as an entry.
const LOOSE_ENTRIES: [&str; 6] = [".py", ".js", ".zip", ".tar", ".gz", ".jar"];

/// Each subfolder in the order of the names. `--out` is no entrant, even if it lies among them, and nor is a folder
/// without a bot that is shared with them all.
pub fn find(folder: &Path, options: &RunOptions, monitor: &Monitor) -> Result<Vec<Applicant>, Error> {
    let shared = options.sandbox.as_ref().map_or(&[][..], |sandbox| &sandbox.shared);
    let outputs = [("--out", &options.out), ("--log", &options.log), ("--records", &options.records)];
    let outputs = outputs.map(|(flag, path)| (flag, path.as_deref().and_then(real_place)));
    let unreadable = |error| {
        Error::BadInput(format!(
            "cannot read the folder {}: {error}. Name one with a subfolder for each entrant.",
            folder.display()
        ))
    };
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(unreadable)?;
    let mut paths: Vec<PathBuf> =
        entries.iter().filter(|it| !is_clutter(&it.file_name().to_string_lossy())).map(fs::DirEntry::path).collect();
    paths.sort();
    let is_loose = |path: &&PathBuf| {
        path.is_file() && LOOSE_ENTRIES.iter().any(|end| path.to_string_lossy().to_lowercase().ends_with(end))
    };
    for path in paths.iter().filter(is_loose) {
        monitor.notify(&format!(
            "warning: {} is a file, and so is not entered. Give each entrant a folder.",
            path.display()
        ));
    }
    let out = options.out.as_deref().and_then(|out| out.canonicalize().ok());
    // A link that leads nowhere was meant as an entry, and gets a reason.
    paths.retain(|path| (path.is_dir() || !path.exists()) && (out.is_none() || path.canonicalize().ok() != out));
    paths.retain(|path| {
        path.join("bot.toml").exists() || !(path.join(LEDGER).is_file() && path.join("entrants.csv").is_file())
    });
    if paths.len() > MOST_ENTRANTS {
        refuse!("{} has {} subfolders, and a league takes {MOST_ENTRANTS}. Split it.", folder.display(), paths.len());
    }
    let whole = folder.canonicalize().map_err(unreadable)?;
    let mut applicants = Vec::new();
    for path in paths.into_iter().take_while(|_| !monitor.is_cancelled()) {
        let holds = |inner: &Path| path.canonicalize().is_ok_and(|real| inner.starts_with(real));
        if let Some((flag, _)) = outputs.iter().find(|(_, place)| place.as_deref().is_some_and(holds) && !holds(&whole))
        {
            refuse!("{flag} lies in the entrant {}, which could read it. Choose another.", path.display());
        }
        let (name, is_fit) = name_of(&path);
        let bot = match is_fit {
            false => Err("its folder's name is not visible text on one line. Rename the folder.".to_owned()),
            true if holds(&whole) => {
                Err("it is a link to a folder that holds the whole league. Give it a folder of its own.".to_owned())
            }
            true => BotSpec::in_folder(&name, &path).map_err(|error| error.to_string()),
        };
        match shared.iter().find(|shared| shared.canonicalize().is_ok_and(|real| holds(&real) && !holds(&whole))) {
            Some(shared) if bot.is_err() && shared.canonicalize().ok() == path.canonicalize().ok() => {}
            Some(shared) => {
                refuse!(
                    "--sandbox-path {} would show the entrant `{name}` to its rivals. Share a folder outside it.",
                    shared.display()
                );
            }
            None => applicants.push(Applicant { name, bot, is_yardstick: false }),
        }
    }
    if monitor.is_cancelled() { Err(Error::Interrupted) } else { Ok(applicants) }
}

/// The real path of a file or folder, or else of the folder that it will be made in.
fn real_place(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.ancestors().find_map(|place| place.canonicalize().ok())
}

/// The folder's name if that will do, and else one that spells out its bytes.
fn name_of(path: &Path) -> (String, bool) {
    let name = path.file_name().unwrap_or_default();
    match name.to_str().filter(|name| !name.trim().is_empty() && !name.contains(char::is_control)) {
        Some(name) => (name.to_owned(), true),
        None => (format!("{name:?}"), false),
    }
}
