//! Reads the dated files that a new term or a restore has left beside the database.

use std::fs;
use std::path::Path;

use jiff::civil::Date;

use super::database::Database;
use super::file::folder;
use super::{ClassReport, DatabaseError, Records, RecordsError, is_number};

impl Records {
    /// Returns the names of the dated files, with the latest first.
    pub fn earlier_terms(&self) -> Result<Vec<String>, RecordsError> {
        self.check()?;
        let database = &self.database.path;
        let mut terms = Vec::new();
        for entry in fs::read_dir(folder(database)).map_err(DatabaseError::from)?.flatten() {
            if let Ok(name) = entry.file_name().into_string()
                && let Some(date_and_count) = read_dated_name(&name, database)
            {
                terms.push((date_and_count, name));
            }
        }
        terms.sort();
        Ok(terms.into_iter().rev().map(|(_, name)| name).collect())
    }

    /// Reads the marks in one of the dated files, and leaves the file as it is. The author needs
    /// their rights in the present term, and may have had none in that one.
    pub fn report_of_term(&self, name: &str) -> Result<ClassReport, RecordsError> {
        if !self.earlier_terms()?.iter().any(|known| known == name) {
            return Err(RecordsError::NoSuchTerm(name.into()));
        }
        let term =
            Database::new(self.database.path.with_file_name(name), self.database.lock_timeout);
        term.read(|connection| Ok(ClassReport::read(connection)?))
            .map_err(|cause| RecordsError::UnreadableTerm { name: name.into(), cause })
    }
}

/// Returns the date in a name such as `nimlab-2027-01-15-2.db`, and which of that day's files it
/// is.
fn read_dated_name(name: &str, database: &Path) -> Option<(Date, u32)> {
    let name = match database.extension() {
        Some(extension) => name.strip_suffix(extension.to_str()?)?.strip_suffix('.')?,
        None => name,
    };
    let stem = database.file_stem()?.to_str()?;
    let ending = name.strip_prefix(stem)?.strip_prefix('-')?;
    let (date, count) = ending.split_at_checked("2027-01-15".len())?;
    let count = match count {
        "" => 1,
        _ => count.strip_prefix('-').filter(|count| is_number(count))?.parse().ok()?,
    };
    Some((date.parse().ok()?, count))
}
