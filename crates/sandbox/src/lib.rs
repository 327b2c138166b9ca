//! Confines a child process to computing: it reads what it is allowed to, and talks over its pipes.

mod child;
#[cfg(target_os = "linux")]
mod linux;
mod resources;
#[cfg(any(not(target_os = "linux"), test))]
mod seatbelt;
#[cfg(target_os = "linux")]
pub mod tether;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use serde::Serialize;

pub use child::Group;
pub use child::Tail;
#[cfg(target_os = "linux")]
use linux as platform;
pub use resources::outgrown;
#[cfg(not(target_os = "linux"))]
use seatbelt as platform;

/// What a confined program may use.
#[derive(Debug, Clone)]
pub struct Policy {
    pub program: PathBuf,
    /// Files and folders, besides the program and the shared libraries that it loads.
    pub readable: Vec<PathBuf>,
    /// Where its shared libraries are, for a system on which they cannot be listed one by one.
    pub library_folders: Vec<PathBuf>,
    pub memory_bytes: u64,
}

/// One of the operating system's means of confinement, and whether it stopped a trial.
#[derive(Debug, Clone, Serialize)]
pub struct Layer {
    mechanism: &'static str,
    restricts: &'static str,
    enforced: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

impl Layer {
    fn new(mechanism: &'static str, restricts: &'static str, trial: io::Result<()>) -> Self {
        Self {
            mechanism,
            restricts,
            enforced: trial.is_ok(),
            cause: trial.err().map(|error| error.to_string()),
        }
    }
}

/// This machine's layers. Each is tried once per process, since asking for one proves nothing.
pub fn layers() -> &'static [Layer] {
    static LAYERS: OnceLock<Vec<Layer>> = OnceLock::new();
    LAYERS.get_or_init(platform::try_layers)
}

/// What this machine cannot enforce, and why.
pub fn shortfall() -> Option<String> {
    let gaps = layers().iter().filter_map(|layer| {
        let (name, scope, cause) = (layer.mechanism, layer.restricts, layer.cause.as_ref()?);
        Some(format!("{name} does not restrict {scope} ({cause})"))
    });
    gaps.reduce(|all, gap| format!("{all}; {gap}"))
}

fn enforces(mechanism: &str) -> bool {
    let mut layers = layers().iter();
    layers.any(|layer| layer.mechanism == mechanism && layer.enforced)
}

/// A command that runs the program in its own process group, with an empty environment, under
/// every enforced layer. Spawning fails if one of them cannot be applied.
///
/// On Linux the child is killed when the *thread* that spawns it ends.
pub fn command(policy: &Policy) -> io::Result<Command> {
    let mut command = platform::launcher(policy)?;
    command.env_clear().current_dir("/").process_group(0);
    // First, because the platform's layers forbid the calls that it makes.
    resources::limit(&mut command, policy.memory_bytes);
    platform::confine(&mut command, policy)?;
    Ok(command)
}

/// Reads a C function's result: -1 means that `errno` holds the cause.
fn checked(result: impl Into<i64>) -> io::Result<()> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
