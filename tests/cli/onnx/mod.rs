//! `onnx:FILE`, and a folder with `bot.onnx`. The Python tests compare a model's play with PyTorch's.

mod models;

use rten_onnx::onnx::{DataType, GraphProto};
use serde_json::Value;
use shell_sprint::{Key, Stream};

use self::models::*;
use crate::common::{Scratch, has_bubblewrap, lines_of_json};
use crate::play::client::{Server, is_finished};

fn scratch_with_model() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("m.onnx", file(linear(1)));
    scratch
}

/// The log of a run with this bot and these flags.
fn games(scratch: &Scratch, bot: &str, flags: &str) -> String {
    scratch.ok(&format!("run 'mine={bot}' greedy random --games 90 --series 2 --seed 1 --log - {flags}"))
}

#[test]
fn every_form_of_a_model_plays_the_same_games_on_any_threads() {
    let scratch = scratch_with_model();
    let (beside, weights) = with_weights_in("w.onnx.data");
    scratch.write("beside/bot.onnx", file(beside));
    scratch.write("beside/w.onnx.data", weights);
    let fixed = |rows| GraphProto { input: vec![value("observation", DataType::FLOAT, &[rows, SIZE])], ..linear(1) };
    scratch.write("a=b, c.onnx", file(fixed(7)));
    scratch.write("one.onnx", file(fixed(1)));
    let expected = games(&scratch, "onnx:m.onnx", "--threads 1");
    for bot in ["onnx:file=m.onnx", "onnx:\"a=b, c.onnx\"", "onnx:one.onnx", "onnx:beside/bot.onnx", "dir:beside"] {
        assert!(games(&scratch, bot, "--threads 3") == expected, "{bot}");
    }
    let [warm, again] =
        [1, 3].map(|threads| games(&scratch, "onnx:m.onnx,temperature=1", &format!("--threads {threads}")));
    assert!(warm == again && warm != expected);
}

#[test]
fn a_temperature_draws_actions_as_the_softmax_does() {
    let scratch = Scratch::new();
    let mut column = (0..ACTIONS).cycle();
    // An opening's observation adds up to 1 for the colour, 1 for the hand, 2 for the players and 9 for the cabbage.
    let own_turtle_by_three =
        weights(SIZE, ACTIONS, || if column.next() == Some(27) { 2.0 * 3_f32.ln() / 13.0 } else { 0.0 });
    scratch.write("m.onnx", file(GraphProto { initializer: vec![own_turtle_by_three], ..linear(1) }));
    scratch.write("rules.toml", "hand = 1\nmax_turns = 1\n[deck]\n'rainbow+' = 9");
    let log = lines_of_json(
        &scratch.ok("run onnx:m.onnx,temperature=2 --players 2 --rules rules.toml --games 4000 --seed 1 --log -"),
    );
    let own = log[1..].iter().filter(|game| game["moves"][0]["turtle"] == game["roles"][0]).count();
    assert!((own as f64 / 4000.0 - 3.0 / 7.0).abs() < 0.025, "{own}");
}

#[test]
fn it_plays_in_every_command_and_in_the_browser() {
    let scratch = scratch_with_model();
    for line in [
        "run onnx:m.onnx greedy --games 8 --log log",
        "compare onnx:m.onnx greedy --games 32",
        "tune onnx:m.onnx --vary temperature=0,1 --games 64",
        "balance --bot onnx:m.onnx --games 40",
        "sweep --bot onnx:m.onnx --vary stones=3,4 --games 40",
        "search --bot onnx:m.onnx --goal turns=min --vary stones=3,4 --games 40",
        "series onnx:m.onnx greedy --games 40",
        "train --against onnx:m.onnx --players 2 --games 100 --out foil.weights",
        "check-bot onnx:m.onnx --games 1",
        "replay log --bot onnx:m.onnx",
    ] {
        scratch.ok(line);
    }
    let server = Server::start(&scratch, "mine=onnx:m.onnx");
    let table = server.finish(server.open(&["mine", "Ann"], 1));
    assert!(is_finished(&table) && table["players"][0]["forfeited"] != true);
}

#[test]
fn saved_work_knows_a_model_by_all_its_files() {
    let scratch = Scratch::new();
    let (graph, mut weights) = with_weights_in("m.onnx.data");
    scratch.write("m.onnx", file(graph));
    scratch.write("m.onnx.data", &weights);
    scratch.ok("run onnx:m.onnx greedy --games 8 --out out");
    scratch.fails("run onnx:m.onnx greedy --games 8 --log m.onnx.data --force", 2, &["m.onnx.data"]);
    weights[1] ^= 1;
    scratch.write("m.onnx.data", &weights);
    scratch.fails("run onnx:m.onnx greedy --games 16 --out out --resume", 2, &["version"]);
}

