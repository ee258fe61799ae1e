use super::saved_forms;
use crate::common::Scratch;

#[test]
fn the_printed_rules_and_deck_play_the_same_games() {
    let scratch = Scratch::new();
    let flags = "--rules classic --set points=5,2 --set deck.red++=3 --set deck.blue-=0";
    scratch.write("house.toml", scratch.ok(&format!("rules {flags}")));
    scratch.write("deck.csv", scratch.ok(&format!("rules {flags} --format csv")));
    let results = |flags: &str| scratch.results(&format!("run greedy random --games 100 --seed 1 {flags}"));
    assert_eq!(results("--rules house.toml"), results(flags));
    assert_eq!(results("--rules Classic --set points=5,2 --deck deck.csv"), results(flags));
    assert_ne!(results("--rules classic --set points=5,2"), results(flags));
    assert!(scratch.read("house.toml").lines().all(|line| line.len() <= 80));
}

#[test]
fn a_rules_file_is_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    let plain = "max_turns = 500\npoints = [4, 1]\narrow = \"trailing\"\n[deck]\n\"red-\" = 3\n\"colour-\" = 5\n";
    let typed: [&[u8]; 5] = [
        b"MAX_TURNS = 5e2\rPoints = [4.0, 1]\rArrow = 'Trailing'\r[Deck]\rRed- = 3\rColor- = '5'",
        b"Max turns = 500,0\npoints = 4, 1\narrow = trailing # as it was\n[deck]\nred - = 3\ncolour- = 5\n",
        "max-turns\u{a0}= 500\npoints = [\n4,\n1,\n]\narrow = “trailing”\n[deck]\n“red−” = 3\ncolor– = 5\n".as_bytes(),
        b"# \xe9t\xe9\nmax_turns = 500\npoints = [4; 1]\narrow = \x93trailing\x94\n[deck]\nred\x96 = 3\ncolour- = 5\n",
        b"max_turns = 0x1f4\npoints = [4, 1, 0]\narrow = 'trailing'\ndeck = { colour- = 5, red- = 3 }\n",
    ];
    scratch.write("house.toml", plain);
    let expected = scratch.ok("rules --rules house.toml");
    assert!(expected.contains("max_turns = 500") && expected.ends_with("[deck]\n\"colour-\" = 5\n\"red-\" = 3\n"));
    for bytes in saved_forms(plain).into_iter().chain(typed.map(Vec::from)) {
        scratch.write("house.toml", &bytes);
        assert_eq!(scratch.ok("rules --rules house.toml"), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn set_is_as_forgiving_as_a_file() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.ok("rules --set Deck.Color−=4,0 --set 'Stone order = TOP' --set max-turns=1e2"),
        scratch.ok("rules --set deck.colour-=4 --set stone_order=top --set max_turns=100")
    );
}

#[test]
fn a_fault_in_a_rules_file_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (text, line, cause) in [
        ("# title\r\n\r\nstons = 9\r\n", 3, "Did you mean `stones`?"),
        ("hand = 5\rstones = 25\r", 2, "from 1 to 24"),
        ("stones = 9\nhand = 4\nStones = 9\n", 3, "`stones` is also on line 1"),
        ("stones = 9\nstones = 10\n", 2, "`stones` is given twice"),
        ("max_turns = 1,000\n", 1, "could be 1 or 1000"),
        ("max_turns = 1.000\n", 1, "could be 1 or 1000"),
        ("arrow = trailing\nstones 9\n", 2, "`stones = 10`"),
        ("[deck]\nred+ = 30\nstones = 9\n", 3, "Move it above `[deck]`"),
        ("[deck]\ncolour+ = 5\ncolor+ = 6\n", 3, "`colour+` is also on line 2"),
        ("[deck]\nred+ = 30\n[Deck]\nblue+ = 30\n", 3, "began on line 1"),
        ("hand = 4\ndeck.red++ = 3\n", 2, "--set deck.red++=3"),
        ("deck = \"deck.csv\"\n", 1, "--deck"),
    ] {
        scratch.write("house.toml", text);
        scratch.fails("run random --rules house.toml", 2, &[&format!("house.toml, line {line}: "), cause]);
    }
    scratch.fails("rules --rules clasic", 2, &["Did you mean `classic`?"]);
    scratch.fails("rules --rules .", 2, &["it is a folder"]);
}

#[test]
fn an_empty_rules_file_gives_the_defaults_and_a_warning() {
    let scratch = Scratch::new();
    scratch.write("house.toml", "");
    let output = scratch.output("rules --rules house.toml");
    assert_eq!(String::from_utf8_lossy(&output.stdout), scratch.ok("rules"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("house.toml is empty"));
}
