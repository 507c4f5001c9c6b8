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

pub struct Caller {
    /// The code that the session logged in with. It may have been voided since.
    pub code: CodeHash,
    pub class: Arc<ClassCache>,
    /// Where students find the page.
    pub url: PublicUrl,
}

pub struct Call {
    pub caller: Caller,
    /// The least that the route needs.
    pub role: Role,
    pub body: Bytes,
}

pub type Answered = Result<Success, Failure>;

/// A line of JSON, and then any file.
pub struct Success(pub Vec<u8>);

/// With the cause, for the page to show.
pub struct Failure(pub StatusCode, pub String);

impl Call {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let unreadable = |_| Failure(StatusCode::BAD_REQUEST, "reload the page".into());
        serde_json::from_slice(self.parts().0).map_err(unreadable)
    }

    pub fn file(&self) -> &[u8] {
        self.parts().1
    }

    fn parts(&self) -> (&[u8], &[u8]) {
        let end = memchr::memchr(b'\n', &self.body);
        end.map_or((&self.body, &[]), |end| (&self.body[..end], &self.body[end + 1..]))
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
        Ok(answer.blocking_recv()??)
    }

    /// A code to show on the screen, with a square that logs its owner in.
    pub fn show_code(&self, name: String, code: &str) -> Success {
        let qr = Qr::of(&login_link(&self.caller.url.to_string(), code));
        Success::of(json!({ "name": name, "code": code, "qr": qr }))
    }
}

impl Success {
    pub fn of(answer: impl Serialize) -> Self {
        Self(serde_json::to_vec(&answer).expect("every key is a string")).with_file(b"\n")
    }

    pub fn with_file(mut self, file: &[u8]) -> Self {
        self.0.extend(file);
        self
    }
}

impl Failure {
    pub fn not_staff() -> Self {
        Self(StatusCode::FORBIDDEN, RecordsError::NotStaff.to_string())
    }

    /// For what the caller can mend.
    pub fn refused(cause: impl ToString) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, cause.to_string())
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
            RecordsError::NotInstructor => Self(StatusCode::FORBIDDEN, error.to_string()),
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
        Self(StatusCode::INTERNAL_SERVER_ERROR, "nimlab failed at this".into())
    }
}

pub fn mark(name: &str) -> Result<Mark, Failure> {
    Mark::named(name).ok_or_else(|| Failure::refused(format!("there is no mark {}", quoted(name))))
}

/// None leaves it to the file.
pub fn encoding(name: Option<&str>) -> Result<Option<&'static Encoding>, Failure> {
    let unknown = |name| Failure::refused(format!("there is no encoding {}", quoted(name)));
    name.map(|name| encoding_named(name).ok_or_else(|| unknown(name))).transpose()
}
