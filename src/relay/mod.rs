//! Judges a program that runs on its student's own computer.
//!
//! The student runs a *relay*, `Check.java` or `check.py`. It connects as a bot, may log in, and
//! then sends `relay 1`. That ends its session, and [`serve`] takes the connection over. The relay
//! starts the program and types into it as the judge asks, so no student's code comes here.

mod conversation;
mod cores;
mod files;
mod link;
mod protocol;
mod queue;
mod remote;
mod result;
mod words;

use std::net::IpAddr;

use tokio::io::{AsyncRead, AsyncWrite};

pub use self::files::downloads;
use self::link::{Interruption, Link};
pub use self::protocol::FromRelay;
use self::protocol::{ToRelay, VERSION};
pub use self::queue::Queue;
#[cfg(any(test, fuzzing))]
pub use self::result::result_of;
use crate::check::{HeapRules, Report};
use crate::driver::{Handover, Services};
use crate::log;
use crate::message::CloseReason;
use crate::records::StudentLogin;

/// The exit status of a relay that got no report, as for `nimlab check`.
const NOT_CHECKED: u8 = 2;

/// Checks the program of the relay at the other end of the stream, and has it print the report.
pub async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    address: IpAddr,
    Handover { id, version, student, rate_limit }: Handover<'_>,
    services: &Services,
    queue: &Queue,
) {
    let mut link = Link::new(stream, rate_limit, services);
    let reason = match check(&mut link, version, student.as_ref(), address, services, queue).await {
        Ok(report) => {
            log::program_checked(id, report.count_passed());
            deliver_report(&mut link, &report, student, services).await;
            CloseReason::Quit
        }
        Err(interruption) => {
            let note = ToRelay::Note(words::interruption(interruption).into());
            link.send_best_effort(&[note, ToRelay::Exit(NOT_CHECKED)]).await;
            interruption.close_reason()
        }
    };
    log::disconnected(id, reason);
}

/// Lets the relay compile its program, waits for a turn, and plays the games.
async fn check(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    version: u64,
    student: Option<&StudentLogin>,
    address: IpAddr,
    services: &Services,
    queue: &Queue,
) -> Result<Report, Interruption> {
    if version != VERSION {
        return Err(Interruption::OtherVersion);
    }
    link.send(&ToRelay::Accepted).await?;
    let uses_console = match conversation::wait_for_compiler(link).await? {
        FromRelay::Ready { uses_console } => uses_console,
        FromRelay::Unrunnable(cause) => return Ok(cause.into()),
        FromRelay::Answer { .. } => return Err(Interruption::Garbled),
    };

    // If the server's own game cannot be checked, the classic rules are used.
    let rules = HeapRules::from_setup(services.defaults.game.clone()).unwrap_or_default();
    link.send(&ToRelay::Note(words::rules(&rules))).await?;

    let ticket = queue.join(student.map(|login| login.student), address);
    let turn = conversation::wait_for_turn(link, ticket).await?;
    let judging =
        remote::start_judge(rules, uses_console, turn).map_err(|_| Interruption::JudgeFailed)?;
    conversation::carry_games(link, judging).await
}

/// Has the relay print the report, and then saves the result if a student has logged in.
async fn deliver_report(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    report: &Report,
    student: Option<StudentLogin>,
    services: &Services,
) {
    let text = report.text_with_remedy(words::OTHER_RULES);
    let lines: Vec<_> = text.lines().map(|line| ToRelay::Print(line.into())).collect();
    link.send_best_effort(&lines).await;
    if let Some(student) = student {
        let outcome = result::save(report, student, services).await;
        link.send_best_effort(&[ToRelay::Note(words::saving(outcome))]).await;
    } else if result::could_be_saved(services).await {
        link.send_best_effort(&[ToRelay::Note(words::NOT_LOGGED_IN.into())]).await;
    }
    link.send_best_effort(&[ToRelay::Exit(report.exit_status())]).await;
}
