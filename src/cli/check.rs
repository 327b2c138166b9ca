//! `rei-checker check`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use rei_checker_core::audit::AuditStatus;
use rei_checker_core::limits::{MAX_FILE_BYTES, MAX_PROOF_BYTES};
use rei_checker_core::{Error, Options, Proof, ProofStatus, Ruling, Solution, Submission};
use rei_checker_toolset::cli::context::Context;
use rei_checker_toolset::cli::input::{self, InputError};
use rei_checker_toolset::cli::output::{
    EXIT_INCOMPLETE, EXIT_NOT_VERIFIED, EXIT_UNDECIDED, Outcome, print_view,
};
use rei_checker_toolset::cli::{block_on, checker_with};

use super::{certificate, hints, views};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker check --statement '∀ n : Nat, n < n + 1' --proof 'by omega'
  rei-checker check Solution.lean --challenge Challenge.lean
  rei-checker check --audit Benchmark.lean

Exit codes: 0 VERIFIED_PROOF, 3 REFUTED or REJECTED, 2 UNDETERMINED, 1 failure, 64 usage error
With --audit: 0 NO_FINDINGS, 3 FINDINGS, 2 UNDETERMINED, 4 INCOMPLETE")]
pub(super) struct Args {
    /// A Lean file whose theorems to check, or - for standard input
    #[arg(
        required_unless_present = "statement",
        conflicts_with_all = ["statement", "proof", "proof_file", "context", "context_file"]
    )]
    solution: Option<PathBuf>,
    /// A Lean file that states the theorems which the solution must prove
    #[arg(long, value_name = "FILE", conflicts_with = "statement")]
    challenge: Option<PathBuf>,
    /// One proposition, in place of a file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    statement: Option<String>,
    /// Its proof: a term or tactics. Without one, only the statement is examined
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    proof: Option<String>,
    /// A file with that proof, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "proof")]
    proof_file: Option<PathBuf>,
    #[command(flatten)]
    context: Context,
    /// Check no proof, and report what is suspicious about each statement: it is false, its
    /// hypotheses contradict each other, or a term rounds or is undefined
    #[arg(long, conflicts_with_all = ["challenge", "proof", "proof_file", "certificate"])]
    audit: bool,
    /// The deadline, in an audit for each question; more than 60000 counts as 60000 [default: 20000]
    #[arg(long, value_name = "N")]
    timeout_ms: Option<u64>,
    #[command(flatten)]
    certificate: certificate::Flag,
}

impl Args {
    fn into_submission(self) -> Result<Submission, InputError> {
        let read = |path: Option<PathBuf>, limit| {
            path.map(|path| input::read_file(&path, limit)).transpose()
        };
        let read_or_stdin = |path: Option<PathBuf>, limit| match path {
            Some(path) if path.as_os_str() == "-" => input::read_stdin(limit).map(Some),
            path => read(path, limit),
        };
        let timeout = self.timeout_ms.map(Duration::from_millis);
        Ok(match read_or_stdin(self.solution, MAX_FILE_BYTES)? {
            Some(source) => Submission::Solution(Solution {
                source,
                challenge: read(self.challenge, MAX_FILE_BYTES)?,
                timeout,
            }),
            None => Submission::Proof(Proof {
                statement: self.statement.unwrap_or_default(),
                proof: read_or_stdin(self.proof_file, MAX_PROOF_BYTES)?.or(self.proof),
                context: self.context.read()?,
                timeout,
            }),
        })
    }
}

fn audit(args: Args, options: Options) -> Outcome {
    let checker = checker_with(options)?;
    let audit = block_on(checker.audit(&args.into_submission()?))?;
    print_view(&audit, |fields| views::audit(&audit, fields))?;
    Ok(ExitCode::from(match audit.audit_status {
        AuditStatus::NoFindings => 0,
        AuditStatus::Findings => EXIT_NOT_VERIFIED,
        AuditStatus::Incomplete => EXIT_INCOMPLETE,
        AuditStatus::Undetermined => EXIT_UNDECIDED,
    }))
}

pub(super) fn run(args: Args, options: &Options) -> Outcome {
    if let Some(path) = args.solution.as_ref().filter(|path| !path.exists())
        && let Some(hint) = path.to_str().and_then(hints::for_claim)
    {
        return Err(format!("there is no file {}; {hint}", path.display()).into());
    }
    let mut options = options.clone().short_lived();
    if args.audit {
        return audit(args, options);
    }
    let order = args.certificate.order(&mut options)?;
    let checker = checker_with(options)?;
    let submission = args.into_submission()?;
    let answer = block_on(checker.check(submission.clone()))?;
    let ruling: Option<&Ruling> = match &answer {
        Ok(ruling) => Some(ruling),
        Err(Error::UnrecordedRuling { ruling, .. }) => Some(ruling),
        Err(_) => None,
    };
    if let Some(ruling) = ruling {
        print_view(ruling, |fields| views::ruling(ruling, &submission, fields))?;
        order.deliver(&checker, ruling.has_proof(), ruling.certificate.as_deref())?;
    }
    Ok(ExitCode::from(match answer?.proof_status {
        ProofStatus::VerifiedProof => 0,
        ProofStatus::Refuted | ProofStatus::Rejected => EXIT_NOT_VERIFIED,
        ProofStatus::Undetermined => EXIT_UNDECIDED,
    }))
}
