//! What the Course tab asks for: each route, and who may use it.
//!
//! A request names a session by its token, in a header. A browser never adds that by itself, so
//! another site cannot act for staff. A body is one line of JSON, and then the bytes of any file.
//! So is an answer. `page/protocol.d.ts` describes them.

mod call;
mod grades;
mod marks;
mod roster;
mod staff;

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use self::call::{Answered, Call};
pub use self::call::{Caller, Failure, Success};
use crate::lms::sheet::{MAX_BYTES, SheetError};
use crate::records::Role::{self, Instructor, Ta};

/// How long a request's body may take.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// For a TA, and for an instructor, who may send a file beside it.
const MAX_JSON: usize = 64 * 1024;
const MAX_UPLOAD: usize = MAX_BYTES + MAX_JSON;
/// How many requests of instructors are read and worked on at once. Each may hold a large file.
const UPLOADS: usize = 2;

/// The path after `/course/`, the least role that may use it, and what answers it.
type Route = (&'static str, Role, fn(&Call) -> Answered);

const ROUTES: &[Route] = &[
    ("marks", Ta, marks::grid),
    ("history", Ta, marks::history),
    ("award", Ta, marks::award),
    ("revoke", Ta, marks::revoke),
    ("code", Ta, marks::new_code),
    ("preview", Instructor, roster::preview),
    ("enrol", Instructor, roster::enrol),
    ("codes", Instructor, roster::new_codes),
    ("slips", Instructor, roster::slips),
    ("remove", Instructor, roster::remove),
    ("grades", Instructor, grades::fill),
    ("report", Instructor, grades::report),
    ("staff", Instructor, staff::list),
    ("add-staff", Instructor, staff::add),
    ("remove-staff", Instructor, staff::remove),
    ("new-term", Instructor, staff::new_term),
];

pub struct CourseTab {
    uploads: Arc<Semaphore>,
}

impl CourseTab {
    pub fn new() -> Self {
        Self { uploads: Semaphore::new(UPLOADS).into() }
    }

    /// The work is done on another thread, so that it holds up no game.
    pub async fn answer(&self, path: &str, caller: Caller, body: Incoming) -> Answered {
        let route = ROUTES.iter().find(|(known, ..)| path.strip_prefix("/course/") == Some(known));
        let &(_, role, work) =
            route.ok_or(Failure(StatusCode::NOT_FOUND, "no such page".into()))?;
        // The role is checked before a body is read, and again whenever the records are used.
        let call = Call { caller, role, body: Bytes::new() };
        let call = blocking(move || call.records(|_| Ok(())).map(|()| call)).await?;
        let (limit, permit) = match role {
            Ta => (MAX_JSON, None),
            Instructor => (MAX_UPLOAD, self.uploads.clone().acquire_owned().await.ok()),
        };
        let call = Call { body: read(body, limit).await?, ..call };
        blocking(move || (work(&call), permit).0).await
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let failed = |_| Failure(StatusCode::INTERNAL_SERVER_ERROR, "nimlab failed at this".into());
    spawn_blocking(work).await.map_err(failed)?
}

async fn read(body: Incoming, limit: usize) -> Result<Bytes, Failure> {
    match timeout(UPLOAD_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err(Failure(StatusCode::PAYLOAD_TOO_LARGE, SheetError::TooLarge.to_string()))
        }
        _ => Err(Failure(StatusCode::REQUEST_TIMEOUT, "it did not arrive whole. Try again".into())),
    }
}
