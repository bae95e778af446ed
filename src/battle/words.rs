//! Matching what people type to the words that Fathom knows.

use std::fmt::Display;

use strum::VariantArray;

/// The known word most like `word`, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    const CLOSE: f64 = 0.7;
    // Comparing takes quadratic time, and no known word is near this long.
    let word: String = word.chars().take(64).collect::<String>().to_lowercase();
    let scored = known.into_iter().map(|known| (strsim::jaro_winkler(&word, known.as_ref()), known));
    scored.filter(|(score, _)| *score > CLOSE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}

/// The end of a complaint about `word`, which is empty if nothing is close.
pub fn did_you_mean<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    nearest(word, known).map(|near| format!("; did you mean `{}`?", near.as_ref())).unwrap_or_default()
}

/// Whether it is one line of at most 80 characters.
pub(super) fn is_label(text: &str) -> bool {
    text.chars().count() <= 80 && !text.contains(char::is_control)
}

/// Whether commands could name something by this word.
pub fn is_id(word: &str) -> bool {
    (1..=80).contains(&word.chars().count())
        && word.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}

/// The variant that `word` names, in any letter case. `what` names the kind of word in an error.
pub fn parse_word<T: VariantArray + Display + Copy>(what: &str, word: &str) -> Result<T, String> {
    let names = || T::VARIANTS.iter().map(T::to_string);
    T::VARIANTS.iter().copied().find(|variant| variant.to_string().eq_ignore_ascii_case(word)).ok_or_else(|| {
        match nearest(word, names()) {
            Some(near) => format!("`{word}` is not {what}; did you mean `{near}`?"),
            None => format!("`{word}` is not {what}; use one of: {}", names().collect::<Vec<_>>().join(", ")),
        }
    })
}

/// Rewords serde's complaint about a key or value for someone who has never met serde.
pub fn explain(complaint: &str) -> String {
    let complaint = complaint.lines().next().unwrap_or_default();
    let mut quoted = complaint.split('`').skip(1).step_by(2);
    let what = if complaint.starts_with("unknown field") { "key" } else { "value" };
    match quoted.next() {
        Some(word) if complaint.starts_with("unknown ") => match nearest(word, quoted.clone()) {
            Some(near) => format!("unknown {what} `{word}`; did you mean `{near}`?"),
            None => format!("unknown {what} `{word}`; use one of: {}", quoted.collect::<Vec<_>>().join(", ")),
        },
        Some(key) if complaint.starts_with("missing field") => format!("`{key}` is missing; add it"),
        _ => {
            let (found, wanted) = complaint.rsplit_once(", expected ").unwrap_or((complaint, ""));
            let wanted = match wanted {
                "" => return complaint.into(),
                "u8" => "a whole number from 0 to 255",
                "u16" => "a whole number from 0 to 65535",
                "a nonzero u16" => "a whole number from 1 to 65535",
                "i16" => "a whole number from -32768 to 32767",
                "i32" | "u32" => "a whole number",
                "f64" => "a number",
                "a boolean" => "true or false",
                "a string" | "string or table" => "text in double quotes",
                "a sequence" => "a list in square brackets",
                table if table.starts_with("struct ") || table == "a map" => "a table of keys",
                other => other,
            };
            let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
            format!("{found} does not fit here; write {wanted}")
        }
    }
}

/// An enum whose variants are kebab-case words in files, commands and the window.
macro_rules! word_enum {
    ($(#[$outer:meta])* $name:ident { $($(#[$inner:meta])* $variant:ident),* $(,)? }) => {
        $(#[$outer])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema, strum::AsRefStr, strum::Display, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$inner])* $variant),* }
    };
}
pub(super) use word_enum;

/// An id made from a name.
pub fn id_from(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "creature".into()
    } else {
        words
            .join("-")
            .to_lowercase()
            .chars()
            .filter(|&letter| letter.is_alphanumeric() || letter == '-')
            .take(70)
            .collect()
    }
}
