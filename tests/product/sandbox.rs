//! The sandbox on its own. A stand-in worker makes each attempt twice, on things that the test
//! made: confined, where it must be refused, and unconfined, where it must succeed.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;

use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

struct Subject {
    scratch: Scratch,
    stand_in: StandIn,
}

impl Subject {
    fn new() -> Self {
        Self {
            scratch: Scratch::new(),
            stand_in: StandIn::new(),
        }
    }

    fn verify(&self, action: &str) -> Command {
        let mut command = self.scratch.command_with(&self.stand_in);
        command.args(["verify", action, "--timeout-ms=60000"]);
        command
    }

    fn confined(&self, action: &str) -> String {
        let run = Run::of(self.verify(action).arg("--require-sandbox"));
        run.assert_decided("VALID");
        run.detail()
    }

    fn unconfined(&self, action: &str) -> String {
        Run::with_stdin(&mut Command::new(&self.stand_in.binary), request(action))
            .stdout
            .rsplit('"')
            .nth(1)
            .unwrap()
            .into()
    }

    /// `untouched` runs between the refusal and the success.
    #[track_caller]
    fn assert_blocked_with(&self, attempt: &str, untouched: impl FnOnce() -> bool) {
        let action = format!("try {attempt}");
        let outcome = self.confined(&action);
        assert!(outcome.starts_with("refused"), "{attempt}: {outcome}");
        assert!(untouched(), "{attempt} had an effect");
        assert_eq!(self.unconfined(&action), "done", "{attempt}");
    }

    #[track_caller]
    fn assert_blocked(&self, attempt: &str) {
        self.assert_blocked_with(attempt, || true);
    }
}

fn request(action: &str) -> String {
    format!("{{\"expression\":\"{action}\",\"id\":1}}\n")
}

fn on(verb: &str, path: &Path) -> String {
    format!("{verb} {}", path.display())
}

#[test]
fn a_worker_reads_the_toolchain_and_nothing_beside_it() {
    let subject = Subject::new();
    let (prelude, sysroot) = (&subject.stand_in.prelude, &subject.stand_in.sysroot);
    for module in [
        prelude.join("ReiChecker/Prelude.olean"),
        sysroot.join("lib/lean/Init.olean"),
    ] {
        assert_eq!(subject.confined(&on("try read", &module)), "done");
    }
    let private = subject.scratch.write("private.txt", "private");
    subject.assert_blocked(&on("read", &private));
    subject.assert_blocked(&on("list", subject.scratch.path()));
    subject.assert_blocked(&on("read", &sysroot.join("bin/lake")));
    std::os::unix::fs::symlink(&private, prelude.join("link")).unwrap();
    subject.assert_blocked(&on("read", &prelude.join("link")));
}

#[test]
fn a_toolchain_made_of_links_is_readable() {
    let subject = Subject::new();
    let target = subject.scratch.write("store/lib/lean/Init.olean", "");
    let link = subject.stand_in.sysroot.join("lib/lean/Init.olean");
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(target, &link).unwrap();
    assert_eq!(subject.confined(&on("try read", &link)), "done");
}

#[test]
fn a_worker_changes_no_file_even_where_it_may_read() {
    let subject = Subject::new();
    for folder in [subject.scratch.path(), &subject.stand_in.prelude] {
        let (old, new) = (folder.join("old"), folder.join("new"));
        subject.assert_blocked_with(&on("create", &new), || !new.exists());
        for verb in ["append", "truncate", "chmod", "remove"] {
            fs::write(&old, "kept").unwrap();
            let kept = || fs::read_to_string(&old).unwrap() == "kept";
            subject.assert_blocked_with(&on(verb, &old), kept);
        }
    }
}

#[test]
fn a_worker_reaches_no_socket() {
    let subject = Subject::new();
    let stream = TcpListener::bind("127.0.0.1:0").unwrap();
    stream.set_nonblocking(true).unwrap();
    let nobody_came = || stream.accept().unwrap_err().kind() == ErrorKind::WouldBlock;
    let connect = format!("connect {}", stream.local_addr().unwrap());
    subject.assert_blocked_with(&connect, nobody_came);

    let datagrams = UdpSocket::bind("127.0.0.1:0").unwrap();
    subject.assert_blocked(&format!("datagram {}", datagrams.local_addr().unwrap()));

    let path = subject.scratch.path().join("socket");
    let _local = UnixListener::bind(&path).unwrap();
    subject.assert_blocked(&on("connect-local", &path));
}

