//! Host, Origin and the bearer token.

use super::client::{HttpServer, ping, verify};
use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

const VARIABLE: &str = "REI_CHECKER_HTTP_TOKEN";
const TOKEN: &str = "0123456789abcdef-for-tests";

#[test]
fn only_the_servers_own_names_pass_as_host_or_origin() {
    let scratch = Scratch::new();
    let names = [
        "--allow-host",
        "checker.example,proxy.example:8443,tls.example:443",
    ];
    let server = HttpServer::start(scratch.command(), &names);
    for name in [
        "localhost:1",
        "[::1]",
        "0.0.0.0:8750",
        "[::]:8750",
        "Checker.Example:80",
        "proxy.example:8443",
        "tls.example",
    ] {
        let origin = format!("https://{name}");
        let reply = server.post(&[("Host", name), ("Origin", &origin)], &ping());
        assert_eq!(reply.status, 200, "{name}");
    }
    for name in [
        "other.example",
        "localhost.example",
        "localhost@other.example",
        "sub.checker.example",
        "proxy.example:80",
        "proxy.example",
        "tls.example:8443",
        "",
    ] {
        let reply = server.post(&[("Host", name)], &verify("1 = 1"));
        reply.assert_refused(403, "--allow-host");
        let reply = server.post(&[("Origin", &format!("http://{name}"))], &verify("1 = 1"));
        reply.assert_refused(403, "Origin");
    }
    server
        .post(&[("Origin", "null")], &ping())
        .assert_refused(403, "Origin");
    let both = [("Host", "localhost"), ("Host", "other.example")];
    server.post(&both, &ping()).assert_refused(403, "Host");
    assert!(scratch.ledger_rows().is_empty());
}

#[test]
fn an_address_beyond_loopback_is_refused_without_a_token() {
    let scratch = Scratch::new();
    // Set aside for documentation, so that no machine could bind them even if the check failed.
    for address in ["192.0.2.1:0", "[2001:db8::1]:0", "[::ffff:192.0.2.1]:0"] {
        let run = scratch.run(&["mcp", "--http", address]);
        run.assert_failed(
            1,
            "is not a loopback address, so a bearer token is required",
        );
    }
}

#[test]
fn a_token_is_enforced_and_never_reaches_a_worker() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let mut command = scratch.command_with(&stand_in);
    command.env(VARIABLE, TOKEN);
    let server = HttpServer::start(command, &[]);
    let reply = server.post(&[], &verify("pid"));
    reply.assert_refused(401, "Authorization: Bearer");
    assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
    for wrong in [
        format!("Bearer {TOKEN}0"),
        format!("Bearer {}", &TOKEN[..20]),
        format!("Basic {TOKEN}"),
        TOKEN.into(),
        "Bearer".into(),
    ] {
        let reply = server.post(&[("Authorization", &wrong)], &verify("pid"));
        reply.assert_refused(401, "the bearer token is wrong");
    }
    assert!(scratch.ledger_rows().is_empty());
    let right = format!("bearer {TOKEN}");
    let reply = server.post(&[("Authorization", &right)], &verify("environment"));
    let environment = reply.content()["detail"].to_string();
    assert!(environment.contains("LEAN_NUM_THREADS") && !environment.contains(VARIABLE));
}

#[test]
fn a_token_file_outranks_the_variable_however_it_was_saved() {
    let scratch = Scratch::new();
    let text = format!("\u{feff}{TOKEN}\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [text.clone().into_bytes(), utf16] {
        scratch.write("token", content);
        let mut command = scratch.command();
        command.env(VARIABLE, "another-token-of-some-length");
        let server = HttpServer::start(command, &["--token-file", "token"]);
        let status = |token| {
            let header = format!("Bearer {token}");
            server.post(&[("Authorization", &header)], &ping()).status
        };
        assert_eq!(
            (status(TOKEN), status("another-token-of-some-length")),
            (200, 401)
        );
    }
}

#[test]
fn an_unusable_token_stops_the_start_and_is_not_shown() {
    let scratch = Scratch::new();
    for token in ["", "hunter2", "hunter2 and some more words"] {
        let mut command = scratch.command();
        let run = Run::of(command.args(["mcp", "--http", "0"]).env(VARIABLE, token));
        run.assert_failed(1, "the token in REI_CHECKER_HTTP_TOKEN must be one word");
        assert!(!run.stderr.contains("hunter2"));
    }
    let run = scratch.run(&["mcp", "--http", "0", "--token-file", "absent"]);
    run.assert_failed(1, "cannot read absent");
}
