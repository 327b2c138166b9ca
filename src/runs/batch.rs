//! Running an input into a folder, from its start or from where an earlier attempt stopped.

use std::path::Path;

use super::input::Task;
use super::lines::LineError;
use super::manifest::{Budgets, Plan};
use super::writer::Destination;
use super::{Input, Manifest, Reply, Row, RunError, Runner, Shard};
use crate::ReasonCode;
use crate::limits::WORKER_STACK_KIB;
use crate::verdict::Cutoff;

/// `on_resume` hears how many rows of how many an earlier attempt has left, if it left any.
pub(crate) async fn batch(
    runner: &Runner,
    input: &Input,
    shard: Option<Shard>,
    folder: &Path,
    on_resume: impl FnOnce(u64, u64),
) -> Result<Manifest, RunError> {
    input.check_is_not(runner.checker().ledger().path())?;
    let plan = Plan {
        checker_version: runner.checker().version(),
        input: input.source.clone(),
        shard,
        budgets: budgets(runner)?,
    };
    let rows = plan.rows();
    let mut writer = match Destination::claim(folder, plan)? {
        Destination::Open(writer) => writer,
        Destination::Finished(run) => {
            on_resume(rows, rows);
            return Ok(run.into_manifest());
        }
    };
    let shard = shard.unwrap_or(Shard::WHOLE);
    let numbered = input.tasks()?.zip(0..);
    let ours = numbered.filter(|(task, position)| task.is_err() || shard.takes(*position));
    let mut tasks = ours.map(|(task, _)| task).peekable();
    let kept = writer.resume(&mut tasks, |row, task| {
        row.line == task.line && row.call.as_ref() == task.call.as_ref().ok()
    })?;
    if kept > 0 {
        on_resume(kept, rows);
    }
    let left = Some(rows.saturating_sub(kept));
    let append = |task, reply| writer.append(&row_of(task, reply));
    (runner.map(tasks, left, |task| task.call.as_ref().ok(), append)).await?;
    input.check_unchanged()?;
    writer.finish()
}

fn budgets(runner: &Runner) -> Result<Budgets, RunError> {
    let installation = runner.checker().installation()?;
    Ok(Budgets {
        backstop_ms: (runner.backstop().as_millis().try_into()).unwrap_or(u64::MAX),
        memory_mib: installation.launch().policy.memory_bytes >> 20,
        stack_mib: u64::from(WORKER_STACK_KIB >> 10),
    })
}

fn row_of(task: Task, reply: Option<Reply>) -> Row {
    let Task { line, id, call } = task;
    let mut reply = reply.unwrap_or_else(|| {
        let cause = call.as_ref().err();
        let reason = match cause {
            Some(LineError::TooLong(_)) => ReasonCode::UnsupportedSyntax,
            _ => ReasonCode::ParseFailure,
        };
        let cause = cause.map(LineError::to_string).unwrap_or_default();
        Reply::undecided(reason, format!("line {line}: {cause}"))
    });
    if reply.cutoff == Some(Cutoff::Crash) {
        // A worker's last words may name this machine's paths, and a run is for publishing.
        reply.detail = Some("the worker failed twice; the ledger has its last words".into());
    }
    let call = call.ok();
    Row {
        line,
        id,
        call,
        reply,
    }
}
