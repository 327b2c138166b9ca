//! Arguments, exit codes and the small commands.

use crate::support::Scratch;

#[test]
fn an_unknown_command_is_a_usage_error() {
    let run = Scratch::new().run(&["prove"]);
    assert_eq!(run.code, Some(64));
    assert!(run.stderr.contains("unrecognized subcommand"), "{run:?}");
}
