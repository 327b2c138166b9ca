//! What a worker may be asked about its environment. `Search/Request.lean` is the other end.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::questions::Refusal;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Lookup {
    /// A page of the declarations, from the module with this index on.
    List { start: usize },
    /// What a query asks for.
    ReadQuery { query: String },
    /// The first `limit` of `names` that a proof may use and that meet the query, if there is one.
    Select {
        names: Vec<String>,
        query: Option<String>,
        limit: usize,
    },
    /// The binders and the conclusion of a theorem, given by its name or its statement.
    Outline {
        statement: String,
        context: Option<String>,
    },
    /// The same theorem, instantiated for a problem.
    Align {
        statement: String,
        problem: String,
        context: Option<String>,
    },
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "look_up")]
pub(crate) struct LookupRequest {
    pub(crate) request: Lookup,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum LookupReply {
    Found { found: Value },
    Refusal(Refusal),
}
