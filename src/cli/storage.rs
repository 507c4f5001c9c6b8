//! The way to the records, and the command line's remedies for their errors.

use std::env;
use std::path::{self, PathBuf};
use std::time::Duration;

use crate::error::{Error, print_note};
use crate::records::{Author, Records, RecordsError, Student};
use crate::server::unusable_database;
use crate::unicode::quoted;

/// How long a command waits for a lock on the database.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

/// The option that all commands with a database share.
#[derive(Clone, Debug, clap::Args)]
pub struct Storage {
    /// The database of students and marks, which roster, staff add and teach create
    #[arg(long, env = "NIMLAB_DB", value_name = "FILE", default_value = "nimlab.db")]
    db: PathBuf,
}

impl Storage {
    /// Returns the database's path, made absolute if it can be.
    pub fn path(&self) -> PathBuf {
        path::absolute(&self.db).unwrap_or_else(|_| self.db.clone())
    }

    /// Returns the records, in whose history this user's changes will stand. It also prints the
    /// database's full path, since the usual mistake is another working directory.
    pub fn records(&self) -> Records {
        print_note(format_args!("database: {}", self.path().display()));
        Records::new(self.path(), LOCK_TIMEOUT).used_by(Author::Owner(author_name()))
    }

    /// Turns an error of the records into a message with the command line's remedy for it.
    pub fn failure(&self, error: RecordsError) -> Error {
        let remedy = match &error {
            RecordsError::Database(cause) => return unusable_database(&self.path(), cause),
            RecordsError::NoSuchLogin(_) => "Run nimlab results to see the logins".into(),
            RecordsError::NoSuchSection { known, .. } if known.is_empty() => {
                "Import a roster that has a column called Section".into()
            }
            RecordsError::NoSuchSection { known, .. } => {
                let known: Vec<String> = known.iter().map(|section| quoted(section)).collect();
                format!("The sections are {}", known.join(", "))
            }
            RecordsError::NoSuchMark { .. } | RecordsError::NotExtended { .. } => {
                "Run nimlab results to see the marks".into()
            }
            RecordsError::NoSuchStaff(_) => "Run nimlab staff list to see the names".into(),
            RecordsError::Clash { .. } => "Fix the row, or run nimlab new-term first".into(),
            RecordsError::Renamed(pairs) => {
                return Error::failure(format!("{error}.{}", describe_renamed(pairs)));
            }
            _ => return Error::failure(format!("{error}.")),
        };
        Error::failure(format!("{error}. {remedy}."))
    }
}

/// Returns the history's name for whoever runs this command, such as "command line (ada)".
fn author_name() -> String {
    // Windows has the user's name in USERNAME.
    match env::var("USER").or_else(|_| env::var("USERNAME")) {
        Ok(user) => format!("command line ({})", user.escape_debug()),
        Err(_) => "command line".into(),
    }
}

/// Lists the students whose names are in doubt, and says how to resolve the doubt.
fn describe_renamed(pairs: &[(Student, Student)]) -> String {
    let mut text = String::new();
    for (before, after) in pairs {
        text += &format!("\n  {before} would become {after}");
    }
    let (before, after) = &pairs[0];
    let example = quoted(&format!("{}={}", before.login(), after.login()));
    text + &format!(
        "\nFor each who is the same student, add --same OLD=NEW. If the first is, that is --same \
         {example}. If they are other students, give them logins of their own, or run nimlab \
         new-term first."
    )
}
