//! CSV, gzip, JSON arrays and Parquet as the input of `batch`.
//!
//! The fixtures hold the rows of `rows.jsonl`. Each is named for the library that wrote it, except
//! that pyarrow wrote `nested` and `bomb`, and Python's `csv` wrote those in Excel's forms.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::{Rig, column, in_repository, printed, read, run};
use crate::support::{Run, Scratch};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/fixtures/tables").join(name)).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_each_library_writes_has_the_digest_of_the_json_lines() {
    let scratch = Scratch::new();
    let batch = |name: &str| {
        scratch.write(name, fixture(name));
        printed(
            run(&scratch, &format!("batch {name} --out {name}.run -j1")),
            0,
        )
    };
    let digest = batch("rows.jsonl")["digest"].take();
    let verdicts = json!(["VALID", "INVALID", "VALID", "VALID", "VALID"]);
    assert_eq!(column(&scratch, "rows.jsonl.run", "verdict"), verdicts);
    for (name, format) in [
        ("excel.csv", "csv"),
        ("excel-de.csv", "csv"),
        ("excel-unicode.txt", "csv"),
        ("pandas.csv", "csv"),
        ("pandas.jsonl.gz", "jsonl"),
        ("python.json", "json"),
        ("datasets.parquet", "parquet"),
        ("pandas.parquet", "parquet"),
        ("polars.parquet", "parquet"),
        ("nested.parquet", "parquet"),
    ] {
        let manifest = batch(name);
        assert_eq!(manifest["digest"], digest, "{name}");
        assert_eq!(manifest["input"]["format"], format, "{name}");
    }
    let nested = read(&scratch, "nested.parquet.run/results.jsonl");
    let carried = r#""messages":[{"role":"user","content":"∀"}],"big":18446744073709551615,"price":"1.50","day":"2026-01-02","image":{"bytes":4},"nothing":null,"scores":{"z":1,"a":2}}}"#;
    assert_eq!(nested.matches(carried).count(), 5, "{nested}");
}

#[test]
fn a_table_is_known_by_its_content_alone() {
    let rig = Rig::new();
    let clean = "{\"expression\":\"pid a, b; c\"}\n{\"expression\":\"pid ∀\"}\n";
    let digest = |form: &[u8], number: usize| {
        let mut command = rig.command(&format!("batch - --out {number}"));
        printed(Run::with_stdin(&mut command, form), 0)["digest"].take()
    };
    let expected = digest(clean.as_bytes(), 0);
    let forms = [
        "id,expression\n1,\"pid a, b; c\"\n2,pid ∀",
        "\u{feff}sep=;\r\nid;EXPRESSION\r\n1;\"pid a, b; c\"\r\n2;pid ∀\r\n;\r\n",
        ",\r\r expression ,note\r\"pid a, b; c\",\"x\ry\"\r\r'pid ∀,\r",
        "expression\tnote, long; 1\npid a, b; c\t\npid ∀\t\n",
        "id| expression| note\n1| pid a, b; c| \n2| pid ∀| x",
        // One column, where a spreadsheet quotes only its own separator.
        "Expression\npid a, b; c\n\"pid ∀\"\n",
        "[{\"expression\":\"pid a, b; c\"},\r\n {\"expression\":\"pid ∀\"}]",
    ];
    let forms = forms.map(|form| [form.into(), gzip(form.as_bytes())]);
    for (form, number) in forms.iter().flatten().zip(1..) {
        assert_eq!(digest(form, number), expected, "form {number}");
    }

    let scratch = Scratch::new();
    scratch.write("claims", "|answer| ≥ 0\n");
    let manifest = printed(run(&scratch, "batch claims --out run -j1"), 0);
    assert_eq!(manifest["input"]["format"], "lines");
}

#[test]
fn no_claim_is_checked_in_part_or_without_its_quotation_marks() {
    let rig = Rig::new();
    let rows = [
        ("1,pid a, b,,", "row 2: its cells are 5 and the header's 4"),
        ("2,pid a, b", "row 3: its cells are 3 and the header's 4"),
        ("3,pid a, b,note", "row 4: column 4 has text but no header"),
        (
            "4,\"pid\" = \"a\",,",
            "row 5: a quotation mark starts a cell",
        ),
        ("\n5,\"pid\nx\"\"\",\"a\nb\",,", "row 7: its cells are 5"),
        ("6,,note,", "row 8: the `expression` cell is empty"),
        ("7,pid \"a\",,", ""),
        ("7, \"pid a, b\",", "row 10: a quotation mark starts a cell"),
        ("8,\"pid cut sh", "row 11: a quotation mark starts a cell"),
    ];
    let text = rows.map(|(row, _)| row).join("\n");
    (rig.scratch).write("rows.csv", format!("id,expression,note,\n{text}"));
    printed(rig.run("batch rows.csv --out run"), 0);
    let details = column(&rig.scratch, "run", "detail");
    for (row, (_, cause)) in rows.iter().enumerate() {
        assert!(details[row].as_str().unwrap().contains(cause), "{details}");
    }
    let asked = rig.scratch.ledger_rows();
    assert_eq!(asked.len(), 1, "{asked:?}");
    assert_eq!(asked[0]["expression_normalized"], "pid \"a\"");
}

