//! The address that the server listens on, and the names that it answers to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use axum::http::uri::Authority;

const DEFAULT_PORT: u16 = 8750;

/// No name is looked up, so whether an address is loopback never depends on DNS.
pub(crate) fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let loopback = Ipv4Addr::LOCALHOST;
    if let Ok(port) = text.parse::<u16>() {
        return Ok((loopback, port).into());
    }
    let text = match text.split_at_checked("localhost".len()) {
        Some((name, "")) if name.eq_ignore_ascii_case("localhost") => loopback.to_string(),
        Some((name, port)) if name.eq_ignore_ascii_case("localhost") && port.starts_with(':') => {
            format!("{loopback}{port}")
        }
        _ => text.to_owned(),
    };
    let without_port = || parse_ip(&text).map(|ip| (ip, DEFAULT_PORT).into());
    text.parse().ok().or_else(without_port).ok_or(
        "expected a port (8750), or an IP address or `localhost` with one (127.0.0.1:8750, \
         [::1]:8750); other names go in --allow-host",
    )
}

fn parse_ip(text: &str) -> Option<IpAddr> {
    let bracketed = text.strip_prefix('[').and_then(|ip| ip.strip_suffix(']'));
    bracketed.unwrap_or(text).parse().ok()
}

/// A host, and perhaps a port, as in a `Host` header.
#[derive(Debug, Clone)]
pub(crate) struct HostName(Authority);

impl FromStr for HostName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain = |name: &Authority| {
            let has_valid_port = name.host() == text || name.port_u16().is_some();
            has_valid_port && !name.host().is_empty() && !text.contains(['@', '*'])
        };
        text.parse().ok().filter(is_plain).map(Self).ok_or(
            "expected a host as in a URL (checker.example, checker.example:8750, [fd00::1]), \
             with no scheme, path or wildcard",
        )
    }
}

impl HostName {
    /// A name without a port stands for every port. Clients leave out their scheme's own port.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let is_same_port = |port| match other.0.port_u16() {
            Some(sent) => sent == port,
            None => matches!(port, 80 | 443),
        };
        self.0.host().eq_ignore_ascii_case(other.0.host())
            && self.0.port_u16().is_none_or(is_same_port)
    }

    /// Whether it is loopback or `local`, in a spelling that no DNS record can redirect. A
    /// server bound to `0.0.0.0` prints that address, and clients on its machine use it.
    pub(super) fn is_this_machine(&self, local: IpAddr) -> bool {
        let host = self.0.host();
        match parse_ip(host).map(|ip| ip.to_canonical()) {
            Some(ip) => ip.is_loopback() || ip.is_unspecified() || ip == local.to_canonical(),
            None => host.eq_ignore_ascii_case("localhost"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_loopback_unless_it_says_otherwise() {
        for (text, meaning) in [
            ("0", "127.0.0.1:0"),
            ("9000", "127.0.0.1:9000"),
            ("localhost", "127.0.0.1:8750"),
            ("LOCALHOST:9000", "127.0.0.1:9000"),
            ("::1", "[::1]:8750"),
            ("[::1]", "[::1]:8750"),
            ("0.0.0.0", "0.0.0.0:8750"),
            ("[::]:9000", "[::]:9000"),
        ] {
            assert_eq!(parse_address(text).unwrap().to_string(), meaning);
        }
        for text in ["", ":9000", "70000", "localhost0", "localhost.example:80"] {
            assert!(parse_address(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_address_that_a_client_reached_is_this_machine_and_no_other_is() {
        let local = "::ffff:192.0.2.7".parse().unwrap();
        let is_ours = |text: &str| text.parse::<HostName>().unwrap().is_this_machine(local);
        assert!(is_ours("192.0.2.7:8750") && is_ours("[::1]:80") && is_ours("Localhost"));
        assert!(!is_ours("192.0.2.8:8750") && !is_ours("127.0.0.1.example"));
    }
}
