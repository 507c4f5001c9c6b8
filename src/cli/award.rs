//! `nimlab award`: records a mark by hand.

use super::input;
use super::options::{LOCK_TIMEOUT, Storage};
use crate::course::Mark;
use crate::error::{Error, note};
use crate::records::{Class, Database, EnrolError, Enrolment};

#[derive(clap::Args)]
pub struct Args {
    /// The student's login, as nimlab results shows it
    login: String,

    /// Such as lesson1 or exam:classic
    #[arg(value_parser = input::mark)]
    mark: Mark,

    #[command(flatten)]
    storage: Storage,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let path = args.storage.announce();
    let failed = |error: EnrolError| error.at(&path);
    let mut database = Database::open(&path, LOCK_TIMEOUT).map_err(|error| error.at(&path))?;
    let mut enrolment = Enrolment::begin(&mut database).map_err(failed)?;
    let everybody = enrolment.everybody().map_err(failed)?;
    let known = Class::of(&everybody).find(&args.login)?;
    enrolment.award(known, args.mark).and_then(|()| enrolment.commit()).map_err(failed)?;
    note(format_args!("awarded {} to {}. It counts whatever --due says", args.mark, known.student));
    Ok(())
}
