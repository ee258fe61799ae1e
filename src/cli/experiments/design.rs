//! The help of the commands that measure rules and decks.

use clap::{Arg, Command};
use shell_sprint_sim::design::Goal;

use crate::cli::flags::{command, flag, group, resumable, rules, several, switch, transcripts};

/// The flags that `balance`, `sweep` and `search` share. `games` is the help of `--games`.
fn study(games: &'static str) -> Vec<Arg> {
    let bot = "Who plays every seat, as [LABEL=]NAME[:KEY=VALUE,...]. `shell-sprint bots` lists them. The default is \
               neural, or the bot of the run that --resume goes on with";
    let trainings = "How many times a bot that learns is trained for each deck, so that its noise is measured. The default \
                     is 6, or 12 at two players, where trainings differ most";
    let min_edge = "The least edge of a seat or colour that is a finding, in percentage points of win rate";
    let flags = [
        flag("games", "N", games),
        flag("players", "N|all", "Seats at a table: 2 to 5, or `all` for each size").default_value("4"),
        flag("bot", "BOT", bot),
        flag(
            "table",
            "BOT",
            "Who has the next seat. Give it once for each, to seat unlike players. They take turns to move first",
        ),
        flag("seconds-per-turn", "SECONDS", "How long people take over a turn, for a game's length in minutes")
            .default_value("20"),
        flag("trainings", "N", trainings),
        flag("min-edge", "POINTS", min_edge).default_value("1"),
        switch("no-card-values", "Leave out what each card is worth. That saves games only with --table"),
    ];
    group("Games", flags)
}

pub fn balance() -> Command {
    let examples = "Examples:
  shell-sprint balance --players all --out report
  shell-sprint balance --deck house.csv --against sprint
  shell-sprint balance --set deck.red-=5 --confirm mc
  shell-sprint balance --table child --table neural --table neural
  shell-sprint balance --from table.csv --rules house.toml --out playtest";
    let about = "Is this deck fair? Seats, colours, pace, the ending, luck and skill, and what each card is worth";
    let games = "Ordinary games; cards, luck and skill take about twice as many again. The default is 360k, or 2M for a \
                 table such as greedy, and 4k for a slow bot";
    let confirming = [
        flag("confirm", "BOT", "Check the top findings with another bot, such as `mc`"),
        flag("confirm-games", "N", "About how many games each kind of check takes").default_value("10k"),
    ];
    let against = "Say what changed from a preset, a rules file or a deck CSV. --deck and --set do not apply to it";
    let from = "Measure the games in a log or a move sheet, beside 36k games of --bot. Repeat it for several files";
    command("balance", about, examples)
        .args([study(games), group("Games", confirming), rules(), transcripts(), resumable()].concat())
        .arg(flag("against", "FILE|PRESET", against).help_heading("Rules"))
        .arg(flag("from", "FILE", from).help_heading("Games"))
}

pub fn sweep() -> Command {
    let examples = "Examples:
  shell-sprint sweep --vary deck.rainbow-=0..6
  shell-sprint sweep --vary stones=6,8,10 --vary hand=3..6 --bot greedy --out grid
  shell-sprint sweep --vary 'points=[3,2,1],[5,3,1]'
  shell-sprint sweep --rules expansion.toml --vary card.dive.steps=1..3 --vary stone.4.stop=false,true
  shell-sprint sweep sprint classic house.toml old-deck.csv";
    let files =
        several("FILE|PRESET", "Presets, rules files and deck CSVs, each a variant. --set and --vary apply to each");
    let vary =
        "A key of the rules and its values; a range includes both ends. Repeat it for a grid, of at most 1000 variants";
    let games = "Ordinary games for each variant. The default is 36k, or 500k for a table such as greedy, and 4k for a slow bot";
    command("sweep", "What happens if I change this? The measures of `balance`, in a row for each variant", examples)
        .arg(files.required(false).required_unless_present("vary"))
        .arg(flag("vary", "KEY=A..B|x,y,z", vary))
        .args([study(games), rules(), resumable()].concat())
}

pub fn search() -> Command {
    let examples = "Examples:
  shell-sprint search --goal turns=30 --goal first-seat-edge=min \\
      --vary deck.colour+=3..7 --vary deck.colour++=0..3 \\
      --vary deck.colour-=0..3 --vary deck.rainbow-=0..4 --out found
  shell-sprint search --goal lead-changes=max --goal turns=..45 \\
      --vary deck.arrow+=0..8 --vary deck.arrow++=0..8 --bot greedy
  shell-sprint search --cards 55 --players all --goal minutes=..15 \\
      --goal child-wins=max --vary deck.colour+=3..8 --vary deck.rainbow+=0..9";
    let about = "Find the decks that best meet a goal, such as games of 30 turns with the smallest first-seat edge";
    let goal =
        "A measure and its aim: a value, a range A..B with either end open, `min` or `max`. Repeat it for several";
    let vary = "A card or another key of the rules that may change, and how far. Repeat it for each";
    let games = "Ordinary games for each of the best decks; a first trial has a fifth. The default is 48k, or 24k at each \
                 of all sizes, 500k for a table such as greedy, and 4k for a slow bot. Without it, hopeless decks get fewer";
    command("search", about, measures() + examples)
        .arg(flag("goal", "MEASURE=AIM", goal).required(true))
        .arg(flag("vary", "KEY=A..B|x,y,z", vary).required(true))
        .arg(flag("cards", "N|A..B", "How many cards a deck must have: a number, or a range"))
        .arg(flag("candidates", "N", "The most decks to try").default_value("64"))
        .arg(flag("best", "N", "How many decks to give").default_value("3"))
        .args([study(games), rules(), resumable()].concat())
}

/// The measures that can have goals, by the kind of their values.
fn measures() -> String {
    let of_the_game = Goal::measures().map(|(name, hint)| (name.to_owned(), hint));
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for (name, hint) in of_the_game.chain(Goal::measures_with_subjects()) {
        match kinds.iter_mut().find(|(known, _)| *known == hint) {
            Some((_, names)) => names.push(name),
            None => kinds.push((hint, vec![name])),
        }
    }
    let lines =
        |names: &[String]| names.chunks(4).map(|names| format!("    {}\n", names.join(" "))).collect::<String>();
    format!(
        "Measures:\n{}\n",
        kinds.iter().map(|(hint, names)| format!("  {hint}:\n{}", lines(names))).collect::<String>()
    )
}

pub fn series() -> Command {
    let examples = "Examples:
  shell-sprint series neural greedy greedy greedy --points 3,2,1 --points 5,3,1
  shell-sprint series neural child --players 3 --target 95%";
    let games = [
        flag(
            "players",
            "N",
            "Seats at a table, 2 to 5. The last bot fills those that are left. The default is the number of bots",
        ),
        flag("games", "N", "For each points table. The default is 1M, or 20k with a slow bot"),
    ];
    command("series", "How many games must a series have for the better player to win it?", examples)
        .arg(several("BOT", "A bot for each seat, in the order in which they sit. `shell-sprint bots` lists them"))
        .arg(flag("target", "SHARE", "How often the better player is to win the series").default_value("80%"))
        .arg(flag(
            "points",
            "A,B,C",
            "A points table, by place. Repeat it to compare several. The default is that of the rules",
        ))
        .arg(flag("longest", "K", "The most games that a series may have").default_value("100"))
        .args([group("Games", games), rules(), transcripts(), resumable()].concat())
}
