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
    /// After `ESC ]`: anything, up to BEL or `ESC \`.
    Text,
}

impl Escape {
    /// Whether this byte belongs to a sequence. After a stray Esc, what is typed next does not.
    pub fn consumes(&mut self, byte: u8, line_is_empty: bool) -> bool {
        let (next, consumed) = match (*self, byte) {
            (_, ESC) => (Self::Begun, true),
            (Self::Begun, b'[' | b'O' | b'(' | b')') => (Self::Parameters, true),
            (Self::Begun, b']') => (Self::Text, true),
            // macOS sends these for Option with an arrow, which has no use on an empty line.
            (Self::Begun, b'b' | b'f') => (Self::Outside, !line_is_empty),
            // The Linux console sends F1 as `ESC [ [ A`.
            (Self::Parameters, b' '..=b'?' | b'[') => (Self::Parameters, true),
            (Self::Parameters, b'@'..=b'~') | (Self::Begun, b'\\') | (Self::Text, BEL) => {
                (Self::Outside, true)
            }
            (Self::Text, _) => (Self::Text, true),
            _ => (Self::Outside, false),
        };
        *self = next;
        consumed
    }
}
