//! Takes telnet's commands (RFC 854) out of the stream.
//!
//! The server never starts a negotiation, and refuses every option.

const EOF: u8 = 236;
const SE: u8 = 240;
const IP: u8 = 244;
const EC: u8 = 247;
const EL: u8 = 248;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;
const TIMING_MARK: u8 = 6;

/// A subnegotiation that never ends must not swallow the rest of the session.
const MAX_SUBNEGOTIATION: u16 = 1024;

pub const WONT_TIMING_MARK: [u8; 3] = [IAC, WONT, TIMING_MARK];

pub enum Signal {
    Data(u8),
    /// What looked like a command was none. This byte is data again.
    NotCommand(u8),
    /// The peer asked for an option, and these bytes refuse it.
    Refuse([u8; 3]),
    EraseCharacter,
    EraseLine,
    TimingMark,
    Interrupt,
    End,
}

#[derive(Clone, Copy, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        after_iac: bool,
    },
}

impl Telnet {
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Some(Signal::Data(byte))),

            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, None),
            (Self::Command, SB) => (Self::Subnegotiation { length: 0, after_iac: false }, None),
            (Self::Command, IP) => (Self::Data, Some(Signal::Interrupt)),
            (Self::Command, EC) => (Self::Data, Some(Signal::EraseCharacter)),
            (Self::Command, EL) => (Self::Data, Some(Signal::EraseLine)),
            (Self::Command, EOF) => (Self::Data, Some(Signal::End)),
            (Self::Command, ..EOF) => (Self::Data, Some(Signal::NotCommand(byte))),

            (Self::Option { verb: DO }, TIMING_MARK) => (Self::Data, Some(Signal::TimingMark)),
            (Self::Option { verb: DO }, _) => (Self::Data, Some(Signal::Refuse([IAC, WONT, byte]))),
            (Self::Option { verb: WILL }, _) => {
                (Self::Data, Some(Signal::Refuse([IAC, DONT, byte])))
            }
            // WONT and DONT ask for what is so already, and an answer could start an endless loop.
            (Self::Command | Self::Option { .. }, _) => (Self::Data, None),

            (Self::Subnegotiation { after_iac: true, .. }, SE) => (Self::Data, None),
            (Self::Subnegotiation { length: MAX_SUBNEGOTIATION, .. }, _) => {
                (Self::Data, Some(Signal::NotCommand(byte)))
            }
            (Self::Subnegotiation { length, after_iac }, _) => {
                let after_iac = byte == IAC && !after_iac;
                (Self::Subnegotiation { length: length + 1, after_iac }, None)
            }
        };
        *self = next;
        signal
    }
}
