//! Joining shards into the run that one machine would have made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::manifest::Plan;
use super::summary::Tally;
use super::writer::{Destination, Writer};
use super::{FinishedRun, Manifest, Row, RunError, Shard};

/// Nothing is written unless the shards are exactly those of one run, in any order.
pub(crate) fn merge(shards: &[PathBuf], folder: &Path) -> Result<Manifest, RunError> {
    let (plan, shards) = gather(shards)?;
    check_order(&shards)?;
    let mut rows = interleaved(&shards)?.peekable();
    match Destination::claim(folder, plan)? {
        Destination::Open(mut writer) => {
            writer.resume(&mut rows, |kept, row| {
                (kept.line, &kept.call, &kept.reply) == (row.line, &row.call, &row.reply)
            })?;
            rows.try_for_each(|row| writer.append(&row?))?;
            writer.finish()
        }
        Destination::Finished(run) if run.is_described_by(Tally::of(&mut rows)?) => {
            Ok(run.into_manifest())
        }
        Destination::Finished(run) => revise(&run, &shards),
    }
}

/// Takes in the rows that the shards have asked again since an earlier merge. No answer is lost.
fn revise(run: &FinishedRun, shards: &[FinishedRun]) -> Result<Manifest, RunError> {
    for (old, new) in run.rows()?.zip(interleaved(shards)?) {
        let (old, new) = (old?, new?);
        if old.call != new.call || !(old.is_cut_off() || old.reply.agrees_with(&new.reply)) {
            return Err(RunError::OtherRun {
                folder: run.folder.clone(),
                difference: "other results".into(),
            });
        }
    }
    let (_, mut writer) = Writer::revise(&run.folder)?;
    interleaved(shards)?.try_for_each(|row| writer.append(&row?))?;
    writer.finish()
}

/// The plan of the whole run, and its shards in order.
fn gather(folders: &[PathBuf]) -> Result<(Plan, Vec<FinishedRun>), RunError> {
    let mut shards = BTreeMap::<u64, FinishedRun>::new();
    let mut first = None;
    for folder in folders {
        let run = FinishedRun::open(folder)?;
        let shard = (run.plan.shard).ok_or_else(|| RunError::NotShard(folder.clone()))?;
        let whole = Plan {
            shard: None,
            ..run.plan.clone()
        };
        let (first, plan, count) = first.get_or_insert((folder, whole.clone(), shard.count));
        let other_count = (shard.count != *count)
            .then(|| format!("another number of shards ({}, not {count})", shard.count));
        if let Some(difference) = whole.difference_from(plan).or(other_count) {
            return Err(RunError::MismatchedShard {
                first: first.clone(),
                other: run.folder,
                difference,
            });
        }
        if let Some(twin) = shards.insert(shard.index, run) {
            return Err(RunError::DoubledShard {
                shard,
                first: twin.folder,
                second: folder.clone(),
            });
        }
    }
    let (_, plan, count) = first.ok_or_else(|| RunError::MissingShards("all".into()))?;
    let absent = (1..=count).filter(|index| !shards.contains_key(index));
    let absent: Vec<_> = absent
        .map(|index| Shard { index, count }.to_string())
        .collect();
    match absent.is_empty() {
        true => Ok((plan, shards.into_values().collect())),
        false => Err(RunError::MissingShards(absent.join(", "))),
    }
}

/// No digest covers a shard's number, so a copy of one shard could stand in for another.
fn check_order(shards: &[FinishedRun]) -> Result<(), RunError> {
    let mut last = 0;
    for row in interleaved(shards)? {
        last = match row?.line {
            line if line <= last => return Err(RunError::MisplacedRow(line)),
            line => line,
        };
    }
    Ok(())
}

/// Takes the rows back as they were dealt: one from each shard in turn.
fn interleaved(
    shards: &[FinishedRun],
) -> Result<impl Iterator<Item = Result<Row, RunError>>, RunError> {
    let readers = shards.iter().map(FinishedRun::rows);
    let mut readers = readers.collect::<Result<Vec<_>, _>>()?;
    let turns = (0..readers.len()).cycle();
    Ok(turns.map_while(move |turn| readers[turn].next()))
}
