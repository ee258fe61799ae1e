//! Custom cards and stones in rules files and decks.

use serde_json::json;

use super::{read, saved_forms};
use crate::common::Scratch;

const PLAIN: &str = "hand = 1\n[card.dive]\ntarget = \"colour\"\nsteps = 1\nland = \"under\"\n\
                     [card.\"прыжок\"]\ntarget = \"leader\"\nsteps = -2\n[stone.4]\nsteps = -1\nstop = true\n\
                     [deck]\n\"red+\" = 2\ndive = 1\nred_dive = 3\n\"прыжок\" = 4\n";

#[test]
fn the_tables_are_the_same_however_they_were_saved_typed_or_printed() {
    let scratch = Scratch::new();
    scratch.write("house.toml", PLAIN);
    let expected = read(&scratch, "--rules house.toml");
    assert_eq!(expected["card"]["прыжок"], json!({"target": "leader", "steps": -2, "riders": "carry", "land": "top"}));
    assert_eq!(expected["stone"], json!({"4": {"steps": -1, "stop": true}}));
    let typed = [
        "hand = 1\n[Deck]\nred+ = 2\nDive = 1\nRed Dive = 3\nПрыжок = 4\n[Stone 4]\nSteps = −1\nStop = TRUE\n\
         [card.Прыжок]\ntarget = leader\nsteps = –2\n[Card.DIVE]\ntarget = “color”\nsteps = +1\nland = Under\n",
        "hand = 1\ncard.dive = { target = 'colour', steps = 1.0, land = 'under' }\nstone.4.steps = -1\nstone.4.stop = true\n\
         card.'прыжок' = { target = 'leader', steps = '-2' }\ndeck = { 'red+' = 2, dive = 1, red_dive = 3, 'прыжок' = 4 }\n",
        &scratch.ok("rules --rules house.toml"),
    ];
    for bytes in saved_forms(PLAIN).into_iter().chain(typed.map(Vec::from)) {
        scratch.write("house.toml", &bytes);
        assert_eq!(read(&scratch, "--rules house.toml"), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_table_that_is_mistyped_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (text, line, cause) in [
        ("[card.dive]\ntarget = 'rainbow'\nstep = 1\n", 3, "Did you mean `steps`?"),
        ("\n[card.rainbow]\nsteps = 1\n", 2, "give that word a meaning"),
        ("[card.dive]\nsteps = 1\n[card.Dive]\ntarget = 'arrow'\n", 3, "began on line 1"),
        ("[cards.dive]\nsteps = 1\n", 1, "`[card.dive]`"),
        ("[[card]]\nname = 'dive'\n", 1, "`[card.dive]`"),
        ("[stones.4]\nsteps = 1\n", 1, "`[stone.4]`"),
        ("[stone.4]\nsteps = 1\nhand = 3\n", 3, "a rule of the whole game"),
        ("[deck]\n'colour+' = 5\ndive = 3\n", 3, "[card.dive]"),
    ] {
        scratch.write("house.toml", text);
        scratch.fails("rules --rules house.toml", 2, &[&format!("line {line}:"), cause]);
    }
    scratch.write("house.toml", "[card.dive]\n");
    scratch.fails("rules --rules house.toml", 2, &["`dive` is incomplete"]);
}

#[test]
fn a_deck_in_any_layout_can_name_the_cards_of_the_rules() {
    let scratch = Scratch::new();
    scratch.write("house.toml", PLAIN);
    let flags = "--rules house.toml --deck deck.csv";
    for text in [
        "card,count\nred+,1\nRed dive,2\nblue_dive,1\nПрыжок,1\ntotal,5\n",
        "id,name\n1,red+\n2,dive (red)\n3,red dive\n4,blue dive\n5,прыжок\n",
        "colour,symbol,qty\nred,+,1\n,dive,2\nblue,dive,1\n,прыжок,1\n",
        ",+,dive,прыжок\nred,1,2,\nblue,,1,0\nleader,,,1\n",
        "1 x red+\n2 x red dive\nblue dive (1)\nпрыжок\n",
    ] {
        scratch.write("deck.csv", text);
        assert_eq!(
            read(&scratch, flags)["deck"],
            json!({"red+": 1, "red_dive": 2, "blue_dive": 1, "прыжок": 1}),
            "{text}"
        );
    }
    scratch.write("deck.csv", "card,count\nred+,5\ndvie,2\n");
    scratch.fails(&format!("rules {flags}"), 2, &["line 3", "Did you mean `dive`?"]);
    scratch.write("deck.csv", "card,count\nred+,5\ndive,2\n");
    scratch.fails("rules --deck deck.csv", 2, &["line 3", "[card.dive]"]);
}
