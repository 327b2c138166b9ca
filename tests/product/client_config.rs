//! `rei-checker config`. tests/mcp_client/ also parses each format and starts the server from it.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Run, Scratch};

fn config(scratch: &Scratch, client: &str) -> Command {
    let mut command = scratch.command();
    command.env_clear().args(["config", client]);
    command
}

#[test]
fn a_plain_entry_has_each_clients_shape() {
    let scratch = Scratch::new();
    let binary = json!(fs::canonicalize(BINARY).unwrap());
    let mut entry = json!({"command": binary, "args": ["mcp"]});

    let run = Run::of(&mut config(&scratch, "claude-desktop"));
    assert_eq!(run.json(), json!({"mcpServers": {"rei-checker": entry}}));
    assert!(run.stderr.contains("claude_desktop_config.json"), "{run:?}");

    entry["type"] = json!("stdio");
    let run = Run::of(&mut config(&scratch, "claude-code"));
    assert_eq!(run.json(), json!({"mcpServers": {"rei-checker": entry}}));

    let toml = format!("[mcp_servers.rei-checker]\ncommand = {binary}\nargs = [\"mcp\"]\n");
    assert_eq!(Run::of(&mut config(&scratch, "codex")).stdout, toml);
}

#[test]
fn the_settings_in_force_are_carried_as_absolute_paths() {
    let scratch = Scratch::new();
    let here = scratch.path().canonicalize().unwrap();
    let mut command = config(&scratch, "claude-desktop");
    command.arg("--require-sandbox").envs([
        ("REI_CHECKER_LEDGER", "rows.jsonl"),
        ("REI_CHECKER_LEAN_BINARY", "bin/harness"),
        ("REI_CHECKER_LEAN_SYSROOT", "/lean"),
        ("XDG_DATA_HOME", "/data"),
        ("UNRELATED", "private"),
    ]);
    let entry = &Run::of(&mut command).json()["mcpServers"]["rei-checker"];
    let args = json!([
        "mcp",
        "--ledger",
        here.join("rows.jsonl"),
        "--require-sandbox"
    ]);
    assert_eq!(entry["args"], args);
    let variables = json!({
        "REI_CHECKER_LEAN_BINARY": here.join("bin/harness"),
        "REI_CHECKER_LEAN_SYSROOT": "/lean",
        "XDG_DATA_HOME": "/data",
    });
    assert_eq!(entry["env"], variables);
}

#[test]
fn a_path_that_the_client_would_misread_is_refused() {
    let cases: [(&str, &[u8], &str); 2] = [
        ("codex", b"caf\xe9.jsonl", "is not UTF-8"),
        ("claude-code", b"${HOME}.jsonl", "as a variable"),
    ];
    for (client, path, cause) in cases {
        let scratch = Scratch::new();
        let mut command = config(&scratch, client);
        let run = Run::of(command.arg("--ledger").arg(OsStr::from_bytes(path)));
        assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""));
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}
