//! What any part of rei-checker needs. Nothing here knows of Lean, claims or toolsets.

pub mod atomic;
pub mod curl;
pub mod deadline;
pub mod files;
pub mod folders;
pub mod hash;
pub mod json;
pub mod lines;
pub mod lock;
pub mod machine;
pub mod packed;
pub mod progress;
pub mod rows;
pub mod terminal;
pub mod text;
