//! Which Lean `setup` takes, and how it installs one.

use super::*;

fn chosen(command: &mut Command) -> PathBuf {
    path(&succeeded(Run::of(command))["lean_sysroot"])
}

fn installers_run(machine: &Machine) -> Vec<String> {
    let calls = lines(&machine.home.join("calls"));
    let programs = calls.iter().filter_map(|call| call.split(' ').next());
    programs.map(String::from).collect()
}

#[test]
fn a_link_on_path_leads_to_its_toolchain() {
    let machine = Machine::new();
    let lean = machine.lean("opt/lean", "4.33.0");
    machine.lean(".elan/toolchains/same", "4.33.0");
    symlink(lean.join("bin/lean"), machine.home.join("bin/lean")).unwrap();
    assert_eq!(chosen(&mut machine.command(&["setup"])), lean);
}

#[test]
fn elans_newest_matching_toolchain_is_taken_without_running_its_proxy() {
    let machine = Machine::new();
    machine.has_program("lean");
    machine.has_program("elan");
    let [.., newest] = ["4.34.0", "4.33.9", "4.33.11-rc1", "4.33.10"]
        .map(|version| machine.lean(&format!(".elan/toolchains/v{version}"), version));

    assert_eq!(chosen(&mut machine.command(&["setup"])), newest);
    assert!(!machine.home.join("calls").exists());
}

#[test]
fn the_working_directory_on_path_is_not_searched() {
    let machine = Machine::new();
    machine.lean("project", "4.33.1");
    machine.has_program("micromamba");
    let run = Run::of(machine.command(&["setup"]).env("PATH", "project/bin:bin:"));
    assert_fails(&run, "found no Lean 4.33.x");
    assert!(!machine.home.join("calls").exists());
}

#[test]
fn a_named_lean_is_remembered_until_force() {
    let machine = Machine::new();
    let newer = machine.lean(".elan/toolchains/newer", "4.33.1");
    let named = machine.lean("named", "4.33.0");
    fs::remove_dir_all(harness_folder(&machine.set_up_with(&named))).unwrap();

    assert_eq!(chosen(&mut machine.command(&["setup"])), named);
    assert_eq!(chosen(&mut machine.command(&["setup", "--force"])), newer);
    machine.set_up_with(&named);
    assert_eq!(lines(&named.join("builds")), ["cold", "warm"]);
}

#[test]
fn a_named_folder_must_hold_a_matching_lean() {
    let machine = Machine::new();
    machine.lean("old", "4.30.0");
    let run = machine.run(&["setup", "--lean", "old"]);
    assert_fails(&run, "holds Lean 4.30.0, and the harness needs 4.33.x");
    let run = machine.run(&["setup", "--lean", "old/bin"]);
    assert_fails(&run, "old/bin is not a Lean installation");
}

#[test]
fn elan_installs_the_pinned_release() {
    let machine = Machine::new();
    machine.lean("upstream", "4.33.1");
    machine.has_program("elan");
    machine.has_program("micromamba");

    let lean = chosen(&mut machine.command(&["setup"]));
    assert_eq!(lean, machine.home.join(".elan/toolchains/fetched"));
    let calls = lines(&machine.home.join("calls"));
    assert_eq!(calls, ["elan toolchain install leanprover/lean4:v4.33.1"]);
}

#[test]
#[cfg(target_os = "linux")] // On macOS the data folder's name has a space.
fn conda_forge_comes_after_the_official_release_and_is_left_for_it() {
    let machine = Machine::with_home("home");
    machine.lean("upstream", "4.33.0");
    for program in ["elan", "curl", "micromamba"] {
        machine.has_program(program);
    }
    write(&machine.home.join("elan-fails"), "");
    write(&machine.home.join("curl-fails"), "");

    let run = machine.run(&["setup"]);
    assert_says(&run.stderr, "elan failed");
    assert_says(&run.stderr, "curl failed");
    assert_says(&run.stderr, "warning: Lean 4.33.0 lacks");
    let installed = succeeded(run);
    assert!(path(&installed["lean_sysroot"]).ends_with("toolchains/conda-forge-4.33"));
    assert_eq!(installers_run(&machine), ["elan", "curl", "micromamba"]);
    let calls = lines(&machine.home.join("calls"));
    assert_says(&calls[1], "--connect-timeout 10 --speed-limit");
    assert_says(
        &calls[2],
        "--override-channels --channel conda-forge lean4=4.33",
    );

    // As after an upgrade, there is a harness to build.
    fs::remove_dir_all(harness_folder(&installed)).unwrap();
    fs::remove_file(machine.home.join("elan-fails")).unwrap();
    machine.lean("upstream", "4.33.1");
    let run = machine.run(&["setup"]);
    assert!(!run.stderr.contains("warning"), "{run:?}");
    assert_eq!(succeeded(run)["lean_version"], "4.33.1");
}

#[test]
fn an_installed_lean_with_known_bugs_serves_only_if_the_pinned_one_cannot_be_had() {
    let machine = Machine::new();
    let older = machine.lean(".elan/toolchains/older", "4.33.0");
    machine.has_program("curl");
    machine.has_program("micromamba");
    assert_eq!(chosen(&mut machine.command(&["setup"])), older);
    assert_eq!(installers_run(&machine), ["curl"]);

    machine.lean("upstream", "4.33.1");
    machine.has_program("elan");
    let lean = chosen(&mut machine.command(&["setup", "--force"]));
    assert_eq!(lean, machine.home.join(".elan/toolchains/fetched"));
}

#[test]
#[cfg(target_os = "linux")] // On macOS the data folder's name has a space.
fn an_interrupted_conda_environment_is_made_again() {
    let machine = Machine::with_home("home");
    machine.lean("upstream", "4.33.0");
    machine.has_program("micromamba");
    write(&machine.home.join("hold"), "");
    let mut killed = machine.start_setup();
    wait_for(&machine.home.join("holding"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    fs::remove_file(machine.home.join("hold")).unwrap();

    succeeded(machine.run(&["setup"]));
    assert_eq!(lines(&machine.home.join("calls")).len(), 2);
}

#[test]
fn conda_is_passed_over_where_its_compiler_would_not_work() {
    let machine = Machine::with_home("a space");
    machine.has_program("micromamba");
    assert_fails(&machine.run(&["setup"]), "a path with a space");
    assert!(!machine.home.join("calls").exists());
}

#[test]
fn a_download_with_the_wrong_hash_is_refused() {
    let machine = Machine::new();
    machine.has_program("curl");
    let run = machine.run(&["setup"]);
    assert_fails(&run, "not the pinned");
    assert_says(&run.stderr, "/v4.33.1/lean-4.33.1-");
}

#[test]
fn with_no_installer_setup_says_what_to_install() {
    let run = Machine::new().run(&["setup"]);
    assert_fails(&run, "micromamba or curl");
    assert_says(&run.stderr, "setup --lean DIR");
}

#[test]
fn verify_installs_nothing_and_ignores_a_harness_in_the_working_directory() {
    let machine = Machine::new();
    machine.has_program("micromamba");
    for folder in ["", "bin", "lean_backend/.lake/build/bin"] {
        let folder = machine.home.join(folder);
        fs::create_dir_all(&folder).unwrap();
        link_standin("credulous-harness", &folder.join("lean_checker_repl"));
    }
    assert_says(&machine.refusal(), "run `rei-checker setup`");
    assert!(!machine.home.join("calls").exists());
}
