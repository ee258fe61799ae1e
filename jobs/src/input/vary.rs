//! `--vary KEY=A..B[:STEP]|X,Y,Z`

use shell_sprint_engine::RulesBuilder;
use shell_sprint_sim::design::MAX_VARIANTS;
use shell_sprint_sim::{Axis, Error, Grid};

/// The most digits in a range's number, so that no sum of them overflows.
const MAX_DIGITS: usize = 18;

/// Takes a list of values and ranges. More than `limit` values are refused.
pub(crate) fn parse_axis(text: &str, limit: usize) -> Result<Axis, String> {
    let (key, list) = text
        .split_once('=')
        .filter(|(key, _)| !key.trim().is_empty())
        .ok_or("give a key and its values, as in KEY=4..16 or KEY=1,2,4")?;
    let mut values = Vec::new();
    for item in items(list)? {
        let room = limit.saturating_sub(values.len());
        // A path may hold two dots as well.
        match item.split_once("..").filter(|_| !item.contains(['/', '\\', '['])) {
            Some((first, rest)) => values.extend(range(first, rest)?.take(room + 1)),
            None => values.push(item.to_owned()),
        }
        if values.len() > limit {
            return Err(format!("a key takes at most {limit} values. Narrow it, or step as in 0..1000:100"));
        }
    }
    match values.iter().enumerate().find(|(index, value)| values[..*index].contains(value)) {
        Some((_, value)) => Err(format!("`{}={value}` is repeated. Keep one", key.trim())),
        None => Ok(Axis { key: key.trim().to_owned(), values }),
    }
}

/// An axis for each text such as `stones=6..10` or `arrow=any,trailing`. Every key and value is one that `--set` takes.
///
/// ```
/// let axes = shell_sprint::input::rule_axes(&["deck.rainbow-=0..6:3"])?;
/// assert_eq!(axes[0].values, ["0", "3", "6"]);
/// # Ok::<(), shell_sprint::Error>(())
/// ```
pub fn rule_axes<S: AsRef<str>>(texts: &[S]) -> Result<Vec<Axis>, Error> {
    let mut axes = Vec::new();
    for text in texts.iter().map(AsRef::as_ref) {
        let bad = |problem: String| Error::BadInput(format!("--vary {text}: {problem}"));
        axes.push(parse_axis(text, MAX_VARIANTS).map_err(|problem| bad(problem + "."))?);
        check_last(&axes).map_err(bad)?;
    }
    Ok(axes)
}

/// Refuses axes that [`rule_axes`] would not have given.
pub(crate) fn check_rule_axes(axes: &[Axis]) -> Result<(), Error> {
    refuse_empty(axes)?;
    let bad = |place: usize, problem| Error::BadInput(format!("--vary {}: {problem}", axes[place].key));
    (0..axes.len()).try_for_each(|place| check_last(&axes[..=place]).map_err(|problem| bad(place, problem)))
}

pub(crate) fn refuse_empty(axes: &[Axis]) -> Result<(), Error> {
    let empty = axes.iter().find(|axis| axis.values.is_empty());
    empty.map_or(Ok(()), |axis| Err(Error::BadInput(format!("--vary {} has no values. Give it some.", axis.key))))
}

fn check_last(axes: &[Axis]) -> Result<(), String> {
    let Some(Axis { key, values }) = axes.last() else { return Ok(()) };
    values.iter().try_for_each(|value| RulesBuilder::check_alone(key, value)).map_err(|error| error.to_string())?;
    let repeated = Grid::new(axes).repeated_key();
    repeated.map_or(Ok(()), |key| Err(format!("`{key}` is varied twice. Give all its values in one list.")))
}

/// Splits a list at its commas, except those between square brackets.
fn items(list: &str) -> Result<Vec<&str>, String> {
    let mut depth = 0_i32;
    let is_break = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    };
    let items: Vec<&str> = list.split(is_break).map(str::trim).collect();
    if depth != 0 {
        return Err("its brackets don't match. Write lists as in [3,2,1],[5,3,1]".to_owned());
    }
    if items.contains(&"") {
        return Err("a value is missing. Give a range such as 4..16, or a list such as 1,2,4".to_owned());
    }
    Ok(items)
}

