//! The faults that take too long for a test. It fails if nimlab does not come through them.

mod line;
mod storage;
mod uploads;
mod web;

/// Runs the trials of the two ports.
pub fn run() {
    line::churn();
    line::bad_peers();
    line::sigterm();
    web::bad_peers();
    web::return_together();
    web::vanish();
    web::sigterm();
}

/// Runs the trials of the database and of uploads.
pub fn run_storage() {
    storage::kill_during_upgrade();
    storage::kill_during_new_term();
    storage::kill_during_restore();
    storage::kill_during_upload();
    storage::endless_failures();
    uploads::under_a_cap();
}
