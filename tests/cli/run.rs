//! `run`: its numbers can be repeated and recounted.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use shell_sprint_engine::Simd;

use crate::common::{Scratch, lines_of_json};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The games of a command's log.
fn games(scratch: &Scratch, line: &str) -> Vec<Value> {
    scratch.ok(&format!("{line} --log log --force"));
    lines_of_json(&scratch.read("log")).split_off(1)
}

#[test]
fn threads_instructions_and_logging_change_no_digit() {
    let scratch = Scratch::new();
    for line in [
        "run random greedy --players 5 --games 4k --seed 3",
        "run random greedy a=greedy b=random --players 3 --series 4 --games 3k --seed 4 --set hand=2 --set arrow=trailing",
        "run mc:rollouts=64 learned random --games 12 --seed 5",
    ] {
        let expected = scratch.results(&format!("{line} --threads 1"));
        let others = ["--threads 7".to_owned(), "--threads 2 --log log --records records --force".to_owned()];
        for flags in Simd::available().map(|simd| format!("--simd {simd}")).chain(others) {
            assert_eq!(scratch.results(&format!("{line} {flags}")), expected, "{line} {flags}");
        }
        scratch.ok("verify log");
    }
}

#[test]
fn both_engines_write_the_same_log_and_records() {
    let scratch = Scratch::new();
    for line in [
        r#"run random greedy 'a,"b=greedy' --players 5 --games 1500"#,
        "run random greedy +x=random --players 2 --series 70 --games 1k --set hand=1 --set max_turns=30",
        "run random greedy --players 3 --series 3 --games 1k --set points=[7,3] --set deck.rainbow+++=3 --set stones=2",
        "compare greedy random --field random --field greedy --players 3 --series 2 --games 1k",
    ] {
        for simd in Simd::available() {
            scratch.ok(&format!("{line} --seed 1 --simd {simd} --log {simd}.log --records {simd}.csv --force"));
        }
        for (simd, kind) in Simd::available().flat_map(|simd| [(simd, "log"), (simd, "csv")]) {
            assert!(scratch.read(&format!("{simd}.{kind}")) == scratch.read(&format!("off.{kind}")), "{line}: {kind}");
        }
    }
}

#[test]
fn names_the_path_that_played() {
    let scratch = Scratch::new();
    // Where two instruction sets are nearly as quick, each process may choose another.
    for (flags, has_vectors) in [("--simd off", false), ("", true), ("--log log --records records", true)] {
        let results: Value = scratch.ok(&format!("run greedy --games 10 --format json {flags}")).parse().unwrap();
        let simd = results["run"]["simd"].as_str().unwrap();
        assert_eq!(simd != "off", has_vectors && Simd::best() != Simd::OFF);
        assert_eq!(results["run"]["path"], simd.replace("off", "reference"));
    }
}

/// For each deal, a sum and its number of observations.
type Deals = BTreeMap<u64, (f64, f64)>;

