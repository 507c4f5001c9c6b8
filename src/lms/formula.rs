//! Keeps a spreadsheet from running a user's text as a formula.

use crate::records::is_formula;

/// The characters at which a spreadsheet may begin a new cell, if it has guessed a file's separator
/// wrongly.
const BREAKS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// Puts an apostrophe before whatever a spreadsheet could take for a formula.
///
/// That is the start of the cell, and what follows any other separator than the file's own.
/// Quotation marks are not enough there: a spreadsheet that splits `a,"x;=1+1"` at semicolons takes
/// them for ordinary characters.
pub fn as_text(cell: &str, separator: char) -> String {
    let mut text = String::new();
    for piece in cell.split_inclusive(|c| c != separator && BREAKS.contains(&c)) {
        if is_formula(piece.trim_start_matches([' ', '"'])) {
            text.push('\'');
        }
        text += piece;
    }
    text
}

/// Whether a spreadsheet could find a formula in the cell, whichever separator the file has.
pub fn appears_in(cell: &str) -> bool {
    // A space is none of the `BREAKS`, so the cell is split at all of them.
    as_text(cell, ' ') != cell
}

#[test]
fn no_piece_of_a_cell_starts_a_formula() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("x;=1+1", "x;'=1+1"),
        ("x; @a;\"-1\";b", "x;' @a;'\"-1\";b"),
        ("x\t+1\n＝2", "x\t'+1\n'＝2"),
        ("Li, -", "Li, -"),
        ("Lab A; Lab B=2", "Lab A; Lab B=2"),
    ];
    for (cell, expected) in cases {
        assert_eq!(as_text(cell, ','), expected);
    }
    assert_eq!(as_text("x,=1;=2", ';'), "x,'=1;=2");
}
