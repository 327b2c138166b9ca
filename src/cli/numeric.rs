//! `rei-checker numeric`.

use std::process::ExitCode;
use std::time::Duration;

use super::output::{EXIT_UNDECIDED, Outcome, print_json};
use crate::toolsets::numeric::{Agreement, Budget, NumericClaim};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Check a decimal against a closed form
    Verify(Verify),
    /// Look up an integer sequence in the local copy of the OEIS
    Sequence(super::sequence::Args),
}

#[derive(Debug, clap::Args)]
pub(super) struct Question {
    /// A decimal of up to 1000 digits; every digit counts
    #[arg(allow_hyphen_values = true)]
    value: String,
    /// The deadline; more than 60000 counts as 60000 [default: 10000]
    #[arg(long, value_name = "N")]
    timeout_ms: Option<u64>,
}

impl Question {
    fn budget(&self) -> Budget {
        Budget::new(self.timeout_ms.map(Duration::from_millis))
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  rei-checker numeric verify 1.644934066848 'pi**2/6'

Exit codes: 0 AGREES or DIFFERS, 2 UNDETERMINED, 1 failure, 64 usage error")]
pub(super) struct Verify {
    #[command(flatten)]
    question: Question,
    /// An expression with no variables, in quotes
    #[arg(allow_hyphen_values = true)]
    closed_form: String,
    /// How many digits of the closed form to show [default: 50]
    #[arg(long, value_name = "N")]
    dps_verify: Option<usize>,
    /// Do not verify a value that has fewer digits
    #[arg(long, value_name = "N")]
    min_digits: Option<usize>,
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Verify(args) => verify(args),
        Command::Sequence(args) => super::sequence::run(&args),
    }
}

fn verify(args: Verify) -> Outcome {
    let claim = NumericClaim {
        value: args.question.value.parse()?,
        closed_form: args.closed_form,
        shown_digits: args.dps_verify,
        min_digits: args.min_digits,
    };
    let check = claim.check(&args.question.budget());
    print_json(&check)?;
    Ok(match check.status {
        Agreement::Undetermined => ExitCode::from(EXIT_UNDECIDED),
        Agreement::Agrees | Agreement::Differs => ExitCode::SUCCESS,
    })
}
