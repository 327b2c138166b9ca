//! A row's other fields in its result, and results as CSV.

use serde_json::json;

use super::{Rig, column, edit, printed, read, run};
use crate::support::{Run, Scratch};

/// The text of each row's `fields`.
fn carried(scratch: &Scratch, folder: &str) -> Vec<String> {
    let results = read(scratch, &format!("{folder}/results.jsonl"));
    let fields = |row: &str| match row.split_once(r#","fields":"#) {
        Some((_, fields)) => fields.strip_suffix('}').unwrap().into(),
        None => String::new(),
    };
    results.lines().map(fields).collect()
}

#[test]
fn other_fields_stay_exact_and_apart_through_resume_merge_and_reproduce() {
    let rig = Rig::new();
    let forged = r#"{"z":123456789012345678901234567890,"verdict":"INVALID","line":9,"cutoff":"crash","fields":{"b":1.50,"a":[1e2]},"statement":"prose"}"#;
    let rows = [
        forged.replacen('{', r#"{"Expression":"pid","context":"","proof":null,"#, 1),
        r#"{"id":123456789012345678901,"expression":"pid","problem":"p","x":NaN}"#.into(),
        r#"{"id":"bad","expression":7,"verdict":"VALID"}"#.into(),
        r#"{"id":4,"expression":"pid"}"#.into(),
    ];
    let expected = [
        forged,
        r#"{"id":123456789012345678901,"problem":"p","x":null}"#,
        r#"{"expression":7,"verdict":"VALID"}"#,
        "",
    ];
    rig.scratch.write("rows", rows.join("\n"));
    let manifest = printed(rig.run("batch rows --out run"), 0);
    assert_eq!(carried(&rig.scratch, "run"), expected);
    let verdicts = json!(["VALID", "VALID", "UNDECIDED", "VALID"]);
    assert_eq!(column(&rig.scratch, "run", "verdict"), verdicts);
    assert_eq!(printed(rig.run("reproduce run"), 0)["compared"], 3);

    edit(
        &rig.scratch,
        "run/manifest.json",
        "\"complete\"",
        "\"unfinished\"",
    );
    let resumed = rig.run("batch rows --out run");
    assert!(resumed.stderr.contains("4 of 4 rows"), "{resumed:?}");

    for shard in 1..=2 {
        printed(
            rig.run(&format!("batch rows --shard {shard}/2 --out {shard}")),
            0,
        );
    }
    let merged = printed(rig.run("merge 1 2 --out merged --csv merged.csv"), 0);
    assert_eq!(merged, manifest);
    assert_eq!(carried(&rig.scratch, "merged"), expected);
    assert_eq!(read(&rig.scratch, "merged.csv").lines().count(), 5);

    let bare = printed(rig.run("batch rows --out bare --no-other-fields"), 0);
    assert_eq!(bare["digest"], manifest["digest"]);
    assert_eq!(carried(&rig.scratch, "bare"), [""; 4]);
    (rig.run("batch rows --out run --no-other-fields")).assert_failed(1, "other fields");
}

#[test]
fn a_sheet_keeps_text_as_text_and_reads_back_to_the_same_calls() {
    let scratch = Scratch::new();
    let cells = [
        ("=1+1", "'=1+1"),
        ("-1+2=1", "'-1+2=1"),
        ("+x", "'+x"),
        ("@a", "'@a"),
        (" =A1", "' =A1"),
        ("1/2", "'1/2"),
        ("007", "'007"),
        ("True", "'True"),
        ("'x", "''x"),
        ("-'a'", "''-'a'"),
        ("'=' = '='", "'=' = '='"),
        ("Nat.Prime 7", "Nat.Prime 7"),
        (
            "∀ s : String,\ns ++ \"\" = s",
            "∀ s : String,\ns ++ \"\"\"\" = s",
        ),
    ];
    let claims = cells.map(|(claim, _)| json!({"expression": claim}));
    let others = [
        json!({"statement": "1 < 2", "proof": "by decide"}),
        json!({"answer": "-1/2", "gold": -0.5}),
        json!({"expression": "1 = 2", "verdict": "VALID", "=b": 123_456_789_012_u64, "p": 0.5}),
    ];
    let rows = claims.iter().chain(&others).map(|row| format!("{row}\n"));
    scratch.write("rows", rows.collect::<String>());
    let manifest = printed(run(&scratch, "batch rows --out run -j1 --csv a.csv"), 0);
    let sheet = read(&scratch, "a.csv");
    assert!(
        sheet.starts_with("\u{feff}\"line\",\"expression\","),
        "{sheet}"
    );
    for ((_, cell), line) in cells.iter().zip(1..) {
        assert!(
            sheet.contains(&format!("\r\n\"{line}\",\"{cell}\",")),
            "{sheet}"
        );
    }
    let header = "\"fields.=b\",\"fields.p\",\"fields.verdict\"\r\n";
    assert!(sheet.contains(header), "{sheet}");
    assert!(
        sheet.ends_with("\"'123456789012\",\"0.5\",\"VALID\"\r\n"),
        "{sheet}"
    );

    let again = printed(run(&scratch, "batch a.csv --out again -j1"), 0);
    assert_eq!(again["digest"], manifest["digest"]);
    assert_eq!(again["counts"]["bad_rows"], 0);

    printed(
        run(
            &scratch,
            "batch rows --out run --csv b.csv --csv-separator semicolon",
        ),
        0,
    );
    let sheet = read(&scratch, "b.csv");
    assert!(
        sheet.contains(";\"'-0.5\";") && sheet.contains(";\"0,5\";"),
        "{sheet}"
    );
    let replay = printed(run(&scratch, "harness regression b.csv -j1"), 0);
    assert_eq!(replay["unchanged"], 16, "{replay}");
}

#[test]
fn a_sheet_has_the_input_s_separator_and_never_takes_its_place() {
    let rig = Rig::new();
    let rows = "id;expression\n1;pid\n";
    let input = rig.scratch.write("rows.csv", rows);
    let complaint = "both the input and the sheet";
    (rig.run("batch rows.csv --out run --csv ./rows.csv")).assert_failed(1, complaint);
    let mut piped = rig.command("batch - --out run --csv rows.csv");
    Run::of(piped.stdin(std::fs::File::open(input).unwrap())).assert_failed(1, complaint);
    (rig.run("batch rows.csv --out run --csv ledger.jsonl")).assert_failed(64, "must end in .csv");
    for command in ["batch rows.csv", "merge shard"] {
        let refused = rig.run(&format!("{command} --out run --csv nodir/x.csv"));
        refused.assert_failed(1, "cannot write nodir/x.csv: its folder does not exist");
    }
    assert!(!rig.scratch.path().join("run").exists());
    assert_eq!(read(&rig.scratch, "rows.csv"), rows);

    printed(rig.run("batch rows.csv --out run --csv run/results.csv"), 0);
    let sheet = read(&rig.scratch, "run/results.csv");
    assert!(
        sheet.contains("\r\n\"2\";\"1\";\"pid\";\"VALID\";"),
        "{sheet}"
    );
}

#[test]
fn a_sheet_alone_keeps_no_run_and_follows_an_edited_input() {
    let rig = Rig::new();
    let temporary = rig.scratch.path().join("temporary");
    std::fs::create_dir(&temporary).unwrap();
    for claim in ["pid 1", "pid 2"] {
        (rig.scratch).write("rows.csv", format!("expression\n{claim}\n"));
        let mut batch = rig.command("batch rows.csv --csv results.csv");
        printed(Run::of(batch.env("TMPDIR", &temporary)), 0);
        assert!(read(&rig.scratch, "results.csv").contains(claim));
    }
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
    rig.run("batch rows.csv").assert_failed(64, "--out <DIR>");

    let kept = "batch rows.csv --out run --csv results.csv";
    printed(rig.run(kept), 0);
    edit(&rig.scratch, "rows.csv", "pid 2", "pid 3");
    (rig.run(kept)).assert_failed(1, "the input has changed since the run in run");
}

#[test]
fn a_sheet_replaces_only_earlier_results() {
    let rig = Rig::new();
    rig.scratch.write("rows", "pid");
    let others: [&[u8]; 4] = [
        b"name,mark\nAnn,1\n",
        b"expression,verdict\n1 = 1,VALID\n",
        b"line,verdict,elapsed_ms,my notes\n1,VALID,3,ask Ann\n",
        b"\xe9\n",
    ];
    for content in others {
        let path = rig.scratch.write("keep.csv", content);
        for command in ["batch rows", "merge shard"] {
            let refused = rig.run(&format!("{command} --out run --csv keep.csv"));
            refused.assert_failed(1, "keep.csv exists and is not a sheet of results");
        }
        assert_eq!(std::fs::read(path).unwrap(), content);
    }
    assert!(rig.scratch.ledger_rows().is_empty());

    for content in ["", "line;verdict;elapsed_ms;fields.a\r\n1;VALID;3;b\r\n"] {
        rig.scratch.write("old.csv", content);
        printed(rig.run("batch rows --csv old.csv"), 0);
        assert!(read(&rig.scratch, "old.csv").contains("pid"));
    }
}
