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
use self::queue::Ticket;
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
    let join_queue = || queue.join(student.as_ref().map(|login| login.student), address);
    let reason = match check(&mut link, version, services, join_queue).await {
        Ok(report) => {
            log::checked(id, report.count_passed());
            conclude(&mut link, &report, student, services).await;
            CloseReason::Quit
        }
        Err(interruption) => {
            let note = ToRelay::Note(words::interruption(interruption).into());
            link.tell(&[note, ToRelay::Exit(NOT_CHECKED)]).await;
            interruption.close_reason()
        }
    };
    log::disconnected(id, reason);
}

/// Lets the relay compile its program, waits for a turn, and plays the games.
async fn check<'a>(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    version: u64,
    services: &Services,
    join_queue: impl FnOnce() -> Ticket<'a>,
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
    let rules = HeapRules::of(services.defaults.game.clone()).unwrap_or_default();
    link.send(&ToRelay::Note(words::rules(&rules))).await?;
    let turn = conversation::wait_for_turn(link, join_queue()).await?;
    let judging = remote::start_judge(rules, uses_console, turn);
    conversation::carry_games(link, judging.map_err(|_| Interruption::JudgeFailed)?).await
}

/// Has the relay print the report, and then saves the result if a student has logged in.
async fn conclude(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    report: &Report,
    student: Option<StudentLogin>,
    services: &Services,
) {
    let text = report.text_with_remedy(words::OTHER_RULES);
    let lines: Vec<_> = text.lines().map(|line| ToRelay::Print(line.into())).collect();
    link.tell(&lines).await;
    if let Some(student) = student {
        let outcome = result::save(report, student, services).await;
        link.tell(&[ToRelay::Note(words::saving(outcome))]).await;
    } else if result::could_be_saved(services).await {
        link.tell(&[ToRelay::Note(words::NOT_LOGGED_IN.into())]).await;
    }
    link.tell(&[ToRelay::Exit(report.exit_status())]).await;
}
