//! `shell-sprint completions`

use clap::{Command, value_parser};
use clap_complete::Shell;
use shell_sprint_jobs::Arguments;
use shell_sprint_sim::Error;

use crate::cli::console;
use crate::cli::flags::{command, unnamed};

const EXAMPLES: &str = "Examples:
  shell-sprint completions bash > ~/.shell-sprint.bash    # source it in .bashrc
  shell-sprint completions zsh > ~/.zfunc/_shell-sprint   # a folder in $fpath
  shell-sprint completions fish > ~/.config/fish/completions/shell-sprint.fish
  shell-sprint completions powershell | Out-String | Invoke-Expression";

pub fn definition() -> Command {
    command("completions", "Print a script that lets a shell complete commands and flags", EXAMPLES)
        .arg(unnamed("SHELL", "The shell that will read it").value_parser(value_parser!(Shell)))
}

pub fn execute(mut given: Arguments, program: Command) -> Result<(), Error> {
    console::print(&match given.value(Arguments::UNNAMED)?.expect("clap insists on one") {
        // For a name with a hyphen, `clap_complete` writes a bash script whose case labels never match.
        // So the script is made for a name without one, and only its `complete` lines get the real name.
        Shell::Bash => script(program, Shell::Bash, "shell_sprint").replace(" shell_sprint\n", " shell-sprint\n"),
        shell => script(program, shell, "shell-sprint"),
    })
}

fn script(mut program: Command, shell: Shell, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, name, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
