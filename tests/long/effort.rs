//! Each check has a long form that settles its question, and a short one that keeps it working.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Short,
    Long,
}

impl Effort {
    pub fn pick<T>(self, short: T, long: T) -> T {
        if self == Self::Short { short } else { long }
    }
}

/// Makes two tests of each check. `cargo test` runs the short one, and `--ignored` the long one.
macro_rules! checks {
    ($($check:ident),+ $(,)?) => {
        mod short {
            $(#[test] fn $check() { super::$check(super::Effort::Short); })+
        }

        mod long {
            $(#[test] #[ignore = "takes minutes"] fn $check() { super::$check(super::Effort::Long); })+
        }
    };
}
pub(crate) use checks;

/// The most misses among `tries` that a true rate of 5% explains: 65 of 1,000.
pub fn most_misses(tries: usize) -> usize {
    let expected = 0.05 * tries as f64;
    (expected + 2.2 * (0.95 * expected).sqrt()).max(1.3 * expected) as usize
}
