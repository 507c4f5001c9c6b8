//! Shows whom `nimlab roster` is about to change.

use crate::error::note;
use crate::records::{Enrolment, ImportPlan, Student};

/// How many students are shown as they were read.
const FIRST: usize = 5;
/// How many new students are named. Those who change or are missing are all named.
const NEW: usize = 20;

/// Returns a line to end with.
pub fn import(plan: &ImportPlan) -> String {
    let as_read = |Enrolment { after, .. }: &Enrolment| {
        let sections = after.sections.join("\", \"");
        let cells = [("login", after.login()), ("name", &after.name), ("section", &sections)];
        let filled = cells.into_iter().filter(|(_, cell)| !cell.is_empty());
        Vec::from_iter(filled.map(|(what, cell)| format!("{what} \"{cell}\""))).join(", ")
    };
    list(
        &format!("the first of its {} students", plan.enrolments.len()),
        plan.enrolments.iter().take(FIRST).map(as_read),
    );

    let new = Vec::from_iter(plan.enrolments.iter().filter(|one| one.before.is_none()));
    // When everybody is new, the first have just been shown.
    if new.len() < plan.enrolments.len() || !plan.absent.is_empty() {
        let more = (new.len() > NEW).then(|| format!("and {} more", new.len() - NEW));
        list("new", new.iter().take(NEW).map(|one| one.after.to_string()).chain(more));
    }
    let known =
        || plan.enrolments.iter().filter_map(|one| Some((one.before.as_ref()?, &one.after)));
    let back = known().filter(|(before, _)| before.is_removed);
    list("back, with their marks and a new code", back.map(|(_, after)| after.to_string()));
    let changed = known().filter(|(before, after)| before.student != **after);
    list(
        "changed",
        changed.map(|(before, after)| {
            format!("{}: {}", after.login(), after.changes_from(&before.student))
        }),
    );
    list(
        "enrolled but not in this file (they stay, unless you give --remove LOGIN)",
        plan.absent.iter().map(Student::to_string),
    );
    let (stay, new) = (plan.staying(), plan.enrolments.len() - plan.staying());
    let summary = format!("students: {new} new, {stay} enrolled before (their codes stand)");
    match plan.may_be_new_term() {
        true => format!(
            "{summary}\nThis roster shares few students with the class. If it is next term's, run \
             nimlab new-term and then import it, or last term's marks will count."
        ),
        false => summary,
    }
}

/// Returns a line to end with.
pub fn removal(students: &[Student]) -> String {
    list("to remove", students.iter().map(Student::to_string));
    format!("students removed: {} (importing them again brings their marks back)", students.len())
}

/// A heading and a line for each item, or nothing if there are none.
fn list(heading: &str, items: impl Iterator<Item = String>) {
    let lines: String = items.map(|item| format!("\n  {item}")).collect();
    if !lines.is_empty() {
        note(format_args!("{heading}:{lines}"));
    }
}
