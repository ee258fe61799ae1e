//! A tournament, a comparison and a balance analysis from Rust, with no command line.
//!
//! `cargo run --release --no-default-features --example experiment`

use shell_sprint::jobs::{Balance, Compare, Job, Run, RunOptions};
use shell_sprint::{Error, Estimate, Rules};

fn main() -> Result<(), Error> {
    let options = RunOptions::seeded(1);

    let mut tournament = Run::new(["learned", "greedy", "random"]);
    tournament.games = 300_000;
    println!("Points a game at one table:");
    for strategy in tournament.run(&options)?.results.strategies {
        let points = strategy.performance.points;
        println!("  {:8} {:.3} ±{:.3}", strategy.identity.name, points.mean, points.margin());
    }

    let mut comparison = Compare::new("learned", "greedy");
    comparison.players = vec![2, 4];
    println!("learned beside greedy:");
    for table in comparison.run(&options)?.results {
        let Estimate { low, high, .. } = table.difference;
        let players = table.conditions.players;
        println!("  {:?} at {players} players, by {low:+.3} to {high:+.3} points a game", table.verdict);
    }

    let mut balance = Balance::new(Rules::sprint().with(&[("deck.red-", "5")])?);
    balance.study.bot = Some("greedy".into());
    balance.games = Some(200_000);
    let output = balance.run(&options)?;
    println!("With five red- cards, after {} games:", output.games);
    for finding in output.results[0].findings.iter().take(2) {
        println!("  {}", finding.text);
    }
    Ok(())
}
