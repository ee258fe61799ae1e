//! A seed's deals, and the play of `random` and `greedy`, never change. If these tests fail, mend the code.

use sha2::{Digest, Sha256};

use crate::common::{Scratch, lines_of_json};

#[test]
fn a_seed_gives_the_same_games_for_ever() {
    let scratch = Scratch::new();
    let digests = [
        "random --players 2",
        "random greedy --players 3 --series 2",
        "greedy --players 4 --rules classic",
        "greedy random a=random b=greedy c=random d=random --players 5",
        "greedy random --set stones=20 --set hand=2 --set deck.colour+++=1 --set deck.arrow--=4 --set arrow=trailing",
    ]
    .map(|arguments| {
        scratch.ok(&format!("run {arguments} --games 300 --seed 2026 --log log --force"));
        let mut digest = Sha256::new();
        for game in &lines_of_json(&scratch.read("log"))[1..] {
            ["bots", "roles", "hands", "moves", "points"]
                .iter()
                .for_each(|field| digest.update(game[field].to_string()));
        }
        format!("{:x}", digest.finalize())[..16].to_owned()
    });
    assert_eq!(
        digests,
        ["2867cbd87d9ae9db", "7cdf616b3455916d", "708c1eda1649d4e3", "4690f61e28207f02", "45d4671e6357dcf6"]
    );
}
