//! Keeping a second process out of a file. The system lets go when the process ends, however that happens.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use shell_sprint_bots::Monitor;

/// How long the lock of a process that has just been killed is waited for.
const LOCK_WAIT: Duration = Duration::from_millis(300);

/// Opens a file for writing, or makes it, and leaves its contents alone. `None` if another process has it.
pub fn lock(path: &Path, monitor: &Monitor) -> io::Result<Option<File>> {
    let start = Instant::now();
    loop {
        match try_lock(path, OpenOptions::new().write(true).create(true).truncate(false), monitor)? {
            None if start.elapsed() < LOCK_WAIT => std::thread::sleep(LOCK_WAIT / 20),
            lock => return Ok(lock),
        }
    }
}

#[cfg(unix)]
pub fn try_lock(path: &Path, options: &mut OpenOptions, monitor: &Monitor) -> io::Result<Option<File>> {
    use std::fs::TryLockError;
    use std::os::unix::fs::MetadataExt;

    let file = options.open(path)?;
    let is_at_path =
        || matches!((file.metadata(), path.metadata()), (Ok(open), Ok(named)) if open.ino() == named.ino());
    Ok(match file.try_lock() {
        // Its last holder may have removed or replaced it in the meantime.
        Ok(()) if is_at_path() => Some(file),
        Err(TryLockError::Error(error)) => {
            let path = path.display();
            monitor.notify(&format!("warning: cannot lock {path}: {error}. Let no other process write there."));
            Some(file)
        }
        _ => None,
    })
}

/// A lock there would keep readers out too, so the file is opened for one writer only.
#[cfg(windows)]
pub fn try_lock(path: &Path, options: &mut OpenOptions, _monitor: &Monitor) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;
    match options.share_mode(SHARE_READ_AND_DELETE).open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        Err(error) => Err(error),
    }
}
