//! The pool against a stand-in worker. Deadlines are either far away or meant to pass.

use std::pin::Pin;
use std::task::{Context, Waker};

use super::*;
use crate::ReasonCode;
use crate::lean::protocol::{Answer, Verify};
use stand_in::{StandIn, eventually};

#[path = "../../../../../tests/stand_in/mod.rs"]
mod stand_in;

const AMPLE: Duration = Duration::from_secs(60);
const BRIEF: Duration = Duration::from_millis(100);

type Pending<'a> = Pin<Box<dyn Future<Output = Result<Answer, Fault>> + 'a>>;

struct Fixture {
    pool: Pool<Verify, Answer>,
    stand_in: StandIn,
}

fn sizing(max_workers: usize, kept_warm: usize) -> Sizing {
    Sizing {
        max_workers,
        kept_warm,
        ..Sizing::warm()
    }
}

fn launch(stand_in: &StandIn) -> Launch {
    Launch::new(&stand_in.binary, &stand_in.sysroot, &stand_in.prelude)
}

fn request(action: &str) -> Verify {
    Verify {
        claim: (&crate::Claim::new(action)).into(),
        certificate: false,
        trace: false,
    }
}

impl Fixture {
    fn new(sizing: Sizing) -> Self {
        let stand_in = StandIn::new();
        let pool = Pool::new(launch(&stand_in), sizing).unwrap();
        Self { pool, stand_in }
    }

    /// A call that has joined the queue by the time this returns.
    fn begin(&self, action: &str, timeout: Duration) -> Pending<'_> {
        let mut call = Box::pin(self.pool.call(request(action), timeout));
        match call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            std::task::Poll::Ready(outcome) => Box::pin(std::future::ready(outcome)),
            std::task::Poll::Pending => call,
        }
    }

    async fn pid(&self) -> u32 {
        pid_of(self.begin("pid", AMPLE).await)
    }

    async fn fault(&self, action: &str, timeout: Duration) -> Fault {
        self.begin(action, timeout).await.unwrap_err()
    }

    /// The action that keeps a worker busy until [`Self::open_gate`].
    fn gated(&self) -> String {
        format!("wait-for {}/gate", self.stand_in.prelude.display())
    }

    fn open_gate(&self) {
        std::fs::write(self.stand_in.prelude.join("gate"), "").unwrap();
    }

    #[track_caller]
    fn await_workers(&self, count: usize) -> Vec<u32> {
        let running = || self.stand_in.processes();
        eventually("that many workers", || running().len() == count);
        running()
    }
}

fn pid_of(outcome: Result<Answer, Fault>) -> u32 {
    outcome.unwrap().detail.unwrap().parse().unwrap()
}

/// A zombie still takes signals, so this also shows that the process was reaped.
#[track_caller]
fn await_reaped(process: u32) {
    // SAFETY: signal 0 only asks whether the process exists.
    let gone = || unsafe { libc::kill(process.cast_signed(), 0) } == -1;
    eventually("the worker is reaped", gone);
}

#[tokio::test]
async fn starts_on_first_use_then_reuses_the_worker() {
    let fixture = Fixture::new(sizing(4, 0));
    assert!(fixture.stand_in.processes().is_empty());
    let first = fixture.pid().await;
    assert_eq!(fixture.pid().await, first);
    assert_eq!(fixture.stand_in.processes(), [first]);
}

#[tokio::test]
async fn dropping_the_pool_ends_idle_and_busy_workers() {
    let fixture = Fixture::new(sizing(4, 2));
    fixture.pool.warm_up();
    let call = fixture.begin("hang", AMPLE);
    let workers = fixture.await_workers(2);
    drop(call);
    drop(fixture.pool);
    workers.into_iter().for_each(await_reaped);
}

#[test]
fn a_worker_outlives_the_thread_and_runtime_of_its_first_call() {
    let fixture = Fixture::new(sizing(2, 0));
    let call = || {
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        runtime.unwrap().block_on(fixture.pid())
    };
    let first = std::thread::scope(|scope| scope.spawn(call).join().unwrap());
    assert_eq!(call(), first);
}

#[tokio::test]
async fn a_slow_call_does_not_hold_up_a_quick_one() {
    let fixture = Fixture::new(Sizing::warm());
    let slow = fixture.begin(&fixture.gated(), AMPLE);
    let quick = fixture.pid().await;
    fixture.open_gate();
    assert_ne!(pid_of(slow.await), quick);
}

#[tokio::test]
async fn concurrent_calls_each_get_their_own_reply() {
    let fixture = Fixture::new(sizing(3, 2));
    let reply = |n| format!("say {{'type':'verdict','id':#,'verdict':'VALID','detail':'{n}'}}");
    let calls: Vec<_> = (0..300).map(|n| fixture.begin(&reply(n), AMPLE)).collect();
    for (n, call) in calls.into_iter().enumerate() {
        assert_eq!(call.await.unwrap().detail, Some(n.to_string()));
    }
    assert!(fixture.stand_in.processes().len() <= 3);
}

#[tokio::test]
async fn a_worker_that_stops_when_cancelled_is_kept() {
    let fixture = Fixture::new(sizing(1, 0));
    for action in ["work 600000", "answer-when-cancelled"] {
        // On a loaded machine the grace can pass before a willing worker is scheduled.
        let mut kept = false;
        for _ in 0..5 {
            let before = fixture.pid().await;
            let fault = fixture.fault(action, Duration::from_millis(20)).await;
            assert_eq!(fault.to_string(), "no answer within 20 ms");
            kept |= fixture.pid().await == before;
        }
        assert!(kept, "{action}");
    }
}

