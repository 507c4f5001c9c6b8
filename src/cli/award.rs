//! `nimlab award`: records a mark by hand.

use std::slice;

use super::input;
use super::storage::Storage;
use crate::course::Mark;
use crate::error::{Error, note};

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
    let Args { login, mark, storage } = args;
    let (records, failed) = (storage.records(), |error| storage.failure(error));
    for known in records.find(slice::from_ref(login)).map_err(failed)? {
        records.award(known.id, *mark).map_err(failed)?;
        note(format_args!("awarded {mark} to {}. It counts whatever --due says", known.student));
    }
    Ok(())
}
