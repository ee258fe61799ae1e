//! The help of the commands that measure and train bots.

use clap::{Arg, Command};

use crate::cli::flags::{
    command, flag, format, group, log_to_read, outside_bots, resumable, rules, seed, several, speed, switch,
    transcripts, unnamed,
};

fn four_players() -> Arg {
    flag("players", "N", "Seats at a table, 2 to 5").default_value("4")
}

fn series() -> Arg {
    flag("series", "K", "Play series of K games. --games still counts games")
}

fn vouch() -> Arg {
    let help =
        "Trust the bots to remember no game, so that one process may play a deal's every rotation. The results say so";
    switch("vouch", help).help_heading("Outside bots")
}

pub fn run() -> Command {
    let examples = "Examples:
  shell-sprint run random greedy mc --series 5
  shell-sprint run neural greedy greedy greedy --games 1M --out results
  shell-sprint run mc blind=mc:infer=off --rules classic --set stones=10";
    let bots =
        "Each is [LABEL=]NAME[:KEY=VALUE,...]. Name one twice to give it two seats. `shell-sprint bots` lists them";
    let games = [
        flag("players", "N", "Seats at a table, 2 to 5. The default is the number of bots"),
        flag("games", "N", "Such as 250k, 1M or 1e6. Rounded up to whole deals").default_value("30k"),
        series(),
    ];
    command("run", "Play a tournament, and rank the bots by win rate and points", examples)
        .arg(several("BOT", bots))
        .args([group("Games", games), rules(), transcripts(), resumable()].concat())
        .arg(vouch())
}

/// The flags that `compare` and `tune` share.
fn field() -> Vec<Arg> {
    let opponents =
        flag("field", "BOT", "Who fills the other seats. Repeat it for a mix of opponents").default_value("greedy");
    let evidence = [
        flag("alpha", "RATE", "The error rate: how often a conclusion may be wrong").default_value("0.05"),
        flag("margin", "POINTS", "The difference in points a game that is too small to matter").default_value("0.02"),
    ];
    [group("Games", [opponents, series()]), group("Evidence", evidence)].concat()
}

pub fn compare() -> Command {
    let examples = "Examples:
  shell-sprint compare learned greedy
  shell-sprint compare mc:rollouts=2048 mc --field learned --field greedy
  shell-sprint compare dir:new dir:old --gauntlet --field greedy --field neural
  shell-sprint compare 'new=exec:python3 new.py' 'old=exec:python3 old.py' \\
      --field 'old=exec:python3 old.py' --players all

The verdict is better, worse, equal (to within --margin) or undecided (--games
ran out). The exit status is 0 for all four.";
    let games = [
        flag("players", "N|all", "Seats at a table: 2 to 5, or `all` for each size in turn").default_value("4"),
        flag("games", "N", "Give up after this many games, of both bots together, at each table size")
            .default_value("1M"),
        switch("gauntlet", "Take each --field in turn, in all the other seats, with a verdict for each"),
    ];
    command("compare", "Find out whether one bot is better than another, in as few games as it takes", examples)
        .arg(unnamed("A", "The bot that the verdict is about: [LABEL=]NAME[:KEY=VALUE,...] or [LABEL=]exec:COMMAND"))
        .arg(unnamed("B", "The bot that it is measured against, on the same deals and from the same seats"))
        .args([group("Games", games), field(), rules(), transcripts(), resumable()].concat())
        .arg(vouch())
}

