//! The folder in which commands run, and the files that they read there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_shell-sprint");
pub const CLASS_SIZE: usize = 30;

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(SCRATCH).join("speed");
    let _ = fs::remove_dir_all(&folder);
    let copy = |from: &str, to: &str| {
        let to = folder.join(to);
        let made = fs::create_dir_all(to.parent().expect("it is in the folder"));
        made.and_then(|()| fs::copy(Path::new(REPOSITORY).join(from), to)).expect("the folder is ours");
    };
    copy("benches/speed/six-cards.toml", "six-cards.toml");
    copy("tests/data/tiny.onnx", "tiny.onnx");
    (0..CLASS_SIZE).for_each(|number| copy("benches/speed/light_bot.py", &format!("class/bot{number}/bot.py")));
    let built = Command::new("rustc")
        .args(["-O", "--edition", "2021", "-o"])
        .args([folder.join("plain"), Path::new(REPOSITORY).join("benches/baseline/plain.rs")])
        .status();
    assert!(built.is_ok_and(|status| status.success()), "rustc must be on PATH, to build the baseline");
    folder
});

pub fn folder() -> &'static Path {
    &FOLDER
}

pub fn clear() {
    fs::remove_dir_all(folder()).expect("the folder is ours");
}

/// Empties `out`, the folder for all that a command writes.
pub fn empty_out() -> PathBuf {
    let out = folder().join("out");
    let _ = fs::remove_dir_all(&out);
    fs::create_dir(&out).expect("the folder is ours");
    out
}

/// Makes the log `N.jsonl`, or the shard `N.shard0` or `N.shard1`, if this word names one. It has N games.
///
/// The first binary that needs a file makes it, so that a release is given none that is too new for it.
pub fn provide(word: &str, binary: &Path) {
    let flags = match word.split_once('.').filter(|(games, _)| games.parse::<u64>().is_ok()) {
        Some((games, "jsonl")) => format!("--games {games} --log {word}"),
        Some((games, shard @ ("shard0" | "shard1"))) => {
            format!("--games {games} --shard {}/2 --out {word} --log {word}/games.jsonl", &shard[5..])
        }
        _ => return,
    };
    if !folder().join(word).exists() {
        let arguments = format!("run greedy random --players 4 --seed 2 {flags}");
        let made = Command::new(binary).current_dir(folder()).args(arguments.split(' ')).output();
        assert!(made.is_ok_and(|it| it.status.success()), "{arguments} failed");
    }
}

/// A new copy of a program. Where a file lies in memory can change its speed by a fifth, so each round takes another.
pub fn fresh_copy(program: &Path) -> PathBuf {
    let copy = folder().join("copies").join(program.file_name().expect("it is a file"));
    let _ = fs::remove_file(&copy);
    let copied = fs::create_dir_all(folder().join("copies")).and_then(|()| fs::copy(program, &copy));
    copied.map(|_| copy).expect("the folder is ours")
}
