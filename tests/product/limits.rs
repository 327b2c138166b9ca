//! Real Lean driven into each limit that the workers enforce.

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
fn power_of_a_power(exponent: u32, timeout_ms: &str) -> Run {
    let context = format!("def raise (n : Nat) : Nat := n ^ {exponent}");
    verify("raise (raise 3) % 2 = 1", &context, timeout_ms)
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
