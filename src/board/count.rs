//! Path counts of any size.

use std::fmt;

use num_bigint::BigUint;

/// An exact number of paths, of any size. It prints in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a `u64`, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// Reads a count as a judge prints it: digits, with no sign and no leading zero.
    pub(crate) fn from_token(token: &str) -> Option<Self> {
        let plain = token.bytes().all(|byte| byte.is_ascii_digit());
        let padded = token.len() > 1 && token.starts_with('0');
        if !plain || padded {
            return None;
        }
        // The big-number parser allocates, which an exhaustive check would feel.
        token.parse::<u64>().map(Self::from).or_else(|_| token.parse().map(Self)).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
