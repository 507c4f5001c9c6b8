//! The sheets of an .xlsx workbook as tab-separated text, which is then read like any other.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::error::{MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use super::text::Text;

/// What all the parts may unpack to. Sheets are streamed, but one cell may be all of a sheet.
const MAX_UNPACKED: u64 = 50_000_000;
/// calamine holds these parts in memory, at many times their size.
const MAX_STRINGS: u64 = 20_000_000;
const MAX_OTHER_PART: u64 = 1_000_000;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The visible sheets that hold anything, with their names.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Text)>, SheetError> {
    if bytes.len() > MAX_BYTES {
        return Err(SheetError::TooLarge);
    }
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|_| SheetError::NotText)?;
    let (mut sheets, mut room) = (Vec::new(), MAX_BYTES);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let text = tabbed(&mut workbook, &sheet.name, room)?;
            room = room.saturating_sub(text.len());
            if !text.is_empty() {
                sheets.push((sheet.name, Text::tabbed(text)));
            }
        }
    }
    Ok(sheets)
}

/// Counts what really comes out, since the sizes that a zip declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetError> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| SheetError::NotText)?;
    let mut room = MAX_UNPACKED;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|_| SheetError::NotText)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let most = room.min(match name {
            _ if name.ends_with("sharedstrings.xml") => MAX_STRINGS,
            _ if ["styles.xml", "workbook.xml", ".rels"].iter().any(|end| name.ends_with(end)) => {
                MAX_OTHER_PART
            }
            _ => MAX_UNPACKED,
        });
        match io::copy(&mut part.take(most + 1), &mut io::sink()) {
            Ok(size) if size <= most => room -= size,
            Ok(_) => return Err(SheetError::UnpacksTooLarge),
            Err(_) => return Err(SheetError::NotText),
        }
    }
    Ok(())
}

/// A row of the sheet becomes the line of the same number. `room` is the most bytes for them all.
fn tabbed(workbook: &mut Workbook, sheet: &str, room: usize) -> Result<String, SheetError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|_| SheetError::NotText)?;
    let (mut text, mut at, mut rows) = (String::new(), (0, 0), 0);
    while let Some((cell, style)) =
        cells.next_cell_with_style_id().map_err(|_| SheetError::NotText)?
    {
        if matches!(cell.get_value(), DataRef::String(text) if text.len() > room) {
            return Err(SheetError::UnpacksTooLarge);
        }
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let value = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
        if value.is_empty() {
            continue;
        }
        let place = (cell.get_position().0 as usize, cell.get_position().1 as usize);
        if place <= at && !text.is_empty() {
            return Err(SheetError::NotText);
        }
        let (down, across) = (place.0 - at.0, place.1 - if place.0 == at.0 { at.1 } else { 0 });
        rows += usize::from(down > 0);
        if rows > MAX_TITLE_ROWS + MAX_ROWS {
            return Err(SheetError::TooManyRows);
        } else if place.1 >= MAX_COLUMNS {
            return Err(SheetError::TooManyColumns(place.0 + 1));
        } else if text.len() + down + across + value.len() > room {
            return Err(SheetError::UnpacksTooLarge);
        }
        text.extend(["\n".repeat(down), "\t".repeat(across), value]);
        at = place;
    }
    Ok(text)
}

fn shown(value: &DataRef, format: &str) -> String {
    // An id that is kept as a number gets its leading zeros from a format such as 000000.
    let digits = if format.bytes().all(|byte| byte == b'0') { format.len().min(30) } else { 0 };
    let text = match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => format!("{number:0digits$}"),
        // Excel keeps 15 digits, so a longer id is already wrong. This spelling has it refused.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        DataRef::Float(number) => format!("{number:0digits$}"),
        DataRef::Bool(value) => value.to_string(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        // A spreadsheet makes a date of the login `mar12`. This spelling has it refused too.
        DataRef::DateTime(date) => format!("<date {}>", date.as_f64()),
        DataRef::Error(error) => error.to_string(),
    };
    let text = text.trim().replace(['\t', '\r', '\n'], " ");
    if text.starts_with('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
