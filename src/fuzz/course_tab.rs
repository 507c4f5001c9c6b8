//! What must hold for any request of the Course tab.

use std::fs;
use std::sync::LazyLock;

use tempfile::tempdir;

use crate::lms::roster::{self, Choices};
use crate::records::{CodeHash, LOCK_TIMEOUT, Records, Role, Store, code};
use crate::web::course_tab::{Call, Caller, Failure, Handler, ROUTES, Success};

/// The records that each input starts from.
struct SampleCourse {
    /// The bytes of the database's file.
    database: Vec<u8>,
    instructor_code: CodeHash,
}

/// A course with two students and an instructor.
static COURSE: LazyLock<SampleCourse> = LazyLock::new(|| {
    let folder = tempdir().unwrap();
    let path = folder.path().join("nimlab.db");
    let records = Records::new(path.clone(), LOCK_TIMEOUT);
    let class = b"login,name,section\nashale,Ada Shale,A\nbfenn,Bo Fenn,B\n";
    let class = roster::read(class, &Choices::default()).unwrap();
    let codes = code::draw_for(records.plan(&class.entries, &[]).unwrap().needing_codes()).unwrap();
    records.enrol(&class.entries, &[], &codes).unwrap();
    let (instructor, _) = records.plan_staff("Instructor", Role::Instructor).unwrap();
    records.add_staff(&instructor).unwrap();
    SampleCourse { database: fs::read(path).unwrap(), instructor_code: instructor.code }
});

/// Answers an instructor's request, which is a route, a space and a body. An answer must start with
/// a line of JSON. A refusal must be the request's fault and not the database's, and must change
/// nothing.
pub fn course_tab(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b' ');
    let route = parts.next().unwrap_or_default();
    let body = parts.next().unwrap_or_default();
    let Some(&(_, role, handler)) = ROUTES.iter().find(|(name, ..)| name.as_bytes() == route)
    else {
        return;
    };

    let SampleCourse { database, instructor_code } = &*COURSE;
    let folder = tempdir().unwrap();
    let path = folder.path().join("nimlab.db");
    fs::write(&path, database).unwrap();
    let store = Store::start(Records::new(path.clone(), LOCK_TIMEOUT), |_| {}).unwrap();

    let url = "http://localhost".parse().unwrap();
    let caller = Caller { code: *instructor_code, class: store.class().clone(), url };
    let call = Call { caller, role, body: body.to_vec().into() };
    let answered = match handler {
        Handler::OnRecords(handle) => {
            let answer = store.run(move |records| handle(&call, &records.used_by(call.author())));
            answer.blocking_recv().unwrap()
        }
        Handler::OnWorker(handle) => handle(&call, &store),
    };

    match answered {
        Ok(Success(answer)) => {
            let line = answer.split(|&byte| byte == b'\n').next().unwrap();
            serde_json::from_slice::<serde_json::Value>(line).unwrap();
        }
        Err(Failure { cause, .. }) => {
            assert!(!cause.starts_with("the database failed"), "{cause}");
            assert!(fs::read(path).unwrap() == *database, "{cause}");
        }
    }
}
