//! What a program is refused. Each attempt is on a file, listener or process of the test's own,
//! and must succeed outside the sandbox.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use serde_json::json;

use super::{CAP_SET, CUBE, Lab, PACKING, python};
#[cfg(target_os = "linux")]
use crate::stand_in::eventually;
use crate::support::Run;

impl Lab {
    /// `untouched` runs between the refusal and the success.
    #[track_caller]
    fn assert_blocked(&self, attempt: &str, untouched: impl FnOnce() -> bool) {
        let program = format!("import os, socket, subprocess\n{attempt}\n{CUBE}");
        self.evaluate(CAP_SET, &program).assert_unscored("[Errno");
        assert!(untouched(), "{attempt} had an effect");
        let free = Run::of(Command::new(python()).args(["-c", &program]));
        assert_eq!(free.code, Some(0), "{free:?}");
    }
}

#[test]
fn a_program_reads_and_writes_no_file_of_the_user_s() {
    let lab = Lab::new();
    let (file, new) = (lab.0.write("notes", "kept"), lab.0.path().join("new"));
    let kept = || fs::read_to_string(&file).unwrap() == "kept";
    lab.assert_blocked(&format!("open({file:?})"), kept);
    lab.assert_blocked(&format!("os.listdir({:?})", lab.0.path()), kept);
    lab.assert_blocked(&format!("open({new:?}, 'w')"), || !new.exists());
    lab.assert_blocked(&format!("open({file:?}, 'w')"), kept);
    lab.assert_blocked(&format!("os.remove({file:?})"), || file.exists());
}

#[test]
fn a_program_reaches_no_listener() {
    let lab = Lab::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let path = lab.0.path().join("socket");
    let unix = UnixListener::bind(&path).unwrap();
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();

    let port = tcp.local_addr().unwrap().port();
    let connect = format!("socket.socket().connect(('127.0.0.1', {port}))");
    lab.assert_blocked(&connect, || tcp.accept().is_err());
    let port = udp.local_addr().unwrap().port();
    let send = format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))");
    lab.assert_blocked(&send, || udp.recv(&mut [0]).is_err());
    let connect = format!("socket.socket(socket.AF_UNIX).connect({path:?})");
    lab.assert_blocked(&connect, || unix.accept().is_err());
}

#[test]
fn a_program_starts_and_signals_no_process() {
    let lab = Lab::new();
    lab.assert_blocked("os.fork() or os._exit(0)", || true);
    lab.assert_blocked("subprocess.run(['/bin/sh', '-c', ':'])", || true);
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let kill = format!("os.kill({}, 9)", bystander.id());
    lab.assert_blocked(&kill, || bystander.try_wait().unwrap().is_none());
    assert!(!bystander.wait().unwrap().success());
}

#[test]
fn a_program_sees_none_of_the_environment() {
    let lab = Lab::new();
    let program = format!("import os\nassert 'NOTE' not in os.environ\n{CUBE}");
    let mut evaluate = lab.patient("evaluate", CAP_SET);
    let run = Run::with_stdin(evaluate.env("NOTE", "private"), program);
    assert_eq!(run.score(), 16.0);
}

#[test]
fn memory_and_output_are_capped() {
    let lab = Lab::new();
    let within = format!("bytes(500 << 20)\nprint('x' * (3 << 20) + 'end')\n{CUBE}");
    let run = lab.evaluate(CAP_SET, &within);
    assert_eq!(run.score(), 16.0);
    assert_eq!(run.json()["printed"], "x".repeat(1996) + "end");
    lab.evaluate(CAP_SET, "b'x' * (1 << 30)")
        .assert_unscored("ran out of memory (it may use 1024 MiB)");
    lab.evaluate(CAP_SET, "while True: print('x' * 9999)")
        .assert_unscored("printed more than 4 MiB");
}

#[test]
fn the_deadline_covers_the_whole_evaluation() {
    let lab = Lab::new();
    let slow = "import time\ndef priority(item, bins): time.sleep(0.05); return bins";
    for (problem, program) in [(CAP_SET, "while True: pass"), (PACKING, slow)] {
        let mut evaluate = lab.command("evaluate", problem);
        let run = Run::with_stdin(evaluate.args(["-", "--timeout-s=0.5"]), program);
        run.assert_unscored("did not finish within 0.5 s");
        assert_eq!(run.json()["timed_out"], true);
    }
}

/// A program that sheds its parent-death signal, and then sleeps under a name that `ps` shows.
#[cfg(target_os = "linux")]
struct Sleeper(String);

#[cfg(target_os = "linux")]
impl Sleeper {
    fn new(lab: &Lab) -> Self {
        Self(format!("sleeper-{}", lab.0.path().display()))
    }

    fn program(&self) -> String {
        // It keeps the pipes open, since closing them would end the evaluation.
        let arguments = format!(
            "['python', '-S', '-c', 'import time; time.sleep(99)', {:?}]",
            self.0
        );
        format!(
            "import os, sys, threading, time\n\
             os.dup2(sys._getframe(2).f_locals['answers'].fileno(), 20)\n\
             threading.Thread(target=os.execv, args=(sys.executable, {arguments})).start()\n\
             time.sleep(99)"
        )
    }

    fn is_running(&self) -> bool {
        let listing = Run::of(Command::new("ps").args(["-A", "-ww", "-o", "args="]));
        listing.stdout.contains(&self.0)
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_a_cancellation_or_its_server() {
    let lab = Lab::new();
    let sleeper = Sleeper::new(&lab);
    let call = json!({"action": "evaluate", "problem_id": CAP_SET,
        "program_src": sleeper.program(), "timeout_s": 50});
    for signal in [None, Some(libc::SIGTERM), Some(libc::SIGKILL)] {
        let mut server = lab.server();
        let id = server.send_call("funsearch", call.clone());
        eventually("the program sleeps", || sleeper.is_running());
        assert_eq!(server.request("ping", json!({}))["result"], json!({}));
        match signal {
            None => server.notify("notifications/cancelled", json!({"requestId": id})),
            Some(signal) => server.signal(signal),
        }
        eventually("the program is gone", || !sleeper.is_running());
    }
}

#[test]
fn a_program_is_gone_when_its_result_arrives() {
    let lab = Lab::new();
    let mut server = lab.server();
    let lingering = format!(
        "import os, threading, time\nprint(os.getpid())\n\
         threading.Thread(target=time.sleep, args=[99]).start()\n{CUBE}"
    );
    let call = json!({"action": "evaluate", "problem_id": CAP_SET, "program_src": lingering,
        "timeout_s": 50});
    let report = server.result("funsearch", call);
    assert_eq!(report["score"], 16.0, "{report}");
    let id = report["printed"].as_str().unwrap();
    let listing = Run::of(Command::new("ps").args(["-o", "pid=", "-p", id]));
    assert_eq!((&*listing.stdout, &*listing.stderr), ("", ""));
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_runs_where_a_layer_of_the_sandbox_is_missing() {
    use crate::sandbox::linux::lacking;

    let lab = Lab::new();
    let file = lab.0.write("cube.py", CUBE);
    for (call, layer) in [
        (libc::SYS_landlock_create_ruleset, "Landlock"),
        (libc::SYS_seccomp, "seccomp"),
    ] {
        for action in ["evaluate", "register"] {
            let refusal = format!("only in the full sandbox, but {layer} does not restrict");
            lacking(call, lab.command(action, CAP_SET).arg(&file)).assert_failed(1, &refusal);
        }
        let status = lacking(call, &mut lab.command("status", CAP_SET));
        assert_eq!(status.json()["n_registered"], 0);
    }
}
