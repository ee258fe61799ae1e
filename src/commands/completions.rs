//! `shell-sprint completions`

use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;

#[derive(clap::Args)]
#[command(hide = true)]
pub struct Args {}

impl Args {
    pub fn execute(self, _registry: &Registry) -> Result<(), Error> {
        Err(Error::BadInput("this version does not have `completions` yet.".into()))
    }
}
