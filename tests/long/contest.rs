//! Leagues at the size of a class, the forecasts of `compare`, and playing for the series.

use rayon::prelude::*;
use serde_json::Value;
use shell_sprint::Estimate;
use shell_sprint::jobs::{Compare, Job, League, Run, RunOptions};
use shell_sprint_sim::comparison::Verdict;
use shell_sprint_sim::league::LeagueResults;

use crate::common::Scratch;
use crate::effort::{Effort, checks, most_misses};

checks!(
    ratings_and_ranks_hold_the_truth,
    a_class_with_bad_entries_is_rated_in_order_and_a_late_one_costs_little,
    a_verdict_takes_about_the_games_that_were_forecast,
    playing_for_the_series_wins_more_series
);

fn on_one_thread(seed: u64) -> RunOptions {
    let mut options = RunOptions::seeded(seed);
    options.threads = Some(1);
    options
}

fn ratings_and_ranks_hold_the_truth(effort: Effort) {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("none")).unwrap();
    let entrants = effort.pick(8, 30);
    let league = |seed: u64, games: u64| -> LeagueResults {
        let mut league = League::new(scratch.path("none"));
        league.with =
            (0..entrants).map(|place| format!("{place}=greedy:mistakes={}", place as f64 / entrants as f64)).collect();
        league.games = games;
        league.run(&on_one_thread(seed)).unwrap().results
    };
    let truth = league(0, effort.pick(40_000, 500_000));
    let true_rating = |name: &str| truth.entrants.iter().find(|it| it.name == name).unwrap().rating.unwrap().mean;
    let leagues: Vec<_> =
        (1..=effort.pick(25, 200)).into_par_iter().map(|seed| league(seed, effort.pick(400, 2000))).collect();
    let all: Vec<_> = leagues.iter().flat_map(|league| &league.entrants).collect();
    let missed = all.iter().filter(|it| !it.rating.unwrap().contains(true_rating(&it.name))).count();
    let is_misplaced =
        |name: &str, [best, worst]: [usize; 2]| !(best..=worst).contains(&(name.parse::<usize>().unwrap() + 1));
    let misplaced = all.iter().filter(|it| is_misplaced(&it.name, it.ranks.unwrap())).count();
    println!("of {} ratings, {missed} intervals and {misplaced} ranges of ranks miss", all.len());
    assert!(missed.max(misplaced) <= most_misses(all.len()) && missed >= all.len() / 100);
}

fn a_class_with_bad_entries_is_rated_in_order_and_a_late_one_costs_little(effort: Effort) {
    let scratch = Scratch::new();
    let graded = effort.pick(3, 25);
    (0..graded).for_each(|place| scratch.enter(&format!("class/{place}"), &(place as f64 / graded as f64).to_string()));
    for habit in ["hang", "crash", "chatty", "slow"].into_iter().skip(effort.pick(1, 0)).take(effort.pick(2, 4)) {
        scratch.enter(&format!("class/{habit}"), &format!("0.5 {habit}"));
    }
    scratch.write("class/broken/bot.py", "import no_such_module");
    let games = effort.pick(100, 2000);
    let line = format!("league class --with greedy --move-time 1s --games {games} --seed 1 --out table --format json");
    let fresh: Value = scratch.ok(&line).parse().unwrap();

    let planted = |entrant: &Value| {
        let rating: Estimate = serde_json::from_value(entrant["rating"].clone()).ok()?;
        Some((entrant["name"].as_str()?.parse::<usize>().ok()?, rating))
    };
    let ranked: Vec<_> = fresh["entrants"].as_array().unwrap().iter().filter_map(planted).collect();
    assert_eq!(ranked.len(), graded);
    let pairs: Vec<_> = (0..graded).flat_map(|later| (0..later).map(move |earlier| (earlier, later))).collect();
    let swapped: Vec<_> = pairs.iter().map(|&(a, b)| (ranked[a], ranked[b])).filter(|(a, b)| a.0 > b.0).collect();
    assert!(swapped.iter().all(|((_, above), (_, below))| above.low < below.high), "{swapped:?}");
    assert!(swapped.len() <= effort.pick(1, pairs.len() / 10));

    scratch.enter("class/late", "0.3");
    let later: Value = scratch.ok(&line.replace("--seed 1", "--seed 2")).parse().unwrap();
    let [fresh, added] = [fresh, later].map(|results| results["run"]["new_games"].as_u64().unwrap());
    println!(
        "{} of {} pairs are swapped; {fresh} games, and {added} more for a late entrant",
        swapped.len(),
        pairs.len()
    );
    assert!(added > 0 && added < fresh / effort.pick(1, 5));
}

fn a_verdict_takes_about_the_games_that_were_forecast(effort: Effort) {
    let forecast_and_truth = |seed: u64| {
        let mut compare = Compare::new("greedy", "greedy:mistakes=0.05");
        let whole = compare.run(&on_one_thread(seed)).unwrap().results.remove(0);
        compare.games = 4000;
        let early = compare.run(&on_one_thread(seed)).unwrap().results.remove(0);
        assert_ne!(whole.verdict, Verdict::Undecided);
        Some((early.more_games?, whole.games - early.games))
    };
    let all: Vec<_> = (0..effort.pick(30, 1000)).into_par_iter().filter_map(forecast_and_truth).collect();
    let share = |count: usize| count as f64 / all.len() as f64;
    let likely = share(all.iter().filter(|(forecast, took)| *took <= forecast.likely).count());
    let at_most = share(all.iter().filter(|(forecast, took)| *took <= forecast.at_most).count());
    println!(
        "of {} undecided comparisons, {likely:.2} took no more than was likely, and {at_most:.2} than the most",
        all.len()
    );
    assert!((0.25..effort.pick(0.95, 0.8)).contains(&likely) && at_most > 0.8);
}

fn playing_for_the_series_wins_more_series(effort: Effort) {
    for players in (3..=5).take(effort.pick(1, 3)) {
        let mut run = Run::new(std::iter::once("neural:series=on").chain(vec!["neural"; players - 1]));
        run.series = Some(5);
        run.games = effort.pick(6000, 200_000);
        let rate = run.run(&RunOptions::seeded(100)).unwrap().json["strategies"][0]["series_win_rate"].take();
        println!("at {players} players it wins {rate} of series");
        assert!(rate[effort.pick("high", "low")].as_f64().unwrap() > 1.0 / players as f64 + 0.02);
    }
}
