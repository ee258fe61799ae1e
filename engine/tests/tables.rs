//! The `[card.NAME]` and `[stone.N]` tables: what they do on the board, and which are refused.

use shell_sprint_engine::*;

fn rules(settings: &str) -> Result<Rules, RulesError> {
    let settings: Vec<_> = settings.split(';').map(|setting| setting.split_once('=').unwrap()).collect();
    Rules::sprint().with(&settings)
}

/// The fields from the start on, each from the bottom up, by the turtles' first letters.
fn drawn(rules: &Rules, board: &Board) -> String {
    let tower = |tower: &Vec<Colour>| tower.iter().map(|turtle| &turtle.name()[..1]).collect::<String>();
    board.towers(rules).iter().map(tower).collect::<Vec<_>>().join("|").trim_end_matches('|').to_owned()
}

/// Purple is on the start, red carries green and blue on stone 2, and yellow is on stone 3.
fn tower() -> Board {
    let sprint = Rules::sprint();
    ["red++", "green++", "blue++", "yellow+++"].iter().fold(Board::default(), |board, name| {
        let card = sprint.card(name).unwrap();
        board.after(&sprint, Move { card, turtle: card.colour().unwrap() })
    })
}

#[test]
fn each_step_of_a_move_does_what_the_rules_say() {
    for (steps, more, board) in [
        (0, "card.x.riders=leave", "p||rbg|y"),
        (0, "card.x.riders=shed", "p|b|rg|y"),
        (0, "card.x.land=under", "p||gbr|y"),
        (0, "card.x.land=push", "p|r|gb|y"),
        (0, "card.x.land=under;stone.2.steps=3", "p||gbr|y"),
        (1, "card.x.riders=leave", "p||rb|yg"),
        (1, "card.x.land=under", "p||r|gby"),
        (1, "card.x.land=push", "p||ry|gb"),
        (1, "card.x.land=push;stones=2", "p||r|ygb"),
        (-1, "card.x.riders=shed;card.x.land=push", "bp|g|r|y"),
        (-3, "card.x.land=under", "gbp||r|y"),
        (3, "stone.3.stop=true", "p||r|ygb"),
        (-2, "stone.1.stop=true", "p|gb|r|y"),
        (1, "stone.3.steps=-1;stone.3.land=under;stone.2.steps=3", "p||gbr|y"),
        (2, "card.x.land=push;stone.4.steps=-1;stone.3.stop=false", "p||ry|gb"),
        (1, "stone.3.steps=2;stone.4.stop=true", "p||r|y||gb"),
    ] {
        let rules = rules(&format!("card.x.target=rainbow;card.x.steps={steps};{more}")).unwrap();
        let play = Move { card: rules.card("x").unwrap(), turtle: Colour::Green };
        assert!(tower().allows(&rules, play), "{more}");
        assert_eq!(drawn(&rules, &tower().after(&rules, play)), board, "{steps} steps, {more}");
    }
}

#[test]
fn a_locked_cabbage_is_no_field_for_a_leader() {
    for (cabbage, leaders) in [("open", "y"), ("locked", "rgb")] {
        let rules = rules(&format!("card.x.target=leader;card.x.steps=-1;stones=2;cabbage={cabbage}")).unwrap();
        let moves = tower().legal_moves(&rules, &[rules.card("x").unwrap()]);
        assert_eq!(moves.iter().map(|play| &play.turtle.name()[..1]).collect::<String>(), leaders);
    }
}

#[test]
fn the_order_and_the_spelling_of_settings_change_nothing() {
    let clean = rules("card.ёж2.target=colour;card.ёж2.steps=-1;card.a.target=arrow;card.a.steps=1;deck.red_ёж2=3");
    let typed =
        rules("deck.Red Ёж2=3;Card.A.steps=+1;card.a.Target=ARROW;card.\"е\u{308}ж2\".steps=−1;card.ЁЖ2.target=color");
    assert_eq!(typed, Ok(clean.unwrap()));
    assert_eq!(
        rules("card.watercolor.target=arrow;card.watercolor.steps=1").unwrap().definitions()[0].name,
        "watercolor"
    );
}

#[test]
fn a_table_that_is_not_valid_is_refused_with_its_cause() {
    let nine: Vec<_> = (0..9).map(|number| format!("card.c{number}.steps=1")).collect();
    for (settings, cause) in [
        ("card.x.steps=1", "incomplete. Give `card.x.target`"),
        ("card.x.target=arrow", "incomplete. Give `card.x.steps`"),
        ("card.x.target=arrow;card.x.steps=0", "can never be played"),
        ("card.x.target=arrow;card.x.steps=0;card.x.riders=shed;arrow=trailing", "can never be played"),
        ("card.x.steps=4", "from -3 to 3"),
        ("card.x.steps=--1", "from -3 to 3"),
        ("card.x.steps=1.5", "from -3 to 3"),
        ("card.x.target=red", "Choose from: colour, rainbow, arrow, leader."),
        ("card.x.rider=shed", "Did you mean `riders`?"),
        ("card.x.count=3", "belong in the deck"),
        ("card.x=1", "`card.x.steps`"),
        ("card.Red.steps=1", "give that word a meaning"),
        ("card.Радуга.steps=1", "give that word a meaning"),
        ("card.pass.steps=1", "give that word a meaning"),
        ("card.итого.steps=1", "give that word a meaning"),
        ("card.2x.steps=1", "begin with a letter"),
        ("card.big jump.steps=1", "1 to 16 letters or digits"),
        ("card.abcdefghijklmnopq.steps=1", "1 to 16 letters or digits"),
        (&nine.join(";"), "the most is 8"),
        ("deck.dive=2", "[card.dive]"),
        ("card.dive.target=arrow;card.dive.steps=1;deck.dvie=2", "Did you mean `dive`?"),
        ("card.x.target=arrow;card.x.steps=1;deck.red_x=2", "has no colours"),
        ("stone.9.stop=true", "lies off the track"),
        ("stone.0.stop=true", "numbered from 1"),
        ("stone.4.stop=maybe", "Choose from: false, true."),
        ("stone.4.riders=shed", "a stone has no key"),
    ] {
        let error = rules(settings).unwrap_err().to_string();
        assert!(error.contains(cause), "{settings}: {error}");
    }
}
