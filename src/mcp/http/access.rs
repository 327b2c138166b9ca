//! Who may call: the `Host`, `Origin` and `Authorization` headers.

use std::net::IpAddr;

use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderName};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::address::HostName;
use super::refusal::Refusal;

pub(crate) const TOKEN_VARIABLE: &str = "REI_CHECKER_HTTP_TOKEN";

/// Kept as a digest, so that a comparison takes the same time whatever the lengths.
pub(crate) struct Token([u8; 32]);

/// It never quotes the token.
#[derive(Debug, thiserror::Error)]
#[error(
    "the token in {origin} must be one word of {} to {} printable ASCII characters; \
     `openssl rand -hex 32` makes one",
    Token::MIN_BYTES,
    Token::MAX_BYTES
)]
pub(crate) struct UnusableToken {
    origin: String,
}

impl Token {
    /// Nothing slows down guessing, so the token must be too long to guess.
    const MIN_BYTES: usize = 16;
    pub(crate) const MAX_BYTES: usize = 4096;

    pub(crate) fn new(text: &str, origin: String) -> Result<Self, UnusableToken> {
        let word = text.trim();
        let is_usable = word.len() >= Self::MIN_BYTES
            && word.len() <= Self::MAX_BYTES
            && word.bytes().all(|byte| byte.is_ascii_graphic());
        let token = is_usable.then(|| Self(Sha256::digest(word).into()));
        token.ok_or(UnusableToken { origin })
    }

    fn is_in(&self, authorization: &str) -> bool {
        authorization.split_once(' ').is_some_and(|(scheme, word)| {
            let digest = Sha256::digest(word.trim());
            scheme.eq_ignore_ascii_case("bearer") && self.0[..].ct_eq(&digest[..]).into()
        })
    }
}

pub(super) struct Access {
    pub(super) token: Option<Token>,
    pub(super) hosts: Vec<HostName>,
}

impl Access {
    /// `local` is the address that the client connected to.
    pub(super) fn check(&self, headers: &HeaderMap, local: IpAddr) -> Result<(), Refusal> {
        let is_ours = |name: &str| {
            name.parse::<HostName>().is_ok_and(|name| {
                name.is_this_machine(local) || self.hosts.iter().any(|host| host.covers(&name))
            })
        };
        if !sole(headers, HOST).is_some_and(is_ours) {
            return Err(Refusal::ForeignHost);
        }
        // Only browsers send an origin.
        let origin_host = sole(headers, ORIGIN).and_then(|origin| {
            let plain = origin.strip_prefix("http://");
            plain.or(origin.strip_prefix("https://"))
        });
        if headers.contains_key(ORIGIN) && !origin_host.is_some_and(is_ours) {
            return Err(Refusal::ForeignOrigin);
        }
        match (&self.token, sole(headers, AUTHORIZATION)) {
            (Some(_), None) => Err(Refusal::NoToken),
            (Some(token), Some(sent)) if !token.is_in(sent) => Err(Refusal::WrongToken),
            _ => Ok(()),
        }
    }
}

/// A header's text, unless it is repeated: a proxy might then have read the other one.
fn sole(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).into_iter();
    let first = values.next()?.to_str().ok();
    first.filter(|_| values.next().is_none())
}
