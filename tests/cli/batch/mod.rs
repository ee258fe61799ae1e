//! Long runs: checkpoints, shards and Slurm.

#[cfg(target_os = "linux")]
mod capped;
mod formats;
#[cfg(unix)]
mod mixed;
mod outputs;
#[cfg(unix)]
mod ownership;
mod people;
mod resume;
mod shards;
#[cfg(unix)]
mod slurm;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod versions;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::common::Scratch;

const RUN: &str = "run random greedy --players 3 --seed 7";
// The other commands, at their cheapest. Each lacks only `--games`.
const COMPARE: &str = "compare greedy other=greedy --margin 0.001 --seed 7";
const TUNE: &str = "tune learned --vary hide=0,1,4 --set stones=3 --players 2 --seed 7";
const BALANCE: &str =
    "balance --bot greedy --set deck.red-=6 --against classic --confirm random --confirm-games 400 --seed 7";
const SWEEP: &str = "sweep --bot greedy --vary stones=4,5 --vary hand=2,3 --seed 7";
const SEARCH: &str =
    "search --bot greedy --goal turns=20 --vary stones=3..6 --vary hand=2..4 --candidates 6 --best 2 --seed 7";

impl Scratch {
    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// A folder's `results.json` without `run`.
    fn saved_results(&self, folder: &str) -> Value {
        let mut results = self.json(&format!("{folder}/results.json"));
        results.as_object_mut().unwrap().remove("run");
        results
    }

    /// The names in a folder, sorted.
    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[track_caller]
    pub fn assert_same_file(&self, one: &str, other: &str) {
        assert!(self.read(one) == self.read(other), "{one} and {other} differ");
    }

    /// Makes a checkpoint look as if another version of the program had written it.
    fn forge(&self, folder: &str, from: &str, to: &str) {
        let name = format!("{folder}/checkpoint.json");
        let text = self.read(&name);
        let body = text.split_once("\"checkpoint\":").unwrap().1.strip_suffix("}\n").unwrap();
        assert!(body.contains(from));
        let body = body.replace(from, to);
        let checksum = json!(format!("{:x}", Sha256::digest(&body)));
        self.write(&name, format!("{{\"format\":1,\"sha256\":{checksum},\"checkpoint\":{body}}}\n"));
    }

    /// Gives `greedy` in a checkpoint a version that this program does not have.
    fn age_greedy(&self, folder: &str) {
        let bots = self.json(&format!("{folder}/checkpoint.json"))["checkpoint"]["plan"]["bots"].take();
        let greedy = bots.as_array().unwrap().iter().find(|bot| bot["bot"] == "greedy").unwrap();
        let identity = |version: &Value| format!("\"bot\":\"greedy\",\"version\":{version}");
        self.forge(folder, &identity(&greedy["version"]), &identity(&json!("0")));
    }
}

/// A bot that plays its first legal move, and hangs in place of a move once there is a file `hang`.
#[cfg(unix)]
const FIRST_MOVE: &str = r#"while read -r line; do
  case $line in
    *'"hello"'*) echo '{"name": "first"}' ;;
    *'"turn"'*)
      if [ -e hang ]; then : >hanging; sleep 60; fi
      line=${line#*\"legal\":[}
      echo "${line%%\}*}}" ;;
  esac
done
"#;
