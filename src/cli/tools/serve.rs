//! `shell-sprint serve`

use clap::Command;
use shell_sprint_bots::exec::BotServer;
use shell_sprint_bots::{BotContext, Cache, Registry};
use shell_sprint_jobs::Arguments;
use shell_sprint_sim::Error;

use crate::cli::console;
use crate::cli::flags::{command, unnamed};

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint serve onnx:model.onnx
  shell-sprint check-bot 'exec:shell-sprint serve neural'";
    command("serve", "Play a bot through the bot protocol, on standard input and output", examples)
        .arg(unnamed("NAME", "A built-in bot or a model, as [LABEL=]NAME[:KEY=VALUE,...]"))
}

pub fn execute(mut given: Arguments, registry: &Registry) -> Result<(), Error> {
    let spec = registry.spec(&given.value::<String>(Arguments::UNNAMED)?.unwrap_or_default())?;
    if spec.kind().is_none_or(|kind| kind.is_cheat()) {
        let name = spec.name();
        return Err(Error::BadInput(format!(
            "`{name}` is a program or a cheat. Name an honest built-in bot, or a model."
        )));
    }
    let mut server = BotServer::new(|rules, players| {
        spec.prepare(&BotContext::new(rules, players).with_cache(Cache::of_the_user()))
    });
    for line in std::io::stdin().lines() {
        let line = line.map_err(|error| Error::Failed(format!("cannot read standard input: {error}.")))?;
        let answer = server.answer(&line).map_err(|error| Error::Failed(error.to_string()))?;
        answer.map_or(Ok(()), |answer| console::print(&(answer + "\n")))?;
    }
    Ok(())
}
