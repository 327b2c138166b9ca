//! `entrada_sha256`: a digest of a call's arguments and of the project's files that it read.
//! Spacing, and the order of relations and of fields, do not count. The order of rows does.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::thread;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::data::{Evidence, Relation, Value, serialize_digits};
use crate::project::Snapshot;

/// The digest is fed in pieces of about this size, since each feeding has a cost.
const PIECE_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub(super) struct Fingerprint {
    digest: Sha256,
    pending: Vec<u8>,
}

impl Fingerprint {
    pub(super) fn new(tool: &str, snapshot: &Snapshot) -> Self {
        let (digest, pending) = Default::default();
        Self { digest, pending }.with(&(tool, snapshot.fingerprint()))
    }

    pub(super) fn with(mut self, argument: &impl Serialize) -> Self {
        self.add_json(argument);
        self
    }

    pub(super) fn with_evidence(mut self, evidence: &Evidence) -> Self {
        for (name, relation) in evidence.relations() {
            self.add_json(&(name, &relation.key, relation.len()));
            self.add_rows(relation);
        }
        self
    }

    /// Finishes with the evidence while the work is done: each takes about as long as the other.
    pub(super) fn finish_beside<T>(
        &self,
        evidence: &Evidence,
        work: impl FnOnce() -> T,
    ) -> (String, T) {
        let finish = || self.clone().with_evidence(evidence).finish();
        thread::scope(|scope| {
            let hashing = thread::Builder::new().spawn_scoped(scope, finish);
            let done = work();
            match hashing {
                Ok(hashing) => (hashing.join().unwrap_or_else(|it| resume_unwind(it)), done),
                Err(_no_thread) => (finish(), done),
            }
        })
    }

    pub(super) fn finish(self) -> String {
        hex::encode(self.digest.chain_update(self.pending).finalize())
    }

    fn add_json(&mut self, value: &impl Serialize) {
        // Neither a vector nor these types can fail to be written.
        let _ = serde_json::to_writer(&mut self.pending, value);
        self.pending.push(b'\n');
    }

    /// The fields' names are given only where they change.
    fn add_rows(&mut self, relation: &Relation) {
        let mut names: &[String] = &[];
        let mut sorted: Vec<(&String, usize)> = Vec::new();
        for row in relation.rows() {
            if !std::ptr::eq(row.names, names) {
                names = row.names;
                let before = std::mem::replace(&mut sorted, names.iter().zip(0..).collect());
                sorted.sort_unstable();
                if !sorted
                    .iter()
                    .map(|it| it.0)
                    .eq(before.iter().map(|it| it.0))
                {
                    self.add_json(&sorted.iter().map(|it| it.0).collect::<Vec<_>>());
                }
            }
            self.pending.push(b';');
            (sorted.iter()).for_each(|(_, place)| self.add_cell(&row.cells[*place]));
            if self.pending.len() > PIECE_BYTES {
                self.digest.update(&self.pending);
                self.pending.clear();
            }
        }
    }

    fn add_cell(&mut self, cell: &Value) {
        match cell {
            Value::Bool(truth) => self.pending.push(u8::from(*truth)),
            // No UTF-8 has this byte, so it can end a text without any escaping.
            Value::Text(text) => {
                self.pending.push(b'\'');
                self.pending.extend_from_slice(text.as_bytes());
                self.pending.push(0xff);
            }
            Value::List(_) | Value::Object(_) => self.add_json(&Sorted(cell)),
            other => self.add_json(other),
        }
    }
}

/// A value with the fields of its objects in the order of their names.
struct Sorted<'a>(&'a Value<'a>);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::List(items) => out.collect_seq(items.iter().map(Sorted)),
            Value::Object(fields) => {
                let fields = fields.iter().map(|(name, cell)| (name, Sorted(cell)));
                fields.collect::<BTreeMap<_, _>>().serialize(out)
            }
            // A result gives the largest as texts, but here they must differ from those.
            Value::Big(integer) => serialize_digits(integer, out),
            scalar => scalar.serialize(out),
        }
    }
}
