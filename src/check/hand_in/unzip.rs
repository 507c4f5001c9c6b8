//! Unpacks a zip file, within limits and only below one folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::check::files::is_clutter;
use crate::records::folder;

const MB: u64 = 1024 * 1024;

/// How much more may be unpacked.
pub struct Allowance {
    bytes: u64,
    /// The number of files and folders.
    files: usize,
}

impl Allowance {
    /// The allowance for all the zip files of one student.
    pub const STUDENT: Self = Self { bytes: 100 * MB, files: 10_000 };
    /// The allowance for the download of a whole class.
    pub const CLASS: Self = Self { bytes: 2048 * MB, files: 200_000 };
}

/// Whether the file's name ends in `.zip`.
pub fn is_zip(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Unpacks the plain files, and takes them off the allowance. It leaves out links, clutter, and
/// names that lead out of the folder.
pub fn unzip(zip: &Path, into: &Path, allowance: &mut Allowance) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(name) = entry.enclosed_name() else { continue };
        if !entry.is_file() || name.iter().any(|part| is_clutter(&part.to_string_lossy())) {
            continue;
        }

        let path = into.join(name);
        // Each folder that has to be made for the file counts as a file too.
        let new_parts = path.ancestors().take_while(|part| !part.exists()).count();
        allowance.files =
            allowance.files.checked_sub(new_parts).ok_or_else(|| too_large("files"))?;
        fs::create_dir_all(folder(&path))?;

        // The sizes that a zip declares may be false, so we count what comes out. One byte more
        // than the allowance is enough to show that it is too much.
        let mut contents = entry.take(allowance.bytes + 1);
        let size = io::copy(&mut contents, &mut File::create(path)?)?;
        allowance.bytes = allowance.bytes.checked_sub(size).ok_or_else(|| too_large("bytes"))?;
    }
    Ok(())
}

fn too_large(unit: &str) -> io::Error {
    io::Error::other(format!("it unpacks to too many {unit}"))
}