#[derive(Default)]
struct Recount(BTreeMap<(String, &'static str), Deals>);

impl Recount {
    fn add(&mut self, who: &str, measure: &'static str, deal: u64, value: f64) {
        let entry = self.0.entry((who.to_owned(), measure)).or_default().entry(deal).or_default();
        *entry = (entry.0 + value, entry.1 + 1.0);
    }

    fn check(&self, who: &str, measure: &'static str, estimate: &Value, with_interval: bool) {
        let deals = &self.0[&(who.to_owned(), measure)];
        let count: f64 = deals.values().map(|deal| deal.1).sum();
        let mean = deals.values().map(|deal| deal.0).sum::<f64>() / count;
        assert!((number(&estimate["mean"]) - mean).abs() < 1e-9, "{who} {measure}");
        let margin = 1.96 * deals.values().map(|(sum, count)| (sum - mean * count).powi(2)).sum::<f64>().sqrt() / count;
        let reported = (number(&estimate["high"]) - number(&estimate["low"])) / 2.0;
        assert!(
            !with_interval || (0.97..1.2).contains(&(reported / margin)),
            "{who} {measure}: {reported} against {margin}"
        );
    }
}

fn win_share(points: &[f64], own: f64) -> f64 {
    if points.iter().any(|&other| other > own) {
        0.0
    } else {
        1.0 / points.iter().filter(|&&other| other == own).count() as f64
    }
}

#[test]
fn results_can_be_recounted_from_the_log() {
    let scratch = Scratch::new();
    for (bots, players) in [
        ("greedy random", 2),
        ("greedy random", 3),
        ("greedy random a=random random", 4),
        ("greedy random a=greedy", 5),
    ] {
        let line = format!("run {bots} --players {players} --series 2 --games {} --seed 8", 400 * players);
        let results = scratch.results(&line);
        let games = games(&scratch, &line);
        let mut recount = Recount::default();
        for series in games.chunks(2) {
            let deal = series[0]["deal"].as_u64().unwrap();
            let mut totals = vec![0.0; players];
            let who = |game: &Value, seat: usize| {
                [game["bots"][seat].to_string(), seat.to_string(), game["roles"][seat].to_string()]
            };
            for game in series {
                assert_eq!(game["series"], series[0]["series"]);
                let points: Vec<f64> = list(&game["points"]).iter().map(number).collect();
                for (seat, &own) in points.iter().enumerate() {
                    totals[number(&game["entrants"][seat]) as usize] += own;
                    for who in who(game, seat) {
                        recount.add(&who, "points", deal, own);
                        recount.add(&who, "win_rate", deal, win_share(&points, own));
                    }
                }
            }
            for seat in 0..players {
                let own = totals[number(&series[0]["entrants"][seat]) as usize];
                for who in who(&series[0], seat) {
                    recount.add(&who, "series_points", deal, own);
                    recount.add(&who, "series_win_rate", deal, win_share(&totals, own));
                }
            }
        }
        for (table, key) in [("strategies", "name"), ("seats", "seat"), ("colours", "colour")] {
            for row in list(&results[table]) {
                // A strategy's interval leaves out the differences between line-ups, which the plain formula does not.
                let plain = table != "strategies" || results["line_ups"] == 1;
                for measure in ["points", "win_rate", "series_points", "series_win_rate"] {
                    recount.check(&row[key].to_string(), measure, &row[measure], plain);
                }
                assert!(
                    (list(&row["places"]).iter().map(|place| number(&place["mean"])).sum::<f64>() - 1.0).abs() < 1e-9
                );
            }
        }
        let turns: usize = games.iter().map(|game| list(&game["moves"]).len()).sum();
        assert_eq!(
            (number(&results["games"]), number(&results["mean_turns"])),
            (games.len() as f64, turns as f64 / games.len() as f64)
        );
    }
}

#[test]
fn records_say_what_the_log_says() {
    let scratch = Scratch::new();
    let games = games(
        &scratch,
        "run greedy 'a,\"b\"=random' --players 3 --series 2 --games 60 --seed 1 --set max_turns=6 --records records",
    );
    let text = scratch.read("records");
    assert!(text.starts_with("game,deal,series,entrant,seat,bot,role,place,points,win,turns,stalled\n"));
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 180);
    for (index, row) in rows.iter().enumerate() {
        let game = &games[index / 3];
        let seat = index % 3;
        let points: Vec<f64> = list(&game["points"]).iter().map(number).collect();
        let place = 1 + points.iter().filter(|&&other| other > points[seat]).count();
        let cell = |column: usize| row[column].parse::<f64>().unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(cell),
            [&game["game"], &game["deal"], &game["series"], &game["entrants"][seat]].map(number)
        );
        assert_eq!(
            [4, 7, 8, 9, 10, 11].map(cell),
            [seat as f64, place as f64, points[seat], win_share(&points, points[seat]), 6.0, 1.0]
        );
        assert_eq!([&row[5], &row[6]], [&game["bots"][seat], &game["roles"][seat]].map(|name| name.as_str().unwrap()));
    }
}

fn opening(game: &Value) -> String {
    format!("{}{}", game["roles"], game["hands"])
}

#[test]
fn deals_differ_and_nearby_seeds_share_none() {
    let scratch = Scratch::new();
    let games = (1..=3).flat_map(|seed| games(&scratch, &format!("run random --games 1000 --seed {seed}")));
    assert_eq!(games.map(|game| opening(&game)).collect::<BTreeSet<_>>().len(), 1500);
}

#[test]
fn cards_stay_with_the_seats_whoever_plays() {
    let scratch = Scratch::new();
    let cards = |bots: &str| {
        let draws = |game: &Value| {
            list(&game["moves"]).iter().filter_map(|turn| turn.get("drew").cloned()).take(10).collect::<Vec<_>>()
        };
        games(&scratch, &format!("run {bots} --players 3 --games 60 --seed 2"))
            .iter()
            .map(|game| (opening(game), draws(game)))
            .collect()
    };
    let (first, second): (Vec<_>, Vec<_>) = (cards("random"), cards("greedy a=random b=greedy c=random"));
    assert_eq!(first, second);
    assert!(first.chunks(3).all(|deal| deal[0] == deal[1] && deal[1] == deal[2]));
}

#[test]
fn every_entrant_has_every_seat_with_every_draw_and_the_first_turn_moves_on() {
    let games = games(&Scratch::new(), "run a=random b=random c=random d=random --series 3 --games 1200 --seed 1");
    for deal in games.chunks(12) {
        let sittings =
            deal.iter().flat_map(|game| (0..4).map(move |seat| (opening(game), seat, game["bots"][seat].to_string())));
        assert_eq!(sittings.collect::<BTreeSet<_>>().len(), 48);
        assert!(
            deal.chunks(3).all(|series| series.windows(2).all(|pair| pair[0]["entrants"][1] == pair[1]["entrants"][0]))
        );
        assert_ne!(deal[0]["moves"], deal[3]["moves"]);
    }
    assert_eq!(games.iter().map(|game| game["bots"].to_string()).collect::<BTreeSet<_>>().len(), 24);
}

