use std::time::Duration;

use shell_sprint_engine::Rules;
use shell_sprint_play::{Archive, MAX_SERIES, Options, Server};

use crate::bots::registry;

#[test]
fn a_server_takes_a_port() {
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::sprint();
    let log = Archive::open(&folder.path().join("log"), &rules, 1).unwrap();
    assert!(log.notice().contains("recorded"));
    let options = Options {
        rules,
        seed: 1,
        bots: vec![registry().recipe("nth").unwrap()],
        players: None,
        series: Some(MAX_SERIES),
        move_time: Duration::from_secs(1),
        log: Some(log),
        port: Some(0),
        notify: |_| {},
    };
    assert!(Server::bind(options, &registry()).unwrap().address().starts_with("http://127.0.0.1:"));
    let _: fn(Server) -> Result<(), shell_sprint_sim::Error> = Server::serve;
}
