//! `nimlab staff` names the people who may change marks, and `nimlab new-term` keeps only them.

use super::output;
use super::storage::Storage;
use crate::error::{Error, print_note};
use crate::lms::report::to_csv;
use crate::records::{Records, Role};

/// The arguments of `nimlab staff`.
#[derive(clap::Args)]
#[command(mut_arg("db", |db| db.global(true)))]
pub struct Args {
    #[command(subcommand)]
    task: Task,

    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Add a TA, and print name,role,code
    Add {
        /// As the history is to show it, in quotes if it has a space
        name: String,

        /// Let them also change the roster, the staff and the term, and download grades
        #[arg(long)]
        instructor: bool,
    },
    /// Print name,role
    List,
    /// Void their code, and end their logins
    Remove {
        /// As staff list shows it
        name: String,
    },
}

/// Adds, lists or removes members of staff.
pub fn run(Args { task, storage }: &Args) -> Result<(), Error> {
    let records = storage.records();
    match task {
        Task::Add { name, instructor } => {
            let role = if *instructor { Role::Instructor } else { Role::Ta };
            add(name, role, &records, storage)
        }
        Task::List => {
            let staff = records.staff().map_err(|error| storage.failure(error))?;
            let rows = staff.into_iter().map(|member| [member.name, member.role.name().into()]);
            output::print(&to_csv(["name", "role"], rows))
        }
        Task::Remove { name } => {
            let member = records.remove_staff(name).map_err(|error| storage.failure(error))?;
            print_note(format_args!("removed {} from the staff", member.name));
            Ok(())
        }
    }
}

/// Prints a new member's code, and then adds them. A code cannot be read back, so it must be out
/// before it counts.
fn add(name: &str, role: Role, records: &Records, storage: &Storage) -> Result<(), Error> {
    let (member, code) = records.plan_staff(name, role).map_err(|error| storage.failure(error))?;
    records.check_writable().map_err(|error| storage.failure(error))?;

    let row = [member.name.clone(), role.name().into(), code];
    output::print(&to_csv(["name", "role", "code"], [row].into_iter()))?;
    records
        .add_staff(&member)
        .map_err(|error| Error::failure(format!("{} The code is void.", storage.failure(error))))
}

/// Puts the database aside under a dated name, and begins a term with no students.
pub fn new_term(storage: &Storage) -> Result<(), Error> {
    let copy = storage.records().new_term().map_err(|error| storage.failure(error))?;
    print_note(format_args!(
        "last term is now {}, which --db can still read. The staff stay, and every student's code \
         is void. Next, import the new roster",
        copy.display()
    ));
    Ok(())
}
