//! Hands a tool its arguments as the client wrote them.
//!
//! rmcp reads arguments into a tree, several times over, and rounds integers past 64 bits. A tool
//! that takes many rows of exact numbers can afford neither, so each transport lifts its arguments
//! out of the message before rmcp sees it.

use std::borrow::Cow;
use std::sync::Arc;

use axum::http::request::Parts;
use rmcp::model::{Extensions, JsonObject};
use serde::Deserialize;
use serde_json::value::RawValue;

/// The tools whose names start so are given their arguments verbatim.
const TOOL_PREFIX: &str = "oracle_";

/// A JSON object's text.
#[derive(Clone)]
pub(super) struct Verbatim(pub(super) Arc<str>);

impl Verbatim {
    /// The message with `{}` for its arguments, and those, if it calls such a tool.
    pub(super) fn lift(message: &str) -> Option<(String, Self)> {
        #[derive(Deserialize)]
        struct Message<'a> {
            method: Cow<'a, str>,
            #[serde(borrow)]
            params: Call<'a>,
        }
        #[derive(Deserialize)]
        struct Call<'a> {
            name: Cow<'a, str>,
            #[serde(borrow)]
            arguments: &'a RawValue,
        }
        let Message { method, params } = serde_json::from_str(message).ok()?;
        let arguments = params.arguments.get();
        let is_wanted = method == "tools/call" && params.name.starts_with(TOOL_PREFIX);
        if !is_wanted || !arguments.starts_with('{') {
            return None;
        }
        let start = arguments.as_ptr().addr() - message.as_ptr().addr();
        let (before, after) = (&message[..start], &message[start + arguments.len()..]);
        Some((format!("{before}{{}}{after}"), Self(arguments.into())))
    }

    /// What was lifted from this request, or else what rmcp read. Over HTTP, rmcp passes on the
    /// request's head and nothing else.
    pub(super) fn of(extensions: &Extensions, read: JsonObject) -> Self {
        let over_http = || extensions.get::<Parts>()?.extensions.get();
        let lifted = extensions.get::<Self>().or_else(over_http).cloned();
        lifted.unwrap_or_else(|| Self(serde_json::Value::Object(read).to_string().into()))
    }
}
