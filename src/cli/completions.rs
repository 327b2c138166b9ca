//! `rei-checker completions`.

use std::process::ExitCode;

use clap_complete::Shell;
use rei_checker_toolset::cli::output::{Outcome, print_text};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> Outcome {
    let name = command.get_name().to_owned();
    // Into memory, because the generator panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    // clap_complete 4.6 spells a hyphenated program name in two ways in its bash script, which
    // then completes nothing after a subcommand.
    let script = String::from_utf8(script)?.replace("rei__subcmd__checker", "rei__checker");
    print_text(&script)?;
    Ok(ExitCode::SUCCESS)
}
