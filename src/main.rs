//! The `rei-checker` command.

fn main() -> std::process::ExitCode {
    rei_checker_mcp::run_command_line()
}
