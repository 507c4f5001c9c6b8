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
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use self::call::Answered;
pub use self::call::{Call, Caller, Failure, Success};
use self::worker::Worker;
use crate::lms::sheet::{MAX_BYTES, SheetError};
use crate::records::Role::{self, Instructor, Ta};

/// How long a request may take to get its turn, and to arrive.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// The most bytes in a request, beside any file.
const MAX_JSON: usize = 64 * 1024;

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

/// The routes of each role have their own queue, so that a TA never waits for an upload.
pub struct CourseTab {
    ta: RoleQueue,
    instructor: RoleQueue,
}

struct RoleQueue {
    max_body: usize,
    /// One for each request that may be under way, which bounds their memory. The others wait.
    turns: Arc<Semaphore>,
    worker: Worker,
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
    pub fn start() -> io::Result<Self> {
        let queue = |max_body, turns| {
            let turns = Semaphore::new(turns).into();
            Worker::start().map(|worker| RoleQueue { max_body, turns, worker })
        };
        Ok(Self { ta: queue(MAX_JSON, 4)?, instructor: queue(MAX_JSON + MAX_BYTES, 2)? })
    }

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
        let call = self.ta.worker.run(move || call.records(|_| Ok(())).map(|()| call)).await?;
        let RoleQueue { max_body, turns, worker } = match role {
            Ta => &self.ta,
            Instructor => &self.instructor,
        };
        let arrival = async {
            let turn = turns.clone().acquire_owned().await.expect("the semaphore is never closed");
            (turn, Limited::new(body, *max_body).collect().await)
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
        let work = move || {
            let Success(bytes) = work(&Call { body, ..call })?;
            Ok(Bytes::from_owner(Unsent { bytes, _turn: turn }))
        };
        worker.run(work).await
    }
}
