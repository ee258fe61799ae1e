//! Outputs that are not files of their own: standard output and error, pipes and devices.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

/// Whether what is written there cannot be taken back.
pub fn is_stream(path: &Path) -> bool {
    is_standard_output(path)
        || system::is_same(path, &io::stderr())
        || system::is_device(path)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `-`, `/dev/stdout`, or the file or pipe that standard output goes to.
pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout"].iter().any(|name| path == Path::new(name)) || system::is_same(path, &io::stdout())
}

/// A standard stream is shared and not opened again, so that a file behind it keeps one position.
pub fn open(path: &Path) -> io::Result<File> {
    if is_standard_output(path) {
        system::share(&io::stdout())
    } else if system::is_same(path, &io::stderr()) {
        system::share(&io::stderr())
    } else {
        OpenOptions::new().write(true).open(path)
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::Path;

    pub fn share(stream: &impl AsFd) -> io::Result<File> {
        stream.as_fd().try_clone_to_owned().map(File::from)
    }

    /// Two outputs that both go to `/dev/null`, or to a terminal, spoil nothing.
    pub fn is_same(path: &Path, stream: &impl AsFd) -> bool {
        let (Ok(named), Ok(open)) = (fs::metadata(path), share(stream).and_then(|file| file.metadata())) else {
            return false;
        };
        !named.file_type().is_char_device() && (named.dev(), named.ino()) == (open.dev(), open.ino())
    }

    pub fn is_device(_path: &Path) -> bool {
        false
    }
}

#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::AsHandle;
    use std::path::Path;

    use same_file::Handle;

    pub fn share(stream: &impl AsHandle) -> io::Result<File> {
        stream.as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn is_same(path: &Path, stream: &impl AsHandle) -> bool {
        let handles = || Ok::<_, io::Error>((Handle::from_path(path)?, Handle::from_file(share(stream)?)?));
        !is_device(path) && path.is_file() && handles().is_ok_and(|(named, open)| named == open)
    }

    /// Such as `NUL` and `\\.\pipe\games`, which have no metadata.
    pub fn is_device(path: &Path) -> bool {
        std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
    }
}
