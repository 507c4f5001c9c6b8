//! Logins and marks.

use super::layout::fitting;
use super::phrase::{Client, joined, plain};
use super::report_card;
use crate::course::Mark;
use crate::language::spans::{Spans, advice, command, either, spans};
use crate::message::AccountEvent;
use crate::records::StorageFault;

pub fn render(event: &AccountEvent, client: Client) -> Spans {
    match event {
        AccountEvent::GuestWarning => spans![
            "You are a guest, so this is not saved until you ",
            either("type ", "press "),
            command("login"),
            either(" and your code.", " and enter your code."),
        ],
        AccountEvent::LoggedIn(login) if login.is_ascii() => {
            fitting(format!("You are logged in as {login} now."), || "You are logged in.".into())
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
            format!("You are logged in as {}. Staff have no marks.", plain(name)).into()
        }
        AccountEvent::Saved(mark) => format!("Saved: {mark}").into(),
        AccountEvent::NotSaved(fault) => {
            let cause = format!("Not saved: {}. ", cause(*fault));
            spans![cause, advice("marks"), " to try again, or tell a TA."]
        }
        AccountEvent::Marks { saved, unsaved, card, login, is_login_over } => {
            let list = |heading: &str, marks: &[Mark]| {
                (!marks.is_empty()).then(|| format!("{heading}: {}", joined(marks, " ")))
            };
            let none = (saved.is_empty() && unsaved.is_empty() && !is_login_over)
                .then(|| "You have no marks yet. A lesson or an exam earns one.".into());
            let details = card.as_ref().map(|card| report_card::lines(card).join("\n"));
            let who = Some(match login {
                Some(login) if *is_login_over => format!(
                    "The login of {} is over. Log in with a new code, or log out.",
                    plain(login)
                ),
                Some(login) => format!("You are logged in as {}.", plain(login)),
                None => {
                    "You are a guest, so marks last only until you quit. See help login.".into()
                }
            });
            let lines = [
                list("Your marks on record", saved),
                list("Earned, but not on record", unsaved),
                none,
                details.filter(|lines| !lines.is_empty()),
                who,
            ];
            joined(lines.into_iter().flatten(), "\n").into()
        }
    }
}

pub fn cause(fault: StorageFault) -> &'static str {
    match fault {
        StorageFault::Locked => "the database is locked",
        StorageFault::ReadOnly => "the database is read-only",
        StorageFault::Full => "the disk is full or failing",
        StorageFault::Damaged => "the database is damaged",
        StorageFault::NoLocks => "the database's disk cannot lock files",
        StorageFault::Unreadable => "the database is unreadable",
    }
}
