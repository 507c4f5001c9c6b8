//! Tells from a connection's first bytes that it is not a player's.

use crate::message::Protocol;

#[derive(PartialEq, Eq)]
pub enum Peer {
    Undecided,
    Player,
    WrongProtocol(Protocol),
}

const SIGNATURES: &[(&[u8], Protocol)] = &[
    (b"GET /", Protocol::Browser),
    (b"GET http", Protocol::Browser),
    (b"HEAD /", Protocol::Browser),
    (b"POST /", Protocol::Browser),
    (b"PUT /", Protocol::Browser),
    (b"OPTIONS /", Protocol::Browser),
    (b"OPTIONS *", Protocol::Browser),
    (b"PRI * HTTP", Protocol::Browser),
    (b"\x16\x03", Protocol::Tls),
    (b"SSH-", Protocol::Ssh),
    // Later in the stream `ff fe` is telnet's DONT, but no client opens with that.
    (b"\xff\xfe", Protocol::Utf16),
    (b"\xfe\xff", Protocol::Utf16),
];

pub fn recognise(first_bytes: &[u8]) -> Peer {
    match SIGNATURES.iter().find(|(signature, _)| first_bytes.starts_with(signature)) {
        Some(&(_, protocol)) => Peer::WrongProtocol(protocol),
        None if SIGNATURES.iter().any(|(s, _)| s.starts_with(first_bytes)) => Peer::Undecided,
        None => Peer::Player,
    }
}
