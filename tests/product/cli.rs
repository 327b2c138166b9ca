//! Arguments, exit codes and the small commands.

use std::process::Command;

use crate::support::{Run, Scratch};

#[test]
fn usage_errors_exit_with_64_and_record_nothing() {
    let scratch = Scratch::new();
    let cases: [(&[&str], &str); 12] = [
        (&[], "Usage:"),
        (&["prove"], "unrecognized subcommand"),
        (&["verify"], "<CLAIM>"),
        (&["verify", "1", "=", "1"], "unexpected argument '='"),
        (&["verify", "--timeout", "5", "1 = 1"], "'--timeout-ms'"),
        (&["verify", "--timeout=5"], "'--timeout-ms'"),
        (&["verify", "-1 < 0", "--contxt", "x"], "'--contxt'"),
        (&["verify", "-v"], "unexpected argument '-v'"),
        (&["verify", "-context"], "unexpected argument"),
        (&["verify", "1 = 1", "--timeout-ms", "-5"], "invalid value"),
        (
            &["verify", "p", "--context", "a", "--context-file", "b"],
            "cannot be used with",
        ),
        (&["completions", "cmd"], "possible values"),
    ];
    for (arguments, complaint) in cases {
        scratch.run(arguments).assert_failed(64, complaint);
    }
    assert!(scratch.ledger_rows().is_empty());
}

#[test]
fn help_goes_to_stdout_and_succeeds() {
    for flag in ["-h", "--help"] {
        let run = Scratch::new().run(&["verify", flag]);
        assert_eq!(run.code, Some(0));
        assert!(run.stdout.contains("--context-file <FILE>"), "{run:?}");
    }
}

#[test]
fn version_names_the_checker_that_answers() {
    let scratch = Scratch::new();
    let answer = scratch.run(&["verify", "1 + 1 = 2"]);
    answer.assert_decided("VALID");
    let expected = serde_json::json!({
        "package_version": env!("CARGO_PKG_VERSION"),
        "checker_version": answer.json()["checker_version"],
    });
    assert_eq!(scratch.run(&["version"]).json(), expected);
}

#[test]
fn the_bash_completion_completes_a_flag() {
    let script = Scratch::new().run(&["completions", "bash"]).stdout;
    let script = script
        + r#"
        function=$(complete -p rei-checker | sed -E 's/.*-F ([^ ]+).*/\1/')
        COMP_WORDS=(rei-checker verify --time) COMP_CWORD=2
        $function rei-checker --time verify
        echo "${COMPREPLY[@]}""#;
    let run = Run::with_stdin(&mut Command::new("bash"), script);
    assert_eq!(run.stdout, "--timeout-ms\n", "{run:?}");
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_the_ledger() {
    let scratch = Scratch::new();
    let cases: [(&[&str], i32); 4] = [
        (&["completions", "zsh"], 0),
        (&["--help"], 0),
        (&["verify", "1 = 1", "--timeout-ms", "0"], 2),
        (&["verify", "1 = 1", "--context-file", "absent"], 1),
    ];
    for (arguments, code) in cases {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = scratch.command();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(Run::of(command.args(arguments)).code, Some(code));
    }
    assert_eq!(scratch.ledger_rows().len(), 1);
}

#[test]
fn require_valid_makes_invalid_exit_with_3() {
    let scratch = Scratch::new();
    let cases: [(&[&str], &str, i32); 9] = [
        (&["verify", "-1 < 0"], "\"VALID", 0),
        (&["verify", "-1 > 0"], "INVALID", 3),
        (&["verify", "1 +"], "UNDECIDED", 2),
        (&["check-answer", "-1", "-2"], "INVALID", 3),
        (&["escalate", "1 = 2"], "INVALID", 3),
        (&["locate-first-error", "2x = 6", "x = 3"], "ALL_VALID", 0),
        (
            &["locate-first-error", "1 +", "1 = 2"],
            "ERROR_AFTER_UNDECIDED",
            3,
        ),
        (&["boundary-report", "1 = 2", "1 +"], "PARSE_FAILURE", 3),
        (&["boundary-report", "1 = 1", "1 +"], "PARSE_FAILURE", 2),
    ];
    for (arguments, answer, code) in cases {
        let flags = ["--require-valid", "--timeout-ms=45000"];
        let run = scratch.run(&[&arguments[..1], &flags, &arguments[1..]].concat());
        assert!(run.stdout.contains(answer), "{run:?}");
        assert_eq!(run.code, Some(code), "{run:?}");
    }
    // A command that would ignore it must not let a script rely on it.
    let run = scratch.run(&["stats", "--require-valid"]);
    run.assert_failed(64, "unexpected argument");
}

#[test]
fn a_near_miss_is_shown_the_command_that_was_meant() {
    let scratch = Scratch::new();
    scratch.write("my claims.csv", "expression\n1 = 1\n");
    scratch.write("a.lean", "");
    let cases: [(&[&str], i32, &str); 7] = [
        (&["check", "1+1=2"], 1, "verify '1+1=2'\n"),
        (&["1+1=2"], 64, "verify '1+1=2'\n"),
        (&["1", "+", "1", "=", "2"], 64, "verify '1 + 1 = 2'\n"),
        (
            &["verify", "3", "-", "1", "=", "2"],
            64,
            "verify '3 - 1 = 2'\n",
        ),
        (
            &["verify", "my claims.csv"],
            2,
            "batch 'my claims.csv' --csv",
        ),
        (&["verify", "a.lean"], 2, "check a.lean\n"),
        (&["config", "cursor"], 64, "config claude-desktop`"),
    ];
    for (arguments, code, command) in cases {
        let run = scratch.run(arguments);
        assert_eq!(run.code, Some(code), "{run:?}");
        let hint = format!("rei-checker {command}");
        assert!(run.stderr.contains(&hint), "{run:?}");
    }
    for arguments in [&["check", "n=2.lean"][..], &["verfy", "1 = 1"]] {
        let run = scratch.run(arguments);
        assert!(!run.stderr.contains("to decide a claim"), "{run:?}");
    }
}
