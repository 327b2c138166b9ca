//! `rei-checker verify`.

use std::ffi::OsString;
use std::time::Duration;

use rei_checker_core::limits::MAX_CLAIM_BYTES;
use rei_checker_core::{Claim, Error, Options, Verdict};
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::context::Context;
use rei_checker_toolset::cli::input::{self, InputError};
use rei_checker_toolset::cli::output::{Outcome, print_view};
use rei_checker_toolset::cli::{Gate, answer, block_on, checker_with};

use super::{certificate, hints};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker verify '0.1 + 0.2 = 0.3'
  rei-checker verify 'double 4 = 8' --context 'def double (n : Nat) := 2 * n'

Exit codes: 0 VALID or INVALID, 2 UNDECIDED, 1 failure, 64 usage error
With --require-valid: 3 INVALID")]
pub(super) struct Args {
    /// The claim, in quotes, or - to read it from standard input
    #[arg(allow_hyphen_values = true)]
    claim: String,
    #[command(flatten)]
    context: Context,
    /// The deadline; more than 60000 counts as 60000 [default: 5000, or 20000 with --certificate or --second-kernel]
    #[arg(long, value_name = "N")]
    timeout_ms: Option<u64>,
    #[command(flatten)]
    certificate: certificate::Flag,
    #[command(flatten)]
    gate: Gate,
}

impl Args {
    fn into_claim(self) -> Result<Claim, InputError> {
        let context = self.context.read()?;
        let expression = match self.claim.as_str() {
            "-" => input::read_stdin(MAX_CLAIM_BYTES)?,
            _ => self.claim,
        };
        Ok(Claim {
            expression,
            context,
            timeout: self.timeout_ms.map(Duration::from_millis),
        })
    }
}

pub(super) fn run(args: Args, options: &Options) -> Outcome {
    let mut options = options.clone().short_lived();
    let order = args.certificate.order(&mut options)?;
    let checker = checker_with(options)?;
    let (gate, hint) = (args.gate, hints::for_file(&args.claim));
    let verified = block_on(checker.verify(args.into_claim()?))?;
    if let Ok(verification) | Err(Error::Unrecorded { verification, .. }) = &verified {
        print_view(verification, |fields| {
            answer::view(&checker, verification, fields, answer::advice)
        })?;
        let is_proved = verification.verdict != Verdict::Undecided;
        hint.into_iter().filter(|_| !is_proved).for_each(log);
        order.deliver(&checker, is_proved, verification.certificate.as_deref())?;
    }
    Ok(gate.exit_code([verified?.verdict]))
}

/// Puts a space before an argument that starts with `-` but is not shaped like a flag.
pub(super) fn shield_from_flag_parsing(argument: &OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && !is_flag_shaped(text) => format!(" {text}").into(),
        _ => argument.clone(),
    }
}

/// `--`, `-v`, `--name` and `--name=value` are; `-1<0`, `-x=1` and `--x=x` are not.
pub(super) fn is_flag_shaped(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let long_with_value = text
        .strip_prefix("--")
        .and_then(|rest| rest.split_once('='));
    match long_with_value {
        Some((name, _)) => name.len() > 1 && is_name(name),
        None => text == "--" || is_name(text.trim_start_matches('-')),
    }
}
