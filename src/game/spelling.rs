//! Finds the word that was meant by a misspelt one.

/// The row whose name is the word, or differs from it by a typing error or two.
pub fn nearest<T>(
    word: &str,
    rows: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Option<T> {
    let allowed = match word.len() {
        0..3 | 20.. => return None,
        3..6 => 1,
        _ => 2,
    };
    // `unkick` is two letters from `kick`, and means the opposite.
    let rows = rows.into_iter().filter(|row| word.strip_prefix("un") != Some(name(row)));
    let scored = rows.map(|row| (strsim::osa_distance(word, name(&row)), row));
    scored
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, row)| row)
}
