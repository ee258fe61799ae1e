use std::fs::File;

use super::saved_forms;
use crate::common::Scratch;

#[test]
fn a_log_is_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    scratch.ok("run 🐢=greedy random --games 40 --seed 1 --log log");
    let expected = scratch.ok("verify log");
    assert!(expected.contains("40 games"));
    for bytes in saved_forms(&scratch.read("log")) {
        scratch.write("saved", bytes);
        assert_eq!(scratch.ok("verify saved"), expected);
        let piped = scratch.command("verify -").stdin(File::open(scratch.path("saved")).unwrap()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&piped.stdout), expected);
    }
}

#[test]
fn empty_lines_count_in_the_line_of_a_fault() {
    let scratch = Scratch::new();
    scratch.write("log", "\u{feff}{\"format\": 1}\r\n\r\n\r\n{\"game\": 0}\r\n");
    scratch.fails("verify log", 1, &["log, line 4"]);
}