/// The values from `first` to the `LAST[:STEP]` in `rest`. They are counted in whole units of the last decimal place,
/// so that `0..1:0.1` ends on 1 and holds no 0.30000000000000004.
fn range(first: &str, rest: &str) -> Result<impl Iterator<Item = String>, String> {
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let parts =
        [first, last, step.unwrap_or("1")].map(|number| number.trim().split_once('.').unwrap_or((number.trim(), "")));
    let decimals = parts.iter().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let scaled = |(whole, fraction): (&str, &str)| {
        let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole).to_owned() + fraction;
        let is_number = (1..=MAX_DIGITS).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit());
        format!("{whole}{fraction:0<width$}", width = decimals.min(MAX_DIGITS)).parse().ok().filter(|_| is_number)
    };
    let (first, last, step): (i128, i128, i128) = match parts.map(scaled) {
        [Some(_), Some(_), _] if decimals > 0 && step.is_none() => {
            return Err(format!("a range of fractions needs a step, as in {first}..{last}:0.1"));
        }
        [Some(from), Some(to), _] if from > to => return Err(format!("a range runs upwards. Write {last}..{first}")),
        [Some(first), Some(last), Some(step @ 1..)] => (first, last, step),
        [Some(_), Some(_), _] => return Err(format!("a step is a number above 0, as in {first}..{last}:2")),
        _ => return Err("a range is two numbers and includes both, as in 4..16, or with a step 0..1:0.25".to_owned()),
    };
    let one = 10_i128.pow(decimals as u32);
    Ok((0..=(last - first) / step).map(move |index| {
        let value = first + index * step;
        let sign = if value < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:0decimals$}", value.abs() / one, value.abs() % one);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_refused_or_gives_a_bounded_list(list in r"([0-9]{1,4}|\.\.|[,\[\] é:.-]){0,8}") {
            if let Ok(vary) = parse_axis(&format!("stones={list}"), MAX_VARIANTS) {
                prop_assert!((1..=MAX_VARIANTS).contains(&vary.values.len()));
            }
        }
    }

    #[test]
    fn ranges_include_both_ends_and_lists_keep_their_brackets() {
        for (text, values) in [
            ("w=8..11", "8 9 10 11"),
            ("w=-1..1", "-1 0 1"),
            ("w=0..100:50, 7", "0 50 100 7"),
            ("w=-0.1..0.3:0.1", "-0.1 0 0.1 0.2 0.3"),
            ("w=9.95..10.1:.05", "9.95 10 10.05 10.1"),
            ("points=[3,2,1],[5,3,1]", "[3,2,1] [5,3,1]"),
            ("file=../a.json,b=c", "../a.json b=c"),
        ] {
            assert_eq!(parse_axis(text, 5).unwrap().values.join(" "), values);
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, complaint) in [
            ("w", "a key and its values"),
            ("=1,2", "a key and its values"),
            ("w=", "missing"),
            ("w=1,,2", "missing"),
            ("w=1..3,2", "`w=2` is repeated"),
            ("w=9..4", "Write 4..9"),
            ("w=0.1..0.5", "needs a step"),
            ("w=1..5:0", "above 0"),
            ("w=1..5:-1", "above 0"),
            ("w=1..", "two numbers"),
            ("w=1..=5", "two numbers"),
            ("w=a..z", "two numbers"),
            ("w=[1,2", "brackets"),
            ("w=1..5,6", "at most 5"),
            ("w=-999999999999999999..999999999999999999:.000000000000000001", "at most 5"),
            ("w=1..9999999999999999999999999999999999999999999", "two numbers"),
        ] {
            let message = parse_axis(text, 5).unwrap_err();
            assert!(message.contains(complaint), "{text}: {message}");
        }
    }
}
