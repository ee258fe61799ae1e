//! Move sheets as people type them, and as they mistype them.

use serde_json::Value;

use super::playtests::{rows_of, sheet};
use crate::common::Scratch;

const LINE: &str = "balance --from a.csv --bot random --games 64 --seed 1";
const BEGINNING: &str = "game,player,card,turtle\n1,Ann,role,red\n1,Bo,role,blue\n1,Ann,green+,\n";

fn three_games(scratch: &Scratch) -> Vec<[String; 4]> {
    scratch.ok("balance --bot greedy --games 3 --players 3 --seed 1 --log a.jsonl");
    rows_of(&scratch.read("a.jsonl"))
}

fn read(scratch: &Scratch, text: impl AsRef<[u8]>) -> Value {
    scratch.write("a.csv", text);
    scratch.results(LINE)
}

#[test]
fn every_usual_form_gives_the_same_figures() {
    let scratch = Scratch::new();
    let rows = three_games(&scratch);
    let clean = sheet(&rows);
    let expected = read(&scratch, &clean);
    assert_eq!((&expected["games"], &expected["unfinished"]), (&3.into(), &0.into()));
    let each = |header: &str, row: &dyn Fn(usize, &[String; 4]) -> String| {
        rows.iter().enumerate().fold(format!("{header}\n"), |text, (at, it)| text + &row(at, it) + "\n")
    };
    let is_first = |at: usize| at == 0 || rows[at - 1][0] != rows[at][0];
    let header = "game,player,card,turtle";
    let russian = [
        (header, "Игра;Игрок;Карта;Черепаха"),
        (",", ";"),
        ("role", "роль"),
        ("rainbow", "радуга "),
        ("arrow", "стрелка "),
        ("red", "красная"),
        ("green", "зелёная"),
        ("blue", "синяя"),
    ];
    let forms = [
        clean.replace(',', "\t").replace('\n', "\r\n"),
        clean.replace(',', " "),
        clean.to_uppercase().replace(',', " , ").replace("++", " +2").replace('-', "−"),
        format!("\u{feff}Friday night\n# Di came late\n\n{clean}\n{header}\n,,,\n"),
        clean.replace(header, ""),
        russian.iter().fold(clean.clone(), |text, (from, to)| text.replace(from, to)),
        each("turtle,Notes,Card,Turn,Player,Game", &|at, [g, p, c, t]| format!("{t},\"oh, no\",{c},{at},{p},{g}")),
        each("| game | player | card | turtle |\n|---|---|---|---|", &|_, row| format!("| {} |", row.join(" | "))),
        each("player,card,turtle", &|_, row| row[1..].join(",")),
        each(header, &|at, [g, p, c, t]| format!("{},{p},{c},{t}", if is_first(at) { g } else { "" })),
        each(header, &|at, [g, p, c, t]| {
            if is_first(at) { format!("Game {g}\n,{p},{c},{t}") } else { format!(",{p},{c},{t}") }
        }),
        each(header, &|_, [g, p, c, t]| {
            format!("{g},{p},{c}{}", if c.starts_with(t) { String::new() } else { format!(",{t}") })
        }),
        each(header, &|_, [g, p, c, t]| format!("{g},{p},{},{t}", c.replace(t, "colour"))),
    ];
    let accented = clean.replacen("Bo", "Zoe\u{308}", 1).replace("Bo", "zoë");
    for form in forms.iter().chain([&accented]) {
        assert_eq!(read(&scratch, form), expected, "{form:.300}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{}", forms[5]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&scratch, utf16), expected);
}

#[test]
fn an_unfinished_game_is_named_and_counted_as_that() {
    let scratch = Scratch::new();
    let mut rows = three_games(&scratch);
    let second = rows.iter().position(|row| row[0] == "2").unwrap();
    rows.remove(rows.iter().rposition(|row| row[0] == "2").unwrap());
    let results = read(&scratch, sheet(&rows));
    assert_eq!((&results["games"], &results["unfinished"]), (&2.into(), &1.into()));
    assert!(scratch.ok(LINE).replace('\n', " ").contains(&format!("game `2` (line {}) of a.csv", second + 2)));
    scratch.write("a.csv", BEGINNING);
    scratch.fails(LINE, 2, &["no game was played to its end"]);
}

#[test]
fn a_move_that_breaks_the_rules_is_named_by_its_line_with_the_board() {
    let scratch = Scratch::new();
    for (row, cause) in [
        ("1,Bo,red-,", "red is on the start"),
        ("1,Bo,red+,blue", "red+ moves red, not blue"),
        ("1,Bo,arrow+,green", "green is not one"),
        ("1,Bo,rainbow+,", "leaves a choice of turtle"),
        ("1,Bo,red+++,", "the deck has no red+++"),
        ("1,Ann,red+,", "it is the turn of `Bo`"),
        ("1,Boo,red+,", "`Boo` has no role"),
    ] {
        scratch.write("a.csv", format!("{BEGINNING}{row}\n"));
        scratch.fails(LINE, 2, &["a.csv, line 5", cause, "Before turn 2 of game `1`", "cabbage"]);
    }
    scratch.write("a.csv", format!("{BEGINNING}1,Bo,pass,\n"));
    scratch.fails(&format!("{LINE} --set deck.colour-=0"), 2, &["line 5", "nobody may pass"]);
    scratch.write("a.csv", format!("{BEGINNING}1,Bo,red++,\n1,Ann,red++,\n"));
    scratch.fails(LINE, 2, &["line 6", "among the discards"]);
}

#[test]
fn a_row_that_could_be_misread_is_refused() {
    let scratch = Scratch::new();
    for (row, cause) in [
        ("1,Bo,+,red", "`+` is no card"),
        ("1,Bo,gren+,", "Did you mean `green+`"),
        ("1,Bo,rainbow+,bleu", "`bleu` is no turtle"),
        ("1,Bo,pass,red", "a pass moves no turtle"),
        ("1,,red+,", "the player is missing"),
        ("1,Bo,,red", "the card is missing"),
        ("1,Bo,red+,,1,Ann,blue+,", "`blue+` stands outside the columns"),
        ("1,Bo,#NAME?,", "a spreadsheet's error"),
        ("#1,Bo,red+,", "begin a comment with `# `"),
        ("1 Bo red+", "has no roles"),
        ("2,Bo,red+,", "game `2` has no roles"),
        ("1,Cy,role,green", "a role follows the moves"),
        ("2,Cy,role,green", "has only one player"),
    ] {
        scratch.write("a.csv", format!("{BEGINNING}{row}\n"));
        scratch.fails(LINE, 2, &["a.csv, line 5", cause]);
    }
    scratch.write("a.csv", format!("{BEGINNING}1,Bo,green–,\n"));
    scratch.fails(&format!("{LINE} --set deck.colour--=1"), 2, &["line 5", "may be green- or green--"]);
    let whole = sheet(&three_games(&scratch));
    for (text, cause) in [
        (whole.repeat(2), "also begins on line 2"),
        (whole.clone() + "3,Ann,red+,\n", "the game is over already"),
        (format!("1,Ann,red+,\n{whole}"), "above the header"),
        (whole.replacen("turtle", "turtle,game,player,card,turtle", 1), "two columns are headed `game`"),
        (BEGINNING.replace("blue", "red"), "two players of game `1` own red"),
        (BEGINNING.replace("Bo", "ANN"), "two roles"),
        ("card,count\nred+,5\n".into(), "no games were found"),
    ] {
        scratch.write("a.csv", text);
        scratch.fails(LINE, 2, &[cause]);
    }
}
