//! `checker_version` follows the toolchain and the harness, and cannot be borrowed.

use std::time::UNIX_EPOCH;

use sha2::{Digest, Sha256};

use super::*;

const KERNEL: &str = "lib/lean/libleanshared.so";

/// The hash after a label such as `toolchain`.
fn part(version: &str, label: &str) -> Option<String> {
    let (_, rest) = version.split_once(&format!(".{label}-"))?;
    Some(rest.split('.').next()?.into())
}

fn version_with(machine: &Machine, sysroot: &Path) -> String {
    text(&machine.set_up_with(sysroot)["checker_version"])
}

fn overridden_version(machine: &Machine, binary: &Path, sysroot: &str) -> String {
    let mut command = machine.command(&["version"]);
    command.env("REI_CHECKER_LEAN_BINARY", binary);
    command.env("REI_CHECKER_LEAN_SYSROOT", sysroot);
    text(&succeeded(Run::of(&mut command))["checker_version"])
}

#[test]
fn the_same_content_has_the_same_identity_in_any_folder() {
    let (one, other) = (Machine::new(), Machine::new());
    let version = version_with(&one, &one.lean("here", "4.33.1"));
    assert_eq!(
        version,
        version_with(&other, &other.lean("there", "4.33.1"))
    );

    let [toolchain, harness] = ["toolchain", "harness"].map(|label| part(&version, label).unwrap());
    let program = concat!("rei-checker-mcp/", env!("CARGO_PKG_VERSION"));
    let expected = format!("{program}+lean-4.33.1.toolchain-{toolchain}.harness-{harness}");
    assert_eq!(version, expected);
    assert_eq!((toolchain.len(), harness.len()), (16, 16));
}

#[test]
fn the_path_that_conda_writes_into_the_kernel_is_no_part_of_the_identity() {
    let machine = Machine::new();
    let packaged = version_with(&machine, &machine.lean("packaged", "4.33.0"));
    let lean = machine.lean("environment", "4.33.0");
    let [original, in_prefix] = ["kernel", "kernel/env"].map(|s| hex::encode(Sha256::digest(s)));
    let paths = [serde_json::json!({"sha256": original, "sha256_in_prefix": in_prefix})];
    let record = serde_json::json!({"paths_data": {"paths": paths}}).to_string();
    write(&lean.join("conda-meta/lean4-4.33.0-0.json"), &record);

    write(&lean.join(KERNEL), "kernel/env");
    assert_eq!(version_with(&machine, &lean), packaged);
    write(&lean.join(KERNEL), "a patched kernel");
    assert_ne!(version_with(&machine, &lean), packaged);
}

#[test]
fn a_changed_toolchain_is_refused_until_setup_gives_it_a_new_identity() {
    let changes: [fn(&Path); 4] = [
        |lean| write(&lean.join(KERNEL), "a longer kernel"),
        |lean| write(&lean.join("lib/lean/Init/New.olean"), ""),
        |lean| fs::remove_file(lean.join(KERNEL)).unwrap(),
        |lean| {
            write(&lean.join(KERNEL), "KERNEL");
            let file = fs::File::open(lean.join(KERNEL)).unwrap();
            file.set_modified(UNIX_EPOCH).unwrap();
        },
    ];
    for change in changes {
        let machine = Machine::new();
        let lean = machine.lean("lean", "4.33.1");
        let before = version_with(&machine, &lean);
        change(&lean);
        assert_says(&machine.refusal(), "has since changed or gone");

        let after = text(&succeeded(machine.run(&["setup"]))["checker_version"]);
        assert_ne!(part(&after, "toolchain"), part(&before, "toolchain"));
        assert_eq!(part(&after, "harness"), part(&before, "harness"));
    }
}

#[test]
fn a_changed_harness_is_refused_until_setup_restores_it() {
    let machine = Machine::new();
    let installed = machine.set_up_with(&machine.lean("lean", "4.33.1"));
    for (file, cause) in [
        ("bin/lean_checker_repl", "has changed since it was built"),
        ("lib/lean/ReiChecker/Prelude.olean", "has changed"),
        ("lib/lean/Init.olean", "has changed"),
        ("harness.json", "is damaged"),
    ] {
        write(&harness_folder(&installed).join(file), "COMPILED\n");
        assert_says(&machine.refusal(), cause);
        assert_eq!(succeeded(machine.run(&["setup"])), installed);
    }
}

#[test]
fn a_record_may_gain_fields_but_not_name_other_sources() {
    let machine = Machine::new();
    let installed = machine.set_up_with(&machine.lean("lean", "4.33.1"));
    let file = harness_folder(&installed).join("harness.json");
    let mut record: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();

    record["later"] = true.into();
    write(&file, &record.to_string());
    assert_eq!(installed["checker_version"], machine.checker_version());

    record["source_hash"] = "0".into();
    write(&file, &record.to_string());
    assert_says(&machine.refusal(), "built for another version");
}

#[test]
fn an_override_is_named_by_its_own_bytes_even_if_it_is_the_bundled_harness() {
    let machine = Machine::new();
    let installed = machine.set_up_with(&machine.lean("lean", "4.33.1"));
    let bundled = text(&installed["checker_version"]);

    let same = overridden_version(&machine, &path(&installed["harness"]), "");
    assert_eq!(part(&same, "harness"), None);
    assert_eq!(part(&same, "toolchain"), part(&bundled, "toolchain"));

    let copy = machine.home.join("copy");
    fs::copy(path(&installed["harness"]), &copy).unwrap();
    assert_eq!(overridden_version(&machine, &copy, ""), same);
    write(&copy, "edited");
    let edited = overridden_version(&machine, &copy, "");
    assert_ne!(part(&edited, "override"), part(&same, "override"));

    assert_eq!(overridden_version(&machine, Path::new(""), ""), bundled);
}

#[test]
fn an_override_does_not_borrow_the_hash_of_another_toolchain() {
    let machine = Machine::new();
    let lean = machine.lean("lean", "4.33.1");
    let binary = path(&machine.set_up_with(&lean)["harness"]);
    machine.lean("other", "4.34.0");

    let other = overridden_version(&machine, &binary, "other");
    assert_says(&other, "+lean-4.34.0.unhashed-");
    write(&lean.join(KERNEL), "a patched kernel");
    assert_says(&overridden_version(&machine, &binary, ""), ".unhashed-");
}

#[test]
fn a_bad_override_is_reported_and_never_replaced_by_the_bundled_harness() {
    let machine = Machine::new();
    let lean = machine.lean("lean", "4.33.1");
    let refusal_of = |binary: &str, sysroot: &str| {
        let mut command = machine.command(&[]);
        command.env("REI_CHECKER_LEAN_BINARY", binary);
        refusal(command.env("REI_CHECKER_LEAN_SYSROOT", sysroot))
    };
    assert_says(
        &refusal_of("lean/harness", ""),
        "set REI_CHECKER_LEAN_SYSROOT",
    );

    machine.set_up_with(&lean);
    assert_says(&refusal_of("absent", ""), "absent: No such file");
    assert_says(&refusal_of("lean", ""), "names no readable harness");
    assert_says(
        &refusal_of("lean/harness", "bin"),
        "not a Lean installation",
    );
}
