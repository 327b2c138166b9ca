//! Tests of the built `rei-checker` command, a module per topic.

mod cli;
mod support;
