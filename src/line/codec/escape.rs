//! Takes a terminal's escape sequences (arrow keys, paste markers) out of a line.

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;

/// How far into a sequence the line is. The end of a line ends any sequence.
#[derive(Clone, Copy, Default)]
pub enum Escape {
    #[default]
    Outside,
    Begun,
    /// After `ESC [` or `ESC O`: parameters, then one final byte.
    Parameters,
    /// After `ESC ]` or `ESC P`: anything, up to BEL or `ESC \`.
    Text,
}

impl Escape {
    /// Whether this byte belongs to a sequence.
    pub fn swallows(&mut self, byte: u8) -> bool {
        let (next, swallowed) = match (*self, byte) {
            (_, ESC) => (Self::Begun, true),
            (Self::Begun, b'[' | b'O' | b' '..=b'/') => (Self::Parameters, true),
            (Self::Begun, b']' | b'P') => (Self::Text, true),
            // The Linux console sends F1 as `ESC [ [ A`.
            (Self::Parameters, b' '..=b'?' | b'[') => (Self::Parameters, true),
            (Self::Begun | Self::Parameters, b'0'..=b'~') | (Self::Text, BEL) => {
                (Self::Outside, true)
            }
            (Self::Text, _) => (Self::Text, true),
            _ => (Self::Outside, false),
        };
        *self = next;
        swallowed
    }
}
