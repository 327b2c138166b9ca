//! The last step before a harness is installed: it proves one claim and refutes another.

use rei_checker_support::files::At;

use super::{SetupError, Step};
use crate::lean::harness::Harness;
use crate::lean::pool::{Pool, Sizing};
use crate::lean::protocol::{Answer, Verify};
use crate::lean::worker::Launch;
use crate::limits::MAX_TIMEOUT;
use crate::{Claim, Verdict};

const CLAIMS: [(&str, Verdict); 2] = [
    ("1 + 1 = 2", Verdict::Valid),
    ("1 + 1 = 3", Verdict::Invalid),
];

/// Uses a confined worker, as `verify` does, and writes to no ledger.
pub(super) fn run(harness: &Harness, report: &dyn Fn(Step)) -> Result<(), SetupError> {
    let launch = Launch::new(&harness.binary, &harness.sysroot, &harness.prelude);
    let launch = launch.with_snapshot(&harness.snapshot);
    let pool = Pool::<_, Answer>::new(launch, Sizing::on_demand()).at(&harness.binary)?;
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    let runtime = runtime.at(&harness.binary)?;
    for (claim, expected) in CLAIMS {
        let request = Verify {
            claim: (&Claim::new(claim)).into(),
            certificate: false,
            trace: false,
        };
        let answer = match runtime.block_on(pool.call(request, MAX_TIMEOUT)) {
            Ok(answer) if answer.verdict == expected => {
                report(Step::Decided(claim, expected));
                continue;
            }
            Ok(Answer {
                verdict, detail, ..
            }) => {
                let verdict = format!("{verdict:?}").to_uppercase();
                detail.map_or_else(|| verdict.clone(), |why| format!("{verdict} ({why})"))
            }
            Err(fault) => format!("no verdict ({fault})"),
        };
        return Err(SetupError::Trial { claim, answer });
    }
    Ok(())
}
