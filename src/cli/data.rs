//! `rei-checker data`, which is the sum of the toolsets' shares.

use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::cli::output::{Outcome, print_json};
use rei_checker_toolset::data::{DataSets, IfTaken};
use serde_json::json;

use crate::toolsets::TOOLSETS;

pub(super) const NAME: &str = "data";

fn shares() -> impl Iterator<Item = DataSets> {
    TOOLSETS.iter().filter_map(|toolset| toolset.data_sets())
}

fn gathered<Given>(part: fn(DataSets) -> Commands<Given>) -> Commands<Given> {
    shares().map(part).collect()
}

/// `None` in a build whose toolsets keep no data.
pub(super) fn definition() -> Option<Command> {
    shares().next()?;
    let parent = |name, about| {
        let command = Command::new(name).about(about);
        command
            .subcommand_required(true)
            .arg_required_else_help(true)
    };
    let replace = Arg::new("replace")
        .long("replace")
        .help("Delete other data that is stored in its place")
        .global(true)
        .action(ArgAction::SetTrue);
    let add = parent("add", "Index a data set in the per-user folder")
        .subcommands(gathered(|share| share.add).definitions())
        .arg(replace);
    let list = Command::new("list").about("Check and describe the data sets that have been added");
    let remove = parent("remove", "Delete a data set and its index")
        .subcommands(gathered(|share| share.remove).definitions());
    let data = parent(NAME, "Add, list or remove the data sets that tools search")
        .subcommands([add, list, remove])
        .subcommands(gathered(|share| share.upkeep).definitions());
    Some(data)
}

pub(super) fn run(data: &ArgMatches) -> Outcome {
    match data.subcommand() {
        Some(("add", add)) => {
            let if_taken = match add.get_flag("replace") {
                true => IfTaken::Replace,
                false => IfTaken::Refuse,
            };
            gathered(|share| share.add).run(add, &if_taken)
        }
        Some(("list", _)) => list(),
        Some(("remove", remove)) => gathered(|share| share.remove).run(remove, &()),
        _ => gathered(|share| share.upkeep).run(data, &()),
    }
}

fn list() -> Outcome {
    let mut all = Vec::new();
    for share in shares() {
        all.extend((share.list)()?);
    }
    print_json(&json!({"data": all}))?;
    Ok(ExitCode::SUCCESS)
}