#[test]
fn a_model_that_will_not_do_is_refused_with_the_cause() {
    let scratch = scratch_with_model();
    let takes = |name, kind, shape: &[i64]| GraphProto { input: vec![value(name, kind, shape)], ..linear(1) };
    let holds = |tensor| GraphProto { initializer: vec![tensor], ..linear(1) };
    let mut two_inputs = linear(1);
    two_inputs.input.push(value("mask", DataType::FLOAT, &[0, ACTIONS]));
    let other_output = GraphProto {
        node: vec![node("MatMul", &["observation", "weights"], "scores")],
        output: vec![value("scores", DataType::FLOAT, &[0, ACTIONS])],
        ..linear(1)
    };
    scratch.write("secret.data", with_weights_in("").1);
    let mut cases = vec![
        (two_inputs, "must have `observation` alone"),
        (takes("observation", DataType::UINT8, &[0, SIZE]), "not float32"),
        (takes("observation", DataType::FLOAT, &[0, 240]), "of 240 numbers"),
        (takes("observation", DataType::FLOAT, &[SIZE]), "for each game"),
        (other_output, "none named `logits`"),
        (GraphProto { node: vec![node("Wish", &["observation"], "logits")], ..linear(1) }, "Wish"),
        (holds(weights(SIZE, 74, || 0.0)), "need [2, 75]"),
        (holds(weights(229, ACTIONS, || 0.0)), "cannot be run"),
        (holds(weights(SIZE, ACTIONS, || f32::NAN)), "is NaN, where a number is needed"),
        (with_weights_in("missing.data").0, "needs the file `missing.data`"),
        (with_weights_in("../secret.data").0, "only visible files in its own folder"),
        (with_weights_in(scratch.path("secret.data").to_str().unwrap()).0, "only visible files in its own folder"),
    ];
    scratch.write("models/m.onnx", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.data", scratch.path("models/link.data")).unwrap();
        cases.push((with_weights_in("link.data").0, "only visible files in its own folder"));
    }
    cases.push((takes("x", DataType::FLOAT, &[0, SIZE]), "input_names"));
    for (graph, cause) in cases {
        scratch.write("models/m.onnx", file(graph));
        scratch.fails("run onnx:models/m.onnx greedy", 2, &["models/m.onnx", cause]);
    }
    scratch.fails("run onnx:secret.data greedy", 2, &["is no ONNX model"]);
    scratch.fails("run onnx greedy", 2, &["Write onnx:FILE"]);
    scratch.fails("run m.onnx greedy", 2, &["write onnx:m.onnx"]);
    scratch.fails("play onnx:models/m.onnx --no-open --port 0", 2, &["input_names"]);
}

#[test]
fn a_damaged_model_plays_or_is_refused() {
    let scratch = Scratch::new();
    let (graph, weights) = with_weights_in("w.data");
    scratch.write("w.data", weights);
    let (whole, mut stream) = (file(graph), Stream::new(Key::from_seed(1)));
    for _ in 0..150 {
        let (mut bytes, place) = (whole.clone(), stream.below(whole.len()));
        match stream.below(3) {
            0 => bytes.truncate(place),
            1 => bytes[place] = stream.below(256) as u8,
            _ => drop(bytes.splice(place..place, [0xff; 6])),
        }
        scratch.write("m.onnx", &bytes);
        let output = scratch.output("run onnx:m.onnx random --games 2 --threads 1 --simd off");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 2)) && !said.contains("panic"), "{bytes:?}: {said}");
    }
}

#[test]
fn a_league_holds_models_to_its_limits() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = scratch_with_model();
    let entries = [("plain", linear(2)), ("slow", wasteful(4000, true)), ("large", wasteful(12_000, false))];
    entries.into_iter().for_each(|(name, graph)| scratch.write(&format!("class/{name}/bot.onnx"), file(graph)));
    scratch.write("class/nosy/bot.onnx", file(with_weights_in("../plain/bot.onnx").0));
    let limits = "--move-time 100ms --start-time 2s --memory 400MB";
    let results = scratch.results(&format!("league class --with onnx:m.onnx --players 2 --games 8 --seed 1 {limits}"));
    let entrant = |name: &str| -> &Value {
        results["entrants"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
    };
    assert!(["plain", "onnx:m.onnx"].iter().all(|name| entrant(name)["status"] == "rated"), "{results}");
    for (name, causes) in [("slow", &["within"][..]), ("large", &["memory", "within"]), ("nosy", &["its own folder"])] {
        let reason = entrant(name)["reason"].to_string();
        assert!(entrant(name)["status"] != "rated" && causes.iter().any(|it| reason.contains(it)), "{name}: {reason}");
    }
}

#[test]
fn a_served_bot_passes_the_checks_and_cannot_be_a_cheat() {
    let scratch = Scratch::new();
    let binary = env!("CARGO_BIN_EXE_shell-sprint");
    assert_eq!(scratch.results(&format!("check-bot 'exec:\"{binary}\" serve greedy' --games 2"))["passed"], true);
    scratch.fails("serve cheat", 2, &["honest"]);
}
