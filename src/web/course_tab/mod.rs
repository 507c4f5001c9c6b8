//! What the Course tab asks for: each route, and who may use it.
//!
//! A request names a session by its token, in a header. A browser never adds that by itself, so
//! another site cannot act for staff. A body is one line of JSON, and then the bytes of any file.
//! An answer has the same form. `page/protocol.d.ts` describes the answers.

mod call;
mod grades;
mod marks;
mod preview;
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

use self::Handler::{OnRecords, OnWorker};
use self::call::Answered;
pub use self::call::{Call, Caller, Failure, Success};
use self::worker::Worker;
use crate::lms::sheet::{MAX_BYTES, SheetError};
use crate::records::Role::{self, Instructor, Ta};
use crate::records::{Records, Store};

/// The start of every route's path.
pub const PATH_PREFIX: &str = "/course/";
/// How long a request may take to get its turn, and to arrive.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// The most bytes in a request, beside any file.
const MAX_JSON: usize = 64 * 1024;
/// How many requests to a TA's routes may be under way at once.
const TA_TURNS: usize = 4;
/// How many requests to an instructor's routes may be under way at once. Each may hold a large
/// file.
const INSTRUCTOR_TURNS: usize = 2;

/// The path after `/course/`, the least role that may use it, and what answers it.
type Route = (&'static str, Role, Handler);

/// What answers a route, by the thread that it runs on.
#[derive(Clone, Copy)]
pub enum Handler {
    /// A function that only uses the records, and is one job for their thread. It gets the records
    /// in the caller's name.
    OnRecords(fn(&Call, &Records) -> Answered),
    /// A function that reads or draws a file, which takes long. It sends the records' thread only
    /// what it must.
    OnWorker(fn(&Call, &Store) -> Answered),
}

/// Every route of the Course tab. Each takes only POST.
pub const ROUTES: &[Route] = &[
    ("marks", Ta, OnRecords(marks::grid)),
    ("history", Ta, OnRecords(marks::history)),
    ("program", Ta, OnRecords(marks::program)),
    ("hand-in", Ta, OnRecords(marks::hand_in)),
    ("award", Ta, OnRecords(marks::award)),
    ("extend", Ta, OnRecords(marks::extend)),
    ("revoke", Ta, OnRecords(marks::revoke)),
    ("code", Ta, OnRecords(marks::new_code)),
    ("preview", Instructor, OnWorker(preview::preview)),
    ("enrol", Instructor, OnWorker(roster::enrol)),
    ("codes", Instructor, OnWorker(roster::new_codes)),
    ("working-codes", Instructor, OnWorker(roster::working_codes)),
    ("slips", Instructor, OnWorker(roster::slips)),
    ("remove", Instructor, OnRecords(roster::remove)),
    ("grading", Instructor, OnRecords(grades::save_grading)),
    ("grades", Instructor, OnWorker(grades::fill)),
    ("report", Instructor, OnWorker(grades::report)),
    ("terms", Instructor, OnRecords(grades::terms)),
    ("staff", Instructor, OnRecords(staff::list)),
    ("add-staff", Instructor, OnRecords(staff::add)),
    ("remove-staff", Instructor, OnRecords(staff::remove)),
    ("new-term", Instructor, OnRecords(staff::new_term)),
    ("backup", Instructor, OnRecords(staff::backup)),
];

/// Returns the least role and the handler of the route that has this whole path, if one has.
pub fn find_route(path: &str) -> Option<(Role, Handler)> {
    let name = path.strip_prefix(PATH_PREFIX)?;
    let &(_, role, handler) = ROUTES.iter().find(|(known, ..)| *known == name)?;
    Some((role, handler))
}

/// The server's side of the Course tab. The routes of each role have their own queue, so that a TA
/// never waits for an upload.
pub struct CourseTab {
    ta: RoleQueue,
    instructor: RoleQueue,
    worker: Worker,
}

/// The limits on the requests to one role's routes.
struct RoleQueue {
    /// The most bytes in a request's body.
    max_body: usize,
    /// A permit for each request that may be under way, which bounds their memory. The others wait.
    turns: Arc<Semaphore>,
}

/// An answer, which keeps its request's turn until it has been sent.
struct Unsent {
    bytes: Vec<u8>,
    _turn: OwnedSemaphorePermit,
}

impl Unsent {
    /// Returns the answer as a response's body. The turn is free once that body is dropped.
    fn body(Success(bytes): Success, turn: OwnedSemaphorePermit) -> Bytes {
        Bytes::from_owner(Self { bytes, _turn: turn })
    }
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl CourseTab {
    /// Starts the thread that reads uploads.
    pub fn start() -> io::Result<Self> {
        Ok(Self {
            ta: RoleQueue { max_body: MAX_JSON, turns: Semaphore::new(TA_TURNS).into() },
            instructor: RoleQueue {
                max_body: MAX_JSON + MAX_BYTES,
                turns: Semaphore::new(INSTRUCTOR_TURNS).into(),
            },
            worker: Worker::start()?,
        })
    }

    /// Answers one request. The caller's role is checked before the body is read, and again by
    /// every operation on the records.
    pub async fn answer(
        &self,
        path: &str,
        caller: Caller,
        body: Incoming,
        store: &Arc<Store>,
    ) -> Result<Bytes, Failure> {
        let (role, handler) = find_route(path)
            .ok_or(Failure { status: StatusCode::NOT_FOUND, cause: "no such page".into() })?;
        let mut call = Call { caller, role, body: Bytes::new() };
        let author = call.author();
        store.run(move |records| records.used_by(author).check()).await??;

        let queue = match role {
            Ta => &self.ta,
            Instructor => &self.instructor,
        };
        let (turn, body) = queue.receive(body).await?;
        call.body = body;

        // The turn goes with the work, so it is not free before that ends, even if the peer leaves.
        match handler {
            OnRecords(handle) => {
                let author = call.author();
                let answer = store.run(move |records| {
                    let success = handle(&call, &records.used_by(author))?;
                    Ok(Unsent::body(success, turn))
                });
                answer.await?
            }
            OnWorker(handle) => {
                let store = store.clone();
                let answer = self.worker.run(move || {
                    // The caller may have been removed while the body arrived.
                    call.use_records(&store, Records::check)?;
                    let success = handle(&call, &store)?;
                    Ok(Unsent::body(success, turn))
                });
                answer.await
            }
        }
    }
}

impl RoleQueue {
    /// Waits for a turn, and then for the whole body.
    async fn receive(&self, body: Incoming) -> Result<(OwnedSemaphorePermit, Bytes), Failure> {
        let arrival = async {
            let turn = self.turns.clone().acquire_owned().await;
            let turn = turn.expect("the semaphore is never closed");
            (turn, Limited::new(body, self.max_body).collect().await)
        };
        match timeout(UPLOAD_TIMEOUT, arrival).await {
            Ok((turn, Ok(body))) => Ok((turn, body.to_bytes())),
            Ok((_, Err(error))) if error.is::<LengthLimitError>() => Err(Failure {
                status: StatusCode::PAYLOAD_TOO_LARGE,
                cause: SheetError::TooLarge.to_string(),
            }),
            _ => {
                let cause = "it did not arrive whole. Try again".into();
                Err(Failure { status: StatusCode::REQUEST_TIMEOUT, cause })
            }
        }
    }
}
