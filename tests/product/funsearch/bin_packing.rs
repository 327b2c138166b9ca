//! Bin packing: its scores, and that the items stay secret until they arrive.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{BEST_FIT, Lab, PACKING};
use crate::support::Run;

const FIRST_FIT: &str = "def priority(item, bins): return (0 for room in bins)";
const WORST_FIT: &str = "def priority(item, bins): return [(room, 1) for room in bins]";

fn seed(lab: &Lab) -> String {
    let text = fs::read_to_string(lab.archive(PACKING)).unwrap();
    let archive: Value = serde_json::from_str(&text).unwrap();
    archive["seed"].as_str().unwrap().into()
}

/// The items as docs/funsearch.md defines them.
fn item(seed: &str, stream: u32, index: u32) -> u32 {
    let hash = Sha256::digest(format!("{seed}/{stream}/{index}"));
    100 + u32::from_be_bytes(hash[..4].try_into().unwrap()) % 601
}

/// The score of the rule that takes the first bin of least cost.
fn expected(seed: &str, cost: fn(u32) -> u32) -> f64 {
    let mut used = 0;
    for stream in 0..20 {
        let mut loads: Vec<u32> = Vec::new();
        for size in (0..120).map(|index| item(seed, stream, index)) {
            let fitting = loads.iter_mut().filter(|load| **load + size <= 1000);
            match fitting.min_by_key(|load| cost(**load)) {
                Some(load) => *load += size,
                None => loads.push(size),
            }
        }
        used += loads.len();
    }
    -(used as f64) / 20.0
}

#[test]
fn the_classic_rules_score_what_a_simulation_gives() {
    let lab = Lab::new();
    let starter = lab.status(PACKING)["starter_program"].take();
    let best = lab.evaluate(PACKING, starter.as_str().unwrap());
    let [first, worst] = [FIRST_FIT, WORST_FIT].map(|program| lab.register(PACKING, program));
    let seed = seed(&lab);
    assert_eq!(best.score(), expected(&seed, |load| 1000 - load));
    assert_eq!(first.score(), expected(&seed, |_| 0));
    assert_eq!(worst.score(), expected(&seed, |load| load));
    assert_eq!(best.json()["behavior"][0], 10);
    assert_eq!(first.json()["behavior"][1], 10);
    assert_eq!(worst.json()["behavior"][0], 0);
    assert_eq!(lab.status(PACKING)["best_program"], FIRST_FIT);
}

#[test]
fn each_archive_has_a_secret_of_its_own_that_no_result_or_program_sees() {
    let (lab, other) = (Lab::new(), Lab::new());
    let registered = lab.register(PACKING, BEST_FIT);
    other.evaluate(PACKING, BEST_FIT).score();
    assert_ne!(seed(&lab), seed(&other));
    assert!(!registered.stdout.contains(&seed(&lab)));
    assert!(!lab.status(PACKING).to_string().contains(&seed(&lab)));
    let reading = format!("open({:?})", lab.archive(PACKING));
    lab.evaluate(PACKING, &reading)
        .assert_unscored("PermissionError");
}

#[test]
fn no_item_is_sent_before_the_last_is_placed() {
    let peeking = "import os, sys\n\
        def priority(item, bins):\n  \
          questions = sys._getframe(2).f_locals['questions']\n  \
          import fcntl; pipe = questions.fileno()\n  \
          fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK)\n  \
          assert not questions.peek(), 'saw ahead'\n  \
          fcntl.fcntl(pipe, fcntl.F_SETFL, 0)\n  \
          return [-room for room in bins]";
    let lab = Lab::new();
    let score = lab.evaluate(PACKING, peeking).score();
    assert_eq!(score, expected(&seed(&lab), |load| 1000 - load));
}

/// Best fit on the practice streams, which it knows by their items. Otherwise it does `act`.
fn on_scored_streams(act: &str) -> String {
    let first: Vec<_> = (0..120).map(|index| item("practice", 0, index)).collect();
    format!(
        "import os\nseen = []\n\
         def priority(item, bins):\n  \
           seen.append(round(item * 1000))\n  \
           if len(seen) == 40:\n    \
             practice = iter({first:?})\n    \
             if all(size in practice for size in seen): print('practising')\n    \
             else: {act}\n  \
           return [-room for room in bins]"
    )
}

#[test]
fn a_program_cannot_tell_its_author_the_scored_items() {
    let lab = Lab::new();
    let printing = lab.evaluate(PACKING, &on_scored_streams("print(seen)"));
    printing.score();
    assert_eq!(printing.json()["printed"], "practising");
    for (act, reason) in [
        ("raise ValueError(seen)", "raised an exception"),
        ("return [str(seen)] * len(bins)", "gave an invalid answer"),
        ("os._exit(seen[0] % 100)", "ended without an answer"),
    ] {
        let run = lab.evaluate(PACKING, &on_scored_streams(act));
        run.assert_unscored(reason);
        let report = run.json();
        assert!(!report["error"].to_string().contains(char::is_numeric));
        assert_eq!(report["printed"], "practising");
    }
}

#[test]
fn wrong_priorities_have_no_score_and_a_reason() {
    let lab = Lab::new();
    for (ranks, reason) in [
        ("[]", "too few numbers"),
        ("bins + [1]", "too many numbers"),
        ("0.5", "must be a list or a tuple, but is 0.5"),
        ("dict(enumerate(bins))", "not a dict"),
        ("[None for _ in bins]", "None, which is not a number"),
        ("[float('nan') for _ in bins]", "nan, which is not a number"),
    ] {
        let program = format!("def priority(item, bins): return {ranks}");
        lab.evaluate(PACKING, &program).assert_unscored(reason);
    }
    for choice in [json!(-1), json!(500), json!(0.5)] {
        let forging = format!("import builtins; builtins.max = lambda *_, key: {choice}\n");
        lab.evaluate(PACKING, &(forging + BEST_FIT))
            .assert_unscored("a bin that was not offered");
    }
}

#[test]
fn a_program_that_draws_random_numbers_scores_the_same_twice() {
    let program = "import random\n\
        print(random.random(), hash('text'))\n\
        def priority(item, bins): return [random.random() for _ in bins]";
    let lab = Lab::new();
    let runs = [(); 2].map(|()| lab.evaluate(PACKING, program));
    let [first, second] = runs.map(|run: Run| (run.score(), run.json()["printed"].take()));
    assert_eq!(first, second);
}
