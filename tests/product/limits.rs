//! Real Lean driven into each limit that the workers enforce.

use std::time::Duration;

use rei_checker_mcp::{Checker, Claim, Options, ReasonCode, Verdict};

use crate::support::{Run, Scratch};

fn verify(claim: &str, context: &str, timeout_ms: &str) -> Run {
    let scratch = Scratch::new();
    scratch.write("c.lean", context);
    scratch.run(&[
        "verify",
        claim,
        "--context-file=c.lean",
        "--timeout-ms",
        timeout_ms,
    ])
}

/// The kernel computes the power in one step of GMP's, which no step budget interrupts.
const RAISED_TWICE: &str = "raise (raise 3) % 2 = 1";

/// With a branch, since the size of a plain formula is seen beforehand.
fn raising_to(exponent: u32) -> String {
    format!("def raise (n : Nat) : Nat := if n = 0 then 0 else n ^ {exponent}")
}

fn power_of_a_power(exponent: u32, timeout_ms: &str) -> Run {
    verify(RAISED_TWICE, &raising_to(exponent), timeout_ms)
}

#[test]
fn the_deadline_stops_a_computation_that_cannot_be_cancelled() {
    power_of_a_power(50_000, "500").assert_undecided("TIMEOUT", "within 500 ms");
}

#[cfg(target_os = "linux")]
#[test]
fn an_eight_gigabyte_number_meets_the_memory_cap() {
    power_of_a_power(200_000, "60000").assert_undecided("DEPTH_LIMIT", "out of memory");
}

#[test]
fn nesting_that_overflows_the_parser_s_stack_is_a_depth_limit() {
    let (open, close) = ("(".repeat(130_000), ")".repeat(130_000));
    let context = format!("def a : Nat := {open}1{close}");
    verify("a = 1", &context, "60000").assert_undecided("DEPTH_LIMIT", "out of stack");
}

/// GMP gives up on a number too long for it to index, and says nothing that would name a limit.
#[test]
fn a_crash_with_no_stated_cause_is_unclassified() {
    power_of_a_power(1_000_000, "60000").assert_undecided("UNCLASSIFIED", "ended (signal");
}

#[tokio::test]
async fn the_next_call_works_after_a_kill_and_after_a_crash() {
    let scratch = Scratch::new();
    let options = Options::default().with_ledger(scratch.path().join("ledger.jsonl"));
    let checker = Checker::new(options).unwrap();
    for (exponent, timeout_ms, reason) in [
        (50_000, 300, ReasonCode::Timeout),
        (1_000_000, 60_000, ReasonCode::Unclassified),
    ] {
        let claim = Claim::new(RAISED_TWICE)
            .with_context(raising_to(exponent))
            .with_timeout(Duration::from_millis(timeout_ms));
        let stopped = checker.verify(claim).await.unwrap();
        assert_eq!(stopped.reason_code, Some(reason), "{stopped:?}");
        let next = checker.verify(Claim::new("1 + 1 = 2")).await.unwrap();
        assert_eq!(next.verdict, Verdict::Valid, "{next:?}");
    }
    assert_eq!(scratch.ledger_rows().len(), 4);
}
