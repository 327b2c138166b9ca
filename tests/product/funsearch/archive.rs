//! What `register` keeps, and the file that it is kept in.

use std::fs::{self, File};
use std::process::Stdio;
use std::thread;

use serde_json::{Value, json};

use super::{CAP_SET, CUBE, Lab, returning};
use crate::support::Run;

const NAME: &str = "cap_set-4";

/// That many points of {1,2}⁴: all such programs are in one cell.
fn without_zeros(size: usize) -> String {
    let points = format!("list(itertools.product((1, 2), repeat=n))[:{size}]");
    format!("import itertools\n{}", returning(&points))
}

fn scores(status: &Value) -> Vec<f64> {
    let elites = status["elites"].as_array().unwrap().iter();
    elites.map(|e| e["score"].as_f64().unwrap()).collect()
}

#[test]
fn each_cell_keeps_its_best_and_status_ranks_them() {
    let lab = Lab::new();
    for (program, accepted, best) in [
        (without_zeros(3), true, true),
        (CUBE.into(), true, true),
        (without_zeros(5), true, false),
        (without_zeros(4), false, false),
        (format!("{CUBE}# again"), false, false),
    ] {
        let report = lab.register(CAP_SET, &program).json();
        assert_eq!(report["accepted"], accepted, "{report}");
        assert_eq!(report["new_global_best"], best, "{report}");
    }
    let broken = lab.register(CAP_SET, "def solve(n): raise KeyError");
    broken.assert_unscored("KeyError");
    assert_eq!(broken.json()["accepted"], false);
    assert_eq!(broken.json()["global_best_score"], 16.0);

    let status = lab.status(CAP_SET);
    assert_eq!(scores(&status), [16.0, 5.0]);
    assert_eq!(status["n_registered"], 5);
    assert_eq!(status["best_program"], CUBE);
    let context = status["few_shot_context"].as_str().unwrap();
    assert!(context.find(&without_zeros(5)).unwrap() < context.find(CUBE).unwrap());

    let top = Run::of(lab.command("status", CAP_SET).arg("--top-k=1")).json();
    assert_eq!(scores(&top), [16.0]);
    assert_eq!(top["n_cells"], 2);
}

#[test]
fn a_program_cannot_close_its_fence_in_the_prompt() {
    let lab = Lab::new();
    let program = format!("'''\n```\n'''\n{CUBE}");
    lab.register(CAP_SET, &program).score();
    let context = lab.status(CAP_SET)["few_shot_context"].take();
    let fenced = format!("````python\n{program}````\n");
    assert!(context.as_str().unwrap().contains(&fenced), "{context}");
}

#[test]
fn status_and_evaluating_a_cap_write_nothing() {
    let lab = Lab::new();
    lab.evaluate(CAP_SET, CUBE).score();
    assert!(lab.status(CAP_SET)["best_program"].is_null());
    assert_eq!(fs::read_dir(lab.0.path()).unwrap().count(), 0);
}

#[test]
fn an_archive_that_cannot_be_read_is_left_as_it_is() {
    let lab = Lab::new();
    for (content, complaint) in [
        (r#"{"format_version": 2}"#, "has format version 2"),
        (r#"{"format_version": 1, "elites": ["#, "is damaged"),
        ("", "is damaged"),
    ] {
        let file = lab.0.write(lab.archive(NAME).to_str().unwrap(), content);
        lab.register(CAP_SET, CUBE).assert_failed(1, complaint);
        Run::of(&mut lab.command("status", CAP_SET)).assert_failed(1, complaint);
        assert_eq!(fs::read_to_string(file).unwrap(), content);
    }
}

#[test]
fn concurrent_servers_lose_no_registration() {
    let lab = Lab::new();
    thread::scope(|scope| {
        for first in 1..=4 {
            let mut server = lab.server();
            scope.spawn(move || {
                for size in (first..=16).step_by(4) {
                    let call = json!({"action": "register", "problem_id": CAP_SET,
                        "program_src": without_zeros(size), "timeout_s": 30});
                    server.send_call("funsearch", call);
                }
                assert_eq!(server.finish().messages.len(), 4);
            });
        }
    });
    let status = lab.status(CAP_SET);
    assert_eq!(status["n_registered"], 16);
    assert_eq!(scores(&status), [16.0]);
}

/// A pipe in place of the temporary file holds the writer half-way, with the lock taken.
#[test]
fn a_writer_killed_half_way_loses_nothing_and_blocks_nobody() {
    let lab = Lab::new();
    // More than a pipe holds.
    let long = format!("{}#{}", without_zeros(3), "\"".repeat(60_000));
    lab.register(CAP_SET, &long).score();
    let partial = lab.archive(NAME).with_extension("partial");
    let made = std::process::Command::new("mkfifo").arg(&partial).status();
    assert!(made.unwrap().success());

    let mut register = lab.command("register", CAP_SET);
    let file = lab.0.write("cube.py", CUBE);
    register.arg(file).arg("--timeout-s=50");
    let mut writer = register.stdout(Stdio::null()).spawn().unwrap();
    let reader = File::open(&partial).unwrap();
    let lock = File::open(partial.with_extension("lock")).unwrap();
    assert!(lock.try_lock().is_err());
    writer.kill().unwrap();
    writer.wait().unwrap();
    drop(reader);
    fs::remove_file(&partial).unwrap();
    fs::write(&partial, r#"{"format_ver"#).unwrap();

    assert_eq!(scores(&lab.status(CAP_SET)), [3.0]);
    lab.register(CAP_SET, CUBE).score();
    assert_eq!(scores(&lab.status(CAP_SET)), [16.0, 3.0]);
}
