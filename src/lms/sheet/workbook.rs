//! Reads the sheets of an .xlsx workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::error::{MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use super::row::{Row, tidy};

/// The most bytes that all the parts may unpack to. Sheets are streamed, but one cell may be all of
/// a sheet.
const MAX_UNPACKED: u64 = 50_000_000;
/// The most bytes of shared strings. calamine holds them in memory, at many times their size.
const MAX_STRINGS: u64 = 20_000_000;
/// The most bytes in any other part that calamine holds in memory.
const MAX_OTHER_PART: u64 = 1_000_000;
/// The most digits that a number's format may pad it to.
const MAX_PADDED_DIGITS: usize = 30;
/// The smallest number that has more than the 15 digits that Excel keeps.
const FIRST_INEXACT_NUMBER: f64 = 1e15;
/// The formats, in lower case, that put no text or symbol of their own beside a number.
const PLAIN_FORMATS: [&str; 6] = ["general", "@", "#", "#,##0", "0.00", "#,##0.00"];

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A visible sheet that holds something.
pub struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
}

/// Whether the file is a zip file, as a workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Reads the visible sheets that hold something. Together they may hold as many bytes as a text
/// file may.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|_| SheetError::BadWorkbook)?;
    let mut room = Room { bytes: MAX_BYTES, rows: 2 * (MAX_TITLE_ROWS + MAX_ROWS) };
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let rows = read_rows(&mut workbook, &sheet.name, &mut room)?;
            if !rows.is_empty() {
                sheets.push(Sheet { name: sheet.name, rows });
            }
        }
    }
    Ok(sheets)
}

/// Refuses a zip that unpacks to too much. It counts what really comes out, since the sizes that a
/// zip declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetError> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| SheetError::BadWorkbook)?;
    let mut room = MAX_UNPACKED;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|_| SheetError::BadWorkbook)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let limit = room.min(limit_for_part(&name));
        match io::copy(&mut part.take(limit + 1), &mut io::sink()) {
            Ok(size) if size <= limit => room -= size,
            Ok(_) => return Err(SheetError::UnpacksTooLarge),
            Err(_) => return Err(SheetError::BadWorkbook),
        }
    }
    Ok(())
}

/// Returns the most bytes that a part of the zip may unpack to, by its name in lower case.
fn limit_for_part(name: &str) -> u64 {
    if name.ends_with("sharedstrings.xml") {
        MAX_STRINGS
    } else if ["styles.xml", "workbook.xml", ".rels"].iter().any(|end| name.ends_with(end)) {
        MAX_OTHER_PART
    } else {
        MAX_UNPACKED
    }
}

/// What the sheets that are still to be read may hold.
struct Room {
    bytes: usize,
    rows: usize,
}

/// The cells that have been read of one row.
#[derive(Default)]
struct OpenRow {
    line: usize,
    cells: Vec<String>,
    formatted: Vec<usize>,
}

impl OpenRow {
    /// Adds the row to the others, unless it is empty.
    fn finish(self, rows: &mut Vec<Row>, room: &mut Room) -> Result<(), SheetError> {
        if self.cells.is_empty() {
            return Ok(());
        }
        if room.rows == 0 || rows.len() == MAX_TITLE_ROWS + MAX_ROWS {
            return Err(SheetError::TooManyRows);
        }
        room.rows -= 1;
        rows.push(Row { formatted: self.formatted, ..Row::new(self.line, &self.cells) });
        Ok(())
    }
}

/// Reads one sheet. A row's line is its number in the sheet.
fn read_rows(
    workbook: &mut Workbook,
    sheet: &str,
    room: &mut Room,
) -> Result<Vec<Row>, SheetError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|_| SheetError::BadWorkbook)?;
    let mut rows = Vec::new();
    let mut open = OpenRow::default();
    while let Some((cell, style)) =
        cells.next_cell_with_style_id().map_err(|_| SheetError::BadWorkbook)?
    {
        if matches!(cell.get_value(), DataRef::String(text) if text.len() > room.bytes) {
            return Err(SheetError::UnpacksTooLarge);
        }
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        let value = value_of(cell.get_value(), format);
        if value.is_empty() {
            continue;
        }

        let (row_index, column_index) = cell.get_position();
        let line = row_index as usize + 1;
        let column = column_index as usize;
        let is_out_of_order = line < open.line || (line == open.line && column < open.cells.len());
        if is_out_of_order {
            return Err(SheetError::BadWorkbook);
        }
        if column >= MAX_COLUMNS {
            return Err(SheetError::TooManyColumns(line));
        }
        if line > open.line {
            open.finish(&mut rows, room)?;
            open = OpenRow { line, ..OpenRow::default() };
        }

        // Each empty cell counts as the separator that it would take in a text file.
        let size = column - open.cells.len() + value.len();
        room.bytes = room.bytes.checked_sub(size).ok_or(SheetError::UnpacksTooLarge)?;
        open.cells.resize(column, String::new());
        open.cells.push(value);
        if is_shown_otherwise(cell.get_value(), format) {
            open.formatted.push(column);
        }
    }
    open.finish(&mut rows, room)?;
    Ok(rows)
}

/// Returns a cell's value as text.
fn value_of(value: &DataRef, format: &str) -> String {
    let format = for_positive_numbers(format);
    // An id that is kept as a number gets its leading zeros from a format such as 000000.
    let digits = if is_all_zeros(format) { format.len().min(MAX_PADDED_DIGITS) } else { 0 };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => format!("{number:0digits$}"),
        // An id this long has already lost digits. Written with `E+`, it is refused as rounded.
        DataRef::Float(number) if number.abs() >= FIRST_INEXACT_NUMBER => {
            format!("{number:E}").replace('E', "E+")
        }
        DataRef::Float(number) => format!("{number:0digits$}"),
        DataRef::Bool(value) => value.to_string(),
        DataRef::SharedString(text) => tidy(text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text).into()
        }
        DataRef::DateTime(date) => date.as_f64().to_string(),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Whether the sheet shows something else than `value_of` gives. A format may add letters, as
/// `"S"0000000` does, and a spreadsheet makes a date of the login `mar12`.
fn is_shown_otherwise(value: &DataRef, format: &str) -> bool {
    match value {
        DataRef::Int(_) | DataRef::Float(_) => {
            let section = for_positive_numbers(format).to_lowercase();
            !PLAIN_FORMATS.contains(&section.as_str()) && !is_all_zeros(&section)
        }
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => true,
        _ => {
            // Only a format's last section can be for text, and it then has an @. Any text that it
            // adds stands in quotation marks or after a backslash.
            let section = format.rsplit(';').next().unwrap_or_default();
            section.contains('@') && section.contains(['"', '\\'])
        }
    }
}

/// Whether a format only pads a number with zeros, as `000000` does, or is empty.
fn is_all_zeros(format: &str) -> bool {
    format.bytes().all(|byte| byte == b'0')
}

/// Returns a format's first section, without the padding that `_` adds. For `0.00_);(0.00)`, that
/// is `0.00`.
fn for_positive_numbers(format: &str) -> &str {
    let section = format.split(';').next().unwrap_or_default();
    section.trim_end_matches("_ ").trim_end_matches("_)")
}
