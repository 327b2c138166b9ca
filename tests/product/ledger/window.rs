//! `--since` and `--until`.

use super::{row, stats_of};

/// Each time has twice the rows of the one before, so a total says exactly which were counted.
fn ledger() -> String {
    let times = [
        "2026-08-21T23:59:59Z",
        "2026-08-22T00:00:00Z",
        "2026-08-22T10:15:30Z",
        "2026-08-22T23:59:59Z",
        "2026-08-23T00:00:00Z",
    ];
    let weighted = times.iter().enumerate().rev();
    weighted
        .map(|(index, time)| row(time, "VALID").repeat(1 << index))
        .collect()
}

#[test]
fn both_bounds_are_inclusive_and_a_date_is_a_whole_utc_day() {
    let moment = "2026-08-22T10:15:30Z";
    let cases: [(&[&str], u64); 11] = [
        (&["--since", "2026-08-22"], 0b11110),
        (&["--until", "2026-08-22"], 0b01111),
        (&["--since", "2026-08-22", "--until", "2026-08-22"], 0b01110),
        (&["--since", moment, "--until", moment], 0b00100),
        (&["--since", "2026-08-22T10:15:31Z"], 0b11000),
        (&["--until", "2026-08-22T10:15:29.999Z"], 0b00011),
        (&["--until", "2026-08-22T19:15:30+09:00"], 0b00111),
        (&["--since", "2026-08-22 06:15:30-04:00"], 0b11100),
        (&["--since", " 2026-08-22t10:15:30z "], 0b11100),
        (&["--since", "0001-01-01", "--until", "9999-12-31"], 0b11111),
        (&["--since", "2027-01-01"], 0),
    ];
    for (options, total) in cases {
        let run = stats_of(ledger(), options);
        assert_eq!(run.json()["total"], total, "{options:?}");
    }
}

#[test]
fn an_ambiguous_time_is_a_usage_error() {
    let times = [
        "2026-08-22T10:15:30",
        "20260822T10",
        "01/02/2026",
        "26-08-22",
        "2026-02-30",
        "yesterday",
        "",
    ];
    for time in times {
        let run = stats_of(ledger(), &["--until", time]);
        assert_eq!((run.code, run.stdout.as_str()), (Some(64), ""), "{time}");
        assert!(run.stderr.contains("with its offset"), "{run:?}");
    }
}

#[test]
fn a_window_that_ends_before_it_starts_is_refused() {
    let run = stats_of(
        ledger(),
        &["--since", "2026-08-23", "--until", "2026-08-22"],
    );
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""));
    assert!(run.stderr.contains("since is later than until"), "{run:?}");
}

#[test]
fn a_row_with_no_readable_time_is_skipped_only_under_a_window() {
    let content = row("last Tuesday", "VALID") + &row("2025-01-01T00:00:00Z", "VALID");
    assert_eq!(stats_of(&content, &[]).json()["total"], 2);
    let run = stats_of(&content, &["--since", "2026-01-01"]);
    assert_eq!(run.json()["total"], 0);
    assert!(
        run.stderr.contains("line 1 has no RFC 3339 time"),
        "{run:?}"
    );
}
