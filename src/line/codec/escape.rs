//! Takes a terminal's escape sequences (arrow keys, paste markers) out of a line.

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;

/// How far into a sequence the line is. The end of a line ends any sequence.
#[derive(Clone, Copy, Default)]
pub enum Escape {
    #[default]
    Outside,
    /// The last byte was `ESC`.
    Begun,
    /// The sequence began with `ESC [`, `ESC O` or the like. It has parameters, and then one final
    /// byte.
    Parameters,
    /// The sequence began with `ESC ]`. It has anything, up to BEL or `ESC \`.
    Text,
}

impl Escape {
    /// Reads one byte, and returns whether it belongs to a sequence. What is typed after a stray
    /// Esc does not.
    pub fn consumes(&mut self, byte: u8, is_line_empty: bool) -> bool {
        let (next, is_consumed) = match (*self, byte) {
            (_, ESC) => (Self::Begun, true),
            (Self::Begun, b'[' | b'O' | b'(' | b')') => (Self::Parameters, true),
            (Self::Begun, b']') => (Self::Text, true),
            // macOS sends these for Option with an arrow. That key has no use on an empty line, so
            // there the letter counts as typed after a stray Esc.
            (Self::Begun, b'b' | b'f') => (Self::Outside, !is_line_empty),
            // The Linux console sends F1 as `ESC [ [ A`.
            (Self::Parameters, b' '..=b'?' | b'[') => (Self::Parameters, true),
            (Self::Parameters, b'@'..=b'~') | (Self::Begun, b'\\') | (Self::Text, BEL) => {
                (Self::Outside, true)
            }
            (Self::Text, _) => (Self::Text, true),
            _ => (Self::Outside, false),
        };
        *self = next;
        is_consumed
    }
}
