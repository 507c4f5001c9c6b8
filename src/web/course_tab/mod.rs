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
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use self::call::Answered;
pub use self::call::{Call, Caller, Failure, Success};
use crate::lms::sheet::{MAX_BYTES, SheetError};
use crate::records::Role::{self, Instructor, Ta};

/// How long a request may take to get its turn, and to arrive.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// For a TA, and for an instructor, who may send a file beside it.
const MAX_JSON: usize = 64 * 1024;
const MAX_UPLOAD: usize = MAX_BYTES + MAX_JSON;
/// How many requests are under way at once, which bounds their memory. The others wait their turn.
/// A TA's may have a whole class in its answer, and an instructor's a large file as well.
const TA_TURNS: usize = 8;
const INSTRUCTOR_TURNS: usize = 2;

/// The path after `/course/`, the least role that may use it, and what answers it.
type Route = (&'static str, Role, fn(&Call) -> Answered);

pub const ROUTES: &[Route] = &[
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
    ta_turns: Arc<Semaphore>,
    instructor_turns: Arc<Semaphore>,
}

/// An answer, which keeps its request's turn until it has been sent.
struct Unsent {
    bytes: Vec<u8>,
    _turn: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl CourseTab {
    pub fn new() -> Self {
        let [ta_turns, instructor_turns] =
            [TA_TURNS, INSTRUCTOR_TURNS].map(|turns| Semaphore::new(turns).into());
        Self { ta_turns, instructor_turns }
    }

    /// The work is done on another thread, so that it holds up no game.
    pub async fn answer(
        &self,
        path: &str,
        caller: Caller,
        body: Incoming,
    ) -> Result<Bytes, Failure> {
        let route = ROUTES.iter().find(|(known, ..)| path.strip_prefix("/course/") == Some(known));
        let &(_, role, work) =
            route.ok_or(Failure(StatusCode::NOT_FOUND, "no such page".into()))?;
        // The role is checked before a body is read, and again whenever the records are used.
        let call = Call { caller, role, body: Bytes::new() };
        let call = blocking(move || call.records(|_| Ok(())).map(|()| call)).await?;
        let (limit, turns) = match role {
            Ta => (MAX_JSON, self.ta_turns.clone()),
            Instructor => (MAX_UPLOAD, self.instructor_turns.clone()),
        };
        let arrival = async {
            let turn = turns.acquire_owned().await.expect("the semaphore is never closed");
            (turn, Limited::new(body, limit).collect().await)
        };
        let (turn, body) = match timeout(UPLOAD_TIMEOUT, arrival).await {
            Ok((turn, Ok(body))) => (turn, body.to_bytes()),
            Ok((_, Err(error))) if error.is::<LengthLimitError>() => {
                let cause = SheetError::TooLarge.to_string();
                return Err(Failure(StatusCode::PAYLOAD_TOO_LARGE, cause));
            }
            _ => {
                let cause = "it did not arrive whole. Try again".into();
                return Err(Failure(StatusCode::REQUEST_TIMEOUT, cause));
            }
        };
        blocking(move || {
            let Success(bytes) = work(&Call { body, ..call })?;
            Ok(Bytes::from_owner(Unsent { bytes, _turn: turn }))
        })
        .await
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let failed = |_| Failure(StatusCode::INTERNAL_SERVER_ERROR, "nimlab failed at this".into());
    spawn_blocking(work).await.map_err(failed)?
}
