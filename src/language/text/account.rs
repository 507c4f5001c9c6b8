//! The words for logins and marks.

use super::layout::fit_or_else;
use super::phrase::{Client, joined, unaccented};
use super::report_card;
use crate::language::spans::{Spans, advice, command, either, spans};
use crate::message::AccountEvent;
use crate::records::StorageFault;

/// Returns the words for news of a login or of marks.
pub fn render(event: &AccountEvent, client: Client) -> Spans {
    match event {
        AccountEvent::GuestWarning => spans![
            "You are a guest, so this is not saved until you ",
            either("type ", "press "),
            command("login"),
            either(" and your code.", " and enter your code."),
        ],
        // The login is left out if a terminal might not show it, or if it does not fit the line.
        AccountEvent::LoggedIn(login) if login.is_ascii() => {
            fit_or_else(format!("You are logged in as {login} now."), || {
                "You are logged in.".into()
            })
            .into()
        }
        AccountEvent::LoggedIn(_) => "You are logged in.".into(),
        AccountEvent::TookOver(name) => format!(
            "You go on here as {}, and the tab that you left is closed.",
            client.spell(name)
        )
        .into(),
        AccountEvent::LoggedOut => {
            "You are logged out. This is a guest's session now, with no marks.".into()
        }
        AccountEvent::LoginOver { has_unsaved: true } => {
            "Not saved: your code no longer works. Get a new one from a TA, and log in.".into()
        }
        AccountEvent::LoginOver { has_unsaved: false } => {
            "Your code no longer works, so your login is over. Ask a TA for a new one.".into()
        }
        AccountEvent::IsStaff(name) => {
            format!("You are logged in as {}. Staff have no marks.", unaccented(name)).into()
        }
        AccountEvent::Saved(mark) => format!("Saved: {mark}").into(),
        AccountEvent::NotSaved(fault) => {
            let cause = format!("Not saved: {}. ", storage_fault(*fault));
            spans![cause, advice("marks"), " to try again, or tell a TA."]
        }
        AccountEvent::Marks { saved, unsaved, card, login, is_login_over } => {
            let mut lines = Vec::new();
            if !saved.is_empty() {
                lines.push(format!("Your marks on record: {}", joined(saved, " ")));
            }
            if !unsaved.is_empty() {
                lines.push(format!("Earned, but not on record: {}", joined(unsaved, " ")));
            }
            if saved.is_empty() && unsaved.is_empty() && !is_login_over {
                lines.push("You have no marks yet. A lesson or an exam earns one.".into());
            }
            if let Some(card) = card {
                lines.extend(report_card::lines(card));
            }
            lines.push(login_status(login.as_deref(), *is_login_over));
            lines.join("\n").into()
        }
    }
}

/// Returns the last line of the list of marks, which says whose they are.
fn login_status(login: Option<&str>, is_login_over: bool) -> String {
    match login.map(unaccented) {
        Some(login) if is_login_over => {
            format!("The login of {login} is over. Log in with a new code, or log out.")
        }
        Some(login) => format!("You are logged in as {login}."),
        None => "You are a guest, so marks last only until you quit. See help login.".into(),
    }
}

/// Says what is wrong with the database, as a clause for the middle of a sentence.
pub fn storage_fault(fault: StorageFault) -> &'static str {
    match fault {
        StorageFault::Locked => "the database is locked",
        StorageFault::ReadOnly => "the database is read-only",
        StorageFault::Full => "the disk is full or failing",
        StorageFault::Damaged => "the database is damaged",
        StorageFault::NoLocks => "the database's disk cannot lock files",
        StorageFault::Unreadable => "the database is unreadable",
    }
}
