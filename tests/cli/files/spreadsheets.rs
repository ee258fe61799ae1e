use std::fs;

use crate::common::Scratch;

const LABELS: [&str; 7] = ["+1+1", "-2+3", "@SUM(A1)", " +4", "a;+5", "say \"hi\", 亀", "＝6"];

#[test]
fn every_csv_is_a_plain_table_in_which_no_label_is_a_formula() {
    let scratch = Scratch::new();
    let bots = LABELS.map(|label| format!("'{label}=random'")).join(" ");
    scratch.ok(&format!("run --players 3 --games 30 --seed 1 --out out --records out/records.csv -- {bots}"));
    let paths = fs::read_dir(scratch.path("out")).unwrap().map(|entry| entry.unwrap().path());
    let mut cells = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "csv")) {
        let mut reader = csv::Reader::from_path(&path).unwrap();
        let header = reader.headers().unwrap().clone();
        for (index, name) in header.iter().enumerate() {
            assert!(!name.is_empty() && !header.iter().take(index).any(|other| other == name), "{path:?}: {header:?}");
        }
        // The reader refuses a row whose length is not the header's.
        for row in reader.records().map(Result::unwrap).chain([header]) {
            cells.extend(row.iter().map(str::to_owned));
        }
    }
    for cell in &cells {
        match cell.parse::<f64>() {
            Ok(number) => assert!(number.is_finite()),
            Err(_) => {
                assert!(!cell.split(';').any(|part| part.trim().starts_with(['=', '+', '-', '@', '＝'])), "{cell}")
            }
        }
    }
    for label in LABELS {
        assert!(cells.iter().any(|cell| cell.replace('\'', "") == label), "{label}");
    }
}
