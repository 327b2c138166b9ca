//! Sizes, deadlines and cancellation.

use serde_json::{Value, json};

use super::{Numeric, text};

/// Takes minutes.
fn slow_claim(timeout_ms: u64) -> Value {
    let terms = vec!["zeta(pi)"; 1000].join("+");
    json!({"value": "1", "closed_form": terms, "dps_verify": 1000, "timeout_ms": timeout_ms})
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let mut numeric = Numeric::start();
    for (form, cause) in [
        ("(".repeat(5000), "nested more than"),
        ("-".repeat(5000), "nested more than"),
        ("√".repeat(3000), "nested more than"),
        ("2^".repeat(4000), "nested more than"),
        ("sin(".repeat(2000), "nested more than"),
        ("1+".repeat(6000), "longer than"),
        ("9^9^9^9".into(), "too large"),
        ("exp(exp(100))".into(), "too large"),
        ("(10^20)!".into(), "too large"),
        ("sin(10^100000)".into(), "too many digits were lost"),
        ("CRootOf(((x + 9)^30)^30, 0)".into(), "degree 32 at most"),
    ] {
        let answer = numeric.check("1", &form);
        assert!(
            text(&answer, "error").contains(cause),
            "{form:.20}: {answer}"
        );
    }
    for (value, cause) in [
        ("1".repeat(1001), "1000"),
        ("1e9999999999".into(), "exponent"),
    ] {
        let refusal = numeric.refusal(
            "verify_numeric",
            json!({"value": value, "closed_form": "1"}),
        );
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn input_just_inside_the_limits_is_decided() {
    let mut numeric = Numeric::start();
    let deep = format!("{}1{}", "sqrt(1-(-1)*".repeat(62), ")^1".repeat(62));
    for (value, form) in [
        ("1.618033988749", deep.as_str()),
        ("4999.0", &format!("{}0", "1+".repeat(4999))),
        ("4.28124773175747e369693099", "9^9^9"),
        ("1.000e-999999999", "10^-999999999"),
        (&format!("0.{}", "3".repeat(1000)), "1/3"),
    ] {
        let answer = numeric.check(value, form);
        assert_eq!(answer["status"], "AGREES", "{form:.20}: {answer}");
    }
}

#[test]
fn a_slow_call_ends_at_its_deadline_and_holds_up_no_other() {
    let mut numeric = Numeric::start();
    let answer = numeric.server.result("verify_numeric", slow_claim(50));
    assert_eq!(answer["error"], "the deadline passed");
    numeric
        .server
        .send_call("verify_numeric", slow_claim(50_000));
    assert_eq!(numeric.check("3.14", "pi")["verified"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn a_cancelled_call_stops_computing() {
    use std::time::Duration;

    let mut numeric = Numeric::start();
    let id = numeric
        .server
        .send_call("verify_numeric", slow_claim(50_000));
    numeric.check("3.14", "pi");
    let cancellation = json!({"requestId": id});
    numeric
        .server
        .notify("notifications/cancelled", cancellation);
    // A thread that computes is runnable however loaded the machine is.
    let is_computing = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", numeric.server.id())).unwrap();
        threads.flatten().any(|thread| {
            let status = std::fs::read_to_string(thread.path().join("status"));
            status.is_ok_and(|status| status.contains("State:\tR"))
        })
    };
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(100));
    assert!((0..200).inspect(pause).any(|_| !is_computing()));
}
