use crate::common::Scratch;

fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.ok("--help");
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = list.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> = names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect();
    assert!(names.len() >= 6, "{help}");
    names
}

#[test]
fn every_command_has_examples_that_use_its_own_flags() {
    let scratch = Scratch::new();
    let commands = commands(&scratch);
    for command in &commands {
        let help = scratch.ok(&format!("{command} --help"));
        let (options, examples) = help.split_once("\nExamples:\n").unwrap_or_else(|| panic!("{command} has none"));
        let start = format!("shell-sprint {command}");
        let uses: Vec<&str> = examples.lines().filter_map(|line| Some(line.split_once(&start)?.1)).collect();
        assert!(!uses.is_empty(), "{command}");
        for line in uses {
            let words = shlex::split(line.trim_end_matches('\\')).unwrap_or_default();
            // What follows `--`, a pipe or the name of a command is for another command.
            let own =
                words.iter().take_while(|word| !["--", "|", "&&"].contains(&word.as_str()) && !commands.contains(word));
            for flag in own.filter(|word| word.starts_with("--")).filter_map(|word| word.split('=').next()) {
                assert!(options.contains(flag), "{command} has no {flag}");
            }
        }
    }
}

#[test]
fn the_manual_and_the_completions_cover_every_command() {
    let scratch = Scratch::new();
    let manual = scratch.ok("manual").replace("\\-", "-");
    let scripts =
        ["bash", "zsh", "fish", "powershell", "elvish"].map(|shell| scratch.ok(&format!("completions {shell}")));
    assert!(manual.contains(".TH SHELL-SPRINT 1") && manual.contains("--deck") && manual.contains("EXIT STATUS"));
    for command in commands(&scratch) {
        assert!(manual.contains(&format!("SHELL-SPRINT {}", command.to_uppercase())), "{command}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_flag() {
    let scratch = Scratch::new();
    scratch.write("completions", scratch.ok("completions bash"));
    let press_tab = "source ./completions; COMP_WORDS=(shell-sprint run --dec); COMP_CWORD=2; \
                     $(complete -p shell-sprint | grep -o '_shell[a-z_-]*') shell-sprint --dec run; echo $COMPREPLY";
    let output = std::process::Command::new("bash").args(["-c", press_tab]).current_dir(scratch.path("")).output();
    assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout), "--deck\n");
}

#[test]
fn version_names_the_package() {
    assert_eq!(Scratch::new().ok("--version"), format!("shell-sprint {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn no_color_turns_colour_off() {
    let scratch = Scratch::new();
    let is_coloured = |line: &str, no_color: &str| {
        let output = scratch.command(line).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        output.stdout.contains(&0x1b) || output.stderr.contains(&0x1b)
    };
    assert!(is_coloured("--help", ""));
    for line in ["--help", "run --games none", "run nobody", "run random greedy --games 10"] {
        assert!(!is_coloured(line, "1"), "{line}");
    }
}

#[test]
fn tables_fit_80_columns_with_long_and_wide_labels() {
    let long = "x".repeat(150);
    let wide = "亀".repeat(70);
    let text = Scratch::new()
        .ok(&format!("run {long}=greedy {wide}=random c=greedy d=random e=random --series 2 --games 100"));
    for line in text.lines() {
        assert!(line.chars().count() + line.matches('亀').count() <= 80, "{line}");
    }
    assert!(text.matches('亀').count() >= 70);
}
