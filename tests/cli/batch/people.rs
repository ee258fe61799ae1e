//! A game that a person played is never lost.

use crate::common::Scratch;
use crate::play::client::Server;

const LEAGUE: &str = "league . --with greedy --with random --players 2 --games 4 --out .t --log .t/games.jsonl";

fn play_one(server: &Server) {
    server.finish(server.open(&["Ann", "greedy"], 1));
}

#[test]
fn no_flag_replaces_or_cuts_back_a_log_that_holds_one() {
    let scratch = Scratch::new();
    let run = "run greedy random --seed 1 --out out --log log";
    scratch.ok(&format!("{run} --games 2"));
    scratch.ok(LEAGUE);
    for log in ["log", "people", ".t/games.jsonl"] {
        play_one(&Server::start(&scratch, &format!("--log {log}")));
    }
    let resaved = format!("\u{feff}{}", scratch.read("people"));
    scratch.write("utf-16", resaved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let before = scratch.snapshot(".");
    for line in [
        "run greedy --log utf-16 --force".into(),
        "balance --bot greedy --log people".to_owned(),
        "balance --bot greedy --records people --force".into(),
        "export log --decisions people --force".into(),
        format!("{run} --games 4 --resume --force"),
        format!("{run} --force"),
        LEAGUE.into(),
        format!("{LEAGUE} --force"),
    ] {
        let output = scratch.output(&line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("games that people played") && !message.contains("--force"), "{line}: {message}");
        assert!(output.status.code() == Some(2) && scratch.snapshot(".") == before, "{line}");
    }
}

#[test]
fn one_that_was_added_to_a_result_outlasts_that_result() {
    let scratch = Scratch::new();
    scratch.ok(LEAGUE);
    play_one(&Server::start(&scratch, "--log .t/lost-games.jsonl"));
    let games = scratch.read(".t/lost-games.jsonl");
    scratch.ok(LEAGUE);
    assert!(games.contains("Ann") && scratch.read(".t/earlier/1-lost-games.jsonl") == games);
}

#[test]
fn one_whose_log_was_replaced_meanwhile_is_kept_beside_it() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--log games.jsonl");
    scratch.ok("run greedy random --games 2 --log games.jsonl --force");
    play_one(&server);
    play_one(&server);
    assert!(server.stop().contains("kept in games-kept-1.jsonl"));
    assert!(
        scratch.ok("verify games-kept-1.jsonl").contains("2 games") && !scratch.read("games.jsonl").contains("Ann")
    );
}