pub fn tune() -> Command {
    let examples = "Examples:
  shell-sprint tune 'exec:python3 bot.py --weight {w}' --vary w=4..16
  shell-sprint tune learned --vary hide=0..4:0.5 --field mc
  shell-sprint tune mc --vary rounds=1..3 --vary infer=on,off --games 5k";
    let vary = "The values to try: a range with both ends, such as 4..16 or 0..1:0.25, or a list. Repeat it for a grid \
                of up to 200 candidates";
    let games = flag("games", "N", "The most games that one candidate plays in the race").default_value("50k");
    command("tune", "Find the best values for a bot's settings, by racing the candidates", examples)
        .arg(unnamed(
            "BOT",
            "The bot, with {KEY} where each value goes. A key that is one of its options needs no {KEY}",
        ))
        .arg(flag("vary", "KEY=A..B[:STEP]|X,Y,Z", vary).required(true))
        .args([group("Games", [four_players(), games]), field(), rules(), resumable()].concat())
        .arg(vouch())
}

pub fn league() -> Command {
    let examples = "Examples:
  shell-sprint league class --with greedy --with neural --out table
  shell-sprint league class --with greedy --anchor greedy --series 5 --out final

Entrants run in a sandbox, unless you pass --no-sandbox.
A fault forfeits the game, and faults in five games running eject an entrant.";
    let about = "Rate a folder of bots into a table that lasts. Repeating the command plays only what is missing";
    let folder =
        "Each of its subfolders is a dir: bot, with a bot.py, a bot.js, an executable `bot`, or a command in bot.toml";
    let games = [
        flag("with", "BOT", "One more entrant, as a yardstick. Repeat it for several"),
        four_players(),
        flag("games", "N", "How many games an entrant plays, on average. Raise it later to add more")
            .default_value("2k"),
        series()
            .help("Play series of K games, and give each entrant's share of series won. --games still counts games"),
        flag(
            "anchor",
            "NAME",
            "Give this entrant the rating 0, so that the others' ratings do not move when entrants come and go",
        ),
        seed().help("For repeating a league. Leave it out in a contest: a bot that knows the seed can know the cards"),
    ];
    let output = [
        flag(
            "out",
            "DIR",
            "Keep the league in this folder, with report.html, entrants.csv and each bot's standard error",
        ),
        format("The form of standard output. CSV has a row for each entrant"),
        switch("force", "Throw away the league in --out, and begin again"),
        switch("resume", "A league always resumes").hide(true),
        switch("dry-run", "Check the command and the folders, and start no bot"),
    ];
    let processes = "The most processes of bots that are alive at once. The default is 32 + (2 x threads x players)";
    command("league", about, examples)
        .arg(unnamed("FOLDER", folder))
        .args(
            [group("Games", games), rules(), group("Output", output), transcripts(), outside_bots(), speed()].concat(),
        )
        .arg(flag("processes", "N", processes).help_heading("Outside bots"))
}

/// The arguments that `review` and `export` share.
fn judging() -> Vec<Arg> {
    let selection = vec![
        log_to_read(),
        flag("bot", "NAME", "Only this bot's moves, by its name in the log. The default is every bot's"),
        flag("games", "N", "Stop after this many games. The default is the whole log"),
    ];
    let output = [format("The form of standard output"), switch("force", "Replace outputs that exist already")];
    [selection, group("Output", output), outside_bots(), speed()].concat()
}

pub fn review() -> Command {
    let examples = "Examples:
  shell-sprint run dir:mine greedy greedy greedy --games 1000 --log games.jsonl
  shell-sprint review games.jsonl --bot mine
  shell-sprint review games.jsonl --bot mine --judge mc --games 200 --out review";
    let about = "Have a strong bot judge the moves in a log: the points lost, where they go, and the worst decisions";
    let judge = "Who judges: neural, mc (some hundred times slower), or an outside bot that answers with `values`";
    command("review", about, examples)
        .arg(flag("judge", "BOT", judge).default_value("neural"))
        .arg(
            flag("out", "DIR", "Write results.json, a CSV for each table and report.html to this folder")
                .help_heading("Output"),
        )
        .args(judging())
}

