//! Hands a tool its arguments as the client wrote them.
//!
//! rmcp reads arguments into a tree, several times over, and rounds integers past 64 bits. A tool
//! that takes many rows of exact numbers can afford neither, so each transport lifts its arguments
//! out of the message before rmcp sees it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use axum::http::request::Parts;
use memchr::{memchr_iter, memchr3_iter};
use rei_checker_toolset::mcp::{Handler, McpTool};
use rmcp::ErrorData;
use rmcp::model::{Extensions, JsonObject};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

/// The names of the tools that take their arguments verbatim.
#[derive(Clone)]
pub(super) struct VerbatimTools(Vec<&'static str>);

impl VerbatimTools {
    pub(super) fn among(tools: &[McpTool]) -> Self {
        let verbatim = |tool: &&McpTool| matches!(tool.handler, Handler::Verbatim(_));
        Self(
            tools
                .iter()
                .filter(verbatim)
                .map(|tool| tool.name)
                .collect(),
        )
    }

    /// The message with `{}` for its arguments, and those, if it calls such a tool.
    pub(super) fn lift(&self, message: &str) -> Option<(String, Verbatim)> {
        if self.0.is_empty() {
            return None;
        }
        let emptied =
            |span: &Range<usize>| [&message[..span.start], "{}", &message[span.end..]].concat();
        // The arguments are nearly always the longest, and then they need not be parsed twice.
        let longest = longest_parameter(message.as_bytes())?;
        let arguments = match place_of_arguments(self, &emptied(&longest))? {
            place if place.start == longest.start => longest,
            _ => place_of_arguments(self, message)?,
        };
        Some((emptied(&arguments), Verbatim(message[arguments].into())))
    }
}

/// What should be a JSON object's text: see [`Verbatim::check_syntax`].
#[derive(Clone)]
pub(super) struct Verbatim(pub(super) Arc<str>);

impl Verbatim {
    /// Lifting leaves this to the tool, which cannot tell a faulty message from faulty arguments.
    pub(super) fn check_syntax(&self) -> Result<(), ErrorData> {
        let cause = |error| format!("the message is not JSON: {error} of its arguments");
        let read = serde_json::from_str::<IgnoredAny>(&self.0).map(drop);
        read.map_err(|error| ErrorData::parse_error(cause(error), None))
    }

    /// What was lifted from this request, or else what rmcp read. Over HTTP, rmcp passes on the
    /// request's head and nothing else.
    pub(super) fn of(extensions: &Extensions, read: JsonObject) -> Self {
        let over_http = || extensions.get::<Parts>()?.extensions.get();
        let lifted = extensions.get::<Self>().or_else(over_http).cloned();
        lifted.unwrap_or_else(|| Self(serde_json::Value::Object(read).to_string().into()))
    }
}

/// Where the arguments are, if the message calls a tool that takes them verbatim.
fn place_of_arguments(tools: &VerbatimTools, message: &str) -> Option<Range<usize>> {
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
    let is_wanted = method == "tools/call" && tools.0.contains(&&*params.name);
    let start = arguments.as_ptr().addr() - message.as_ptr().addr();
    (is_wanted && arguments.starts_with('{')).then(|| start..start + arguments.len())
}

/// The longest object that lies within two others, as a call's parameters do. Matching braces is
/// several times as fast as parsing. On text that is not JSON, it gives some span between braces.
fn longest_parameter(json: &[u8]) -> Option<Range<usize>> {
    const DEPTH: i64 = 3;
    let (mut longest, mut start, mut depth) = (0..0, 0, 0);
    let (mut unread, mut in_string) = (0, false);
    for place in memchr3_iter(b'{', b'}', b'\\', json) {
        let Some(passed) = json.get(unread..place) else {
            // A backslash has escaped this byte.
            continue;
        };
        in_string ^= memchr_iter(b'"', passed).count() % 2 == 1;
        unread = place + 1;
        match json[place] {
            b'\\' => unread += 1,
            _ if in_string => {}
            b'{' => {
                depth += 1;
                if depth == DEPTH {
                    start = place;
                }
            }
            _ => {
                if depth == DEPTH && unread - start > longest.len() {
                    longest = start..unread;
                }
                depth -= 1;
            }
        }
    }
    Some(longest).filter(|span| !span.is_empty())
}
