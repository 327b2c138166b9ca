//! Claims that come as a numbered or bulleted list.

use serde_json::json;

use super::{Rig, column, printed, run};
use crate::support::Scratch;

#[test]
fn a_list_has_the_results_of_the_plain_file() {
    let scratch = Scratch::new();
    let claims = ["∀ n : ℕ, 0 ≤ n", "-1 < 0", "-1 > 0", "(1 + 1) * 2 = 4"];
    let styles = [
        "", "#. ", "#.\t", "#\t", "#) ", "#.) ", "(#) ", "[#] ", "#: ", "Step #: ", "@) ", "(@) ",
        "- ", "– ", "* ", "+ ", "• ",
    ];
    for (folder, style) in styles.iter().enumerate() {
        let labels = ["1", "2", "3", "4"].into_iter().zip(["a", "b", "c", "d"]);
        let lines = labels.zip(claims).map(|((number, letter), claim)| {
            style.replace('#', number).replace('@', letter) + claim + "\n"
        });
        scratch.write("rows", lines.collect::<String>());
        printed(run(&scratch, &format!("batch rows --out {folder} -j1")), 0);
        let column = |field| column(&scratch, &folder.to_string(), field);
        assert_eq!(column("expression"), json!(claims), "{style}");
        let verdicts = json!(["VALID", "VALID", "INVALID", "VALID"]);
        assert_eq!(column("verdict"), verdicts, "{style}");
    }
}

#[test]
fn a_marker_that_could_be_arithmetic_makes_a_bad_row_outside_a_list() {
    let rig = Rig::new();
    for (folder, (line, marker)) in [
        ("1. -1 < 0", "1."),
        ("1.-1 < 0", "1."),
        ("1. - 1 < 0", "1."),
        ("1\t-1 < 0", "1"),
        ("(1) -1 < 0", "(1)"),
        ("(2) (3) = 6", "(2)"),
    ]
    .into_iter()
    .enumerate()
    {
        let cause = format!("line 1: the leading `{marker}` could number the line");
        rig.scratch.write("rows", line);
        rig.run("batch rows --out none").assert_failed(1, &cause);
        rig.scratch.write("rows", format!("{line}\npid\n1. pid"));
        let manifest = printed(rig.run(&format!("batch rows --out {folder}")), 0);
        assert_eq!(manifest["counts"]["bad_rows"], 1);
        let details = column(&rig.scratch, &folder.to_string(), "detail");
        assert!(details[0].as_str().unwrap().contains(&cause), "{details}");
    }
}

#[test]
fn a_formula_that_only_starts_like_a_marker_is_left_whole() {
    let scratch = Scratch::new();
    let claims = [
        "(1) - 1 = 0",
        "(2) + 1 = 3",
        "(3) = 3",
        "[1] ++ [2] = [1, 2]",
        "1.5 < 2",
        "-1 < 0",
    ];
    scratch.write("rows", claims.join("\n"));
    let manifest = printed(run(&scratch, "batch rows --out run -j1"), 0);
    assert_eq!(column(&scratch, "run", "expression"), json!(claims));
    assert_eq!(manifest["counts"]["verdicts"]["VALID"], claims.len());
}
