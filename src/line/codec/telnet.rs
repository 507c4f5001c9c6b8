//! Takes telnet's commands (RFC 854) out of the stream.
//!
//! The server never starts a negotiation, and refuses every option.

// The commands have their names from the RFCs.
const EOF: u8 = 236;
/// Interrupt process.
const IP: u8 = 244;
/// Erase character.
const EC: u8 = 247;
/// Erase line.
const EL: u8 = 248;
/// Begin a subnegotiation.
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
/// Interpret as command: the byte that every command starts with.
const IAC: u8 = 255;

// These two are options.
const TIMING_MARK: u8 = 6;
const WINDOW_SIZE: u8 = 31;

/// The number of bytes in a window's size (RFC 1073). Any of them may look like a line's end.
const WINDOW_SIZE_BYTES: u8 = 4;

/// The answer to a timing mark (RFC 860), after which telnet shows output again.
pub const WONT_TIMING_MARK: [u8; 3] = [IAC, WONT, TIMING_MARK];

/// What a byte, or a whole command, means to the line.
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

/// How far into a command the stream is.
#[derive(Clone, Copy, Default)]
pub enum Telnet {
    #[default]
    Data,
    /// The last byte was `IAC`.
    Command,
    /// The last byte was `WILL`, `WONT`, `DO` or `DONT`. The next names the option.
    Option { verb: u8 },
    /// The last bytes were `IAC SB`. The next names the option.
    SubnegotiationStart,
    /// The stream is inside a subnegotiation, whose bytes are thrown away.
    Subnegotiation {
        /// How many bytes of a window's size are still to come, or `None` for any other option.
        size_left: Option<u8>,
        after_iac: bool,
    },
}

impl Telnet {
    /// Reads one byte. Returns `None` if it is part of a command that is unfinished or has no
    /// effect.
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Some(Signal::Data(byte))),

            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, None),
            (Self::Command, SB) => (Self::SubnegotiationStart, None),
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

            (Self::SubnegotiationStart, WINDOW_SIZE) => {
                (Self::in_subnegotiation(Some(WINDOW_SIZE_BYTES)), None)
            }
            (Self::SubnegotiationStart, _) => {
                return self.feed_in_state(Self::in_subnegotiation(None), byte);
            }

            // A subnegotiation should end with `IAC SE`. Any other command closes it too, and so
            // does a line's end, or an unfinished one would swallow the rest of the session.
            (Self::Subnegotiation { after_iac: true, .. }, _) if byte != IAC => {
                return self.feed_in_state(Self::Command, byte);
            }
            (Self::Subnegotiation { size_left, after_iac: false }, IAC) => {
                (Self::Subnegotiation { size_left, after_iac: true }, None)
            }
            (Self::Subnegotiation { size_left: Some(1), .. }, _) => (Self::Data, None),
            (Self::Subnegotiation { size_left: Some(left), .. }, _) => {
                (Self::in_subnegotiation(Some(left - 1)), None)
            }
            (Self::Subnegotiation { .. }, b'\r' | b'\n') => {
                (Self::Data, Some(Signal::NotCommand(byte)))
            }
            (Self::Subnegotiation { .. }, _) => (Self::in_subnegotiation(None), None),
        };
        *self = next;
        signal
    }

    /// Goes to another state, and reads the byte there.
    fn feed_in_state(&mut self, state: Self, byte: u8) -> Option<Signal> {
        *self = state;
        self.feed(byte)
    }

    fn in_subnegotiation(size_left: Option<u8>) -> Self {
        Self::Subnegotiation { size_left, after_iac: false }
    }
}
