//! The secrets by which the host and the seats are known, and the code that lets a phone join.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// Crockford's 32 digits, which leave out the letters that are mistaken for others.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SECRET_DIGITS: usize = 26;
const CODE_DIGITS: usize = 8;

/// Random digits from the operating system, of 5 bits each.
#[derive(Clone, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self, getrandom::Error> {
        Self::draw::<SECRET_DIGITS>()
    }

    /// One that is short enough to type, and so is safe only while wrong guesses are limited.
    pub fn join_code() -> Result<Self, getrandom::Error> {
        Self::draw::<CODE_DIGITS>()
    }

    fn draw<const LENGTH: usize>() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; LENGTH];
        getrandom::fill(&mut bytes)?;
        Ok(Self(bytes.iter().map(|&byte| char::from(DIGITS[usize::from(byte) % DIGITS.len()])).collect()))
    }

    /// `None` unless [`Self::new`] could have made this text.
    pub fn parse(text: &str) -> Option<Self> {
        (text.len() == SECRET_DIGITS && text.bytes().all(|digit| DIGITS.contains(&digit))).then(|| Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The time that this takes does not tell how much of `given` is right.
    pub fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }

    /// Does the same for a code as a person types it: in either case, with spaces, and with O for 0 or I for 1.
    pub fn is_typed_as(&self, typed: &str) -> bool {
        self.is(&typed.to_ascii_uppercase().replace([' ', '-'], "").replace('O', "0").replace(['I', 'L'], "1"))
    }
}

/// Who has sent a request, as far as that can be told without looking at a table.
#[derive(Clone)]
pub enum Caller {
    /// It has the host's secret. A server that listens only on loopback takes every request for the host's.
    Host,
    /// It has this other secret, which may be a seat's.
    Guest(String),
    Anonymous,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_may_be_typed_loosely_but_not_in_part() {
        let code = Secret("01ABCDEF".into());
        assert!(code.is_typed_as("ol ab-cdef") && !code.is("olabcdef"));
        assert!(["", "01ABCDE", "01ABCDEF0", "01ABCDEG"].iter().all(|typed| !code.is_typed_as(typed)));
    }
}
