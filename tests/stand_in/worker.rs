//! A worker that speaks the harness's protocol and misbehaves on request. It decides nothing.
//!
//! The "claim" is an action, and `detail` says how it went. A file named `startup` in the prelude
//! folder holds an action to take instead of greeting. Built by `mod.rs` with plain `rustc`.
//!
//! A prover's action is the proof. A judge's is the statement, with `@` for the declarations.
//! Of `first ; second`, a prover takes the second when it may not leave the kernel to the judge.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, process, thread};

unsafe extern "C" {
    fn kill(process: i32, signal: i32) -> i32;
    fn setsid() -> i32;
    fn setpgid(process: i32, group: i32) -> i32;
    fn fcntl(descriptor: i32, command: i32, ...) -> i32;
    fn getrlimit(resource: i32, limit: *mut [u64; 2]) -> i32;
    fn setrlimit(resource: i32, limit: *const [u64; 2]) -> i32;
    fn mmap(at: usize, bytes: usize, protection: i32, flags: i32, file: i32, offset: i64) -> isize;
    #[cfg(target_os = "linux")]
    fn prctl(option: i32, ...) -> i32;
    #[cfg(target_os = "linux")]
    fn ptrace(request: i32, ...) -> i64;
}

const GREETING: &str = r#"{"type":"ready","protocol":1,"lean_version":"0.0.0"}"#;
const RLIMIT_CORE: i32 = 4;

fn main() {
    let (sender, lines) = channel();
    let prelude = env::args().nth(4).unwrap_or_default();
    match fs::read_to_string(format!("{prelude}/startup")) {
        Ok(action) => drop(act(&action, "0", &lines)),
        Err(_) => println!("{GREETING}"),
    }
    // Unlike the harness, this does not exit at the end of input while it is busy.
    thread::spawn(move || {
        for line in io::stdin().lock().lines() {
            sender.send(line.unwrap()).unwrap();
        }
    });
    while let Ok(line) = lines.recv() {
        let field = |name: &str| {
            line.split_once(&format!("\"{name}\":\""))?
                .1
                .split('"')
                .next()
        };
        let Some(action) = ["expression", "proof", "statement"]
            .into_iter()
            .find_map(field)
        else {
            continue;
        };
        let action = match action.split_once(" ; ") {
            Some((_, second)) if line.contains(r#""leave_to_judge":false"#) => second,
            Some((first, _)) => first,
            None => action,
        };
        let action = match field("declarations") {
            Some(declarations) => action.replace('@', declarations),
            None => action.into(),
        };
        let id = line
            .rsplit_once(r#""id":"#)
            .unwrap()
            .1
            .trim_end_matches('}');
        if let Some(detail) = act(&action, id, &lines) {
            println!(r#"{{"type":"verdict","id":{id},"verdict":"VALID","detail":{detail:?}}}"#);
        }
    }
}

/// The detail to reply with, unless the action has replied in its own way.
fn act(action: &str, id: &str, lines: &Receiver<String>) -> Option<String> {
    let (verb, object) = action.split_once(' ').unwrap_or((action, ""));
    let pause = || Duration::from_millis(object.parse().unwrap());
    match verb {
        "pid" => {}
        "environment" => {
            let names: Vec<_> = env::vars().map(|(name, _)| name).collect();
            return Some(names.join(" "));
        }
        "work" if lines.recv_timeout(pause()).is_ok() => {
            println!(r#"{{"type":"cancelled","id":{id}}}"#);
            return None;
        }
        "work" => {}
        "answer-when-cancelled" => drop(lines.recv()),
        "wait-for" => {
            while !fs::exists(object).unwrap() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        "hang" => loop {
            thread::park();
        },
        "greet-after" => {
            thread::sleep(pause());
            println!("{GREETING}");
        }
        "greet-and" => {
            println!("{GREETING}");
            return act(object, id, lines);
        }
        "say" => {
            let line = object.replace('\'', "\"").replace('#', id);
            println!("{}", line.replace('$', &process::id().to_string()));
            return None;
        }
        "mutter" => eprintln!("{object}"),
        "exit-unless" if fs::exists(object).unwrap() => {}
        "exit" | "exit-unless" => {
            eprintln!("{object}");
            process::exit(3);
        }
        "abort" => {
            eprintln!("{}\n{object}", "noise ".repeat(200_000));
            process::abort();
        }
        "flood" => loop {
            io::stdout().write_all(&[b'x'; 8192]).unwrap();
        },
        "try" => {
            let (what, target) = object.split_once(' ').unwrap_or((object, ""));
            return Some(match attempt(what, target) {
                Ok(()) => "done".into(),
                Err(error) => format!("refused: {}", error.raw_os_error().unwrap()),
            });
        }
        _ => panic!("unknown action {action}"),
    }
    Some(process::id().to_string())
}

fn attempt(what: &str, target: &str) -> io::Result<()> {
    let number = || target.parse::<i32>().unwrap();
    let map = |flags| {
        let anonymous = if cfg!(target_os = "linux") {
            0x20
        } else {
            0x1000
        };
        let no_reserve = 0x4000;
        // In pieces and untouched, so that the machine itself need not have the memory.
        (0..number()).try_for_each(|_| {
            c(unsafe { mmap(0, 1 << 30, 3, flags | anonymous | no_reserve, -1, 0) } as i64)
        })
    };
    match what {
        "read" => File::open(target)?.read(&mut [0]).map(drop),
        "list" => fs::read_dir(target).map(drop),
        "create" => fs::write(target, "written"),
        "append" => File::options().append(true).open(target)?.write_all(b"x"),
        "truncate" => {
            let truncate = if cfg!(target_os = "linux") {
                0x200
            } else {
                0x400
            };
            File::options()
                .read(true)
                .custom_flags(truncate)
                .open(target)
                .map(drop)
        }
        "chmod" => fs::set_permissions(target, fs::Permissions::from_mode(0o600)),
        "remove" => fs::remove_file(target),
        "connect" => TcpStream::connect(target).map(drop),
        "datagram" => UdpSocket::bind("127.0.0.1:0")?
            .send_to(b"x", target)
            .map(drop),
        "connect-local" => UnixStream::connect(target).map(drop),
        "spawn" => process::Command::new(env::current_exe()?)
            .output()
            .map(drop),
        "signal" => c(unsafe { kill(number(), 0) }),
        "new-session" => c(unsafe { setsid() }),
        "new-group" => c(unsafe { setpgid(0, 0) }),
        "descriptor" => c(unsafe { fcntl(number(), 1) }),
        "map-private" => map(2),
        "map-shared" => map(1),
        "set-limit" => c(unsafe { setrlimit(RLIMIT_CORE, &[0, 0]) }),
        "no-core" => {
            let mut limit = [1, 1];
            c(unsafe { getrlimit(RLIMIT_CORE, &mut limit) })?;
            assert_eq!(limit, [0, 0]);
            Ok(())
        }
        #[cfg(target_os = "linux")]
        "outlive-parent" => c(unsafe { prctl(1, 0usize) }),
        #[cfg(target_os = "linux")]
        "invite-tracers" => {
            // Fails on a kernel without Yama, where no invitation is needed.
            unsafe { prctl(0x5961_6d61, usize::MAX) };
            Ok(())
        }
        #[cfg(target_os = "linux")]
        "trace" => c(unsafe { ptrace(0x4206, number(), 0usize, 0usize) }),
        _ => panic!("unknown attempt {what}"),
    }
}

fn c(result: impl Into<i64>) -> io::Result<()> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
