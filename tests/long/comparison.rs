//! The error rates of `compare`, `tune` and the ratings, over many seeds. Add `--nocapture` to see the counts.

use rayon::prelude::*;
use shell_sprint_bots::{Bot, BotContext, BotKind, Registry};
use shell_sprint_engine::{Dice, Move, Moves, Rules, View};
use shell_sprint_sim::comparison::{Comparison, ComparisonSetup, PairedTest, StoppingRule, Tuner, Verdict};
use shell_sprint_sim::tournament::{RatingTable, Tournament};
use shell_sprint_sim::{Experiment, MAX_DEALS_AT_ONCE, OnFault, Roster, Runner, Transcript};

use crate::common::{Scratch, project_file};
use crate::effort::{Effort, checks, most_misses};

checks!(
    equal_bots_that_play_differently_seldom_get_a_verdict_against_one,
    the_interval_at_the_stop_holds_a_real_difference,
    a_small_lead_is_mostly_equal_and_a_large_one_seldom,
    tune_seldom_drops_the_best,
    the_intervals_of_a_league_hold_the_truth,
    the_headline_seldom_ranks_equal_bots,
    tune_finds_a_python_bots_planted_weight
);

const SEEDS: u64 = 1000;
/// A league's intervals should miss exactly one time in 20, so telling that from too often takes more seeds.
const LEAGUE_SEEDS: u64 = 5000;
const USUAL: StoppingRule = StoppingRule { alpha: 0.05, margin: 0.02 };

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

fn roster(bots: &[&str], players: usize) -> Roster {
    let registry = Registry::builtin()
        .with(BotKind::new("runaway", "", |_, _| Runaway { is_mirrored: false }))
        .with(BotKind::new("mirror", "", |_, _| Runaway { is_mirrored: true }));
    Roster::new(&BotContext::new(&Rules::sprint(), players), &registry.specs(bots).unwrap().0, OnFault::Stop).unwrap()
}

/// Compares the roster's first two bots.
fn compare(roster: &Roster, field: &[usize], evidence: StoppingRule, seed: u64) -> Comparison {
    let test = PairedTest::new(
        ComparisonSetup { roster: roster.clone(), opponents: field.to_vec(), seed, series: None },
        [0, 1],
        evidence,
        1_000_000,
    );
    test.results(&Runner::new(1, shell_sprint_bots::Monitor::new()).unwrap().run("compare", &test).unwrap())
}

/// The difference over many games, played with no look on the way.
fn true_difference(roster: &Roster, field: &[usize], games: u64) -> f64 {
    let test = PairedTest::new(
        ComparisonSetup { roster: roster.clone(), opponents: field.to_vec(), seed: SEEDS, series: None },
        [0, 1],
        USUAL,
        games,
    );
    let mut arena = test.worker();
    let mut tally = test.empty_tally();
    for deals in (0..test.outline(false).deals).collect::<Vec<_>>().chunks(MAX_DEALS_AT_ONCE) {
        test.play(&mut arena, deals, &mut tally, &mut Transcript::default()).unwrap();
    }
    test.results(&tally).difference.mean
}

/// A result for each seed.
fn over_seeds<T: Send>(seeds: u64, result: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    (0..seeds).into_par_iter().map(result).collect()
}

/// At most one in 20 may be wrong, with room for chance.
#[track_caller]
fn check<T>(what: &str, results: &[T], is_wrong: impl Fn(&T) -> bool) {
    let errors = results.iter().filter(|result| is_wrong(result)).count();
    println!("{what}: {errors} of {}", results.len());
    assert!(errors <= most_misses(results.len()));
}

fn median_games(results: &[Comparison]) -> u64 {
    let mut games: Vec<u64> = results.iter().map(|result| result.games).collect();
    games.sort_unstable();
    games[games.len() / 2]
}

fn equal_bots_that_play_differently_seldom_get_a_verdict_against_one(effort: Effort) {
    for (players, margin) in effort.pick([(2, 0.1), (4, 0.3)], [(2, USUAL.margin), (4, 0.05)]) {
        let roster = roster(&["runaway", "mirror", "random"], players);
        let results =
            over_seeds(effort.pick(20, SEEDS), |seed| compare(&roster, &[2], StoppingRule { margin, ..USUAL }, seed));
        assert!(results.iter().all(|result| !result.worst_games.is_empty()), "they must play differently");
        println!("equal bots at {players} players, margin {margin}: a median of {} games", median_games(&results));
        check("not `equal`", &results, |result| result.verdict != Verdict::Equal);
        check("missed 0", &results, |result| !result.difference.contains(0.0));
    }
}

fn the_interval_at_the_stop_holds_a_real_difference(effort: Effort) {
    for (bots, field, players) in [
        (&["greedy", "random"][..], &[0][..], 4),
        (&["learned", "greedy", "random"], &[1, 2], 4),
        (&["learned", "learned:hide=on", "greedy", "random"], &[0, 2, 3], 2),
    ] {
        let roster = roster(bots, players);
        let truth = true_difference(&roster, field, effort.pick(200_000, 8_000_000));
        let results = over_seeds(effort.pick(20, SEEDS), |seed| compare(&roster, field, USUAL, seed));
        let most = results.iter().map(|result| result.games).max().unwrap();
        println!("{bots:?}: {truth:+.3}, in a median of {} games and at most {most}", median_games(&results));
        check("missed", &results, |result| !result.difference.contains(truth));
        assert!(bots[0] != "greedy" || most <= 1000);
    }
}

