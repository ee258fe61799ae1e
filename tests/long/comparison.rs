//! The error rates of `compare`, `tune` and the ratings, over many seeds. Add `--nocapture` to see the counts.

use rayon::prelude::*;
use shell_sprint_bots::{Bot, Kind, Registry, Setting};
use shell_sprint_engine::{Dice, Move, Moves, Rules, View};
use shell_sprint_sim::comparison::{Comparison, Duel, Standard, Trial, Verdict};
use shell_sprint_sim::tournament::{League, Tournament};
use shell_sprint_sim::{Cast, OnFault, Runner};

use crate::common::{Scratch, project_file};

const SEEDS: u64 = 1000;
/// One in 20, with room for chance.
const MOST_ERRORS: usize = 65;
const USUAL: Standard = Standard { alpha: 0.05, margin: 0.02 };

/// Takes its own turtle as far as it can. Its mirror counts the equally good moves from the other end, so the two are
/// exactly as strong, yet the same dice give them different moves.
struct Runaway {
    is_mirrored: bool,
}

impl Bot for Runaway {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let field = |&play: &Move| view.board_after(play).spot(view.role()).field;
        let furthest = view.legal_moves().iter().map(field).max();
        let mut best: Moves = view.legal_moves().iter().copied().filter(|play| Some(field(play)) == furthest).collect();
        if self.is_mirrored {
            best.reverse();
        }
        dice.pick(&best)
    }
}

fn cast(bots: &[&str], players: usize) -> Cast {
    let registry = Registry::builtin()
        .with(Kind::new("runaway", "", |_, _| Runaway { is_mirrored: false }))
        .with(Kind::new("mirror", "", |_, _| Runaway { is_mirrored: true }));
    Cast::new(&Setting::new(&Rules::sprint(), players), &registry.recipes(bots).unwrap().0, OnFault::Stop).unwrap()
}

/// Compares the cast's first two bots.
fn compare(cast: &Cast, field: &[usize], standard: Standard, seed: u64, games: u64) -> Comparison {
    let duel =
        Duel::new(Trial { cast: cast.clone(), field: field.to_vec(), seed, series: None }, [0, 1], standard, games);
    duel.results(&Runner::new(1).unwrap().run("compare", &duel).unwrap())
}

/// A result for each seed. Each gets a thread of its own to wait on, since a runner's caller blocks.
fn over_seeds<T: Send>(result: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    let apart = |seed| std::thread::scope(|scope| scope.spawn(|| result(seed)).join().unwrap());
    (0..SEEDS).into_par_iter().map(apart).collect()
}

#[track_caller]
fn check(what: &str, errors: usize) {
    println!("{what}: {errors} of {SEEDS}");
    assert!(errors <= MOST_ERRORS);
}

fn median_games(results: &[Comparison]) -> u64 {
    let mut games: Vec<u64> = results.iter().map(|result| result.games).collect();
    games.sort_unstable();
    games[games.len() / 2]
}

#[test]
#[ignore = "takes minutes"]
fn equal_bots_that_play_differently_seldom_get_a_verdict_against_one() {
    let cast = cast(&["runaway", "mirror", "random"], 4);
    let results = over_seeds(|seed| compare(&cast, &[2], USUAL, seed, 1_000_000));
    assert!(results.iter().all(|result| !result.worst_games.is_empty()), "they must play differently");
    println!("equal bots: a median of {} games", median_games(&results));
    check("equal bots, not `equal`", results.iter().filter(|result| result.verdict != Verdict::Equal).count());
    check("equal bots, 0 missed", results.iter().filter(|result| !result.difference.contains(0.0)).count());
}

#[test]
#[ignore = "takes seconds"]
fn the_interval_at_the_stop_holds_a_real_difference() {
    for (bots, field, players) in [
        (&["greedy", "random"][..], &[0][..], 4),
        (&["learned", "greedy", "random"], &[1, 2], 4),
        (&["learned", "learned:hide=on", "greedy", "random"], &[0, 2, 3], 2),
    ] {
        let cast = cast(bots, players);
        // No evidence is ever enough for an error rate of 0, so this plays all its games.
        let truth = compare(&cast, field, Standard { alpha: 0.0, margin: 0.0 }, SEEDS, 20_000_000);
        assert_eq!(truth.games.div_euclid(1_000_000), 20);
        let (truth, results) =
            (truth.difference.mean, over_seeds(|seed| compare(&cast, field, USUAL, seed, 1_000_000)));
        let most = results.iter().map(|result| result.games).max().unwrap();
        println!("{bots:?}: {truth:+.3}, in a median of {} games and at most {most}", median_games(&results));
        check("missed", results.iter().filter(|result| !result.difference.contains(truth)).count());
        assert!(bots[0] != "greedy" || most <= 1000);
    }
}

#[test]
#[ignore = "takes seconds"]
fn the_intervals_of_a_league_hold_the_truth() {
    let bots = ["learned", "greedy", "twin=greedy", "random"];
    for (players, games) in [(2, 6000), (3, 120), (4, 4000), (5, 1000)] {
        let cast = cast(&bots, players);
        let league = |seed, games| {
            let tournament = Tournament::new(cast.clone(), &[0, 1, 2, 3], seed, games, None);
            tournament.results(&Runner::new(1).unwrap().run("run", &tournament).unwrap()).league.unwrap()
        };
        let rating = |league: &League, name| league.ratings.iter().find(|rating| rating.name == name).unwrap().rating;
        let (truth, leagues) = (league(SEEDS, 10_000_000), over_seeds(|seed| league(seed, games)));
        let errors = |is_wrong: &dyn Fn(&League) -> bool| leagues.iter().filter(|league| is_wrong(league)).count();
        for name in ["learned", "random"] {
            let missed = errors(&|league| !rating(league, name).contains(rating(&truth, name).mean));
            check(&format!("{games} games at {players} players, {name}'s rating missed"), missed);
        }
        let are_twins = |a: &str, b: &str| [a, b] == ["greedy", "twin"] || [b, a] == ["greedy", "twin"];
        let told_apart = |league: &League| {
            let mut neighbours = league.ratings.windows(2);
            neighbours.any(|two| are_twins(&two[0].name, &two[1].name) && two[0].told_apart_from_next == Some(true))
        };
        check("twins told apart", errors(&told_apart));
        let uneven = |league: &League| {
            league.head_to_head.iter().any(|pair| are_twins(&pair.strategy, &pair.rival) && !pair.ahead.contains(0.5))
        };
        check("twins' 50% missed", errors(&uneven));
    }
}

#[test]
#[ignore = "takes a minute"]
fn tune_finds_a_python_bots_planted_weight() {
    let (scratch, python) = (Scratch::new(), if cfg!(windows) { "python" } else { "python3" });
    for file in ["examples/rider.py", "tests/cli/comparison/planted.py"] {
        scratch.write(file.rsplit('/').next().unwrap(), std::fs::read(project_file(file)).unwrap());
    }
    let results = scratch.results(&format!("tune 'exec:{python} planted.py {{w}} 11 0.03' --vary w=4..16 --seed 1"));
    let [games, in_full] = ["games", "games_in_full"].map(|key| results[key].as_u64().unwrap());
    println!("tune: {} in {games} games of {in_full}", results["winner"]["set"]);
    assert!(results["winner"]["set"]["w"] == 11 && games * 10 < in_full);
}
