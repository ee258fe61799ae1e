//! The strong bots hold up against bots that are none of their styles or training partners.

use shell_sprint::jobs::{Job, Run, RunOptions};
use shell_sprint::{BotContext, Estimate, Registry, Rules};
use shell_sprint_bots::{Cache, Training};

use crate::common::Scratch;
use crate::effort::{Effort, checks};
use crate::value_table;

checks!(among_another_value_table, among_another_network);

/// The points of one bot at a table of another, and how many of its 80% claims were true.
fn among(bot: &str, field: &str, players: usize, games: u64) -> (Estimate, Estimate) {
    let mut options = RunOptions::seeded(90210);
    options.registry = Registry::builtin().with(value_table::kind(30 * games as usize));
    options.cache = Cache::OFF;
    let mut run = Run::new(std::iter::once(bot).chain(vec![field; players - 1]));
    run.games = games;
    let results = &run.run(&options).unwrap().json["strategies"][0];
    let bins = results["inference"][4]["calibration"].as_array().unwrap();
    let claims = &bins.iter().find(|bin| bin["about"] == 0.8).unwrap()["came_true"];
    println!("{bot} among {field} at {players}: {}; true claims at 80%: {claims}", results["points"]);
    [&results["points"], claims].map(|it| serde_json::from_value(it.clone()).unwrap()).into()
}

/// A long run must reach its mark. A short one must only leave it possible.
fn reaches(effort: Effort, figure: Estimate, mark: f64) -> bool {
    effort.pick(figure.high, figure.mean) >= mark
}

fn among_another_value_table(effort: Effort) {
    for (field, players, mark) in [("table:mask=1", 3, 2.30), ("table", 2, 2.82)].into_iter().take(effort.pick(1, 2)) {
        let (points, claims) = among("mc", field, players, effort.pick(150, 10_000));
        assert!(reaches(effort, points, mark));
        // The short form's table has hardly learned, so its moves say less of its role.
        assert!(effort == Effort::Short || (0.75..0.9).contains(&claims.mean));
    }
}

/// Like most bots, this one makes no effort to hide its role.
fn among_another_network(effort: Effort) {
    let scratch = Scratch::new();
    for players in [4, 3, 2].into_iter().take(effort.pick(1, 3)) {
        let context = BotContext::new(&Rules::sprint(), players);
        let mut training = Training::new(&context, None, None, 777, effort.pick(10_000, 600_000));
        while !training.is_finished() {
            training.step().unwrap();
        }
        scratch.write("other", training.weights().to_bytes());
        let field = format!("neural:hide=off,weights={}", scratch.path("other").display());
        let par = Rules::sprint().par(players);
        let (points, claims) = among("mc", &field, players, effort.pick(120, 6000));
        assert!(
            reaches(effort, points, par + 0.03) && (effort == Effort::Short || (0.7..=0.85).contains(&claims.mean))
        );
        assert!(reaches(effort, among("neural", &field, players, effort.pick(2000, 100_000)).0, par - 0.04));
    }
}
