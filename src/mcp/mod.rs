//! The MCP server: parse a call, ask the library, reply.

mod client_config;
pub(crate) mod http;
mod lifecycle;
mod schema;
mod server;
mod stdio;
mod tool_call;
mod tools;
#[cfg(feature = "oracle")]
mod verbatim;

pub(crate) use client_config::{Client, Launch};
pub(crate) use stdio::serve_stdio;
#[cfg(feature = "oracle")]
pub(crate) use tools::ProjectFlags;
pub(crate) use tools::Toolsets;

/// What the server calls itself, and what a client's configuration calls it.
pub(crate) const SERVER_NAME: &str = "rei-checker";
