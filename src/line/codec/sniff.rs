//! Tells from a connection's first bytes that it is not a player's.

use crate::message::Protocol;

/// What a connection's first bytes say about its peer.
#[derive(PartialEq, Eq)]
pub enum Peer {
    /// The bytes so far could be the start of another protocol, so more are needed.
    Undecided,
    Player,
    WrongProtocol(Protocol),
}

/// The bytes with which each of the other protocols opens.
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

/// Returns what kind of peer has sent these bytes, which are all that it has sent.
pub fn recognise(first_bytes: &[u8]) -> Peer {
    for &(signature, protocol) in SIGNATURES {
        if first_bytes.starts_with(signature) {
            return Peer::WrongProtocol(protocol);
        }
    }
    let may_become_signature =
        SIGNATURES.iter().any(|(signature, _)| signature.starts_with(first_bytes));
    if may_become_signature { Peer::Undecided } else { Peer::Player }
}
