//! What stands for the model in a build without the `encoder` feature: there can be none.

use std::path::Path;

use super::EncoderError;

pub(super) enum Model {}

impl Model {
    pub(super) fn load(_: &Path) -> Result<Self, EncoderError> {
        Err(EncoderError::NotBuiltIn)
    }

    pub(super) fn encode(&self, _: &[String]) -> Result<Vec<Vec<f32>>, EncoderError> {
        match *self {}
    }
}
