//! Spots text that was read in the wrong encoding.

use encoding_rs::{
    BIG5, EUC_KR, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
};

/// The letters beyond ASCII of the languages that Windows-1252 serves. A word keeps to one.
const ALPHABETS: [&str; 10] = [
    "àâæçéèêëîïôœùûüÿ", // French
    "áàçéèíïóòúüñ",     // Spanish and Catalan
    "áàâãçéêíóôõúü",    // Portuguese
    "àèéìíòóù",         // Italian
    "áàéèíìóòúù",       // Gaelic
    "äëïöüßéèáó",       // German and Dutch
    "æøåäöéü",          // Danish, Norwegian and Swedish
    "áðéíóúýþæöø",      // Icelandic and Faroese
    "äöõüšž",           // Finnish and Estonian
    "áäéíóôúýšž",       // those of Czech and Slovak that Windows-1250 has in the same places
];

/// Whether a cell shows signs of a wrong encoding, now or when it was last saved.
pub fn is_garbled(cell: &str, is_guess: bool) -> bool {
    if cell.is_ascii() {
        return false;
    }
    if cell.chars().any(|c| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        return true;
    }
    // UTF-8 that was read as Windows-1252 turns back into UTF-8, which real words almost never do.
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(cell);
    // The exceptions are capitals such as `ÚŠ`, which land between Armenian and Arabic.
    let is_likely = |undone: &str| undone.chars().all(|c| !('\u{530}'..'\u{800}').contains(&c));
    (!is_lossy && str::from_utf8(&bytes).is_ok_and(is_likely)) || (is_guess && !looks_western(cell))
}

/// Other code pages, read as Windows-1252, give symbols, or words that no Western language has.
fn looks_western(cell: &str) -> bool {
    // Spanish writes María as Mª, and number as nº.
    let cell = cell.replace("Mª", "M").replace("º ", " ");
    let cell = cell.trim_end_matches(['º', 'ª']);
    cell.chars().all(|c| c.is_ascii() || c.is_alphabetic() || "’´–—“”·°".contains(c))
        && cell.split(' ').all(|word| !word.trim_start_matches(['(', '“']).contains('“'))
        && cell.split(|c: char| !c.is_alphabetic()).all(is_western_word)
}

fn is_western_word(word: &str) -> bool {
    let given: Vec<char> = word.chars().collect();
    let has_inner_capital = given.iter().any(|c| c.is_ascii_lowercase())
        && given.iter().skip(1).any(|c| c.is_uppercase() && !c.is_ascii());
    let letters: Vec<char> = word.to_lowercase().chars().collect();
    let is_accented = |run: &[char]| run.iter().all(|c| !c.is_ascii());
    let has_long_run =
        letters.windows(4).any(is_accented) || (letters.len() > 1 && is_accented(&letters));
    let fits = |alphabet: &&str| letters.iter().all(|&c| c.is_ascii() || alphabet.contains(c));
    !has_inner_capital
        && !has_long_run
        && ALPHABETS.iter().any(fits)
        && !(0..letters.len()).any(|at| is_out_of_place(&letters, at))
}

/// The letters that Central European and Turkish ones turn into, where they could not stand.
fn is_out_of_place(word: &[char], at: usize) -> bool {
    let (before, after) = (at.checked_sub(1).map(|at| word[at]), word.get(at + 1).copied());
    let is_vowel = |c: Option<char>| c.is_some_and(|c| "aeiouyáéíóúýæö".contains(c));
    let holds = |letters: &str| word.iter().any(|&c| letters.contains(c));
    match word[at] {
        // č, and Polish ę
        'è' => before.is_none() && after != Some('v') || is_vowel(after) || holds("kšž"),
        'ê' => holds("kwz") || after == Some('b'),
        // ě, ř, ć and ń
        'ì' => after.is_some() && !word.ends_with(&['h']),
        'ø' => after.is_some_and(|c| "aeáéí".contains(c)) && holds("áéíýk"),
        'æ' => before == Some('i') || after.is_none() && is_vowel(before),
        'ñ' => !is_vowel(after),
        // ő and ű
        'õ' => {
            after != Some('e') && (after.is_none() || word[..at].iter().any(|&c| is_vowel(Some(c))))
        }
        'û' => holds("kz"),
        // ă, and Turkish ş, ğ and ı
        'ã' => after.is_some_and(|c| !"eios".contains(c)),
        'þ' => before.is_some() && !after.is_some_and(|c| "óör".contains(c)),
        'ý' => after.is_some() && !holds("áðéíóúþæöšž") && !word.ends_with(&['r']),
        'ð' => after == Some('l') && before == Some('o') || word.ends_with(&['o', 'ð', 'a', 'n']),
        _ => false,
    }
}

/// What a cell that was read as Windows-1252 says in the other usual encodings, with their names.
pub fn readings(cell: &str) -> Vec<(&'static str, String)> {
    let (bytes, ..) = WINDOWS_1252.encode(cell);
    let latin = [WINDOWS_1250, WINDOWS_1254, WINDOWS_1257, MACINTOSH];
    let others =
        [WINDOWS_1251, WINDOWS_1253, WINDOWS_1255, WINDOWS_1256, SHIFT_JIS, GBK, BIG5, EUC_KR];
    let is_mostly_ascii =
        bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count() * 3 > bytes.len();
    let likely = if is_mostly_ascii { latin.as_slice() } else { &others };
    let reading = |encoding: &&'static encoding_rs::Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        let is_words = text.chars().all(|c| c.is_ascii() || c.is_alphabetic());
        (is_words && text != cell).then(|| (encoding.name(), text.into_owned()))
    };
    likely.iter().filter_map(reading).collect()
}
