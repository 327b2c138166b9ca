//! BERT's forward pass. Texts are laid end to end rather than padded, so no work is wasted.
//!
//! candle-transformers has this model too, but it pads, and has a hundred others to compile.

use candle_core::{Device, Module, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{
    Activation, Embedding, LayerNorm, Linear, VarBuilder, embedding, layer_norm, linear,
};
use serde::Deserialize;

/// The fields of `config.json` that shape the network.
#[derive(Deserialize)]
pub(super) struct Config {
    vocab_size: usize,
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: std::num::NonZero<usize>,
    intermediate_size: usize,
    hidden_act: Activation,
    pub(super) max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f64,
}

pub(super) struct Bert {
    words: Embedding,
    positions: Embedding,
    /// Every token is of the first segment.
    segment: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub(super) fn load(weights: VarBuilder, config: &Config) -> Result<Self> {
        let weights = match weights.contains_tensor("bert.embeddings.word_embeddings.weight") {
            true => weights.pp("bert"),
            false => weights,
        };
        let (size, tables) = (config.hidden_size, weights.pp("embeddings"));
        let table = |rows, name| embedding(rows, size, tables.pp(name));
        let layer = |n| Layer::load(&weights.pp(format!("encoder.layer.{n}")), config);
        Ok(Self {
            words: table(config.vocab_size, "word_embeddings")?,
            positions: table(config.max_position_embeddings, "position_embeddings")?,
            segment: table(config.type_vocab_size, "token_type_embeddings")?
                .embeddings()
                .get(0)?,
            norm: layer_norm(size, config.layer_norm_eps, tables.pp("LayerNorm"))?,
            layers: (0..config.num_hidden_layers)
                .map(layer)
                .collect::<Result<_>>()?,
        })
    }

    /// For each text, a row for each of its tokens.
    pub(super) fn forward(&self, texts: &[Vec<u32>]) -> Result<Vec<Tensor>> {
        let lengths: Vec<usize> = texts.iter().map(Vec::len).collect();
        let positions = lengths.iter().flat_map(|&length| (0u32..).take(length));
        let positions = self
            .positions
            .forward(&Tensor::from_iter(positions, &Device::Cpu)?)?;
        let words = self
            .words
            .forward(&Tensor::new(texts.concat(), &Device::Cpu)?)?;
        let mut states = self
            .norm
            .forward(&(words + positions)?.broadcast_add(&self.segment)?)?;
        for layer in &self.layers {
            states = layer.forward(&states, &lengths)?;
        }
        spans(&lengths)
            .map(|(start, length)| states.narrow(0, start, length))
            .collect()
    }
}

/// Each text's first row and its number of rows.
fn spans(lengths: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    lengths.iter().scan(0, |end, &length| {
        *end += length;
        Some((*end - length, length))
    })
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    mix: Linear,
    mix_norm: LayerNorm,
    widen: Linear,
    activation: Activation,
    narrow: Linear,
    narrow_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &VarBuilder, config: &Config) -> Result<Self> {
        let (size, wide) = (config.hidden_size, config.intermediate_size);
        let square = |name| linear(size, size, weights.pp(name));
        let norm = |name| layer_norm(size, config.layer_norm_eps, weights.pp(name));
        Ok(Self {
            heads: config.num_attention_heads.get(),
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            mix: square("attention.output.dense")?,
            mix_norm: norm("attention.output.LayerNorm")?,
            widen: linear(size, wide, weights.pp("intermediate.dense"))?,
            activation: config.hidden_act,
            narrow: linear(wide, size, weights.pp("output.dense"))?,
            narrow_norm: norm("output.LayerNorm")?,
        })
    }

    fn forward(&self, states: &Tensor, lengths: &[usize]) -> Result<Tensor> {
        let mixed = self.attend(states, lengths)?.apply(&self.mix)?;
        let states = (mixed + states)?.apply(&self.mix_norm)?;
        let widened = states.apply(&self.widen)?.apply(&self.activation)?;
        (widened.apply(&self.narrow)? + states)?.apply(&self.narrow_norm)
    }

    /// Each token attends to those of its own text.
    fn attend(&self, states: &Tensor, lengths: &[usize]) -> Result<Tensor> {
        let head_size = states.dim(1)? / self.heads;
        let queries = (states.apply(&self.query)? / (head_size as f64).sqrt())?;
        let (keys, values) = (states.apply(&self.key)?, states.apply(&self.value)?);
        let attended = spans(lengths).map(|(start, length)| {
            let by_head = |all: &Tensor| {
                let own = all.narrow(0, start, length)?;
                own.reshape((length, self.heads, head_size))?
                    .transpose(0, 1)?
                    .contiguous()
            };
            let weights = softmax_last_dim(&by_head(&queries)?.matmul(&by_head(&keys)?.t()?)?)?;
            weights
                .matmul(&by_head(&values)?)?
                .transpose(0, 1)?
                .flatten_from(1)
        });
        Tensor::cat(&attended.collect::<Result<Vec<_>>>()?, 0)
    }
}
