use serde_json::{Value, json};

use super::{read, saved_forms};
use crate::common::{Scratch, project_file};

#[test]
fn a_deck_is_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    let plain = "card,count\nred+,3\ncolour+,5\nrainbow-,2\n";
    let layouts = [
        "card,count\rred+,3\rcolour+,5\rrainbow-,2",
        "card;count\nred+;3,0\ncolour+;5,00\nrainbow-;2.0\n",
        "card\tcount\nred+\t3\ncolour+\t5\nrainbow-\t2\n",
        "sep=;\ncard;count\nred+;3\ncolour+;5\nrainbow-;2\n",
        "sep=~\ncard~count\nred+~3\ncolour+~5\nrainbow-~2\n",
        " card , count \n \"red +\" , \"3\"\ncolour+\u{a0},5\nrainbow- ,\t2\n",
        "Spring deck,name,count\n\ncard;count\n;\nred+;3\n\ncolour+;5\nrainbow-;2\n;\n",
        "#,note,COUNT,Card\n#1,\"two\nlines, one cell\",3,RED+\n#2,,5,Color+\n#3,x,2,Rainbow−\n",
        "Name,Copies\n# Plain cards, 23\nred+,3,0\ncolor+,\"5,0\"\nRainbow cards\nrainbow–,2e+00\nTotal,25\n",
        ",card,count\n0,red+,3\n1,colour+,5\n,card,count\n2,rainbow-,2\n3,arrow+,0\nSaved on 2 May\n",
    ];
    let code_pages: [&[u8]; 2] = [
        b"Jeu d'\xe9t\xe9\r\ncard;count\r\nred+;3\r\ncolour+;5\r\nrainbow\x96;2\r\n",
        b"\xca\xee\xeb\xee\xe4\xe0\r\ncard;count\r\nred+;3\r\ncolour+;5\r\nrainbow\x96;2\r\n",
    ];
    let deck = json!({"red+": 3, "green+": 5, "blue+": 5, "yellow+": 5, "purple+": 5, "rainbow-": 2});
    for bytes in saved_forms(plain).into_iter().chain(layouts.map(Vec::from)).chain(code_pages.map(Vec::from)) {
        scratch.write("deck.csv", &bytes);
        assert_eq!(read(&scratch, "--deck deck.csv")["deck"], deck, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn each_layout_gives_its_deck_and_says_how_it_was_read() {
    let scratch = Scratch::new();
    for (text, account) in [
        ("id,name,art\n1,red+,a\n2,Red +,b\n3,blue-,c\n4,rainbow++,d\n", "a row for each physical card"),
        ("card,count\nred+,1\nred+,1\nblue-,1\nrainbow++,1\n", "rows of cards"),
        ("| card | count |\n|---|---|\n| red+ | 2 |\n| - blue | 1 |\n| ++ rainbow | 1 |\n", "rows of cards"),
        ("Name,Spring\ncolour,symbol\nred,+\n,+\nblue,minus\nrainbow,+2\n", "a row for each physical card"),
        ("Colour,Symbol,Qty\nred,+,2\nblue,-1,1\nrainbow,2,1\nTotal,,4\n", "`colour`, `symbol`, `qty`"),
        (",+,++,-,total\nred,2,,,2\nblue,,,1,1\nrainbow,0,1,-,1\ntotal,2,1,1,4\n", "a grid"),
        ("-,+,++,colour\n,2,,red\n1,,,blue\n,,1,rainbow\n", "a grid"),
        (",red,blue,rainbow\n+,2,,\n++,,,1\n-,,1,\n", "a grid"),
        ("colour,1,2,-1\nred,2,,\nSubtotal,2,0,0\ncolour,1,2,-1\nblue,,,1\nrainbow,,1,\ntotal,2,1,1\n", "a grid"),
        ("My deck\n\n- 2 x red +\n- blue- (1)\n- 1 rainbow ++\nTotal: 4\n", "a list"),
        ("red+\nred+\nblue-\nrainbow++\n", "a list"),
        ("red+,2\nblue-,1\nrainbow++,1\n", "a list"),
        ("Цвет;Знак;Кол-во\nКрасная;+;2\nЗеле\u{308}ная;+;0\nсиняя;-;1\nрадуга;++;1\nИтого;;4\n", "`цвет`, `знак`"),
    ] {
        scratch.write("deck.csv", text);
        let flags = "--deck deck.csv --set hand=1";
        assert_eq!(read(&scratch, flags)["deck"], json!({"red+": 2, "blue-": 1, "rainbow++": 1}), "{text}");
        let said = String::from_utf8(scratch.output(&format!("rules {flags}")).stderr).unwrap();
        assert!(said.contains(account) && said.contains("4 cards"), "{said}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (text, line, cause) in [
        ("title\r\n\r\ncard,count\r\nred+,1\r\n\r\n\r\nRed +,2\r\n", 7, "`red+` is also on line 4"),
        ("card,count\ncolour-,1\ncolor−,2\n", 3, "`colour-` is also on line 2"),
        ("card,count\nred+,5\ngren+,1\n", 3, "Did you mean `green`?"),
        ("card,count\nred+,5\nblue+\n", 3, "`blue+` cannot be empty"),
        ("card,count\nred+,5\nblue+;5\n", 3, "no card `blue+;5`"),
        ("card,count\nred+,5\n,5\n", 3, "has no card"),
        ("card;count\nred+;2,5\n", 2, "cannot be `2,5`"),
        ("card,count\nred+,2,5\n", 2, "a comma splits this count"),
        ("card;count\nred+;1.000\n", 2, "could be 1 or 1000"),
        ("card,count\nred+,−1\n", 2, "from 0 to 255"),
        ("card,count\nred—,1\n", 2, "could be `-` or `--`"),
        ("card,count,Count\nred+,1,2\n", 1, "two columns are headed `count`"),
        ("blue+,5\ncard,count\nred+,5\n", 1, "above the header on line 2"),
        ("card,count,note\nred+,5,\"new\nblue+,5,old\n", 2, "a quote opens here"),
        ("card,count\nred+,5\n#REF!,5\n", 3, "spreadsheet's error"),
        ("карта;количество\nкрасная +;#ЗНАЧ!\n", 2, "spreadsheet's error"),
        ("card,count\nred+,5\nblue+,Err:502\n", 3, "spreadsheet's error"),
        (",+,-\nred,5,#NV\n", 2, "spreadsheet's error"),
        ("card,count\nred+,5\ntotal,6\n", 3, "add up to 5"),
        (",+,-,sum\nred,5,2,7\nblue,5,2,8\n", 3, "add up to 7"),
        ("5 red+\n5 blue+\ntotal 11\n", 3, "add up to 10"),
        ("card,count,,,\nred+,5,,blue+,5\n", 2, "a second table"),
        ("name,n\nred+,5\nblue+,4\n", 1, "could be counts"),
        ("colour,++,+,-\nred\n", 1, "no cards follow"),
        ("colour,+,back\nred,5,2\n", 2, "has no heading"),
        (",+,-\nred,5,2\n,-,+\nblue,2,5\n", 3, "has no card"),
        ("back,+,colour\n2,5,red\n", 2, "has no heading"),
        ("card,card,count\nred+,blue+,5\n", 1, "two columns are headed `card`"),
        ("card,copies,qty\nred+,5,4\n", 1, "two columns are headed `count`"),
        ("id,card,count\n#1,red+,5\n#2,gren+,5\n", 3, "Did you mean `green`?"),
        ("card,count,note\nred+,5,\"\nblue+,5,\"\n", 2, "a quote opens here"),
        ("card,count\nred+,5\nРадуга,5\n", 3, "no card `радуга`"),
        ("colour,symbol,count\nred,++,5\narrow,,2\n", 3, "no card `arrow`"),
        ("red+\nArrow\narrow++\n", 2, "no card `arrow`"),
        ("5 red+\n1,blue,+,2\n", 2, "not clear which card and count"),
        ("5 red+\nblue +2\n", 2, "not clear which card and count"),
        ("1 red+\n2 blue+\n3 green+\n4 arrow+\n", 1, "the numbers run 1, 2, 3"),
        ("card,count\n", 1, "no cards follow"),
    ] {
        scratch.write("deck.csv", text);
        scratch.fails("run random --deck deck.csv", 2, &[&format!("deck.csv, line {line}: "), cause]);
    }
    for (text, cause) in [("", "`card,count`"), ("a note\n", "`card,count`"), ("PK\x03\x04", "Save it as CSV")] {
        scratch.write("deck.csv", text);
        scratch.fails("run random --deck deck.csv", 2, &["deck.csv: ", cause]);
    }
}

#[test]
fn no_count_is_guessed_and_no_row_is_lost() {
    let scratch = Scratch::new();
    let sample = |name: &str| std::fs::read(project_file("tests/data/decks").join(name)).unwrap();
    for (name, cause) in [
        ("merged.xlsx", "line 3: in the sheet `Deck`, a merged count could be for each card or for all together"),
        ("placeholder.xlsx", "line 4: in the sheet `Deck`, a formula here was saved without its value. Open the file"),
        ("formula.ods", "line 3: in the sheet `Deck`, a formula here was saved without its value. Open the file"),
        ("colour-total.csv", "line 9: the total is 52, but the cards add up to 212. A count for `colour` is for each"),
        ("components.csv", "To leave out a row that is no card, begin it with `#` and a space."),
    ] {
        scratch.write(name, sample(name));
        scratch.fails(&format!("rules --deck {name}"), 2, &[cause]);
    }
    let deck = |bytes: &[u8]| {
        scratch.write("deck.csv", bytes);
        read(&scratch, "--deck deck.csv")["deck"].take()
    };
    let size = |deck: &Value| deck.as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>();
    let arrows = deck(&sample("bare-arrow.csv"));
    assert_eq!((size(&arrows), &arrows["arrow+"]), (37, &json!(3)));
    assert_eq!(size(&deck(scratch.read("components.csv").replace("\nR", "\n# R").as_bytes())), 52);
    // One `colour++` cannot be shared among five colours, so this total is a spreadsheet's plain sum.
    assert_eq!(size(&deck(b"card,count\ncolour+,5\ncolour++,1\ntotal,6\n")), 30);
}

#[test]
fn short_russian_decks_are_read_in_the_windows_code_page() {
    let scratch = Scratch::new();
    let names =
        [("красная", "red"), ("Синяя", "blue"), ("ЖЁЛТАЯ", "yellow"), ("радуга", "rainbow"), ("стрелка", "arrow")];
    let byte = |letter: char| match letter {
        'Ё' => 0xa8,
        'А'..='я' => (letter as u32 - 'А' as u32 + 0xc0) as u8,
        _ => letter as u8,
    };
    for (russian, english) in names {
        for text in
            [format!("{russian} +;9"), format!("карта;шт\r\n{russian}+;9\r\n"), format!("card,count\n{russian}+,9")]
        {
            scratch.write("deck.csv", text.chars().map(byte).collect::<Vec<u8>>());
            assert_eq!(read(&scratch, "--deck deck.csv")["deck"], json!({format!("{english}+"): 9}), "{text}");
        }
    }
}

#[test]
fn rules_then_deck_then_set_apply_in_that_order() {
    let scratch = Scratch::new();
    scratch.write("house.toml", "stones = 5\n[deck]\n\"arrow+\" = 30\n");
    scratch.write("deck.csv", "card,count\nrainbow+,255\nred+,4\n");
    let rules = read(&scratch, "--set deck.rainbow+=20 --deck deck.csv --rules house.toml");
    assert_eq!((&rules["stones"], &rules["deck"]), (&json!(5), &json!({"red+": 4, "rainbow+": 20})));
    scratch.fails("rules --deck deck.csv", 2, &["259 cards"]);
}

#[test]
fn a_deck_may_stand_for_a_rules_file_under_any_name() {
    let scratch = Scratch::new();
    for name in ["deck.CSV", "deck.txt"] {
        scratch.write(name, "card,count\nrainbow+,20\n");
        assert_eq!(read(&scratch, &format!("--rules {name}")), read(&scratch, &format!("--deck {name}")));
    }
}
