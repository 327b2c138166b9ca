//! Every download goes through curl, which knows the machine's proxies and certificates.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

/// Saves `url` as `copy`. A terminal shows the progress of a large file, and a log only errors.
pub fn curl(program: impl AsRef<OsStr>, url: &str, copy: &Path, is_large: bool) -> Command {
    #[expect(clippy::disallowed_methods, reason = "nothing is written")]
    let progress = match is_large && io::stderr().is_terminal() {
        true => "--progress-bar",
        false => "--silent",
    };
    let mut command = Command::new(program);
    command.args([progress, "--show-error", "--location", "--globoff"]);
    command.args(["--url", url, "--output"]).arg(copy);
    command
}