#[test]
fn a_table_that_cannot_be_trusted_starts_no_run() {
    let rig = Rig::new();
    let (packed, parquet) = (fixture("pandas.jsonl.gz"), fixture("polars.parquet"));
    let endless = format!("expression\npid\n\"{}", "1".repeat(17 << 20));
    let unmarked = "expression\npid\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    // A list whose items do not repeat, on which the library panics.
    let mut unsound = fixture("nested.parquet");
    let list = unsound.windows(7).position(|it| it == b"\x04\x18\x04list");
    unsound[list.unwrap()] = 2;
    let files: [(_, Vec<u8>, _); 16] = [
        (
            "a.csv",
            b"expression\npid\npid \xd7\n".into(),
            "row 3 is neither UTF-8",
        ),
        (
            "b.csv",
            unmarked.collect(),
            "neither UTF-8 nor UTF-16 with a byte order mark",
        ),
        (
            "c.csv",
            "expression\npid\n\"pid\npid\n".into(),
            "row 3: a quotation mark",
        ),
        ("d.csv", endless.into(), "longer than the limit"),
        (
            "e.csv",
            "expression,context,context\npid,a,\n".into(),
            "two columns are named `context`",
        ),
        (
            "f.csv",
            "expression,Expression\npid 1,pid 2\n".into(),
            "may be `expression`",
        ),
        (
            "g.csv",
            "Homework,\nid,expression\n1,pid\n".into(),
            "delete any title",
        ),
        ("h.csv", "id,expression\r\n,\r\n".into(), "has no rows"),
        (
            "i.csv",
            b"PK\x03\x04\x14\0".into(),
            "save the sheet as \"CSV UTF-8\"",
        ),
        ("j.zst", b"\x28\xb5\x2f\xfd\0".into(), "stored as zstd"),
        (
            "k.json",
            "[{\"expression\": \"pid\"},\n".into(),
            "starts as a JSON array",
        ),
        (
            "l.gz",
            packed[..packed.len() - 4].into(),
            "damaged or cut short",
        ),
        (
            "m.gz",
            gzip(&[b'\n'; 1 << 20]).repeat(10_000),
            "over 200 times its size",
        ),
        (
            "n.parquet",
            parquet[..parquet.len() - 4].into(),
            "it is damaged",
        ),
        (
            "o.parquet",
            fixture("bomb.parquet"),
            "over 200 times its size",
        ),
        ("p.parquet", unsound, "cannot read p.parquet: it is damaged"),
    ];
    for (name, content, complaint) in files {
        rig.scratch.write(name, content);
        (rig.run(&format!("batch {name} --out run"))).assert_failed(1, complaint);
        assert!(!rig.scratch.path().join("run").exists());
    }
    let words = rig.run("batch p.parquet --out run").stderr;
    assert!(
        words.contains("Invalid list type") && !words.contains("panicked"),
        "{words}"
    );

    let long = fs::File::options()
        .write(true)
        .open(rig.scratch.path().join("k.json"));
    long.unwrap().set_len(257 << 20).unwrap();
    (rig.run("batch k.json --out run")).assert_failed(1, "a JSON array may have 256 MiB");
}

#[test]
fn cells_are_never_run_together_as_one_claim() {
    let rig = Rig::new();
    let tables = [
        "expression\tscore [-1..1]\npid\t-1",
        "Expression:\tscore\npid\t-1",
        "expression,time [ms]\npid,350",
        "p < 0.05; ＥＸＰＲＥＳＳＩＯＮ\n1; pid",
    ];
    for (folder, text) in tables.iter().enumerate() {
        rig.scratch.write("rows", text);
        printed(rig.run(&format!("batch rows --out {folder}")), 0);
        let claims = column(&rig.scratch, &folder.to_string(), "expression");
        assert_eq!(claims, json!(["pid"]), "{text}");
    }
    let guessed = "guessed to be a table, which --format lines overrides";
    for (text, complaint) in [
        ("Claim\tScore\npid\t-1", "line 1: a tab parts it"),
        ("Task,Score\npid 2,350", "none of [`Task`, `Score`]"),
        ("#; Task; time (s)\n1; pid; 2", guessed),
        ("Task,p<0.05\npid 2,350", guessed),
        ("| Task | Score |\n| pid | 1 |", guessed),
        ("Homework\nid,expression\n1,pid", "delete any title"),
        ("answer | n\n2 | n", guessed),
    ] {
        rig.scratch.write("rows", text);
        rig.run("batch rows --out none").assert_failed(1, complaint);
    }
    rig.scratch.write("rows", "1\tpid\n2\tpid 4\t-1");
    printed(rig.run("batch rows --out guessed"), 0);
    let claims = |folder| column(&rig.scratch, folder, "expression");
    assert_eq!(claims("guessed"), json!(["pid", null]));
    printed(rig.run("batch rows --out told --format lines"), 0);
    assert_eq!(claims("told"), json!(["pid", "pid 4\t-1"]));
}

