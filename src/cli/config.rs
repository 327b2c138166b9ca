//! `rei-checker config`.

use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_support::terminal::log;
use rei_checker_support::text::shell_word;
use rei_checker_toolset::cli::output::{Outcome, print_text};

use crate::mcp::{Choice, Client, Launch};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The client whose format to print; most others take claude-desktop's
    client: Client,
    #[command(flatten)]
    choice: Choice,
}

pub(super) fn run(args: Args, options: &Options) -> Outcome {
    let ledger = args.client.ledger(options)?;
    let needs = args.choice.needs()?;
    let launch = Launch::of_this_program(options, &args.choice, needs, ledger.clone())?;
    print_text(&args.client.entry(&launch)?)?;
    log(args.client.where_it_goes());
    match ledger {
        Some(path) => log(format_args!(
            "to count the server's calls, run: rei-checker stats --ledger {}",
            shell_word(&path.to_string_lossy())
        )),
        None => log("the server's calls go to ledger.jsonl in the folder where the client runs"),
    }
    for path in launch.store_paths() {
        let path = path.display();
        log(format_args!(
            "warning: the entry names {path}, which Nix's garbage collector may delete; \
             keep it with `nix profile install {path}` or `nix-store --realise {path} --add-root LINK`"
        ));
    }
    Ok(ExitCode::SUCCESS)
}
