//! The one path from a claim to a recorded answer.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::lean::pool::{Pool, Sizing};
use crate::lean::protocol::{Answer, Verify};
use crate::lean::worker::Launch;
use crate::lean::{harness, identity};
use crate::limits::{MAX_CLAIM_BYTES, MAX_CONTEXT_BYTES, MAX_TIMEOUT};
use crate::verdict::DEFAULT_TIMEOUT;
use crate::{Claim, Error, Ledger, ReasonCode, Verification, sandbox};

/// How a [`Checker`] is set up.
#[derive(Debug, Clone, Default)]
pub struct Options {
    ledger: Option<PathBuf>,
    pub(crate) require_sandbox: bool,
    short_lived: bool,
}

impl Options {
    /// Records answers in this file, not where [`Ledger::locate`] would by default.
    #[must_use]
    pub fn with_ledger(mut self, path: impl Into<PathBuf>) -> Self {
        self.ledger = Some(path.into());
        self
    }

    /// Makes [`Checker::new`] fail where workers cannot be fully confined. Otherwise they run
    /// with as much confinement as the machine offers.
    #[must_use]
    pub fn require_sandbox(mut self, required: bool) -> Self {
        self.require_sandbox = required;
        self
    }

    /// For a process that ends with its call: no worker starts unless a call needs it.
    pub(crate) fn short_lived(mut self) -> Self {
        self.short_lived = true;
        self
    }
}

/// Decides claims, any number at once. Clones share the same workers and ledger, and dropping the
/// last one ends the workers.
///
/// ```no_run
/// use rei_checker_mcp::{Checker, Claim, Options, Verdict};
///
/// # async fn example() -> Result<(), rei_checker_mcp::Error> {
/// let checker = Checker::new(Options::default().with_ledger("claims.jsonl"))?;
/// let answer = checker.verify(Claim::new("0.1 + 0.2 = 0.3")).await?;
/// assert_eq!(answer.verdict, Verdict::Valid);
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Checker(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    ledger: Ledger,
    sizing: Sizing,
    backend: OnceLock<Backend>,
}

#[derive(Debug)]
struct Backend {
    checker_version: String,
    pool: Pool<Verify, Answer>,
}

impl Checker {
    /// Chooses the ledger. No worker starts yet, and a missing harness is not an error here: each
    /// claim is then UNDECIDED, with the cause and the cure.
    pub fn new(options: Options) -> Result<Self, Error> {
        check_backend_variable()?;
        if options.require_sandbox
            && let Some(shortfall) = sandbox::shortfall()
        {
            return Err(Error::SandboxUnavailable(shortfall));
        }
        let sizing = if options.short_lived {
            Sizing::on_demand()
        } else {
            Sizing::warm()
        };
        Ok(Self(Arc::new(Shared {
            ledger: Ledger::locate(options.ledger)?,
            sizing,
            backend: OnceLock::new(),
        })))
    }

    /// The ledger that [`Self::verify`] appends to.
    pub fn ledger(&self) -> &Ledger {
        &self.0.ledger
    }

    /// Starts workers in the background, so that the first claim need not wait for one.
    pub fn warm_up(&self) {
        if let Ok(backend) = self.backend() {
            backend.pool.warm_up();
        }
    }

    /// Decides a claim, and appends its row to the ledger before answering.
    ///
    /// A deadline above 60 s counts as 60 s. Dropping the future cancels the claim, which then has
    /// no row unless it was already decided. It must run inside a Tokio runtime.
    ///
    /// # Errors
    ///
    /// [`Error::Unrecorded`], which holds the answer, if the row cannot be written.
    pub async fn verify(&self, claim: Claim) -> Result<Verification, Error> {
        let verification = self.decide(&claim).await;
        let (ledger, answer) = (self.0.ledger.clone(), verification.clone());
        // Off this thread, because another process may hold the ledger's lock.
        let appended = tokio::task::spawn_blocking(move || ledger.append(&claim, &answer)).await;
        let appended = appended.unwrap_or_else(|interrupted| {
            Err(crate::LedgerError::Write {
                path: self.0.ledger.path().to_owned(),
                source: interrupted.into(),
            })
        });
        match appended {
            Ok(()) => Ok(verification),
            Err(source) => Err(Error::Unrecorded {
                verification,
                source,
            }),
        }
    }

    /// Decides a claim and records nothing.
    pub(crate) async fn decide(&self, claim: &Claim) -> Verification {
        let start = Instant::now();
        let backend = self.backend();
        let answer = match (refuse_oversized(claim), &backend) {
            (Some(refusal), _) => refusal,
            (None, Ok(backend)) => backend.ask(claim).await,
            (None, Err(cause)) => Answer::undecided(ReasonCode::OutOfScope, cause.clone()),
        };
        Verification {
            verdict: answer.verdict,
            reason_code: answer.reason_code,
            detail: answer.detail,
            elapsed_ms: start.elapsed().as_millis().try_into().unwrap_or(u64::MAX),
            checker_version: match backend {
                Ok(backend) => backend.checker_version.clone(),
                Err(_) => identity::without_harness(),
            },
        }
    }

    /// Looks again on each call until there is a harness, so a server need not be restarted
    /// after `setup`. The error is the `detail` to report.
    fn backend(&self) -> Result<&Backend, String> {
        if let Some(backend) = self.0.backend.get() {
            return Ok(backend);
        }
        let harness = harness::locate().map_err(|error| error.to_string())?;
        let launch = Launch::new(&harness.binary, &harness.sysroot, &harness.prelude);
        let pool = Pool::new(launch, self.0.sizing)
            .map_err(|error| format!("the worker pool did not start: {error}"))?;
        Ok(self.0.backend.get_or_init(|| Backend {
            checker_version: harness.checker_version,
            pool,
        }))
    }
}

impl Backend {
    async fn ask(&self, claim: &Claim) -> Answer {
        let request = Verify {
            expression: claim.expression.clone(),
            context: claim.context.clone(),
        };
        let timeout = claim.timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT);
        let reply = self.pool.call(request, timeout).await;
        reply.unwrap_or_else(|fault| Answer::undecided(fault.reason_code(), fault.to_string()))
    }
}

/// The `checker_version` that a claim would be answered with now.
pub(crate) fn current_version() -> String {
    let found = harness::locate().map(|harness| harness.checker_version);
    found.unwrap_or_else(|_| identity::without_harness())
}

fn check_backend_variable() -> Result<(), Error> {
    match std::env::var_os("REI_CHECKER_BACKEND") {
        Some(name) if !name.is_empty() && name != "lean" => {
            Err(Error::UnknownBackend(name.to_string_lossy().into_owned()))
        }
        _ => Ok(()),
    }
}

fn refuse_oversized(claim: &Claim) -> Option<Answer> {
    let context = claim.context.as_deref().unwrap_or_default();
    let parts = [
        ("claim", claim.expression.len(), MAX_CLAIM_BYTES),
        ("context", context.len(), MAX_CONTEXT_BYTES),
    ];
    let (part, _, limit) = parts.into_iter().find(|(_, size, limit)| size > limit)?;
    let detail = format!("the {part} is longer than the limit of {limit} bytes");
    Some(Answer::undecided(ReasonCode::UnsupportedSyntax, detail))
}
