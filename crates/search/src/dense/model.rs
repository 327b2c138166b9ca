//! A sentence encoder of the BERT family, from a folder as sentence-transformers saves one.

use std::fs;
use std::path::Path;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use rayon::prelude::*;
use serde_json::Value;
use tokenizers::Tokenizer;

use super::EncoderError;
use super::bert::{Bert, Config};
use super::files::unusable;
use super::files::{CONFIG, POOLING, TOKENIZER, WEIGHTS};

/// Time grows with it, and the usual small models were trained on no more.
const MAX_TOKENS: usize = 128;
/// Enough rows for a matrix product to run at full speed.
const TEXTS_PER_PASS: usize = 8;

#[derive(Clone, Copy)]
enum Pooling {
    Mean,
    FirstToken,
}

pub(super) struct Model {
    tokenizer: Tokenizer,
    bert: Bert,
    pooling: Pooling,
    max_tokens: usize,
}

impl Model {
    pub(super) fn load(folder: &Path) -> Result<Self, EncoderError> {
        let read = |name| fs::read(folder.join(name)).map_err(unusable(name));
        let json = |name| serde_json::from_slice::<Value>(&read(name)?).map_err(unusable(name));
        let config = config(json(CONFIG)?)?;
        let mut tokenizer = Tokenizer::from_bytes(read(TOKENIZER)?).map_err(unusable(TOKENIZER))?;
        let unpadded = tokenizer.with_padding(None);
        unpadded
            .with_truncation(None)
            .map_err(unusable(TOKENIZER))?;
        let weights =
            VarBuilder::from_buffered_safetensors(read(WEIGHTS)?, DType::F32, &Device::Cpu);
        let bert = weights.and_then(|weights| Bert::load(weights, &config));
        Ok(Self {
            tokenizer,
            bert: bert.map_err(unusable(WEIGHTS))?,
            pooling: match folder.join(POOLING).exists() {
                true => pooling(&json(POOLING)?)?,
                false => Pooling::Mean,
            },
            max_tokens: MAX_TOKENS.min(config.max_position_embeddings),
        })
    }

    /// A vector of length 1 for each text.
    pub(super) fn encode(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, EncoderError> {
        let passes = texts.par_chunks(TEXTS_PER_PASS).map(|texts| {
            let tokens = texts.iter().map(|text| self.tokens(text));
            let states = self.bert.forward(&tokens.collect::<Result<Vec<_>, _>>()?);
            let pooled =
                states.and_then(|states| states.iter().map(|rows| self.pool(rows)).collect());
            pooled.map_err(unusable(WEIGHTS))
        });
        Ok(passes.collect::<Result<Vec<Vec<_>>, _>>()?.concat())
    }

    /// A long statement loses its middle: it names its objects first, and concludes last.
    fn tokens(&self, text: &str) -> Result<Vec<u32>, EncoderError> {
        let encoded = self.tokenizer.encode_fast(text, true);
        let mut tokens = encoded.map_err(unusable(TOKENIZER))?.get_ids().to_vec();
        if tokens.len() > self.max_tokens {
            let half = self.max_tokens / 2;
            tokens.drain(half..tokens.len() - half);
        }
        Ok(tokens)
    }

    fn pool(&self, rows: &Tensor) -> candle_core::Result<Vec<f32>> {
        let vector = match self.pooling {
            Pooling::Mean => rows.mean(0)?,
            Pooling::FirstToken => rows.get(0)?,
        };
        vector
            .broadcast_div(&vector.sqr()?.sum_all()?.sqrt()?)?
            .to_vec1()
    }
}

fn config(fields: Value) -> Result<Config, EncoderError> {
    for (field, supported) in [
        ("model_type", "bert"),
        ("position_embedding_type", "absolute"),
    ] {
        if let Some(other) = fields[field].as_str().filter(|found| *found != supported) {
            let complaint =
                format!("its {field} is `{other:.40}`, and only `{supported}` is supported");
            return Err(unusable(CONFIG)(complaint));
        }
    }
    serde_json::from_value(fields).map_err(unusable(CONFIG))
}

/// Older files have a flag for each mode, and newer ones name the mode.
fn pooling(fields: &Value) -> Result<Pooling, EncoderError> {
    let flags = fields.as_object().into_iter().flatten();
    let set = flags.filter(|(_, value)| **value == true);
    let modes = set.filter_map(|(name, _)| name.strip_prefix("pooling_mode_"));
    match modes
        .chain(fields["pooling_mode"].as_str())
        .collect::<Vec<_>>()[..]
    {
        ["mean_tokens" | "mean"] => Ok(Pooling::Mean),
        ["cls_token" | "cls"] => Ok(Pooling::FirstToken),
        _ => Err(unusable(POOLING)("only mean and CLS pooling are supported")),
    }
}
