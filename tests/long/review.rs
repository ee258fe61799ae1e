//! Following a finding of `review` helps.
//!
//! Each weak bot is reviewed, changed as the words of a finding say, and measured against its old self on other deals.
//! What the words mean is written here anew, from the board alone.

use shell_sprint::jobs::{Job, Review, Run, RunOptions};
use shell_sprint::{Bot, BotKind, Colour, Dice, Estimate, Move, Registry, Rules, View};
use shell_sprint_bots::Cache;

use crate::common::Scratch;
use crate::effort::{Effort, checks};

checks!(following_a_finding_helps);

/// A move, with the towers before and after it.
struct Tried {
    play: Move,
    me: Colour,
    before: Vec<Vec<Colour>>,
    after: Vec<Vec<Colour>>,
    ends: bool,
}

/// A turtle's field, and the turtles under it and on it.
fn place(towers: &[Vec<Colour>], turtle: Colour) -> (i32, i32, i32) {
    let field = towers.iter().position(|tower| tower.contains(&turtle)).unwrap();
    let under = towers[field].iter().position(|&it| it == turtle).unwrap();
    if field == 0 { (0, 0, 0) } else { (field as i32, under as i32, (towers[field].len() - under - 1) as i32) }
}

impl Tried {
    fn new(view: &View, play: Move) -> Self {
        let (rules, board) = (view.rules(), view.board_after(play));
        let (before, after) = (view.board().towers(rules), board.towers(rules));
        Self { play, me: view.role(), before, after, ends: board.is_finished(rules) }
    }

    fn steps(&self) -> i32 {
        Rules::sprint().effect(self.play.card).steps.into()
    }

    fn field(&self) -> i32 {
        place(&self.after, self.me).0
    }

    fn height(&self) -> i32 {
        place(&self.after, self.me).1
    }

    fn lead(&self) -> i32 {
        Colour::ALL.into_iter().map(|other| self.field() - place(&self.after, other).0).sum()
    }

    fn is_mine(&self) -> bool {
        self.play.turtle == self.me
    }

    fn wins(&self) -> bool {
        self.ends && self.after.last().unwrap().last() == Some(&self.me)
    }

    fn does(&self, deed: &str) -> bool {
        let ((from, was_on, had_riders), (to, _, riders)) = (place(&self.before, self.me), place(&self.after, self.me));
        let onto_others = from != to && to > 0 && !self.before[to as usize].is_empty();
        let on_cabbage = to as usize == self.after.len() - 1;
        let card = Rules::sprint().name_of(self.play.card);
        match deed {
            "ends the game with its turtle ahead of all others" => self.wins(),
            "ends the game with its turtle not on the cabbage" => self.ends && !on_cabbage,
            "takes its turtle to the cabbage without ending the game" => to > from && on_cabbage && !self.ends,
            "plays a card that goes two or more forward" => card.ends_with("++"),
            "plays a rainbow card" => card.starts_with("rainbow"),
            "plays an arrow card" => card.starts_with("arrow"),
            "takes its turtle forward, by itself or carried" => to > from,
            "takes its turtle backward, by itself or carried" => to < from,
            "takes other turtles forward without its own" => to == from && self.steps() > 0,
            "plays a backward card and leaves its own turtle where it is" => to == from && self.steps() < 0,
            "lands its turtle on top of others" => onto_others,
            "lands other turtles on top of its own" => to == from && riders > had_riders,
            "has another turtle carry its own forward" => to > from && !self.is_mine(),
            "takes its turtle off the back of another" => self.is_mine() && was_on > 0,
            "takes a rider off its turtle's back" => to == from && riders < had_riders,
            _ => panic!("what is a move that {deed}?"),
        }
    }
}

/// A weak bot makes a move with the highest score.
type Score = fn(&Tried) -> i32;

/// The findings were tuned on these, with other seeds.
const TUNED_ON: [(&str, Score); 5] = [
    ("starter", |it| if it.is_mine() { it.steps() } else { -it.steps() }),
    ("random", |_| 0),
    ("child", |it| if it.is_mine() { it.steps() } else { 0 }),
    ("leader", |it| it.lead()),
    ("never back", |it| 2 * it.lead() + 8 * it.height() + 100 * i32::from(it.wins()) + 1000 * it.steps().signum()),
];

