//! `data add planetmath`, with made-up entries on a mirror of the test's own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;
use sha2::{Digest, Sha256};

use super::{User, ids};
use crate::support::{Run, files_under, gzip};

const WIDGETS: &str = r"\PMlinkescapeword{every}
Every \PMlinkname{round {\em widget}}{Widget} is 5\% \PMlinkescapetext{smooth}. % To do.

{\bf \emph{Proof:}} Polish it.";

fn entry(id: &str, title: &str, kind: &str, body: &str) -> (String, String) {
    let text = format!(
        r"\documentclass{{article}}
\pmcanonicalname{{{id}}}
\pmowner{{ada}}{{1}}
\pmtitle{{{title}}}
\pmauthor{{bo}}{{2}}
\pmtype{{{kind}}}
\pmsynonym{{{kind} of Quux}}{{{id}}}
\begin{{document}}
{body}
\end{{document}}"
    );
    (format!("00A05-{id}.tex"), text)
}

/// A repository's archive, and the digest of its entries.
fn repository(mut entries: Vec<(String, String)>) -> (Vec<u8>, String) {
    let hash = |text: &str| hex::encode(Sha256::digest(text));
    let mut archive = tar::Builder::new(Vec::new());
    let others = [("README.md".to_owned(), "No entry.".to_owned())];
    for (name, text) in entries.iter().chain(&others) {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        let added = archive.append_data(&mut header, format!("top/{name}"), text.as_bytes());
        added.unwrap();
    }
    entries.sort();
    let listing = (entries.iter()).map(|(name, text)| format!("{}  {name}\n", hash(text)));
    let archive = String::from_utf8(archive.into_inner().unwrap()).unwrap();
    (gzip(&archive), hash(&listing.collect::<String>()))
}

/// Serves each body at the paths that start so, until the tests end.
fn mirror(files: Vec<(&'static str, Vec<u8>)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let file = (files.iter()).find(|(path, _)| head[0].starts_with(&format!("GET {path}")));
            let (status, body) = file.map_or((404, &[][..]), |(_, body)| (200, body));
            let head = format!(
                "HTTP/1.0 {status} -\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            (&stream)
                .write_all(&[head.as_bytes(), body].concat())
                .unwrap();
        }
    });
    url
}

impl User {
    fn download(&self, url: &str, pins: Option<&str>) -> Run {
        let mut command = self.command();
        command.args(["data", "add", "planetmath", "--from", url]);
        if let Some(pins) = pins {
            command.arg("--pins").arg(self.0.write("pins", pins));
        }
        Run::of(command.env("no_proxy", "*"))
    }
}

#[test]
fn the_theorems_are_kept_with_their_credit_and_without_their_proofs() {
    let widgets = || entry("Widgets", "G\\\"{o}tz's widget theorem", "Theorem", WIDGETS);
    let long = format!("{}\n\n{}", "A gadget turns. ".repeat(100), "é".repeat(900));
    let (first, first_digest) = repository(vec![
        widgets(),
        entry("Widget", "widget", "Definition", "A widget is a thing."),
        entry(
            "Why",
            "proof of the widget theorem",
            "Proof",
            "See the widget.",
        ),
        entry(
            "Hope",
            "widget conjecture",
            "Conjecture",
            "No widget is round.",
        ),
    ]);
    let gadgets = entry("Gadgets", "gadget lemma", "Definition", &long);
    let (second, second_digest) = repository(vec![widgets(), gadgets]);
    let url = mirror(vec![
        ("/a/archive/c1.tar.gz", first),
        ("/b/archive/c2.tar.gz", second),
    ]);
    let pins = format!("\u{feff}# Mine.\r\na c1 {first_digest}\r\n\r\nb\tc2 {second_digest}");
    let user = User::new();
    let added = user.download(&url, Some(&pins)).json();
    assert_eq!(added["documents"], 2);
    assert!(added["credit"].as_str().unwrap().contains("CC BY-SA 3.0"));
    assert_eq!(
        user.run("data list").json()["data"][0]["credit"],
        added["credit"]
    );

    let found = user.search("Götz's theorem on widgets").json();
    assert_eq!(found["corpus"][0]["credit"], added["credit"]);
    assert_eq!(
        ["id", "statement", "slogan", "source"].map(|field| &found["candidates"][0][field]),
        [
            "Widgets",
            r"Every round {\em widget} is 5\% smooth.",
            "Theorem of Quux",
            "PlanetMath, by ada and bo, CC BY-SA 3.0, https://planetmath.org/widgets"
        ]
    );
    let cut = "A gadget turns. ".repeat(100) + "[…]";
    assert_eq!(
        user.search("gadget").json()["candidates"][0]["statement"],
        cut
    );
    assert_eq!(user.download(&url, Some(&pins)).json()["replaced"], false);
}

#[test]
fn a_theorem_after_the_proof_of_a_lemma_is_kept_or_its_loss_is_marked() {
    let nested = r"Lemma. \begin{proof}A\begin{proof}B\end{proof}C\end{proof}Theorem. Cogs turn.";
    let headed = "Lemma. Axles turn.\n\nProof. Push.\n\n{\\bf Theorem.} Wheels turn.";
    let (archive, digest) = repository(vec![
        entry("Cogs", "cogs", "Theorem", nested),
        entry("Wheels", "wheels", "Theorem", headed),
    ]);
    let (url, user) = (mirror(vec![("/a/", archive)]), User::new());
    user.download(&url, Some(&format!("a c {digest}"))).json();
    for (query, statement) in [
        ("cogs", "Lemma. Theorem. Cogs turn."),
        ("wheels", "Lemma. Axles turn. […]"),
    ] {
        let found = user.search(query).json();
        assert_eq!(found["candidates"][0]["statement"], statement);
    }
}

#[test]
fn a_download_that_is_not_the_pinned_one_changes_nothing() {
    let (archive, digest) = repository(vec![entry("Widgets", "widgets", "Theorem", WIDGETS)]);
    let url = mirror(vec![
        ("/cut/", archive[..archive.len() / 2].to_vec()),
        ("/portal/", b"<html>Please sign in.</html>".to_vec()),
        ("/00_General/", archive),
    ]);
    let user = User::new();
    let good = format!("00_General c {digest}\n");
    user.download(&url, Some(&good)).json();
    let stored = || {
        let files = files_under(&user.folder()).into_iter();
        json!(Vec::from_iter(
            files.map(|file| (fs::read(&file).unwrap(), file))
        ))
    };
    let before = stored();
    let wrong_digest = format!("its entries have the digest {digest}, not the pinned");
    user.download(&url, None).assert_failed(1, &wrong_digest);
    for (pin, cause) in [
        ("cut c 0", "not a whole tar archive"),
        ("portal c 0", "not a whole tar archive"),
        (
            "gone c 0",
            "gone/archive/c.tar.gz: the server has no such file",
        ),
        ("a,b,c", "line 2: expected REPOSITORY COMMIT DIGEST"),
    ] {
        let pins = good.clone() + pin;
        user.download(&url, Some(&pins)).assert_failed(1, cause);
    }
    user.download(&url, Some(""))
        .assert_failed(1, "pins, line 1: expected");
    assert_eq!(stored(), before);
    assert_eq!(ids(&user.search("round widgets").json()), ["Widgets"]);
}
