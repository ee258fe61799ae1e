//! The options of sbatch that cannot simply be passed on.

use shell_sprint_sim::Error;

/// An option, which sbatch also takes by its letter, or cut short.
pub struct SbatchOption {
    name: &'static str,
    /// The fewest letters of its name that mean no other option.
    shortest: usize,
    letter: Option<char>,
}

const fn option(name: &'static str, shortest: usize, letter: Option<char>) -> SbatchOption {
    SbatchOption { name, shortest, letter }
}

pub const CLUSTERS: SbatchOption = option("clusters", 7, Some('M'));
const DEPENDENCY: SbatchOption = option("dependency", 3, Some('d'));

const REFUSED: [(SbatchOption, &str); 4] = [
    (option("quiet", 2, Some('Q')), "it hides the job's ID, which the merge must wait for. Leave it out"),
    (option("test-only", 2, None), "it submits no job for the merge to wait for. To see the jobs, pass --print"),
    (option("array", 2, Some('a')), "the shards are the array. Use --shards and --at-once"),
    (option("wrap", 2, None), "it would replace the job. Leave it out"),
];

impl SbatchOption {
    /// Its value, which may be empty, if `word` is this option.
    fn value<'a>(&self, word: &'a str) -> Option<&'a str> {
        let Some(long) = word.strip_prefix("--") else { return word.strip_prefix('-')?.strip_prefix(self.letter?) };
        let (name, value) = long.split_once('=').unwrap_or((long, ""));
        (name.len() >= self.shortest && self.name.starts_with(name)).then_some(value)
    }

    pub fn is(&self, word: &str) -> bool {
        self.value(word).is_some()
    }
}

/// `shared` are for both jobs, and `merges` for the merge alone.
pub fn check(shared: &[String], merges: &[String]) -> Result<(), Error> {
    for word in shared.iter().chain(merges) {
        let refusal = REFUSED.iter().find(|(option, _)| option.is(word)).map(|(_, reason)| *reason);
        let problem = match refusal {
            _ if !word.starts_with('-') => {
                "is not an option of sbatch. Write each as one word, as in --sbatch=--time=2:00:00".to_owned()
            }
            Some(reason) => format!("cannot be passed to sbatch: {reason}"),
            None if CLUSTERS.is(word) && merges.contains(word) => {
                "cannot be for the merge alone, which must run on the shards' cluster. Give it to --sbatch".to_owned()
            }
            None => continue,
        };
        return Err(Error::BadInput(format!("`{word}` {problem}.")));
    }
    Ok(())
}

/// Takes each dependency out of the merge's options, where it would replace the one on the shards. Gives the last, to be
/// joined to that. One that the shards have too is met by then, so it is left out if it cannot be joined.
pub fn take_dependency(options: &mut Vec<String>, shared: &[String]) -> Result<Option<String>, Error> {
    let Some(word) = options.extract_if(.., |word| DEPENDENCY.is(word)).last() else { return Ok(None) };
    match DEPENDENCY.value(&word).filter(|list| !list.is_empty()) {
        Some(list) if list.contains('?') && shared.contains(&word) => Ok(None),
        Some(list) if list.contains('?') => Err(Error::BadInput(format!(
            "`{word}` cannot be joined to the merge's wait for the shards, since Slurm does not mix `?` with `,`. \
             Give it to --sbatch."
        ))),
        list => Ok(list.map(str::to_owned)),
    }
}
