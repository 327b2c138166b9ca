//! The real judge on its own, handed declarations that no honest prover would send.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Scratch;

/// Declarations in the form that `Judge/Decode.lean` reads.
#[derive(Default)]
struct Rows {
    rows: Vec<Value>,
    names: usize,
    terms: usize,
}

impl Rows {
    fn name(&mut self, dotted: &str) -> usize {
        dotted.split('.').fold(0, |parent, part| {
            self.rows.push(json!(["name", parent, part]));
            self.names += 1;
            self.names
        })
    }

    fn constant(&mut self, name: &str) -> usize {
        let name = self.name(name);
        self.rows.push(json!(["const", name, []]));
        self.terms += 1;
        self.terms - 1
    }

    /// Each line is a kind, a name, and the constants that are its type and its value.
    fn of(lines: &[&str]) -> String {
        let mut rows = Self::default();
        for line in lines {
            let words: Vec<_> = line.split(' ').collect();
            let mut row = vec![json!(words[0]), json!(rows.name(words[1])), json!([])];
            row.extend(words[2..].iter().map(|name| json!(rows.constant(name))));
            row.extend((words[0] == "def").then_some(json!(1)));
            rows.rows.push(row.into());
        }
        Value::from(rows.rows).to_string()
    }
}

struct Judge(Child, BufReader<ChildStdout>);

impl Judge {
    fn start() -> Self {
        let harness = Scratch::new().run(&["doctor"]).json()["harness"].take();
        let binary = Path::new(harness["binary"].as_str().unwrap());
        let mut command = Command::new(binary);
        command.args(["--sysroot", harness["sysroot"].as_str().unwrap()]);
        command.arg("--prelude");
        command.arg(binary.parent().unwrap().with_file_name("lib/lean"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut judge = Self(child, output);
        assert_eq!(judge.next()["type"], "ready");
        judge
    }

    fn next(&mut self) -> Value {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn rule(&mut self, statement: &str, declarations: &str) -> Value {
        let request = json!({
            "type": "judge", "id": 1, "statement": statement, "declarations": declarations,
            "context": "def Goal : Prop := False\ntheorem aid : False := by omega",
        });
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        self.next()
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn forged_declarations_are_rejected_for_what_they_are() {
    let mut judge = Judge::start();
    let trivial = "theorem submitted_theorem True True.intro";
    let honest = judge.rule("True", &Rows::of(&[trivial]));
    assert_eq!(honest["proof_status"], "VERIFIED_PROOF", "{honest}");

    let from_key = "theorem submitted_theorem Goal key";
    let forgeries: [(&[&str], &str); 12] = [
        (&[], "`submitted_theorem` is not proved"),
        (&["axiom submitted_theorem Goal"], "is not proved"),
        (&[trivial], "is not a proof of its statement"),
        (&["axiom key False", from_key], "`key` is not permitted"),
        (
            &["theorem key False True.intro", from_key],
            "`key` is not a",
        ),
        (&["opaque key False True.intro", from_key], "`key` is not a"),
        (&["theorem key False key", from_key], "not pass the kernel"),
        (&["theorem key False sorryAx", from_key], "has a hole"),
        (&["theorem key False lcProof", from_key], "unsafe"),
        (
            &["theorem key False Lean.reduceBool", from_key],
            "trusts the compiler",
        ),
        (&["def Goal Nat True", trivial], "defined differently"),
        (
            &["theorem submitted_theorem Goal aid"],
            "`aid` is not proved",
        ),
    ];
    for (forged, reason) in forgeries {
        let ruling = judge.rule("Goal", &Rows::of(forged));
        assert_eq!(ruling["proof_status"], "REJECTED", "{forged:?}: {ruling}");
        let detail = ruling["detail"].as_str().unwrap();
        assert!(detail.contains(reason), "{forged:?}: {ruling}");
    }

    for malformed in ["", "{}", r#"[["app",0,0]]"#, r#"[["var",99999999999]]"#] {
        let ruling = judge.rule("Goal", malformed);
        assert_eq!(ruling["proof_status"], "UNDETERMINED", "{ruling}");
        let detail = ruling["detail"].as_str().unwrap();
        assert!(detail.contains("cannot be read"), "{ruling}");
    }
}
