//! What the server does not let a page, or another site, do.

use serde_json::{Value, json};

use super::client::{JSON, Server, at, new_table};
use crate::common::{Scratch, project_file};

#[cfg(all(target_os = "linux", target_endian = "little"))]
#[test]
fn it_listens_on_loopback_alone() {
    let server = Server::start(&Scratch::new(), "");
    let sockets = ["tcp", "tcp6"].map(|kind| std::fs::read_to_string(format!("/proc/net/{kind}")).unwrap_or_default());
    let rows = sockets.iter().flat_map(|table| table.lines()).map(|row| row.split_whitespace().collect::<Vec<_>>());
    let port = format!(":{:04X}", server.port);
    let listening: Vec<_> = rows.filter(|row| row[3] == "0A" && row[1].ends_with(&port)).map(|row| row[1]).collect();
    assert_eq!(listening, [format!("0100007F{port}")]);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Scratch::new(), "");
    let port = server.port;
    let host = server.host();
    let body = new_table(&["Ann", "random"], 1).to_string();
    let statuses = |headers: &[&str]| {
        let headers = [headers, &[JSON]].concat();
        [("GET /", ""), ("POST /api/tables", &*body)].map(|(line, body)| server.send(line, &headers, body).status)
    };
    assert_eq!(statuses(&[&host, &format!("Origin: http://127.0.0.1:{port}")]), [200; 2]);
    assert_eq!(statuses(&[&format!("Host: localhost:{port}"), &format!("Origin: http://localhost:{port}")]), [200; 2]);
    for name in [format!("other.example:{port}"), format!("127.0.0.1.example:{port}"), "127.0.0.1".into()] {
        assert_eq!(statuses(&[&format!("Host: {name}")]), [403; 2], "{name}");
        assert_eq!(statuses(&[&host, &format!("Origin: http://{name}")]), [403; 2], "{name}");
    }
    assert_eq!(statuses(&[]), [403; 2]);
    assert_eq!(statuses(&[&host, "Origin: null"]), [403; 2]);
    assert_eq!(statuses(&[&host, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: image"]), [403; 2]);
    assert_eq!(server.send("POST /api/tables", &[&host, "Content-Type: text/plain"], &body).status, 400);
    assert!(server.send("GET /", &[&host], "").head.contains("content-security-policy: default-src 'self'"));
}

#[test]
fn requests_and_tables_are_limited() {
    let server = Server::start(&Scratch::new(), "--set stones=1");
    let request = new_table(&["Ann", "random"], 1);
    let padded = format!("{request}{}", " ".repeat(9000));
    assert_eq!(server.send("POST /api/tables", &[&server.host(), JSON], &padded).status, 413);

    let tables: Vec<Value> = (0..32).map(|_| server.post("tables", &request)).collect();
    let open = || server.ask("POST", "tables", &request).0;
    assert_eq!(open(), 429);
    server.finish(tables[1].clone());
    assert_eq!([open(), open()], [200, 429]);
    assert_eq!([0, 1].map(|table| server.status(&at(&tables[table], ""))), [200, 404]);
    server.ask("DELETE", &at(&tables[0], ""), &Value::Null);
    assert_eq!(open(), 200);
}

#[test]
fn the_page_chooses_only_among_what_is_offered() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let long = "N".repeat(25);
    for (players, games) in [
        (&["Ann", "exec:touch started"][..], 1),
        (&["Ann", "mc:rollouts=1000000"], 1),
        (&["Ann", "mine=greedy"], 1),
        (&["Ann"], 1),
        (&["Ann"; 6], 1),
        (&["greedy", "random"], 1),
        (&[&long, "random"], 1),
        (&["Two\nlines", "random"], 1),
        (&["Ann", "random"], 0),
        (&["Ann", "random"], 21),
    ] {
        assert_eq!(server.ask("POST", "tables", &new_table(players, games)).0, 400, "{players:?}");
    }
    assert!(!scratch.path("started").exists());
    assert_eq!(server.ask("POST", "tables", &json!({ "players": 3 })).0, 400);

    scratch.write("private.txt", "text");
    for path in ["/private.txt", "/js/../private.txt", "/%2e/private.txt", "/api/log/games/0"] {
        assert_eq!(server.send(&format!("GET {path}"), &[&server.host()], "").status, 404, "{path}");
    }
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start(&Scratch::new(), "");
    let page = project_file("play/page");
    let mut folders = vec![page.clone()];
    let mut served = 0;
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&page).unwrap().to_string_lossy().replace('\\', "/");
            if path.is_dir() {
                folders.push(path);
            } else {
                let response = server.send(&format!("GET /{name}"), &[&server.host()], "");
                assert!(response.body == std::fs::read_to_string(path).unwrap(), "{name}");
                served += 1;
            }
        }
    }
    assert!(served > 20);
}