pub fn export() -> Command {
    let examples = "Examples:
  shell-sprint export games.jsonl --decisions decisions.jsonl --judge neural
  shell-sprint export games.jsonl --bot neural --decisions neural.npz
  shell-sprint export games.jsonl --bot mc --decisions - | gzip > mc.jsonl.gz";
    let about =
        "Write a log's decisions as training data: view, legal moves, the move made, the outcome and a judge's values";
    command("export", about, examples)
        .arg(
            flag(
                "decisions",
                "FILE",
                "The file to write: JSON Lines, or NumPy arrays if it ends in .npz. `-` is standard output",
            )
            .required(true),
        )
        .arg(flag(
            "judge",
            "BOT",
            "Add this bot's value of each legal move: neural, mc, or an outside bot that answers with `values`",
        ))
        .args(judging())
}

pub fn train() -> Command {
    let examples = "Examples:
  shell-sprint train --players 4 --rules house.toml --out house.weights
  shell-sprint run neural:weights=house.weights neural --players 4 --rules house.toml
  shell-sprint train --against 'exec:python3 bot.py' --out foil.weights";
    let from = "Begin with the weights that come with shell-sprint, with none, or with those in a file";
    let games = [
        four_players(),
        flag("games", "N", "The games to learn from. The default is 1M, or 50k against a slow bot"),
        flag(
            "against",
            "BOT",
            "Learn to beat this bot, which has every other seat. Without it, the network plays itself",
        ),
        flag("from", "shipped|nothing|FILE", from).default_value("shipped"),
        seed(),
    ];
    let output = [
        flag("out", "FILE", "The file for the weights. It is saved every ten seconds").required(true),
        format("The form of standard output. CSV is the learning curve alone"),
        switch("force", "Replace weights that exist already"),
        switch("resume", "Go on with the training in --out, or start it. With a larger --games, extend it"),
        switch("dry-run", "Check the command and its files, and play nothing"),
    ];
    command("train", "Teach `neural` for longer, or to beat one bot, and write its weights to a file", examples)
        .args([group("Games", games), rules(), group("Output", output), outside_bots(), speed()].concat())
        .mut_arg("threads", |flag| {
            flag.help("The default is every CPU that the process may use. Learning uses four at most")
        })
}

pub fn check_bot() -> Command {
    let examples = "The exit status is 1 if the bot has a fault. A warning leaves it 0.

Examples:
  shell-sprint check-bot 'exec:python3 bot.py'
  shell-sprint check-bot exec:./bot --games 200 --move-time 100ms
  shell-sprint check-bot 'exec:node bot.js' --rules house.toml --players 3";
    let about = "Try a bot on ordinary and corner positions: what it gets wrong, how long it thinks, and whether it repeats itself";
    command("check-bot", about, examples)
        .arg(unnamed("BOT", "Such as 'exec:python3 bot.py', or any other bot"))
        .arg(flag("players", "N", "Try this table size alone. The default is 4, and a few games at each other size"))
        .arg(flag("games", "N", "How many ordinary games").default_value("12"))
        .args([seed(), format("The form of standard output")])
        .args([rules(), outside_bots()].concat())
}

pub fn merge() -> Command {
    let examples = "Examples:
  shell-sprint run mc greedy --games 1M --seed 1 --shard 0/2 --out shard-0
  shell-sprint run mc greedy --games 1M --seed 1 --shard 1/2 --out shard-1
  shell-sprint merge shard-0 shard-1 --out whole";
    command("merge", "Join the shards of a run into the results of the whole", examples)
        .arg(several("DIR", "The folders that the shards had as --out, in any order"))
        .args([transcripts(), resumable()].concat())
        .mut_arg("seed", |flag| flag.hide(true))
        .mut_arg("shard", |flag| flag.hide(true))
        .mut_arg("log", |flag| flag.help("Join the shards' logs into this file"))
        .mut_arg("records", |flag| flag.help("Join the shards' records into this file"))
        .mut_arg("resume", |flag| {
            flag.help("Go on with the merge in --out, or bring it up to date with extended shards")
        })
}
