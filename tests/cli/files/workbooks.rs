//! Decks and move sheets in `.xlsx` and `.ods` files.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::Scratch;

/// Each is a name, and rows of cells between commas.
type Sheets<'a> = &'a [(&'a str, &'a str)];

const MERGED_DOWN: &str = r#"<table:table-cell table:number-rows-spanned="2" office:value="12"/>"#;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(sheets: Sheets) -> Vec<u8> {
    let (mut listed, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (number, (name, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        let cell = |text: &str| match text {
            _ if text.starts_with('<') => text.to_owned(),
            _ if text.parse::<u8>().is_ok() => format!("<c><v>{text}</v></c>"),
            _ if text.starts_with('#') => format!(r#"<c t="e"><v>{text}</v></c>"#),
            _ => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let rows: String =
            rows.lines().map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>())).collect();
        parts.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let main = r#"<Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
    parts.push(("_rels/.rels".into(), format!("<Relationships>{main}</Relationships>")));
    parts.push(("xl/workbook.xml".into(), format!(r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>{listed}</sheets></workbook>"#)));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    zipped(&parts)
}

/// Each row stands `copies` times.
fn ods_repeating(sheets: Sheets, copies: u64) -> Vec<u8> {
    let cell = |text: &str| match text.starts_with('<') {
        true => text.to_owned(),
        false => format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#),
    };
    let row = |row: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{copies}">{}</table:table-row>"#,
            row.split(',').map(cell).collect::<String>()
        )
    };
    let table = |(name, rows): &(&str, &str)| {
        format!(r#"<table:table table:name="{name}">{}</table:table>"#, rows.lines().map(row).collect::<String>())
    };
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:spreadsheet>{}</office:spreadsheet>", sheets.iter().map(table).collect::<String>()),
        ),
    ])
}

fn ods(sheets: Sheets) -> Vec<u8> {
    ods_repeating(sheets, 1)
}

#[test]
fn the_deck_is_found_on_any_sheet_and_two_decks_must_be_told_apart() {
    let scratch = Scratch::new();
    let deck = |name: &str| {
        scratch.ok(&format!("rules --deck '{name}' --format json")).parse::<Value>().unwrap()["rules"]["deck"].take()
    };
    for (name, write) in [("deck.xlsx", xlsx as fn(Sheets) -> Vec<u8>), ("deck.ods", ods)] {
        scratch.write(name, write(&[("Notes", "Print on card stock"), ("Cards", "x,+,-\nred,12,3")]));
        assert_eq!(deck(name), json!({"red+": 12, "red-": 3}));

        scratch.write(name, write(&[("Old", "card,count\nred+,12"), ("New", "card,count\nred+,14")]));
        scratch.fails(&format!("rules --deck {name}"), 2, &["`Old` and `New` both hold cards"]);
        assert_eq!(deck(&format!("{name}#new")), json!({"red+": 14}));
        scratch.fails(&format!("rules --deck '{name}#Now'"), 2, &["no sheet `Now`", "Old, New"]);

        scratch.write(name, write(&[("Deck", "card,count\nred+,12\nblue+,#DIV/0!")]));
        scratch.fails(&format!("rules --deck {name}"), 2, &["line 3", "`Deck`", "spreadsheet's error"]);
    }
}

#[test]
fn an_ods_cell_counts_as_its_value_whatever_else_it_holds() {
    let scratch = Scratch::new();
    let cell = |attributes: &str, inside: &str| format!("<table:table-cell {attributes}>{inside}</table:table-cell>");
    let red = cell(
        "",
        "<office:annotation><text:p>blue</text:p></office:annotation><text:p>r<text:span>e</text:span>&#100;</text:p>",
    );
    let counts =
        cell(r#"table:number-columns-repeated="2" table:formula="of:=2*3" office:value="6""#, "<text:p>6 pcs</text:p>");
    let rest = cell(r#"table:number-columns-repeated="16000""#, "");
    scratch.write("deck.ods", ods(&[("Deck", &format!(",+,-\n{red},{counts},{rest}"))]));
    assert!(scratch.ok("rules --deck deck.ods --format csv").ends_with("count\nred+,6\nred-,6\n"));
}

#[test]
fn a_formula_without_its_value_and_a_workbook_that_is_damaged_or_huge_are_refused() {
    let scratch = Scratch::new();
    let whole = xlsx(&[("Deck", "card,count\nred+,12")]);
    for (bytes, cause) in [
        (xlsx(&[("Deck", "card,count\nred+,12\nblue+,<c><f>B2</f></c>")]), "line 3"),
        (ods(&[("Deck", &format!(",+\nred,{MERGED_DOWN}\nblue,<table:covered-table-cell/>"))]), "a merged count"),
        (ods(&[("Deck", &MERGED_DOWN.replace("\"2\"", "\"4000000000\""))]), "unpacks to far more"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (zipped(&[("xl/sharedStrings.xml".into(), " ".repeat(51_000_000))]), "unpacks to far more"),
        (ods_repeating(&[("Deck", "red+,1")], 1_000_000_000), "unpacks to far more"),
    ] {
        scratch.write("deck.xlsx", bytes);
        scratch.fails("rules --deck deck.xlsx", 2, &[cause]);
    }
}

#[test]
fn every_sheet_of_a_workbook_that_holds_games_is_read() {
    let scratch = Scratch::new();
    let game = "game,player,card,turtle\n1,Ann,role,red\n1,Bo,role,blue\n1,Ann,red++,\n1,Bo,blue++,";
    let flags = "--set stones=1 --set finishers=2 --bot random --games 64";
    for (name, write) in [("games.xlsx", xlsx as fn(Sheets) -> Vec<u8>), ("games.ods", ods)] {
        scratch.write(name, write(&[("Friday", game), ("Deck", "card,count\nred+,12"), ("Sunday", game)]));
        assert_eq!(scratch.results(&format!("balance --from {name} {flags}"))["games"], 2);
        assert_eq!(scratch.results(&format!("balance --from '{name}#sunday' {flags}"))["games"], 1);
        scratch.write(name, write(&[("Friday", game), ("Sunday", &game.replace("blue++", "blue-"))]));
        scratch.fails(&format!("balance --from {name} {flags}"), 2, &["line 5", "`Sunday`", "blue is on the start"]);
    }
}
