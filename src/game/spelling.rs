//! Finds the word that was meant by a misspelt one.

/// Returns the row whose name is closest to the word, if they differ by no more than a typing error
/// or two. A very short or very long word matches nothing.
pub fn nearest<T>(
    word: &str,
    rows: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Option<T> {
    let allowed_errors = match word.len() {
        0..3 | 20.. => return None,
        3..6 => 1,
        _ => 2,
    };
    // `unkick` is two letters from `kick`, and means the opposite.
    let rows = rows.into_iter().filter(|row| word.strip_prefix("un") != Some(name(row)));
    let scored = rows.map(|row| (strsim::osa_distance(word, name(&row)), row));
    let (errors, closest) = scored.min_by_key(|(errors, _)| *errors)?;
    (errors <= allowed_errors).then_some(closest)
}