#[test]
fn a_worker_signals_and_starts_no_other_process() {
    let subject = Subject::new();
    subject.assert_blocked(&format!("signal {}", std::process::id()));
    subject.assert_blocked("spawn");
}

#[test]
fn a_worker_inherits_no_variable_or_open_file_and_dumps_no_core() {
    let subject = Subject::new();
    let variables = subject.confined("environment");
    assert_eq!(variables, "LEAN_NUM_THREADS LEAN_STACK_SIZE_KB");
    assert!(subject.unconfined("environment").contains("PATH"));
    assert_eq!(subject.confined("try no-core"), "done");

    let holding_a_file = |inner: &Command| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$@" 9>>open-file"#, "sh"]);
        shell.arg(inner.get_program()).args(inner.get_args());
        shell.envs(
            inner
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        shell.current_dir(subject.scratch.path());
        shell
    };
    let action = "try descriptor 9";
    let confined = Run::of(holding_a_file(&subject.verify(action)).arg("--ledger=rows"));
    assert_eq!(confined.detail(), format!("refused: {}", libc::EBADF));
    let mut unconfined = holding_a_file(&Command::new(&subject.stand_in.binary));
    let unconfined = Run::with_stdin(&mut unconfined, request(action));
    assert!(unconfined.stdout.contains("done"), "{unconfined:?}");
}

#[cfg(target_os = "linux")]
pub mod linux {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    use super::*;

    #[test]
    fn a_worker_cannot_shed_its_limits() {
        let subject = Subject::new();
        for attempt in ["new-session", "new-group", "outlive-parent", "set-limit"] {
            subject.assert_blocked(attempt);
        }
    }

    #[test]
    fn the_memory_cap_bites() {
        let subject = Subject::new();
        assert_eq!(subject.confined("try map-private 4"), "done");
        subject.assert_blocked("map-private 5");
        subject.assert_blocked("map-shared 10");
    }

    #[test]
    fn a_worker_traces_no_other_process() {
        let subject = Subject::new();
        let mut command = Command::new(&subject.stand_in.binary);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut bystander = command.spawn().unwrap();
        let invitation = request("try invite-tracers");
        write!(bystander.stdin.as_ref().unwrap(), "{invitation}").unwrap();
        let mut replies = BufReader::new(bystander.stdout.take().unwrap()).lines();
        assert!(replies.nth(1).unwrap().unwrap().contains("done"));
        subject.assert_blocked(&format!("trace {}", bystander.id()));
        bystander.wait().unwrap();
    }

    /// Runs a command as on a kernel that lacks one system call.
    pub fn lacking(call: libc::c_long, command: &mut Command) -> Run {
        let absent = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let rules = [(call, Vec::new())].into();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, absent, architecture);
        let filter: BpfProgram = filter.unwrap().try_into().unwrap();
        let apply =
            move || seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error());
        // SAFETY: the closure makes system calls only.
        Run::of(unsafe { command.pre_exec(apply) })
    }

    #[test]
    fn a_missing_layer_is_reported_and_the_other_still_holds() {
        let subject = Subject::new();
        let create = on("try create", &subject.scratch.path().join("new"));
        for (call, layer) in [
            (libc::SYS_landlock_create_ruleset, "Landlock"),
            (libc::SYS_landlock_restrict_self, "Landlock"),
            (libc::SYS_seccomp, "seccomp"),
        ] {
            let gap = format!("{layer} does not restrict");
            let lenient = lacking(call, &mut subject.verify(&create));
            assert!(lenient.stderr.contains(&gap), "{lenient:?}");
            assert!(lenient.detail().starts_with("refused"), "{lenient:?}");

            let strict = lacking(call, subject.verify("pid").arg("--require-sandbox"));
            strict.assert_failed(1, &format!("a sandbox is required, but {gap}"));

            let mut doctor = subject.scratch.command();
            let report = lacking(call, doctor.args(["doctor", "--require-sandbox"])).json();
            assert_eq!(report["sandbox"]["enforced"], false);
            assert!(report["problems"][0].as_str().unwrap().contains(&gap));
        }
    }
}
