//! How lists, marks and their parts are stored in columns. The stored names must never change.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};

use crate::course::{Mark, Moment, Note, Source, Timing};

/// A list of strings, which is stored as JSON.
pub(super) struct JsonList(pub Vec<String>);

impl ToSql for JsonList {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        serde_json::to_string(&self.0).expect("strings can be written as JSON").to_sql(parameter)
    }
}

impl FromSql for JsonList {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}

impl FromSql for Mark {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::named(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

impl FromSql for Moment {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let seconds = value.as_i64()?;
        seconds.try_into().map_err(|_| FromSqlError::OutOfRange(seconds))
    }
}

impl FromSql for Note {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
    }
}

impl ToSql for Source {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        let name = match self {
            Self::Student => "student",
            Self::Staff => "staff",
            Self::Checker => "checker",
        };
        name.to_sql(parameter)
    }
}

impl FromSql for Source {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()? {
            "student" => Ok(Self::Student),
            "staff" => Ok(Self::Staff),
            "checker" => Ok(Self::Checker),
            _ => Err(FromSqlError::InvalidType),
        }
    }
}

impl ToSql for Timing {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        let name = match self {
            Self::ByDate => "by_date",
            Self::OnTime => "on_time",
            Self::HandedInLate => "handed_in_late",
        };
        name.to_sql(parameter)
    }
}

impl FromSql for Timing {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()? {
            "by_date" => Ok(Self::ByDate),
            "on_time" => Ok(Self::OnTime),
            "handed_in_late" => Ok(Self::HandedInLate),
            _ => Err(FromSqlError::InvalidType),
        }
    }
}