#[test]
fn a_first_line_that_only_resembles_a_table_starts_none() {
    let scratch = Scratch::new();
    let texts = [
        "answer | 12\n2 | 12",
        "for all naturals n, answer, n divides n\n∀ n : ℕ, n = n",
        "∀ answer, answer = 1\nmax(1, answer, 2) = 2",
        "max(1, answer, 2) = 2\nmax(1, 2) = 2",
        "Homework, week one\n1 = 1",
    ];
    for (folder, text) in texts.iter().enumerate() {
        scratch.write("rows", text);
        let manifest = printed(run(&scratch, &format!("batch rows --out {folder} -j1")), 0);
        assert_eq!(manifest["input"]["format"], "lines", "{text}");
    }

    let (rig, row) = (Rig::new(), json!({"expression": "pid"}));
    rig.scratch.write("a.jsonl", format!("[{row}]\n{row}\n"));
    printed(rig.run("batch a.jsonl --out a"), 0);
    assert_eq!(
        column(&rig.scratch, "a", "expression"),
        json!([null, "pid"])
    );
    assert!(read(&rig.scratch, "a/results.jsonl").contains("--format json"));
    rig.scratch.write("b.jsonl", format!("[{row},\n{row}]\n"));
    let manifest = printed(rig.run("batch b.jsonl --out b"), 0);
    assert_eq!(manifest["input"]["format"], "json");
}

#[test]
fn a_column_named_claim_serves_only_where_nothing_else_does() {
    let rig = Rig::new();
    let batch = |rows: &str| {
        rig.scratch.write("rows.csv", rows);
        rig.run("batch rows.csv --csv out.csv")
    };
    let digest = |rows| printed(batch(rows), 0)["digest"].take();
    let expected = digest("expression\npid 1");
    for rows in [
        "Student,Claim\nAnn,pid 1",
        "claim,answer\npid 1,yes",
        "claim,expression\npid 2,pid 1",
    ] {
        assert_eq!(digest(rows), expected, "{rows}");
    }
    batch("claim,expression\npid 1,").assert_failed(1, "the `expression` cell is empty");
    digest("Student,Claim\nAnn,pid 1\nBen,");
    assert!(read(&rig.scratch, "out.csv").contains("row 3: the `claim` cell is empty"));
    batch("pid 1\n\"pid a, b\"").assert_failed(1, "add a first row that says `expression`");
}

#[test]
fn statements_with_no_proofs_come_with_the_flag_that_decides_them() {
    let scratch = Scratch::new();
    scratch.write("rows.csv", "Statement\n2+2=4\n");
    let (batch, flag) = (
        "batch rows.csv --csv out.csv",
        "--expression-field statement",
    );
    let examined = run(&scratch, batch);
    assert!(examined.stderr.contains(flag), "{examined:?}");
    let decided = run(&scratch, &format!("{batch} {flag}"));
    assert_eq!(decided.stderr, "");
    assert_eq!(printed(decided, 0)["counts"]["verdicts"]["VALID"], 1);
}

#[test]
fn a_sheet_with_semicolons_is_told_how_its_numbers_were_read() {
    let rig = Rig::new();
    let claims = ["12.500", "0.125 1,5 1,500,000 1234.567", "1,500."];
    let batch = |name: &str, separator: char| {
        let rows = claims.map(|claim| format!("\"pid {claim}\"{separator}x\n"));
        (rig.scratch).write(name, format!("expression{separator}y\n{}", rows.concat()));
        rig.run(&format!("batch {name} --out {name}.run"))
    };
    let (plain, continental) = (batch("a.csv", ','), batch("b.csv", ';'));
    assert_eq!(plain.stderr, "");
    let remark = "1,500 as 1500; check row 2 (12.500), row 4 (1,500)\n";
    assert!(continental.stderr.ends_with(remark), "{continental:?}");
    assert_eq!(continental.json()["digest"], plain.json()["digest"]);
}
