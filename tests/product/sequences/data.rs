//! Adding, listing and removing the index, and what happens to a bad file or a damaged index.

use std::fs;

use serde_json::json;

use super::{User, ask, gzip, line, matches};
use crate::mcp::client::text;

const RUN: [i32; 4] = [5, -3, 8, 0];

#[test]
fn a_running_server_follows_the_index_as_it_comes_changes_and_goes() {
    let user = User::new();
    let mut server = user.server();
    let absent = ask(&mut server, &RUN);
    assert_eq!(
        (&absent["available"], matches(&absent).len()),
        (&json!(false), 0)
    );
    let note = absent["note"].as_str().unwrap();
    assert!(note.starts_with("not available") && note.contains("rei-checker data add oeis"));
    let run = user.run("numeric sequence 1 2 3 4");
    assert_eq!((run.json(), run.code), (absent.clone(), Some(1)));
    assert_eq!(user.run("data list").json(), json!({"data": []}));

    for number in [1, 2] {
        user.add(&[line(number, &RUN)]);
        assert_eq!(
            matches(&ask(&mut server, &RUN)),
            [format!("A00000{number} exact 0")]
        );
    }
    let listed = &user.run("data list").json()["data"][0];
    assert_eq!(
        (&listed["kind"], &listed["sequences"]),
        (&json!("oeis"), &json!(1))
    );
    for removed in [true, false] {
        assert_eq!(user.run("data remove oeis").json()["removed"], removed);
    }
    assert_eq!(ask(&mut server, &RUN), absent);
}

#[test]
fn other_sequences_replace_the_index_only_when_that_is_asked_for() {
    let user = User::new();
    user.0.write("terms", line(1, &RUN));
    user.0.write("names", "A000001 A run.\n");
    user.0.write("other", line(2, &RUN));
    let add = |words: &str| user.run(&format!("data add oeis {words}"));
    let found = || user.run("numeric sequence 5 -3 8 0").json()["matches"][0].take();
    let refusal = "another OEIS index is stored; give --replace";
    for _ in 0..2 {
        assert_eq!(add("terms names").json()["names"], 1);
    }
    for words in ["terms", "other"] {
        add(words).assert_failed(1, refusal);
    }
    assert_eq!(found()["name"], "A run.");
    let index = add("other --replace").json()["path"].take();
    assert_eq!(found()["a_number"], "A000002");

    // A later release's index is worth keeping, and a damaged one is not.
    let index = index.as_str().unwrap();
    let whole = fs::read(index).unwrap();
    fs::write(index, [&whole[..8], &[2], &whole[9..]].concat()).unwrap();
    add("terms").assert_failed(1, refusal);
    fs::write(index, &whole[..whole.len() - 1]).unwrap();
    assert_eq!(add("terms").json()["sequences"], 1);
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_the_old_index_stays() {
    let user = User::new();
    let index = user.add(&[line(1, &RUN)]);
    let before = fs::read(&index).unwrap();
    let packed = gzip(&(2..500).map(|n| line(n, &RUN)).collect::<String>());
    let bomb = gzip(&(" ".repeat(100_000) + "\n")).repeat(10_000);
    let long = format!("A000002 ,{}", "1,".repeat(600_000));
    for (content, cause) in [
        (&packed[..packed.len() - 4], "cannot read bad"),
        (&bomb, "over 200 times its size"),
        (b"", "bad lists no sequence"),
        (b"<!DOCTYPE html>", "line 1: expected an A-number"),
        (
            b"A000002 ,1,2,\nA000003 ,1,2",
            "line 2: the terms do not end with a comma",
        ),
        (b"# terms\nA000002 ,1,2.5,", "line 2: expected terms"),
        (b"A000002 ,1,,2,", "line 1: expected terms"),
        (b"A000002 The name of a sequence.", "line 1: expected terms"),
        (
            b"A000002 ,1,\nA000002 ,2,",
            "line 2: A000002 was listed before",
        ),
        (
            b"# terms\rA000002 ,1,\r",
            "line 1: lines must end with LF or CRLF",
        ),
        (long.as_bytes(), "line 1: a line may hold 1 MiB"),
    ] {
        user.0.write("bad", content);
        user.run("data add oeis bad").assert_failed(1, cause);
    }
    user.run("data add oeis absent")
        .assert_failed(1, "cannot read absent");
    user.run("data add oeis stripped.gz stripped.gz")
        .assert_failed(1, "expected a name");
    assert_eq!(fs::read(&index).unwrap(), before);

    // What an interrupted `data add` leaves is ignored, and then cleared.
    let partial = index.with_extension("partial");
    fs::write(&partial, &before[..20]).unwrap();
    assert_eq!(
        user.run("numeric sequence 5 -3 8 0").json()["identified"],
        true
    );
    user.add(&[line(2, &RUN)]);
    assert!(!partial.exists());
}

#[test]
fn an_unpacked_file_saved_on_windows_gives_the_same_index() {
    let user = User::new();
    let lines = [line(1, &RUN), line(2, &[7]), line(3, &[0; 0])];
    let index = user.add(&lines);
    let clean = fs::read(&index).unwrap();
    let text = format!("\u{feff}{}{}\n{}", lines[2], lines[0], lines[1]).replace('\n', " \r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [text.clone().into_bytes(), utf16] {
        user.0.write("stripped", content);
        assert_eq!(user.run("data add oeis stripped").json()["sequences"], 3);
        assert_eq!(fs::read(&index).unwrap(), clean);
    }
}

#[test]
fn any_damage_to_the_index_is_an_error_that_names_the_cure() {
    let user = User::new();
    let index = user.add(&[line(1, &RUN)]);
    let whole = fs::read(&index).unwrap();
    let mut server = user.server();
    assert_eq!(ask(&mut server, &RUN)["identified"], true);
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        // The shorter first: a write within one tick of the clock leaves the file's times alone.
        for damaged in [&whole[..place], &flipped] {
            fs::write(&index, damaged).unwrap();
            let result = server.call("identify_sequence", json!({"terms": RUN}));
            assert_eq!(result["isError"], true, "byte {place}: {result}");
            assert!(text(&result, 0).contains("rei-checker data add oeis"));
        }
    }
    user.run("data list")
        .assert_failed(1, "the OEIS index is damaged");
    fs::write(&index, [&whole[..8], &[2], &whole[9..]].concat()).unwrap();
    user.run("data list").assert_failed(1, "has format 2");
    user.add(&[line(1, &RUN)]);
    assert_eq!(ask(&mut server, &RUN)["identified"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn checking_the_index_does_not_keep_it_in_memory() {
    let user = User::new();
    let lines = (1..=6000).map(|number| line(number, &[number, 1, 2, 3]));
    let names = (1..=6000).map(|number| format!("A{number:06} {}\n", "x".repeat(4000)));
    user.0.write("stripped", lines.collect::<String>());
    user.0.write("names", names.collect::<String>());
    let added = user.run("data add oeis stripped names").json();
    let mut server = user.server();
    assert_eq!(
        matches(&ask(&mut server, &[7, 1, 2, 3])),
        ["A000007 exact 0"]
    );
    let maps = fs::read_to_string(format!("/proc/{}/smaps", server.id())).unwrap();
    let (_, mapping) = maps.split_once("oeis.index").unwrap();
    let mut words = mapping
        .split_whitespace()
        .skip_while(|word| *word != "Rss:");
    let resident: u64 = words.nth(1).unwrap().parse().unwrap();
    assert!(
        resident * 1024 < added["bytes"].as_u64().unwrap() / 2,
        "{resident} KiB"
    );
}
