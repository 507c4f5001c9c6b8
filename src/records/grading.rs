//! The course's saved grading: the marks that count, their weights, and the due time.

use rusqlite::{Connection, OptionalExtension};

use super::{EntryKind, Records, RecordsError};
use crate::course::{Grading, Moment, Weights};

impl Records {
    /// Returns the grading, or None if none was ever saved.
    pub fn grading(&self) -> Result<Option<Grading>, RecordsError> {
        self.read(|connection| Ok(read(connection)?))
    }

    /// Has `edit` change the saved grading, or else the default one. It saves and returns the
    /// result.
    pub fn change_grading(&self, edit: impl FnOnce(&mut Grading)) -> Result<Grading, RecordsError> {
        self.change(|change| {
            let saved = read(change.connection)?;
            let mut grading = saved.clone().unwrap_or_default();
            edit(&mut grading);
            if saved.as_ref() != Some(&grading) {
                write(change.connection, &grading)?;
                change.add_history_with_detail(
                    None,
                    EntryKind::Grading,
                    "",
                    grading.to_string(),
                )?;
            }
            Ok(grading)
        })
    }
}

/// Reads the grading, if one was saved.
pub(super) fn read(connection: &Connection) -> rusqlite::Result<Option<Grading>> {
    let mut query = connection.prepare_cached("SELECT name, weight FROM required_mark")?;
    let required: Weights = query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    if required.is_empty() {
        return Ok(None);
    }
    Ok(Some(Grading { required, due: due(connection)? }))
}

/// Reads the due time, if there is one.
pub(super) fn due(connection: &Connection) -> rusqlite::Result<Option<Moment>> {
    connection.prepare_cached("SELECT time FROM due")?.query_row([], |row| row.get(0)).optional()
}

/// Replaces the saved grading.
fn write(connection: &Connection, grading: &Grading) -> rusqlite::Result<()> {
    connection.execute_batch("DELETE FROM required_mark; DELETE FROM due")?;
    for (mark, weight) in &grading.required {
        connection
            .execute("INSERT INTO required_mark VALUES (?, ?)", (mark.to_string(), weight))?;
    }
    if let Some(due) = grading.due {
        connection.execute("INSERT INTO due VALUES (?)", [i64::from(due)])?;
    }
    Ok(())
}