#[test]
fn line_ups_take_turns_evenly() {
    let scratch = Scratch::new();
    for (bots, players, line_ups) in
        [("a=random b=random c=random d=random e=random f=random", 3, 20), ("a=random b=random c=random", 5, 3)]
    {
        let mut counts = BTreeMap::<Vec<String>, usize>::new();
        for deal in games(&scratch, &format!("run {bots} --players {players} --games {} --seed 1", 47 * players))
            .chunks(players)
        {
            let mut line_up: Vec<String> = list(&deal[0]["bots"]).iter().map(Value::to_string).collect();
            line_up.sort();
            *counts.entry(line_up).or_default() += 1;
        }
        assert_eq!(counts.len(), line_ups);
        assert!(counts.values().all(|&count| count == 47 / line_ups || count == 47 / line_ups + 1));
    }
}

#[test]
fn a_bot_named_twice_has_two_seats_and_one_row() {
    let results = Scratch::new().results("run greedy random random --games 30");
    let seats: Vec<f64> = list(&results["strategies"]).iter().map(|row| number(&row["seats_played"])).collect();
    assert_eq!(seats, [30.0, 60.0]);
}

#[test]
fn says_what_it_played() {
    let scratch = Scratch::new();
    scratch.write("rules.toml", "stones = 5\n[deck]\n\"rainbow+\" = 20\n");
    let text = scratch.ok("run greedy random random --games 10 --rules rules.toml").replace('\n', " ");
    for phrase in
        ["from 10 to 12 games", "20 cards in place of 52", "stones=5", "deck.colour+=0", "deck.rainbow+=20", " par "]
    {
        assert!(text.contains(phrase), "no `{phrase}` in {text}");
    }
    let first = scratch.results("run greedy random --games 100");
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(scratch.results(&format!("run greedy random --games 100 --seed {}", first["seed"])), first);
}

fn estimates(value: &Value) -> Vec<[f64; 3]> {
    match value {
        Value::Object(map) if map.contains_key("mean") => vec![["low", "mean", "high"].map(|key| number(&map[key]))],
        Value::Object(map) => map.values().flat_map(estimates).collect(),
        Value::Array(items) => items.iter().flat_map(estimates).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn tiny_and_lopsided_samples_have_finite_intervals_with_width() {
    let scratch = Scratch::new();
    // With rainbows alone and one stone, whoever moves first wins.
    scratch.write("rules.toml", "stones = 1\nfinishers = 1\n[deck]\n\"rainbow++\" = 20\n");
    for flags in [
        "--games 1",
        "--games 1 --series 3",
        "--games 200 --rules rules.toml",
        "a=random b=random --players 2 --games 2",
    ] {
        let estimates = estimates(&scratch.results(&format!("run greedy random --seed 1 {flags}")));
        assert!(
            estimates.len() > 30
                && estimates.iter().all(|&[low, mean, high]| low <= mean && mean <= high && low < high),
            "{flags}"
        );
    }
}

#[test]
fn agrees_with_known_answers() {
    let scratch = Scratch::new();
    for (players, turns, points) in [(2, 40.66, 2.781), (3, 40.47, 2.505), (4, 40.27, 2.188), (5, 40.05, 1.880)] {
        let near = |estimate: &Value, known: f64, slack: f64| {
            let width = number(&estimate["high"]) - number(&estimate["low"]);
            assert!((number(&estimate["mean"]) - known).abs() < width + slack, "{estimate} against {known}");
        };
        near(&scratch.results(&format!("run random --players {players} --games 200k --seed 1"))["turns"], turns, 0.01);
        let results = scratch.results(&format!("run greedy {} --games 200k --seed 1", "random ".repeat(players - 1)));
        near(&results["strategies"][0]["points"], points, 0.002);
    }
}

#[test]
fn out_holds_the_results_and_csv_is_its_main_table() {
    let scratch = Scratch::new();
    let shown = scratch.ok("run greedy random --games 100 --seed 1 --out results/first --format csv");
    assert!(shown.starts_with("strategy,seats_played,win_rate,win_rate_low,win_rate_high,points,"));
    assert_eq!((shown.lines().count(), &shown), (3, &scratch.read("results/first/strategies.csv")));
    assert_eq!(
        ["seats", "colours", "places"].map(|table| scratch.read(&format!("results/first/{table}.csv")).lines().count()),
        [3, 6, 3]
    );
    let mut saved: Value = serde_json::from_str(&scratch.read("results/first/results.json")).unwrap();
    saved.as_object_mut().unwrap().remove("run");
    assert_eq!(saved, scratch.results("run greedy random --games 100 --seed 1"));
}

#[test]
fn ends_quietly_when_its_reader_has_gone() {
    let scratch = Scratch::new();
    let lines = ["run random --games 10", "bots"]
        .into_iter()
        .chain(cfg!(unix).then_some("run random --games 1000M --log /dev/stdout"));
    for line in lines {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_games() {
    use std::io::{BufRead, BufReader};
    let scratch = Scratch::new();
    let mut command = scratch.command("run random greedy --games 1000M --threads 2 --log /dev/stdout");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stdout.take().unwrap()).lines();
    // 60,000 games are over 100 MB of log, and the reader is slower than the run.
    assert!(log.nth(60_000).is_some());
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(log);
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 80_000, "{peak}");
}
