//! The data folder: as it is, and where the user may only read it.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::{Value, json};

use super::copy;
#[cfg(any(feature = "funsearch", feature = "search"))]
use super::{assert_holds, fixture, values};
use crate::support::{Run, Scratch};

struct User(Scratch);

impl User {
    fn new() -> Self {
        let scratch = Scratch::new();
        copy("user", &scratch, &scratch.data_folder());
        Self(scratch)
    }

    /// One of each kind, after `prepare` has had its turn.
    fn writer_and_reader(prepare: impl Fn(&Self)) -> [Self; 2] {
        let [writer, reader] = [Self::new(), Self::new()];
        [&writer, &reader].into_iter().for_each(prepare);
        reader.chmod("a-w");
        let mut touch = Command::new("touch");
        touch
            .env("LC_ALL", "C")
            .arg(reader.0.data_folder().join("data/new"));
        Run::of(unprivileged(&mut touch)).assert_failed(1, "Permission denied");
        [writer, reader]
    }

    fn chmod(&self, mode: &str) {
        let run = Run::of(Command::new("chmod").args(["-R", mode]).arg(self.0.path()));
        assert_eq!(run.code, Some(0), "{run:?}");
    }

    #[track_caller]
    fn ask(&self, arguments: &[&str]) -> Value {
        let run = Run::of(unprivileged(self.0.command_at_home().args(arguments)));
        assert_eq!(run.code, Some(0), "{run:?}");
        run.json()
    }
}

impl Drop for User {
    fn drop(&mut self) {
        self.chmod("u+w");
    }
}

/// Holds root to the permission bits too. Any other user has nothing to give up.
fn unprivileged(command: &mut Command) -> &mut Command {
    let give_up = || {
        #[cfg(target_os = "linux")]
        {
            const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
            // SAFETY: the call takes no pointers.
            unsafe { libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) };
        }
        Ok(())
    };
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(give_up) }
}

#[cfg(feature = "search")]
#[test]
fn every_document_and_finding_is_found_with_or_without_the_stored_index() {
    use crate::support::files_under;

    let files = files_under(&fixture("user/data"));
    let named = |part: &str| {
        let files = files
            .iter()
            .filter(|it| it.file_name().unwrap().to_str().unwrap().starts_with(part));
        files.flat_map(|file| values(file)).collect::<Vec<_>>()
    };
    let (documents, findings) = (named("documents"), named("finding-"));
    assert_eq!((documents.len(), findings.len()), (3, 4));
    let as_after_an_upgrade = |user: &User| {
        let files = files_under(&user.0.data_folder());
        let meta = files.iter().find(|file| file.ends_with("meta.json"));
        std::fs::remove_dir_all(meta.unwrap().parent().unwrap()).unwrap();
    };
    let users = [
        User::writer_and_reader(|_| ()),
        User::writer_and_reader(as_after_an_upgrade),
    ];
    for user in users.iter().flatten() {
        for mut stored in documents.iter().chain(&findings).cloned() {
            stored.as_object_mut().unwrap().remove("format");
            let found = user.ask(&["search", "existing", stored["statement"].as_str().unwrap()]);
            assert_holds(&found["candidates"][0], &stored);
            assert_eq!(found["note"], Value::Null);
        }
        let plan = user.ask(&["search", "directive", "Find a basis of the matroid."]);
        assert_eq!(plan["named_results"][0]["id"], "basis");
        let listed = user.ask(&["data", "list"]);
        let listed = listed["data"].as_array().unwrap().last().unwrap();
        assert_holds(listed, &json!({"findings": 4, "proved": 2}));
    }
    for finding in findings {
        let statement = finding["statement"].as_str().unwrap();
        let again = users[0][0].ask(&[
            "search",
            "add-finding",
            statement,
            "--slogan=s",
            "--source=s",
        ]);
        assert_holds(&again, &json!({"duplicate": true, "id": finding["id"]}));
    }
}

#[cfg(feature = "numeric")]
#[test]
fn the_oeis_index_gives_each_kind_of_match() {
    let powers: Vec<_> = (0..210i128).map(|n| n.pow(9) - 1000).collect();
    let steps = powers[150..160].windows(2).map(|pair| pair[1] - pair[0]);
    let parity = (0..30u32).map(|n| (n.count_ones() % 2 * 3).into());
    let power = "a(n) = n^9 - 1000.";
    let cases: [(Vec<i128>, _); 4] = [
        (powers[1..5].into(), json!(["A000001", power, "exact", 1])),
        (
            powers[190..].into(),
            json!(["A000001", power, "extended", 190]),
        ),
        (steps.collect(), json!(["A000001", power, "summed", 151])),
        (
            parity.collect(),
            json!(["A000002", "Parité of the binary digits.", "scaled", 0]),
        ),
    ];
    for user in User::writer_and_reader(|_| ()) {
        for (terms, expected) in &cases {
            let terms: Vec<_> = terms.iter().map(i128::to_string).collect();
            let best = user.ask(&["numeric", "sequence", &terms.join(",")])["matches"][0].take();
            let found = json!([best["a_number"], best["name"], best["kind"], best["offset"]]);
            assert_eq!(&found, expected);
        }
    }
}

#[cfg(feature = "funsearch")]
#[test]
fn archives_keep_their_programs_and_each_earns_its_score_again() {
    for (problem, file) in [
        ("cap_set", "cap_set-4"),
        ("online_bin_packing", "online_bin_packing"),
    ] {
        let stored = values(&fixture(&format!("user/funsearch/{file}.json"))).remove(0);
        let elites = stored["elites"].as_array().unwrap();
        assert_eq!(elites.len(), 2);
        let [writer, reader] = User::writer_and_reader(|user| {
            user.0
                .write("best.py", elites[0]["program"].as_str().unwrap());
        });
        let status = reader.ask(&["funsearch", "status", problem]);
        assert_holds(&status, &json!({"elites": elites, "n_registered": 2}));
        let run = |user: &User, action| {
            user.ask(&["funsearch", action, problem, "best.py", "--timeout-s=50"])
        };
        assert_eq!(run(&reader, "evaluate")["score"], elites[0]["score"]);
        let tie = json!({"accepted": false, "cell": elites[0]["cell"], "n_registered": 3});
        assert_holds(&run(&writer, "register"), &tie);
    }
}