fn a_small_lead_is_mostly_equal_and_a_large_one_seldom(effort: Effort) {
    // The smaller the lead beside the luck of a deal, the more often it is seen early, and looks larger than it is.
    let roster = roster(&["learned", effort.pick("greedy", "learned:hide=on"), "random"], 2);
    let lead = true_difference(&roster, &[0, 2], effort.pick(200_000, 20_000_000));
    let verdicts = |margin: f64, seeds| {
        let evidence = StoppingRule { margin, ..USUAL };
        over_seeds(effort.pick(20, seeds), |seed| compare(&roster, &[0, 2], evidence, seed).verdict)
    };
    let at_half = verdicts(2.0 * lead, SEEDS);
    let better = at_half.iter().filter(|&&verdict| verdict == Verdict::Better).count();
    println!("a lead of {lead:.4}, half the margin, was `better`: {better} of {}", at_half.len());
    assert!(better <= at_half.len() / 6);
    check("it was `worse`", &at_half, |&verdict| verdict == Verdict::Worse);
    let over = verdicts(lead / 1.01, SEEDS / 4);
    check("a lead just over the margin was `equal`", &over, |&verdict| verdict == Verdict::Equal);
}

fn tune_seldom_drops_the_best(effort: Effort) {
    let bots = ["learned:hide=2", "learned:hide=3", "learned:hide=4", "learned"];
    let lead_over = |other| true_difference(&roster(&["learned", other], 2), &[0], effort.pick(200_000, 8_000_000));
    let lead = bots[..3].iter().copied().map(lead_over).fold(f64::MAX, f64::min);
    assert!(lead > 0.005, "{lead}");
    let (roster, stopping_rule) = (roster(&bots, 2), StoppingRule { margin: lead / 1.01, ..USUAL });
    let winners = over_seeds(effort.pick(10, SEEDS), |seed| {
        let setup = ComparisonSetup { roster: roster.clone(), opponents: vec![3], seed, series: None };
        let tuner = Tuner { setup, settings: vec![Default::default(); 4], stopping_rule, games_each: 400_000 };
        tuner
            .run(&mut Runner::new(1, shell_sprint_bots::Monitor::new()).unwrap())
            .unwrap()
            .winner
            .unwrap()
            .identity
            .name
    });
    check(&format!("tune lost a best that leads by just over the margin, {lead:.3}"), &winners, |name| {
        name != "learned"
    });
}

fn the_headline_seldom_ranks_equal_bots(effort: Effort) {
    for (bots, players) in [(&["a=greedy", "b=greedy"][..], 2), (&["a=greedy", "b=greedy", "c=greedy", "random"], 4)] {
        let (roster, entries) = (roster(bots, players), Vec::from_iter(0..bots.len()));
        let texts = over_seeds(effort.pick(40, LEAGUE_SEEDS), |seed| {
            let tournament = Tournament::new(roster.clone(), &entries, seed, 3000, None);
            let results = tournament
                .results(&Runner::new(1, shell_sprint_bots::Monitor::new()).unwrap().run("run", &tournament).unwrap());
            shell_sprint_reports::terminal::render(&shell_sprint_reports::tournament::report(&results))
        });
        check(&format!("{bots:?}: one scored the most"), &texts, |text| text.contains("scored the most"));
    }
}

fn the_intervals_of_a_league_hold_the_truth(effort: Effort) {
    let bots = ["learned", "greedy", "twin=greedy", "random"];
    for (players, games) in [(2, 2400), (3, 120), (4, 4000), (5, 1000)] {
        let roster = roster(&bots, players);
        let league = |seed, games| {
            let tournament = Tournament::new(roster.clone(), &[0, 1, 2, 3], seed, games, None);
            tournament
                .results(&Runner::new(1, shell_sprint_bots::Monitor::new()).unwrap().run("run", &tournament).unwrap())
                .league
                .unwrap()
        };
        let rating =
            |league: &RatingTable, name| league.ratings.iter().find(|rating| rating.name == name).unwrap().rating;
        let truth = league(LEAGUE_SEEDS, effort.pick(400_000, 10_000_000));
        let leagues = over_seeds(effort.pick(60, LEAGUE_SEEDS), |seed| league(seed, games));
        for name in ["learned", "random"] {
            let missed = |league: &RatingTable| !rating(league, name).contains(rating(&truth, name).mean);
            check(&format!("{games} games at {players} players, {name}'s rating missed"), &leagues, missed);
        }
        let are_twins = |a: &str, b: &str| [a, b] == ["greedy", "twin"] || [b, a] == ["greedy", "twin"];
        let told_apart = |league: &RatingTable| {
            let mut neighbours = league.ratings.windows(2);
            neighbours.any(|two| are_twins(&two[0].name, &two[1].name) && two[0].told_apart_from_next == Some(true))
        };
        check("twins told apart", &leagues, told_apart);
        let uneven = |league: &RatingTable| {
            league.head_to_head.iter().any(|pair| are_twins(&pair.strategy, &pair.rival) && !pair.ahead.contains(0.5))
        };
        check("twins' 50% missed", &leagues, uneven);
    }
}

fn tune_finds_a_python_bots_planted_weight(effort: Effort) {
    let scratch = Scratch::new();
    let python = if cfg!(windows) { "python" } else { "python3" };
    for file in ["examples/rider.py", "tests/cli/comparison/planted.py"] {
        scratch.write(file.rsplit('/').next().unwrap(), std::fs::read(project_file(file)).unwrap());
    }
    let (blunders, values) = effort.pick((0.3, "9..12:2"), (0.03, "4..16"));
    let results =
        scratch.results(&format!("tune 'exec:{python} planted.py {{w}} 11 {blunders}' --vary w={values} --seed 1"));
    let [games, in_full] = ["games", "games_in_full"].map(|key| results[key].as_u64().unwrap());
    println!("tune: {} in {games} games of {in_full}", results["winner"]["set"]);
    assert!(results["winner"]["set"]["w"] == 11 && games * 10 < in_full);
}
