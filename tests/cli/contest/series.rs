//! The standings of a series, as bots are told them.

use serde_json::json;

use crate::common::{Scratch, lines_of_json};

#[test]
fn the_standings_are_the_earlier_games_points_by_this_games_seats() {
    let scratch = Scratch::new();
    scratch.enter("mine", "0 record");
    let line = "run dir:mine greedy random --games 9 --set stones=3 --threads 1 --vouch --seed 1";
    scratch.ok(&format!("{line} --series 3 --out out --log log"));
    let heard = lines_of_json(scratch.read("out/stderr/mine.txt").split_once('\n').unwrap().1);
    let games = &lines_of_json(&scratch.read("log"))[1..];
    let mut told: Vec<_> = heard.iter().filter(|it| it["type"] == "turn").map(|it| it["series"].to_string()).collect();
    told.dedup();
    let standings = |number: usize| {
        let earlier = &games[number - number % 3..number];
        let points = |seat: usize| -> f64 {
            let bot = &games[number]["bots"][seat];
            let seats =
                earlier.iter().flat_map(|game| (0..3).map(move |seat| (&game["bots"][seat], &game["points"][seat])));
            seats.filter(|(other, _)| *other == bot).fold(0.0, |sum, (_, points)| sum + points.as_f64().unwrap())
        };
        json!({ "game": number % 3, "of": 3, "points": [points(0), points(1), points(2)] }).to_string()
    };
    assert_eq!(told, (0..9).map(standings).collect::<Vec<_>>());

    scratch.ok("export log --bot mine --decisions decisions");
    let mut exported: Vec<_> =
        lines_of_json(&scratch.read("decisions")).iter().map(|it| it["series"].to_string()).collect();
    exported.dedup();
    assert_eq!(exported, told);

    scratch.ok(&format!("{line} --out single"));
    assert!(!scratch.read("single/stderr/mine.txt").contains("series"));
}

#[test]
fn playing_for_the_series_changes_nothing_in_a_single_game() {
    let scratch = Scratch::new();
    let points = |bot: &str, flags: &str| {
        scratch.results(&format!("run a={bot} greedy learned --games 150 --seed 1 {flags}"))["strategies"][0]["points"]
            .take()
    };
    assert_eq!(points("neural:series=on", ""), points("neural", ""));
    assert_ne!(points("neural:series=on", "--series 5"), points("neural", "--series 5"));
    scratch.fails("run mc:series=on,guide=table", 2, &["series"]);
}
