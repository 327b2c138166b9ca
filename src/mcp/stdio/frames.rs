//! Turns each line of input into a message, or into the error that answers it.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use rei_checker_support::lines::{End, LineReader};
use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, RequestId};
use serde::Deserializer as _;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::mcp::verbatim::VerbatimTools;

const MAX_LINE_MIB: usize = 16;
const MAX_LINE_BYTES: usize = MAX_LINE_MIB << 20;
/// How far into a longer line its id is looked for. The TypeScript client puts the id last.
const MAX_SCAN_BYTES: u64 = 4 * MAX_LINE_BYTES as u64;
const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) enum Frame {
    Message(Box<ClientJsonRpcMessage>),
    Refused {
        id: Option<RequestId>,
        error: ErrorData,
    },
    /// A blank line, or a faulty notification or reply, which JSON-RPC forbids answering.
    Ignored,
}

pub(super) struct Frames<R> {
    lines: LineReader<R>,
    verbatim_tools: VerbatimTools,
}

impl<R: BufRead> Frames<R> {
    pub(super) fn new(input: R, verbatim_tools: VerbatimTools) -> Self {
        Self {
            lines: LineReader::new(input, MAX_LINE_BYTES - "\n".len()),
            verbatim_tools,
        }
    }

    /// The next line's frame, or `None` at the end of input.
    pub(super) fn read(&mut self) -> io::Result<Option<Frame>> {
        let mut start = Vec::new();
        let end = self.lines.read(&mut start)?;
        let line = start.strip_prefix(BOM).unwrap_or(&start);
        if end == End::Input && start.is_empty() {
            return Ok(None);
        }
        if end != End::Limit {
            return Ok(Some(parse(line.trim_ascii(), &self.verbatim_tools)));
        }
        let mut rest = self.lines.rest_of_line();
        let envelope = Envelope::scan(line.chain(&mut rest).take(MAX_SCAN_BYTES));
        rest.skip()?;
        let cause = format!("the message is longer than {MAX_LINE_MIB} MiB");
        Ok(Some(
            envelope.refuse(ErrorData::invalid_request(cause, None)),
        ))
    }
}

fn parse(line: &[u8], verbatim_tools: &VerbatimTools) -> Frame {
    if line.is_empty() {
        return Frame::Ignored;
    }
    let error = match str::from_utf8(line).map(|line| message(line, verbatim_tools)) {
        Ok(Ok(message)) => return Frame::Message(message),
        Ok(Err(error)) if error.is_data() => ErrorData::invalid_request(
            "expected one JSON-RPC 2.0 object (no batch) with a string or integer id, \
             a method and an object as params",
            None,
        ),
        Ok(Err(error)) => ErrorData::parse_error(format!("the message is not JSON: {error}"), None),
        Err(error) => ErrorData::parse_error(format!("the message is not UTF-8: {error}"), None),
    };
    Envelope::scan(line).refuse(error)
}

fn message(
    line: &str,
    verbatim_tools: &VerbatimTools,
) -> serde_json::Result<Box<ClientJsonRpcMessage>> {
    if let Some((rest, arguments)) = verbatim_tools.lift(line) {
        let mut message: Box<ClientJsonRpcMessage> = serde_json::from_str(&rest)?;
        message.insert_extension(arguments);
        return Ok(message);
    }
    serde_json::from_str(line)
}

/// What can still be read of a faulty message. serde_json skips a string without decoding it, so
/// this gets past bad bytes and half surrogate pairs, and keeps nothing of a long one.
#[derive(Default)]
struct Envelope {
    id: Option<RequestId>,
    has_id: bool,
    has_method: bool,
    is_reply: bool,
    read_whole: bool,
}

impl Envelope {
    fn scan(line: impl Read) -> Self {
        let mut envelope = Self::default();
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(line));
        envelope.read_whole = json.deserialize_map(&mut envelope).is_ok();
        envelope
    }

    fn refuse(self, error: ErrorData) -> Frame {
        let is_notification = self.read_whole && self.has_method && !self.has_id;
        if is_notification || (self.is_reply && !self.has_method) {
            return Frame::Ignored;
        }
        Frame::Refused { id: self.id, error }
    }
}

impl<'de> Visitor<'de> for &mut Envelope {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            self.has_method |= name == "method";
            self.is_reply |= name == "result" || name == "error";
            if name == "id" {
                self.has_id = true;
                self.id = fields.next_value()?;
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
