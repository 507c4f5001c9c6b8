//! Shows what a roster holds and what it changes.

use crate::error::note;
use crate::records::{Plan, Student, Update};

/// How many students are shown as they were read.
const FIRST: usize = 5;
/// How many new students are named. Those who change or are missing are all named.
const NEW: usize = 20;

pub fn show(plan: &Plan) {
    let as_read = |Update { after, .. }: &Update| {
        let cells = [("login", after.login()), ("name", &after.name), ("section", &after.section)];
        let filled = cells.into_iter().filter(|(_, cell)| !cell.is_empty());
        Vec::from_iter(filled.map(|(what, cell)| format!("{what} \"{cell}\""))).join(", ")
    };
    list(
        &format!("the first of its {} students", plan.updates.len()),
        plan.updates.iter().take(FIRST).map(as_read),
    );

    let new = Vec::from_iter(plan.updates.iter().filter(|update| update.before.is_none()));
    // When everybody is new, the first have just been shown.
    if new.len() < plan.updates.len() || !plan.absent.is_empty() {
        let more = (new.len() > NEW).then(|| format!("and {} more", new.len() - NEW));
        list("new", new.iter().take(NEW).map(|update| update.after.to_string()).chain(more));
    }
    let known =
        || plan.updates.iter().filter_map(|update| Some((update.before.as_ref()?, &update.after)));
    let back = known().filter(|(before, _)| before.is_removed);
    list("back, with their marks and a new code", back.map(|(_, after)| after.to_string()));
    let changed = known().filter(|(before, after)| before.student != **after);
    list("changed", changed.map(|(before, after)| change(&before.student, after)));
    list(
        "enrolled but not in this file (they stay, unless you give --remove LOGIN)",
        plan.absent.iter().map(Student::to_string),
    );
}

fn change(before: &Student, after: &Student) -> String {
    let cells = [
        ("login", before.login(), after.login()),
        ("name", &before.name, &after.name),
        ("Canvas ID", &before.canvas_id, &after.canvas_id),
        ("SIS user ID", &before.sis_user_id, &after.sis_user_id),
        ("section", &before.section, &after.section),
    ];
    let changed = cells.into_iter().filter(|(_, old, new)| old != new);
    let changes = changed.map(|(what, old, new)| format!("{what} \"{old}\" to \"{new}\""));
    format!("{}: {}", after.login(), Vec::from_iter(changes).join(", "))
}

/// A heading and a line for each item, or nothing if there are none.
pub fn list(heading: &str, items: impl Iterator<Item = String>) {
    let lines: String = items.map(|item| format!("\n  {item}")).collect();
    if !lines.is_empty() {
        note(format_args!("{heading}:{lines}"));
    }
}
