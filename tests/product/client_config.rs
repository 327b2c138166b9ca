//! `rei-checker config`. tests/mcp_client/ also parses each format and starts the server from it.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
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
    let at_home = |client| Run::of(config(&scratch, client).env("HOME", "/my home"));
    let ledger = match cfg!(target_os = "macos") {
        true => "/my home/Library/Application Support/rei-checker/ledger.jsonl",
        false => "/my home/.local/share/rei-checker/ledger.jsonl",
    };

    let entry = json!({"command": binary, "args": ["mcp", "--ledger", ledger]});
    let run = at_home("claude-desktop");
    let stats = format!("rei-checker stats --ledger '{ledger}'");
    assert!(run.stderr.contains(&stats), "{run:?}");
    assert_eq!(run.json(), json!({"mcpServers": {"rei-checker": entry}}));
    assert!(run.stderr.contains("claude_desktop_config.json"), "{run:?}");

    let entry = json!({"type": "stdio", "command": binary, "args": ["mcp"]});
    let run = at_home("claude-code");
    assert_eq!(run.json(), json!({"mcpServers": {"rei-checker": entry}}));

    let args = format!(r#"["mcp", "--ledger", "{ledger}"]"#);
    let toml = format!("[mcp_servers.rei-checker]\ncommand = {binary}\nargs = {args}\n");
    let run = at_home("codex");
    assert_eq!(run.stdout, toml);
    assert!(run.stderr.contains("in place of any earlier"), "{run:?}");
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

/// A package and a profile that holds it, laid out as Nix does, beside the built program.
fn nix_store(root: &Path) -> (PathBuf, PathBuf) {
    let package = root.join("store/0c0ffdwbkbh1v3sq0ypm8gkr4zvl5xa9-rei-checker-0.4.0");
    let profile = root.join("store/9x6dwr1ajq2s7mdz8b0hfyc4lk5pn3vg-profile");
    for folder in [&package, &profile] {
        fs::create_dir_all(folder.join("bin")).unwrap();
    }
    let program = package.join("bin/rei-checker");
    fs::hard_link(BINARY, &program).unwrap();
    symlink(&program, profile.join("bin/rei-checker")).unwrap();
    (package, profile)
}

#[test]
fn a_program_in_the_nix_store_is_named_through_a_root_or_with_the_way_to_get_one() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let root = folder.path().canonicalize().unwrap();
    let (package, profile) = nix_store(&root);
    let (upgraded, _) = nix_store(&root.join("another"));
    let stored = package.join("bin/rei-checker");
    for (target, link) in [
        (&profile, "profile"),
        (&package, "result"),
        (&upgraded, "upgraded"),
    ] {
        symlink(target, root.join(link)).unwrap();
    }
    fs::create_dir_all(root.join("own/bin")).unwrap();
    symlink(&stored, root.join("own/bin/rei-checker")).unwrap();

    let in_bin = |prefix: &str| root.join(prefix).join("bin/rei-checker");
    let (package_text, profile_text) = (package.to_str().unwrap(), profile.to_str().unwrap());
    let no_roots = [package_text, profile_text, "own", "upgraded", "absent"];
    let cases: [(&str, &[&str], &str); 5] = [
        (package_text, &["own", "upgraded", "profile"], "profile"),
        ("result", &["profile"], "profile"),
        ("result", &no_roots, "result"),
        ("own", &no_roots, package_text),
        (package_text, &[], package_text),
    ];
    let warning = format!("`nix profile install {package_text}`");
    for (started, on_path, named) in cases {
        let on_path = on_path.iter().map(|prefix| root.join(prefix).join("bin"));
        let mut command = Command::new(in_bin(started));
        command
            .env_clear()
            .env("PATH", std::env::join_paths(on_path).unwrap());
        let run = Run::of(command.args(["config", "claude-desktop"]));
        let entry = &run.json()["mcpServers"]["rei-checker"];
        assert_eq!(entry["command"], json!(in_bin(named)));
        assert_eq!(
            run.stderr.contains(&warning),
            named == package_text,
            "{run:?}"
        );
    }

    let scratch = Scratch::new();
    let run = Run::of(config(&scratch, "codex").env("REI_CHECKER_LEAN_SYSROOT", &package));
    assert!(run.stderr.contains(&warning), "{run:?}");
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
