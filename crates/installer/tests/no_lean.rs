//! The installer is `setup`, whose other cases are tested through the program.

use std::process::Command;

#[test]
fn with_no_lean_to_be_had_it_fails_and_says_how_to_get_one() {
    let home = tempfile::tempdir().unwrap();
    // Cargo builds the examples with the tests, beside their folder `deps`.
    let test = std::env::current_exe().unwrap();
    let mut command = Command::new(test.ancestors().nth(2).unwrap().join("examples/installer"));
    let ended = command
        .env_clear()
        .env("HOME", home.path())
        .output()
        .unwrap();

    let said = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1), "{said}");
    assert!(said.contains("setup --lean DIR"), "{said}");
}
