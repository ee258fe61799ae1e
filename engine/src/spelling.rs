//! Help for misspelt names.

/// The known name that is nearest to what was typed, if any is near.
pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&typed, name.as_ref()), name));
    let near = distances.filter(|(distance, name)| *distance <= name.as_ref().chars().count().div_ceil(3).min(3));
    near.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// The remedy for an unknown name: the nearest known one if any is near, and the whole choice.
pub fn suggestion<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let choice = format!("Choose from: {}.", known.join(", "));
    match nearest(typed, &known) {
        Some(name) => format!("Did you mean `{name}`? {choice}"),
        None => choice,
    }
}
