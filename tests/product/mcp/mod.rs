//! The MCP server, spoken to in raw frames. tests/mcp_client/ uses the official client.

pub mod client;
mod frames;
mod http;
mod lifecycle;
mod tools;
