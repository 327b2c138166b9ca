//! The installer is `setup`, whose other cases are tested through the program.

use std::process::Command;

#[test]
fn with_no_lean_to_be_had_it_fails_and_says_how_to_get_one() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rei-checker-installer"));
    let ended = command
        .env_clear()
        .env("HOME", home.path())
        .output()
        .unwrap();

    let said = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1), "{said}");
    assert!(said.contains("setup --lean DIR"), "{said}");
}
