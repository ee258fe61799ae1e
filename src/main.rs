fn main() -> std::process::ExitCode {
    shell_sprint::main(shell_sprint::Registry::builtin())
}
