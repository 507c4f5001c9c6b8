//! Shows whom `nimlab roster` is about to change.

use crate::error::print_note;
use crate::records::{ImportPlan, Student};

/// How many students are shown as they were read.
const MAX_SHOWN_AS_READ: usize = 5;
/// How many new students are named. Those who change or are missing are all named.
const MAX_NEW_NAMED: usize = 20;

/// Prints whom an import would add or change, and returns the line that the command ends with.
pub fn show_import(plan: &ImportPlan) -> String {
    let first = plan.enrolments.iter().take(MAX_SHOWN_AS_READ);
    print_list(
        &format!("the first of its {} students", plan.enrolments.len()),
        first.map(|enrolment| describe_as_read(&enrolment.after)),
    );
    show_new_students(plan);
    show_known_students(plan);
    print_list(
        "enrolled but not in this file (they stay, unless you give --remove LOGIN)",
        plan.absent.iter().map(Student::to_string),
    );
    summarise_import(plan)
}

/// Returns the cells that were read for a student, such as `login "ada", name "Ada Li"`.
fn describe_as_read(student: &Student) -> String {
    let sections = student.sections.join("\", \"");
    let cells = [("login", student.login()), ("name", &student.name), ("section", &sections)];
    let filled: Vec<String> = cells
        .into_iter()
        .filter(|(_, cell)| !cell.is_empty())
        .map(|(heading, cell)| format!("{heading} \"{cell}\""))
        .collect();
    filled.join(", ")
}

/// Prints the students whom the records do not have yet.
fn show_new_students(plan: &ImportPlan) {
    let new: Vec<_> =
        plan.enrolments.iter().filter(|enrolment| enrolment.before.is_none()).collect();
    // When everybody is new, `show_import` has just shown the first of them.
    let is_whole_class_new = new.len() == plan.enrolments.len() && plan.absent.is_empty();
    if is_whole_class_new {
        return;
    }
    let mut lines: Vec<String> =
        new.iter().take(MAX_NEW_NAMED).map(|enrolment| enrolment.after.to_string()).collect();
    if new.len() > MAX_NEW_NAMED {
        lines.push(format!("and {} more", new.len() - MAX_NEW_NAMED));
    }
    print_list("new", lines);
}

/// Prints the students who had been removed and come back, and those whose details change.
fn show_known_students(plan: &ImportPlan) {
    let mut back = Vec::new();
    let mut changed = Vec::new();
    for enrolment in &plan.enrolments {
        let Some(before) = &enrolment.before else { continue };
        let after = &enrolment.after;
        if before.is_removed {
            back.push(after.to_string());
        }
        if before.student != *after {
            changed.push(format!("{}: {}", after.login(), after.changes_from(&before.student)));
        }
    }
    print_list("back, with their marks and a new code", back);
    print_list("changed", changed);
}

/// Counts the new and the staying students, and warns if the roster looks like another term's.
fn summarise_import(plan: &ImportPlan) -> String {
    let staying = plan.staying();
    let new = plan.enrolments.len() - staying;
    let mut summary = format!("students: {new} new, {staying} enrolled before (their codes stand)");
    if plan.may_be_new_term() {
        summary += "\nThis roster shares few students with the class. If it is next term's, run \
                    nimlab new-term and then import it, or last term's marks will count.";
    }
    summary
}

/// Prints the students who are to be removed, and returns the line that the command ends with.
pub fn show_removal(students: &[Student]) -> String {
    print_list("to remove", students.iter().map(Student::to_string));
    format!("students removed: {} (importing them again brings their marks back)", students.len())
}

/// Prints a heading and a line for each item on stderr, or nothing if there are no items.
fn print_list(heading: &str, items: impl IntoIterator<Item = String>) {
    let lines: String = items.into_iter().map(|item| format!("\n  {item}")).collect();
    if !lines.is_empty() {
        print_note(format_args!("{heading}:{lines}"));
    }
}
