//! A running server, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::Scratch;

pub const JSON: &str = "Content-Type: application/json";

pub struct Server {
    pub process: Child,
    pub port: u16,
    /// The host's secret. It is empty without `--listen`.
    pub secret: String,
    /// The data folder, unless the test has one of its own.
    data: Option<TempDir>,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(scratch: &Scratch, arguments: &str) -> Self {
        Self::try_start(scratch, arguments).expect("the address is the first line")
    }

    /// `None` if the command was refused.
    pub fn try_start(scratch: &Scratch, arguments: &str) -> Option<Self> {
        let data = TempDir::new().unwrap();
        let mut server = Self::spawn(scratch, data.path(), arguments)?;
        server.data = Some(data);
        Some(server)
    }

    /// A server whose data folder is `data` in the scratch folder, and so outlasts it.
    pub fn keeping(scratch: &Scratch, arguments: &str) -> Self {
        Self::spawn(scratch, &scratch.path("data"), arguments).expect("the address is the first line")
    }

    pub fn spawn(scratch: &Scratch, data: &Path, arguments: &str) -> Option<Self> {
        let mut command = scratch.command(&format!("play --port 0 --no-open {arguments}"));
        command.env("SHELL_SPRINT_DATA", data);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let found = address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('\n')?.split_once('/'));
        let (port, rest) = found.unwrap_or(("0", ""));
        let secret = if rest.is_empty() { rest } else { rest.strip_prefix("#/host/").unwrap() };
        let server = Self { port: port.parse().unwrap(), secret: secret.into(), process, data: None };
        found.map(|_| server)
    }

    /// Ends the server, and returns its standard error.
    pub fn stop(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap()
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    fn begin(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let text =
            format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}");
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// Asks, and does not wait for the answer.
    #[cfg(unix)]
    pub fn begin_post(&self, path: &str, body: &Value) -> TcpStream {
        self.begin(&format!("POST /api/{path}"), &[&self.host(), JSON], &body.to_string())
    }

    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Response {
        let mut stream = self.begin(request, headers, body);
        // A server that refuses a body unread may reset the connection after its answer.
        let mut answer = Vec::new();
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// Asks as the host.
    pub fn ask(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        self.ask_as(&self.secret, method, path, body)
    }

    /// Asks with this secret, or with none if it is empty.
    pub fn ask_as(&self, secret: &str, method: &str, path: &str, body: &Value) -> (u16, Value) {
        let (host, authorization) = (self.host(), format!("Authorization: Bearer {secret}"));
        let headers = &[&host, JSON, &authorization][..2 + usize::from(!secret.is_empty())];
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let response = self.send(&format!("{method} /api/{path}"), headers, &body);
        (response.status, serde_json::from_str(&response.body).unwrap_or_default())
    }

    pub fn status(&self, path: &str) -> u16 {
        self.ask("GET", path, &Value::Null).0
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let (status, reply) = self.ask("GET", path, &Value::Null);
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Value {
        let (status, reply) = self.ask("POST", path, body);
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }

    /// Names with a capital letter are people's.
    pub fn open(&self, players: &[&str], games: usize) -> Value {
        self.post("tables", &new_table(players, games))
    }

    /// The request that takes a table one step on: a person plays the first move that they have.
    pub fn next_request(&self, table: &Value) -> (String, Value) {
        let mut body = turn_id(table);
        let action = match (table["phase"].as_str().unwrap(), table["actor"].as_u64()) {
            ("reveal", _) => "ready",
            (_, None) => "next",
            (_, Some(actor)) if table["players"][actor as usize]["person"] == false => "bot",
            (_, Some(actor)) => {
                let secrets = self.get(&at(table, &format!("secrets/{actor}")));
                let held = list(&secrets["hand"]).iter().find(|held| held["moves"][0].is_object());
                body["play"] =
                    json!(held.map(|held| json!({ "card": held["card"], "turtle": held["moves"][0]["turtle"] })));
                "move"
            }
        };
        (at(table, action), body)
    }

    pub fn step(&self, table: &Value) -> Value {
        let (path, body) = self.next_request(table);
        self.post(&path, &body)
    }

    pub fn finish(&self, mut table: Value) -> Value {
        while !is_finished(&table) {
            table = self.step(&table);
        }
        table
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn new_table(players: &[&str], games: usize) -> Value {
    let player = |name: &&str| json!({ if name.contains(char::is_uppercase) { "person" } else { "bot" }: name });
    json!({ "players": Value::from_iter(players.iter().map(player)), "games": games })
}

pub fn at(table: &Value, rest: &str) -> String {
    format!("tables/{}/{rest}", table["id"].as_str().unwrap()).trim_end_matches('/').into()
}

pub fn turn_id(table: &Value) -> Value {
    json!({ "game": table["game"], "turn": table["turn"], "player": table["actor"] })
}

pub fn is_finished(table: &Value) -> bool {
    table["games"] == list(&table["results"]).len()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
