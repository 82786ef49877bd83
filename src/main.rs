//! The `quillsmith` program.

fn main() -> std::process::ExitCode {
    quillsmith::run_command_line()
}