#[tokio::test]
async fn a_worker_that_ignores_the_deadline_is_killed_and_replaced_unasked() {
    let fixture = Fixture::new(sizing(1, 1));
    let stubborn = fixture.pid().await;
    let fault = fixture.fault("hang", BRIEF).await;
    assert_eq!(fault.reason_code(), ReasonCode::Timeout);
    await_reaped(stubborn);
    assert_eq!(fixture.await_workers(1), [fixture.pid().await]);
}

#[tokio::test]
async fn the_deadline_holds_when_a_worker_stops_reading() {
    let fixture = Fixture::new(sizing(1, 0));
    fixture.stand_in.at_startup("greet-and hang");
    let fault = fixture.fault(&"x".repeat(2 << 20), BRIEF).await;
    assert_eq!(fault.reason_code(), ReasonCode::Timeout);
    fixture.await_workers(0);
}

#[tokio::test]
async fn dropping_a_call_frees_its_worker() {
    let fixture = Fixture::new(sizing(1, 0));
    fixture.pid().await;
    let running = fixture.begin("hang", 10 * AMPLE);
    let queued = fixture.begin("hang", 10 * AMPLE);
    let behind_them = fixture.fault("pid", BRIEF).await;
    assert_eq!(behind_them.reason_code(), ReasonCode::Timeout);
    drop((running, queued));
    fixture.pid().await;
}

#[tokio::test]
async fn start_up_is_outside_the_deadline() {
    let fixture = Fixture::new(sizing(1, 0));
    fixture.stand_in.at_startup("greet-after 2500");
    pid_of(fixture.begin("pid", Duration::from_secs(2)).await);
}

#[tokio::test]
async fn a_full_queue_refuses_and_loses_nothing() {
    let fixture = Fixture::new(Sizing {
        max_waiting: 2,
        ..sizing(1, 0)
    });
    let worker = fixture.pid().await;
    let admitted = [&fixture.gated(), "pid", "pid"].map(|action| fixture.begin(action, AMPLE));
    let fault = fixture.fault("pid", AMPLE).await;
    assert!(matches!(fault, Fault::QueueFull(2)), "{fault}");
    fixture.open_gate();
    for call in admitted {
        assert_eq!(pid_of(call.await), worker);
    }
}

#[tokio::test]
async fn a_crash_costs_one_call_and_is_not_blamed_on_earlier_stderr() {
    let fixture = Fixture::new(sizing(1, 0));
    let muttering = fixture.begin("mutter INTERNAL PANIC: out of memory", AMPLE);
    let first = pid_of(muttering.await);
    let fault = fixture.fault("exit goodbye", AMPLE).await;
    assert_eq!(fault.reason_code(), ReasonCode::Unclassified, "{fault}");
    assert_ne!(fixture.pid().await, first);
}

#[tokio::test]
async fn a_worker_that_died_while_idle_costs_no_call() {
    let fixture = Fixture::new(sizing(1, 0));
    let first = fixture.pid().await;
    // SAFETY: the process is this test's own worker.
    unsafe { libc::kill(first.cast_signed(), libc::SIGKILL) };
    eventually("it has exited", || {
        // SAFETY: all zeros is a valid `siginfo_t`, and `WNOWAIT` leaves the reaping to the pool.
        unsafe {
            let mut info = std::mem::zeroed();
            libc::waitid(
                libc::P_PID,
                first,
                &raw mut info,
                libc::WEXITED | libc::WNOWAIT,
            ) == 0
        }
    });
    assert_ne!(fixture.pid().await, first);
}

#[tokio::test]
async fn a_worker_is_retired_after_its_share_of_requests() {
    let fixture = Fixture::new(Sizing {
        requests_per_worker: 2,
        ..sizing(1, 0)
    });
    let first = fixture.pid().await;
    assert_eq!(fixture.pid().await, first);
    assert_ne!(fixture.pid().await, first);
    await_reaped(first);
}

#[tokio::test]
async fn a_failed_start_answers_every_waiting_call_and_is_tried_again() {
    let fixture = Fixture::new(sizing(2, 2));
    fixture.stand_in.at_startup("exit no prelude");
    let calls: Vec<_> = (0..5).map(|_| fixture.begin("pid", AMPLE)).collect();
    for call in calls {
        let fault = call.await.unwrap_err();
        assert_eq!(fault.reason_code(), ReasonCode::OutOfScope);
        assert!(fault.to_string().contains("no prelude"), "{fault}");
    }
    fixture.stand_in.at_startup("greet-after 0");
    fixture.pid().await;
}

#[tokio::test]
async fn start_up_has_a_limit_of_its_own() {
    let stand_in = StandIn::new();
    stand_in.at_startup("hang");
    let launch = Launch {
        start_limit: BRIEF,
        ..launch(&stand_in)
    };
    let pool = Pool::<_, Answer>::new(launch, sizing(1, 0)).unwrap();
    let fault = pool.call(request("pid"), AMPLE).await.unwrap_err();
    assert_eq!(fault.reason_code(), ReasonCode::OutOfScope);
    assert!(fault.to_string().contains("no answer within 100 ms"));
    eventually("it is killed", || stand_in.processes().is_empty());
}
