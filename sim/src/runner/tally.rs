//! The counts that games add up to.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Counts in integers. Merging must give the same whatever the split and the order.
pub trait Tally: Send + Serialize + DeserializeOwned {
    /// Adds another's counts to these.
    fn merge(&mut self, other: &Self);
}

/// Makes a [`Tally`] of a struct whose fields are all tallies. A list that leaves out a field does not compile.
macro_rules! merge_fields {
    ($name:ty { $($field:ident),+ }) => {
        impl $crate::Tally for $name {
            #[inline]
            fn merge(&mut self, Self { $($field),+ }: &Self) {
                $($crate::Tally::merge(&mut self.$field, $field);)+
            }
        }
    };
}
pub(crate) use merge_fields;

macro_rules! merge_by_adding {
    ($($integer:ty),+) => {$(
        impl Tally for $integer {
            #[inline]
            fn merge(&mut self, other: &Self) {
                *self += other;
            }
        }
    )+};
}

merge_by_adding!(u64, i64, u128, i128);

impl<T: Tally, const N: usize> Tally for [T; N]
where
    Self: Serialize + DeserializeOwned,
{
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

/// The shorter list is taken to end in empty tallies.
impl<T: Tally + Default> Tally for Vec<T> {
    fn merge(&mut self, other: &Self) {
        if self.len() < other.len() {
            self.resize_with(other.len(), T::default);
        }
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}
