//! How results may grow from one release to the next.

use serde_json::Value;

/// The fields that tell the entries of a list apart: bots and their options, findings, and changes.
const IDENTITY: [&str; 4] = ["name", "kind", "measure", "subject"];

/// Objects may gain fields, and lists of named things may gain entries. All that they had keeps its value and order,
/// but for the `free` fields, and the number of figures tested, which grows with each new measure.
#[track_caller]
pub fn assert_holds(new: &Value, old: &Value, free: &[&str], path: &str) {
    match (new, old) {
        (_, Value::Object(old)) => {
            for (key, old) in old.iter().filter(|(key, _)| !free.contains(&key.as_str())) {
                let path = format!("{path}.{key}");
                if !path.ends_with("standards.tests") {
                    assert_holds(&new[key], old, free, &path);
                }
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (place, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, free, &format!("{path}.{place}"));
            }
        }
        (Value::Array(new), Value::Array(old)) if new.iter().all(is_named) => {
            let mut rest = new.iter().enumerate();
            for (place, old) in old.iter().enumerate() {
                let twin = rest.find(|(_, new)| IDENTITY.iter().all(|key| new[key] == old[key]));
                let (new_place, twin) = twin.unwrap_or((0, &Value::Null));
                // Only the top three findings are confirmed, and a new one may push another out of them.
                let pushed_out: &[&str] = if place < 3 && new_place >= 3 { &["confirmation"] } else { &[] };
                assert_holds(twin, old, &[free, pushed_out].concat(), &format!("{path}.{place}"));
            }
        }
        // A rating is fitted by Newton's method, so its last digits depend on the order of the arithmetic.
        (Value::Number(new), Value::Number(old)) if is_of_a_rating(path) => {
            assert!((new.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-7, "{path}: {new} is not {old}");
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

fn is_named(entry: &Value) -> bool {
    IDENTITY.iter().any(|key| entry[key].is_string())
}

fn is_of_a_rating(path: &str) -> bool {
    path.contains(".rating.") || path.contains(".lead_over_next.")
}
