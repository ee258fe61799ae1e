//! The files that a command writes. All are checked before any game is played, and none is replaced unasked.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shell_sprint_reports::csv;
use shell_sprint_sim::{Error, Sink};

use super::{Product, SessionArgs, TranscriptArgs};

const RESULTS: &str = "results.json";

pub struct Outputs {
    folder: Option<PathBuf>,
    force: bool,
    pub log: Option<Sink>,
    pub records: Option<Sink>,
}

impl Outputs {
    pub fn claim(args: &SessionArgs, transcripts: &TranscriptArgs) -> Result<Self, Error> {
        let streams = [&transcripts.log, &transcripts.records];
        let results = args.out.as_ref().map(|folder| folder.join(RESULTS));
        for path in streams.into_iter().chain([&results]).flatten().filter(|_| !args.force) {
            refuse_to_replace(path)?;
        }
        if let Some(folder) = &args.out {
            let usable = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            usable.map_err(|error| unwritable(folder, &error))?;
        }
        // Nothing is emptied until all have opened.
        let open = |path: &PathBuf| {
            let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
            file.map(|file| (path.clone(), file)).map_err(|error| unwritable(path, &error))
        };
        let [log, records] = streams.map(|path| path.as_ref().map(open).transpose());
        let (log, records) = (log?, records?);
        let places: Vec<PathBuf> = streams
            .into_iter()
            .chain([&results])
            .flatten()
            .filter(|path| path.is_file())
            .flat_map(fs::canonicalize)
            .collect();
        if let Some((_, shared)) = places.iter().enumerate().find(|(index, place)| places[..*index].contains(place)) {
            return Err(Error::BadInput(format!(
                "two outputs would both go to {}. Give each a file of its own.",
                shared.display()
            )));
        }
        Ok(Self {
            folder: args.out.clone(),
            force: args.force,
            log: log.map(sink).transpose()?,
            records: records.map(sink).transpose()?,
        })
    }

    /// Writes the files of `--out`. `results.json` comes last, so that it marks a whole set.
    pub fn save(&self, product: &Product) -> Result<(), Error> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let tables = product
            .report
            .tables()
            .filter_map(|table| Some((format!("{}.csv", table.name.as_ref()?), csv::render(table))));
        let files: Vec<_> = tables
            .chain(product.files.iter().cloned())
            .chain([(RESULTS.into(), format!("{:#}\n", product.results))])
            .collect();
        for (name, _) in files.iter().filter(|_| !self.force) {
            refuse_to_replace(&folder.join(name))?;
        }
        files.iter().try_for_each(|(name, text)| {
            let path = folder.join(name);
            write_atomically(&path, text.as_bytes()).map_err(|error| Error::writing(path.display(), &error))
        })
    }
}

/// A pipe, a device or an empty file holds nothing that could be lost.
fn refuse_to_replace(path: &Path) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(Error::BadInput(format!(
            "{} exists already. Choose another place, or pass --force to replace it.",
            path.display()
        )));
    }
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::BadInput(format!(
        "cannot write to {}: {error}. Choose a place that exists and may be written.",
        path.display()
    ))
}

fn sink((path, file): (PathBuf, File)) -> Result<Sink, Error> {
    if path.is_file() {
        file.set_len(0).map_err(|error| unwritable(&path, &error))?;
    }
    Ok(Sink::new(path.display().to_string(), file))
}

/// A reader sees the old file or the new one, never a part.
fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opened as any other file is, so that it gets the usual permissions and not a temporary file's.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
