//! What a confined bot uses. The kernel cannot limit a group of processes for an ordinary user, so we measure them.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

use super::descendants::descendants;
use crate::exec::sandbox::{MOST_TASKS, SCRATCH_FOLDERS, scratch_bytes};

/// The cause of a fault, if the processes below `bubblewrap` have passed a limit.
pub fn excess(bubblewrap: Pid, memory: u64) -> Option<String> {
    let processes = || descendants(bubblewrap).into_iter().map(|pid| format!("/proc/{}", pid.as_raw_nonzero()).into());
    let all: Vec<PathBuf> = processes().collect();
    let statuses: Vec<String> = all.iter().map(|process| read(process, "status")).collect();
    // The sandbox's first process is bubblewrap's own.
    if total(&statuses, &["Threads:"]) > MOST_TASKS + 1 {
        return Some(format!("it ran over {MOST_TASKS} processes and threads. Start fewer."));
    }
    let files = files_in_memory(&all, memory);
    let held = |texts: &[String], private: &[&str], shared: &str| {
        // A file in memory that is also mapped must count once.
        (total(texts, private) << 10) + files.max(total(texts, &[shared]) << 10)
    };
    // Resident sizes are quick to read, but count a page once for each process that shares it. Proportional sizes are
    // exact unless a process starts or ends while they are read, so they are read twice.
    let is_surely_over = || {
        let sizes: Vec<String> = processes().map(|process: PathBuf| read(&process, "smaps_rollup")).collect();
        held(&sizes, &["Pss_Anon:", "SwapPss:"], "Pss_Shmem:") > memory
    };
    let may_be_over = held(&statuses, &["RssAnon:", "VmSwap:"], "RssShmem:") > memory;
    (may_be_over && is_surely_over() && is_surely_over())
        .then(|| format!("it used over {} MB of memory. Use less, or raise --memory.", memory / 1_000_000))
}

fn read(process: &Path, file: &str) -> String {
    fs::read_to_string(process.join(file)).unwrap_or_default()
}

/// The sum of the numbers that follow these labels.
fn total(texts: &[String], labels: &[&str]) -> u64 {
    let lines = texts.iter().flat_map(|text| text.lines());
    let values = lines.filter_map(|line| labels.iter().find_map(|label| line.strip_prefix(label)));
    values.filter_map(|value| value.split_whitespace().next()?.parse::<u64>().ok()).sum()
}

/// The bytes in the scratch folders, and in the files that `memfd_create` made.
fn files_in_memory(processes: &[PathBuf], memory: u64) -> u64 {
    let descriptors = processes.iter().flat_map(|process| fs::read_dir(process.join("fd"))).flatten().flatten();
    let is_memfd = |link: &PathBuf| link.read_link().is_ok_and(|file| file.to_string_lossy().starts_with("/memfd:"));
    let memfds = descriptors.map(|entry| entry.path()).filter(is_memfd).flat_map(fs::metadata);
    let by_inode: BTreeMap<u64, u64> = memfds.map(|file| (file.ino(), file.blocks() * 512)).collect();
    let used = |folder: &str| {
        let system = rustix::fs::statvfs(processes.first()?.join(format!("root{folder}"))).ok()?;
        // Until the sandbox stands, this path leads to the machine's own folder, which has another size.
        let is_the_bots = system.f_blocks * system.f_frsize == scratch_bytes(memory);
        is_the_bots.then_some((system.f_blocks - system.f_bfree) * system.f_frsize)
    };
    by_inode.into_values().chain(SCRATCH_FOLDERS.into_iter().filter_map(used)).sum()
}
