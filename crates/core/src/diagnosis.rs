//! What `doctor` finds out about this installation.

use serde::Serialize;

use crate::lean::harness::{Harness, Origin};
use crate::lean::setup;
use crate::lean::snapshot::Snapshot;
use crate::limits::WORKER_MEMORY_BYTES;
use crate::{Checker, Claim, Error, Options, Verdict, Verification};

const DAMAGED_SNAPSHOT: &str = "the start-up snapshot is damaged, so workers start slowly without it; \
                                run `rei-checker setup`, or install the package again";

/// One claim in each direction: a checker that always says VALID is not healthy.
const TRIALS: [(&str, Verdict); 2] = [
    ("1 + 1 = 2", Verdict::Valid),
    ("2 + 2 = 5", Verdict::Invalid),
];

#[derive(Debug, Serialize)]
pub struct Diagnosis {
    /// There are no problems; there may be warnings.
    pub ok: bool,
    /// What stops claims from being decided, each with its cure.
    problems: Vec<String>,
    warnings: Vec<String>,
    package_version: &'static str,
    checker_version: String,
    harness: Option<HarnessReport>,
    sandbox: SandboxReport,
    ledger: String,
    trials: Vec<Trial>,
}

/// Paths are held as text, because JSON cannot carry one that is not UTF-8.
#[derive(Debug, Serialize)]
struct HarnessReport {
    origin: Origin,
    binary: String,
    sysroot: String,
    lean_version: String,
    pinned_lean_version: &'static str,
}

#[derive(Debug, Serialize)]
struct SandboxReport {
    enforced: bool,
    layers: &'static [rei_checker_sandbox::Layer],
    memory_cap_mib: u64,
}

#[derive(Debug, Serialize)]
struct Trial {
    claim: &'static str,
    expected: Verdict,
    result: Verification,
}

/// Examines the installation. It writes nothing, not even a ledger row.
pub async fn diagnose(options: Options) -> Result<Diagnosis, Error> {
    let sandbox_required = options.require_sandbox;
    let checker = Checker::new(options.require_sandbox(false).short_lived())?;
    let (mut problems, mut warnings) = (Vec::new(), Vec::new());

    let shortfall = rei_checker_sandbox::shortfall();
    match &shortfall {
        Some(gap) if sandbox_required => {
            problems.push(Error::SandboxUnavailable(gap.clone()).to_string());
        }
        Some(gap) => warnings.push(gap.clone()),
        None => {}
    }
    let installation = checker
        .installation()
        .map_err(|error| problems.push(error.to_string()));
    let installation = installation.ok();
    let harness = installation.map(|found| describe(&found.harness));
    let memory_bytes = installation.map_or(WORKER_MEMORY_BYTES, |found| {
        found.launch().policy.memory_bytes
    });
    warnings.extend(
        harness
            .as_ref()
            .and_then(|h| setup::caution(&h.lean_version)),
    );
    if installation.is_some_and(|found| found.harness.snapshot == Snapshot::Damaged) {
        warnings.push(DAMAGED_SNAPSHOT.into());
    }

    let trials = if problems.is_empty() {
        run_trials(&checker).await
    } else {
        Vec::new()
    };
    problems.extend(trials.iter().find_map(Trial::failure));

    Ok(Diagnosis {
        ok: problems.is_empty(),
        problems,
        warnings,
        package_version: env!("CARGO_PKG_VERSION"),
        checker_version: checker.version(),
        harness,
        sandbox: SandboxReport {
            enforced: shortfall.is_none(),
            layers: rei_checker_sandbox::layers(),
            memory_cap_mib: memory_bytes >> 20,
        },
        ledger: checker.ledger().path().display().to_string(),
        trials,
    })
}

fn describe(harness: &Harness) -> HarnessReport {
    HarnessReport {
        origin: harness.origin,
        binary: harness.binary.display().to_string(),
        sysroot: harness.sysroot.display().to_string(),
        lean_version: harness.lean_version.clone(),
        pinned_lean_version: setup::pinned_version(),
    }
}

async fn run_trials(checker: &Checker) -> Vec<Trial> {
    let mut trials: Vec<Trial> = Vec::new();
    for (claim, expected) in TRIALS {
        if trials.iter().any(|trial| trial.failure().is_some()) {
            break;
        }
        let result = checker.decide(&Claim::new(claim)).await;
        trials.push(Trial {
            claim,
            expected,
            result,
        });
    }
    trials
}

impl Trial {
    fn failure(&self) -> Option<String> {
        let cause = match self.result.verdict {
            verdict if verdict == self.expected => return None,
            Verdict::Undecided => self.result.detail.as_deref().unwrap_or("it is undecided"),
            _ => "the verdict is wrong, so this harness must not be used",
        };
        Some(format!("the trial `{}` failed: {cause}", self.claim))
    }
}
