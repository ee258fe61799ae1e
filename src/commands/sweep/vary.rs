//! `--vary KEY=A..B|x,y,z`, for keys of the rules.

use shell_sprint_engine::Settings;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{Axis, MAX_VARIANTS};

/// An axis for each `--vary`. Every key and value is one that `--set` takes.
pub fn axes(texts: &[String]) -> Result<Vec<Axis>, Error> {
    let mut axes: Vec<Axis> = Vec::new();
    for text in texts {
        let bad = |problem: String| Error::BadInput(format!("--vary {text}: {problem}"));
        let axis = axis(text).map_err(bad)?;
        for value in &axis.values {
            Settings::default().set(&axis.key, value).map_err(|error| bad(error.to_string()))?;
        }
        if axes.iter().any(|earlier| earlier.key == axis.key) {
            return Err(bad(format!("`{}` is varied twice. Give all its values in one list.", axis.key)));
        }
        axes.push(axis);
    }
    Ok(axes)
}

fn axis(text: &str) -> Result<Axis, String> {
    let (key, list) = text.split_once('=').ok_or("write KEY=A..B or KEY=x,y,z, as in `--vary deck.rainbow-=0..6`.")?;
    let mut values = Vec::new();
    for item in items(list)? {
        let ends = item.split_once("..").map(|ends| range(item, ends)).transpose()?;
        let count = ends.map_or(1, |(first, last)| (last - first).saturating_add(1));
        if count > (MAX_VARIANTS - values.len()) as u64 {
            return Err(format!("a key takes at most {MAX_VARIANTS} values. List fewer."));
        }
        match ends {
            Some((first, last)) => values.extend((first..=last).map(|value| value.to_string())),
            None => values.push(item.to_owned()),
        }
    }
    Ok(Axis { key: key.trim().to_owned(), values })
}

fn range(item: &str, (first, last): (&str, &str)) -> Result<(u64, u64), String> {
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
        (Ok(first), Ok(last)) => Err(format!("the range `{item}` runs backwards. Write {last}..{first}.")),
        _ => Err(format!("`{item}` is not a range. Give two whole numbers from 0 up, such as 0..6.")),
    }
}

/// Splits at the commas that are outside brackets.
fn items(list: &str) -> Result<Vec<&str>, String> {
    let mut depth = 0_i64;
    let splits = |letter| {
        depth += i64::from(letter == '[') - i64::from(letter == ']');
        letter == ',' && depth == 0
    };
    let items: Vec<&str> = list.split(splits).map(str::trim).collect();
    match items.contains(&"") {
        _ if depth != 0 => Err("its brackets do not match. Write lists as in `points=[3,2,1],[5,3,1]`.".into()),
        true => Err("a value is missing. Give a range such as 0..6, or a list such as 1,2,4.".into()),
        false => Ok(items),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ranges_include_both_ends_and_lists_keep_their_commas() {
        assert_eq!(axis("stones = 2..4, 8").unwrap().values, ["2", "3", "4", "8"]);
        assert_eq!(axis("points=[3,2,1],[5, 3]").unwrap().values, ["[3,2,1]", "[5, 3]"]);
        assert_eq!(axis("max_turns=1..1000").unwrap().values.len(), MAX_VARIANTS);
        for text in
            ["a", "a=", "a=1,,2", "a=3..1", "a=1..", "a=-1..2", "a=[1,2", "a=0..1000", "a=0..18446744073709551615"]
        {
            assert!(axis(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_refused_or_gives_a_bounded_list(list in r"([0-9]{1,4}|\.\.|[,\[\] é-]){0,8}") {
            if let Ok(axis) = axis(&format!("stones={list}")) {
                prop_assert!((1..=MAX_VARIANTS).contains(&axis.values.len()));
            }
        }
    }
}
