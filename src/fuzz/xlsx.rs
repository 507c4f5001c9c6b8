//! Builds a small .xlsx workbook, for the fuzz target and for tests.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// The most bytes in a part that is stored as it is, which is quicker. A larger one is compressed,
/// so that a small file can unpack to a huge one.
const MAX_STORED: usize = 100_000;

type Zip = ZipWriter<Cursor<Vec<u8>>>;

/// Returns a workbook with a sheet for each piece of XML rows. Its style 1 shows a number as
/// `000000`, and its style 2 with an S before that. Its one shared string is `login`.
pub(crate) fn xlsx(sheets: &[&[u8]]) -> Vec<u8> {
    let mut names = String::new();
    let mut links = String::new();
    for n in 0..sheets.len() {
        names += &format!(r#"<sheet name="Sheet{n}" r:id="s{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{n}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{n}.xml"/>"#
        );
    }
    let root = r#"<Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="000000"/>
        <numFmt numFmtId="165" formatCode="&quot;S&quot;000000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164" applyNumberFormat="1"/>
        <xf numFmtId="165" applyNumberFormat="1"/></cellXfs>"#;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    add_part(&mut zip, "_rels/.rels", &["Relationships"], root.as_bytes());
    add_part(&mut zip, "xl/workbook.xml", &["workbook", "sheets"], names.as_bytes());
    add_part(&mut zip, "xl/_rels/workbook.xml.rels", &["Relationships"], links.as_bytes());
    add_part(&mut zip, "xl/styles.xml", &["styleSheet"], styles.as_bytes());
    add_part(&mut zip, "xl/sharedStrings.xml", &["sst", "si", "t"], b"login");
    for (n, rows) in sheets.iter().enumerate() {
        add_part(&mut zip, &format!("xl/worksheets/{n}.xml"), &["worksheet", "sheetData"], rows);
    }
    zip.finish().unwrap().into_inner()
}

/// Adds a file of XML to the zip, with `content` inside these nested tags.
fn add_part(zip: &mut Zip, name: &str, tags: &[&str], content: &[u8]) {
    let is_large = content.len() > MAX_STORED;
    let method = if is_large { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
    for tag in tags {
        write!(zip, "<{tag}>").unwrap();
    }
    zip.write_all(content).unwrap();
    for tag in tags.iter().rev() {
        write!(zip, "</{tag}>").unwrap();
    }
}