/// They were not tuned on these.
const STRANGERS: [(&str, Score); 4] = [
    ("hoarder", |it| it.lead() + 4 * it.height() - 100 * i32::from(it.does("plays a rainbow card"))),
    ("hasty", |it| 10 * i32::from(it.ends) + 2 * it.steps() + i32::from(it.is_mine())),
    ("loner", |it| 3 * it.field() - 4 * it.height() - it.steps()),
    ("envious", |it| -(it.after.iter().rposition(|tower| tower.iter().any(|&turtle| turtle != it.me)).unwrap() as i32)),
];

/// Follows the first sentence of a finding, and otherwise plays as before.
#[derive(Clone)]
struct Pupil {
    score: Score,
    /// Whether to make or to avoid the deed, and the fields of the leading turtle on which that holds.
    advice: Option<(bool, String, [i32; 2])>,
}

impl Pupil {
    fn told(score: Score, finding: &str) -> Self {
        let (when, what) = finding.split_once('.').unwrap().0.split_once(", it should ").unwrap();
        let (verb, deed) = what.split_once(" a move that ").unwrap();
        let fields: Vec<i32> = when.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        let fields = if when.contains("field") { fields.try_into().unwrap() } else { [0, 99] };
        Self { score, advice: Some((verb == "make", deed.to_owned(), fields)) }
    }

    fn kind(self) -> BotKind {
        BotKind::new("pupil", "A weak bot.", move |_, _| self.clone())
    }
}

impl Bot for Pupil {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let leader = Colour::ALL.into_iter().map(|turtle| i32::from(view.board().spot(turtle).field)).max().unwrap();
        let advice = self.advice.as_ref().filter(|(.., [first, last])| (*first..=*last).contains(&leader));
        let rank = |&play: &Move| {
            let tried = Tried::new(view, play);
            (advice.is_none_or(|(make, deed, _)| tried.does(deed) == *make), (self.score)(&tried))
        };
        let ranked: Vec<_> = view.legal_moves().iter().map(|play| (rank(play), *play)).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).max().unwrap();
        dice.pick(&ranked.iter().filter(|(rank, _)| *rank == best).map(|(_, play)| *play).collect::<Vec<_>>())
    }
}

/// Plays `pupil` at a table of `field`, and gives its points.
fn points(pupil: Pupil, field: &str, players: usize, games: u64, mut options: RunOptions) -> Estimate {
    options.registry = Registry::builtin().with(pupil.kind());
    options.cache = Cache::OFF;
    let mut run = Run::new(std::iter::once("pupil").chain(vec![field; players - 1]));
    run.games = games;
    serde_json::from_value(run.run(&options).unwrap().json["strategies"][0]["points"].clone()).unwrap()
}

fn following_a_finding_helps(effort: Effort) {
    let mut failures = 0;
    let tables = [("greedy", 4), ("greedy", 2), ("learned", 3)].into_iter().take(effort.pick(1, 3));
    for (field, players) in tables {
        for (name, score) in TUNED_ON.into_iter().chain(STRANGERS).take(effort.pick(1, 9)) {
            let scratch = Scratch::new();
            let (unchanged, mut options) = (Pupil { score, advice: None }, RunOptions::seeded(5201));
            options.log = Some(scratch.path("log"));
            points(unchanged.clone(), field, players, effort.pick(600, 2000), options);
            let mut review = Review::new(scratch.path("log"));
            review.bot = Some("pupil".into());
            let findings = review.run(&RunOptions::default()).unwrap().results.bots.remove(0).findings;
            assert!(!findings.is_empty(), "{name} among {field} at {players}");

            let measure = |pupil| points(pupil, field, players, effort.pick(1600, 60_000), RunOptions::seeded(5202));
            let before = measure(unchanged);
            for (rank, finding) in findings.iter().take(3).enumerate() {
                let after = measure(Pupil::told(score, &finding.text));
                // Both play the same deals, so this margin is if anything too wide.
                let (gain, margin) = (after.mean - before.mean, after.margin().hypot(before.margin()));
                println!("{name} among {field} at {players}: {gain:+.3} ±{margin:.3} from {}", finding.text);
                failures += usize::from(gain <= if rank == 0 { margin } else { -margin });
            }
        }
    }
    assert_eq!(failures, 0);
}
