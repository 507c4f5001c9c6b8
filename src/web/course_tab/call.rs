//! One request of the Course tab: who sends it, what it holds, and its way to the records.

use std::sync::Arc;

use encoding_rs::Encoding;
use hyper::StatusCode;
use hyper::body::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::oneshot::error::RecvError;

use crate::course::Mark;
use crate::lms::qr::Qr;
use crate::lms::slips::login_link;
use crate::records::{
    Author, ClassCache, CodeHash, DatabaseError, Records, RecordsError, Role, Store,
};
use crate::unicode::{encoding_named, quoted};
use crate::web::PublicUrl;

/// The member of staff who sends a request, and what the server adds for its handler.
pub struct Caller {
    /// The code that the session logged in with. It may have been voided since.
    pub code: CodeHash,
    /// The copy of the class that all staff share.
    pub class: Arc<ClassCache>,
    /// Where students find the page.
    pub url: PublicUrl,
}

/// One request, whose body has arrived whole.
pub struct Call {
    pub caller: Caller,
    /// The least role that the route needs.
    pub role: Role,
    /// A line of JSON, and then any file.
    pub body: Bytes,
}

/// What a route's handler returns.
pub type Answered = Result<Success, Failure>;

/// The body of an answer: a line of JSON, and then any file.
pub struct Success(pub Vec<u8>);

/// A request that has failed.
pub struct Failure {
    pub status: StatusCode,
    /// The cause, in words for the page to show.
    pub cause: String,
}

impl Call {
    /// Reads the body's line of JSON. A handler may read it several times, as types that each take
    /// some of its fields.
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let (json, _) = self.split_body();
        serde_json::from_slice(json).map_err(|_| Failure {
            status: StatusCode::BAD_REQUEST,
            cause: "reload the page".into(),
        })
    }

    /// Returns the bytes after the line of JSON, which are empty if no file was sent.
    pub fn file(&self) -> &[u8] {
        let (_, file) = self.split_body();
        file
    }

    /// Returns the body's line of JSON, and its file.
    fn split_body(&self) -> (&[u8], &[u8]) {
        match memchr::memchr(b'\n', &self.body) {
            Some(end) => (&self.body[..end], &self.body[end + 1..]),
            None => (&self.body, &[]),
        }
    }

    /// Returns the caller, for the records to look up in each operation.
    pub fn author(&self) -> Author {
        Author::Staff { code: self.caller.code, least_role: self.role }
    }

    /// Has the records' thread do the work in the caller's name, and blocks until it is done.
    pub fn use_records<T: Send + 'static>(
        &self,
        store: &Store,
        work: impl FnOnce(&Records) -> Result<T, RecordsError> + Send + 'static,
    ) -> Result<T, Failure> {
        let author = self.author();
        let answer = store.run(move |records| work(&records.used_by(author)));
        let outcome = answer.blocking_recv()?;
        Ok(outcome?)
    }

    /// Returns an answer with a login code to show on the screen, and a QR code that logs its owner
    /// in.
    pub fn show_code(&self, name: String, code: &str) -> Success {
        let qr = Qr::encode(&login_link(&self.caller.url.to_string(), code));
        Success::json(json!({ "name": name, "code": code, "qr": qr }))
    }
}

impl Success {
    /// Returns an answer that has this JSON and no file. `()` gives `null`.
    pub fn json(answer: impl Serialize) -> Self {
        let mut line = serde_json::to_vec(&answer).expect("every key is a string");
        line.push(b'\n');
        Self(line)
    }

    /// Adds a file after the line of JSON.
    pub fn with_file(mut self, file: &[u8]) -> Self {
        self.0.extend(file);
        self
    }
}

impl Failure {
    /// Returns the failure for a caller who is not on the staff.
    pub fn not_staff() -> Self {
        Self { status: StatusCode::FORBIDDEN, cause: RecordsError::NotStaff.to_string() }
    }

    /// Returns a failure whose cause the caller can mend.
    pub fn refused(cause: impl ToString) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, cause: cause.to_string() }
    }
}

impl From<RecordsError> for Failure {
    fn from(error: RecordsError) -> Self {
        match error {
            RecordsError::Clash { .. } => {
                Self::refused(format!("{error}. Fix the row, or start a new term first"))
            }
            RecordsError::Renamed(_) => Self::refused(format!(
                "{error}. Tick those who are the same student. Give the others logins of their own, \
                 or start a new term first"
            )),
            RecordsError::NotStaff | RecordsError::Database(DatabaseError::Missing) => {
                Self::not_staff()
            }
            RecordsError::NotInstructor => {
                Self { status: StatusCode::FORBIDDEN, cause: error.to_string() }
            }
            RecordsError::Database(DatabaseError::Damaged) => Self::refused(
                "the database is damaged, so it was left untouched. Whoever runs the server can \
                 replace it with a backup, by the command nimlab restore",
            ),
            RecordsError::Database(_) => Self::refused(format!("the database failed: {error}")),
            _ => Self::refused(error),
        }
    }
}

/// A thread gives no answer only if the work has panicked.
impl From<RecvError> for Failure {
    fn from(_: RecvError) -> Self {
        Self { status: StatusCode::INTERNAL_SERVER_ERROR, cause: "nimlab failed at this".into() }
    }
}

/// Returns the mark with this name, or a failure that says there is none.
pub fn parse_mark(name: &str) -> Result<Mark, Failure> {
    Mark::named(name).ok_or_else(|| Failure::refused(format!("there is no mark {}", quoted(name))))
}

/// Returns the encoding that the instructor has chosen. No name gives `None`, which leaves the
/// encoding to be found from the file.
pub fn parse_encoding(name: Option<&str>) -> Result<Option<&'static Encoding>, Failure> {
    let Some(name) = name else { return Ok(None) };
    match encoding_named(name) {
        Some(encoding) => Ok(Some(encoding)),
        None => Err(Failure::refused(format!("there is no encoding {}", quoted(name)))),
    }
}
