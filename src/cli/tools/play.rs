//! `shell-sprint play`

use std::net::Ipv4Addr;

use clap::Command;
use shell_sprint_bots::Registry;
use shell_sprint_jobs::limits::{Limit, PLAYERS};
use shell_sprint_jobs::store::{DataFolder, InputFiles};
use shell_sprint_jobs::{Arguments, RunOptions, draw_seed};
use shell_sprint_play::{GameLog, MAX_SERIES, Server, ServerOptions};
use shell_sprint_sim::Error;

use crate::cli::flags::{command, flag, group, outside_bots, rules, seed, several, switch};
use crate::cli::{console, signals};

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint play
  shell-sprint play --rules house.toml --series 3 --log ours.jsonl
  shell-sprint play 'mine=exec:python3 bot.py' strong=mc:rollouts=8192
  shell-sprint play --listen 0.0.0.0
  shell-sprint play --log games.jsonl --port 0 --no-open";
    let bots =
        "Opponents to offer beside the built-in bots. Each is [LABEL=]NAME[:KEY=VALUE,...] or [LABEL=]exec:COMMAND";
    let games = [
        flag("players", "N", "The seats that the page suggests, 2 to 5"),
        flag("series", "K", "The length of series that the page suggests"),
        seed(),
        flag(
            "log",
            "FILE",
            "Add finished games to this log, and offer its games for watching. The default is in the data folder",
        ),
    ];
    let server = [
        flag("listen", "ADDRESS", "Let phones join at this IPv4 address of the computer, or at any with 0.0.0.0"),
        flag("port", "N", "The port; 0 is any that is free. The default is 8642, if that is free"),
        switch("no-open", "Print the address, but do not open a browser"),
    ];
    command("play", "Play in a browser against bots and friends, or watch the games of a log", examples)
        .arg(several("BOT", bots).required(false))
        .args([group("Games", games), rules(), outside_bots(), group("Server", server)].concat())
}

pub fn execute(mut given: Arguments, registry: &Registry) -> Result<(), Error> {
    let (players, series) = (given.number(PLAYERS)?, given.number(Limit::whole("series", 1..=MAX_SERIES))?);
    let (port, opens_browser) = (given.number(Limit::whole("port", 0..=u16::MAX))?, !given.switch("no-open")?);
    let listen = given.value::<String>("listen")?.map(|text| listen_address(&text)).transpose()?;
    let rules = given.rules()?;
    let run = RunOptions { registry: registry.clone(), ..RunOptions::from_arguments(&mut given)? };
    run.check()?;
    let (specs, places) = registry.specs(&given.values::<String>(Arguments::UNNAMED)?)?;
    let (seed, inputs) = (run.seed.unwrap_or_else(draw_seed), InputFiles::new(run.inputs.clone(), &specs));
    let data = DataFolder::of_the_user().unwrap_or_else(|error| {
        console::say(&format!("warning: {error}"));
        None
    });
    let log = run.log.clone().or_else(|| data.as_ref().map(|data| data.game_log(&rules)));
    let log = log.map(|path| GameLog::open(&path, &rules, seed, &inputs)).transpose()?;
    let log_notice = log.as_ref().map(GameLog::notice);
    let bots = places.into_iter().map(|place| specs[place].clone()).collect();
    let options =
        ServerOptions { rules, seed, bots, players, series, run, log, data, listen, port, notify: console::say };
    let cancel = signals::watch();
    let server = Server::bind(options, cancel.clone());
    if cancel.is_cancelled() {
        return Err(Error::Interrupted);
    }
    let server = server?;
    let address = server.address();
    console::print(&format!("{address}\n{}", server.invitation().unwrap_or_default()))?;
    if listen.is_some() {
        console::say("The first address is the host's, so keep it to yourself. The traffic is not encrypted.");
    }
    log_notice.inspect(|notice| console::say(notice));
    server.notices().iter().for_each(|notice| console::say(notice));
    console::say(&format!("The seed is {seed}. Press Ctrl-C to stop."));
    if opens_browser && open::that_detached(&address).is_err() {
        console::say("warning: no browser could be started. Open the address yourself.");
    }
    server.serve()?;
    Err(Error::Interrupted)
}

fn listen_address(text: &str) -> Result<Ipv4Addr, Error> {
    let address = text.parse().ok().filter(|address: &Ipv4Addr| !address.is_multicast() && !address.is_broadcast());
    address.ok_or_else(|| {
        Error::BadInput(format!(
            "--listen takes an IPv4 address of this computer, not `{text}`. Give 0.0.0.0 for all of them, and a port \
             with --port."
        ))
    })
}
