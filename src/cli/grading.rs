//! `nimlab grading`: saves or prints which marks count, and by when.

use super::storage::Storage;
use super::{input, output};
use crate::course::{Grading, Mark, Moment, Weights};
use crate::error::{Error, print_note};

/// The arguments of `nimlab grading`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: GradingOptions,

    #[command(flatten)]
    storage: Storage,
}

/// The options that `grading` saves, and that `results` uses once.
#[derive(clap::Args)]
pub struct GradingOptions {
    /// The marks that earn the points, in equal shares or with weights, as in demo=6,lesson1=1
    #[arg(long, value_name = "MARK,...")]
    #[arg(value_delimiter = ',', value_parser = input::parse_weighted_mark)]
    require: Vec<(Mark, f64)>,

    /// A mark is late after this local time, such as "2027-01-15 23:59"; none for no due time
    #[arg(long, value_name = "TIME", value_parser = parse_due)]
    due: Option<Due>,
}

/// The value of `--due`, which may be `none`.
#[derive(Clone, Copy)]
struct Due(Option<Moment>);

/// Saves what the options give, and prints the grading.
pub fn run(Args { options, storage }: &Args) -> Result<(), Error> {
    options.check()?;
    let records = storage.records();
    let has_nothing_to_save = options.require.is_empty() && options.due.is_none();
    let saved = if has_nothing_to_save {
        records.grading()
    } else {
        records.change_grading(|grading| options.apply_to(grading)).map(Some)
    };
    let saved = saved.map_err(|error| storage.failure(error))?;
    if saved.is_none() {
        print_note(
            "no grading is saved, so this is the default. Students see it once you save one",
        );
    }
    output::print(format!("{}\n", saved.unwrap_or_default()).as_bytes())
}

impl GradingOptions {
    /// Refuses a mark that has two weights.
    pub fn check(&self) -> Result<(), Error> {
        let weights = self.weights();
        for (mark, weight) in &self.require {
            if weights[mark] != *weight {
                return Err(Error::usage(format!("--require gives {mark} two weights.")));
            }
        }
        Ok(())
    }

    /// Replaces the parts of a grading that the options name.
    pub fn apply_to(&self, grading: &mut Grading) {
        if !self.require.is_empty() {
            grading.required = self.weights();
        }
        if let Some(Due(due)) = self.due {
            grading.due = due;
        }
    }

    /// Returns the weight of each required mark. A mark that is given twice gets its last weight.
    fn weights(&self) -> Weights {
        self.require.iter().copied().collect()
    }
}

/// Reads a local time, or `none`.
fn parse_due(text: &str) -> Result<Due, &'static str> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Due(None));
    }
    Ok(Due(Some(text.parse()?)))
}
