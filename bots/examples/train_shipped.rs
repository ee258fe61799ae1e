//! Trains the weights that ship in the binary, from nothing, into `bots/weights`. It takes up to an hour of one core.
//!
//! Every machine writes the same bytes, so `git status` shows no change unless the training itself has changed. A run
//! that was stopped goes on from `target/shipped-weights`, so remove that folder after such a change.

#![expect(clippy::disallowed_methods, reason = "it writes files of the repository, and none of a user's")]

use std::error::Error;
use std::fs;
use std::path::Path;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use shell_sprint_bots::{BotContext, Training, Weights};
use shell_sprint_engine::Rules;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const BOTS: &str = env!("CARGO_MANIFEST_DIR");
const STEPS_BETWEEN_SAVES: usize = 1000;

fn train(preset: &str, players: usize, lineage: usize, from: Option<&Weights>, games: u64) -> Outcome<Weights> {
    let name = format!("{preset}-{players}-{lineage}.weights");
    let folder = Path::new(BOTS).join("../target/shipped-weights");
    let (saved, unfinished) = (folder.join(&name), folder.join(format!("{name}.part")));
    fs::create_dir_all(&folder)?;
    let context = BotContext::new(&Rules::preset(preset).ok_or("there is no such preset")?, players);
    let mut training = Training::new(&context, from, None, (10 * lineage + players) as u64, games).of_lineage(lineage);
    let mut weights = if saved.exists() { Weights::read(&fs::read(&saved)?)? } else { training.weights() };
    if (1..games).contains(&weights.games()) {
        training = training.resumed(&weights);
    }
    // Networks train side by side, which takes less work than sharing each one's steps among threads.
    let thread = ThreadPoolBuilder::new().num_threads(1).build()?;
    while weights.games() < games {
        thread.install(|| (0..STEPS_BETWEEN_SAVES).try_for_each(|_| training.step()))?;
        weights = training.weights();
        fs::write(&unfinished, weights.to_bytes())?;
        fs::rename(&unfinished, &saved)?;
    }
    fs::copy(&saved, Path::new(BOTS).join("weights").join(&name))?;
    println!("{name}: {} games", weights.games());
    Ok(weights)
}

/// Trains a lineage at these table sizes. The first begins from nothing, and each other from the one before.
fn train_sizes(lineage: usize, sizes: &[usize], games: u64) -> Outcome<()> {
    let mut sprint = None;
    for &players in sizes {
        sprint = Some(train("sprint", players, lineage, sprint.as_ref(), games)?);
        train("classic", players, lineage, sprint.as_ref(), games / 6)?;
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let own = [(4, 8_000_000), (2, 7_000_000), (3, 6_000_000), (5, 5_000_000)];
    let own = own.map(|(players, games)| (0, vec![players], games));
    let others = (1..Weights::LINEAGES).map(|lineage| (lineage, vec![2, 3, 4, 5], 2_000_000));
    let runs = own.into_iter().chain(others).par_bridge();
    runs.try_for_each(|(lineage, sizes, games)| train_sizes(lineage, &sizes, games))
}
