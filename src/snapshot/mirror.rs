//! Between a live type and the part of a chunk that holds the same.

use std::collections::{BTreeSet, VecDeque};
use std::num::NonZeroU8;
use std::ops::Range;

use super::ranges::{Bytes, List, Number, Span};

pub trait Mirror<Stored> {
    fn stored(&self) -> Stored;
    fn restored(stored: Stored) -> Self;
}

/// Implements [`Mirror`] for a struct whose fields, or an enum whose variants, have the chunk's
/// names. A live type that outgrows this gets the two functions written out.
macro_rules! mirror {
    ($live:ident as $stored:path { $($field:ident),* $(,)? }) => {
        impl $crate::snapshot::Mirror<$stored> for $live {
            fn stored(&self) -> $stored {
                $stored { $($field: $crate::snapshot::Mirror::stored(&self.$field)),* }
            }

            fn restored(stored: $stored) -> Self {
                Self { $($field: $crate::snapshot::Mirror::restored(stored.$field)),* }
            }
        }
    };
    ($live:ident(_) as $stored:ty) => {
        impl $crate::snapshot::Mirror<$stored> for $live {
            fn stored(&self) -> $stored {
                $crate::snapshot::Mirror::stored(&self.0)
            }

            fn restored(stored: $stored) -> Self {
                Self($crate::snapshot::Mirror::restored(stored))
            }
        }
    };
    ($live:ident as $stored:path: $($variant:ident $(($value:ident))?)|+) => {
        impl $crate::snapshot::Mirror<$stored> for $live {
            fn stored(&self) -> $stored {
                type Stored = $stored;
                match self {
                    $(Self::$variant $(($value))? => {
                        Stored::$variant $(($crate::snapshot::Mirror::stored($value)))?
                    })+
                }
            }

            fn restored(stored: $stored) -> Self {
                type Stored = $stored;
                match stored {
                    $(Stored::$variant $(($value))? => {
                        Self::$variant $(($crate::snapshot::Mirror::restored($value)))?
                    })+
                }
            }
        }
    };
}
pub(crate) use mirror;

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl Mirror<$type> for $type {
            fn stored(&self) -> Self {
                self.clone()
            }

            fn restored(stored: Self) -> Self {
                stored
            }
        }
    )*};
}
as_they_are!(bool, u8, NonZeroU8, u16, u32, u64, String);

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl<const MOST: u64, const MASK: u64> Mirror<Number<MOST, MASK>> for $type {
            fn stored(&self) -> Number<MOST, MASK> {
                Number(*self as u64)
            }

            fn restored(stored: Number<MOST, MASK>) -> Self {
                const { assert!(MOST <= Self::MAX as u64) };
                stored.0 as Self
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, usize);

impl<S, T: Mirror<S>> Mirror<Option<S>> for Option<T> {
    fn stored(&self) -> Option<S> {
        self.as_ref().map(T::stored)
    }

    fn restored(stored: Option<S>) -> Self {
        stored.map(T::restored)
    }
}

impl<S, T: Mirror<S>, const LEN: usize> Mirror<[S; LEN]> for [T; LEN] {
    fn stored(&self) -> [S; LEN] {
        self.each_ref().map(T::stored)
    }

    fn restored(stored: [S; LEN]) -> Self {
        stored.map(T::restored)
    }
}

impl<const LEN: usize, const HIGHEST: u8> Mirror<Bytes<LEN, LEN, HIGHEST>> for [u8; LEN] {
    fn stored(&self) -> Bytes<LEN, LEN, HIGHEST> {
        Bytes(self.to_vec())
    }

    fn restored(stored: Bytes<LEN, LEN, HIGHEST>) -> Self {
        stored.0.try_into().expect("the length has been checked")
    }
}

impl Mirror<Span> for Range<u64> {
    fn stored(&self) -> Span {
        [self.start, self.end].stored()
    }

    fn restored([start, end]: Span) -> Self {
        start.0..end.0
    }
}

impl<const FEWEST: usize, const MOST: usize> Mirror<Bytes<FEWEST, MOST, { u8::MAX }>> for Vec<u8> {
    fn stored(&self) -> Bytes<FEWEST, MOST, { u8::MAX }> {
        Bytes(self.clone())
    }

    fn restored(stored: Bytes<FEWEST, MOST, { u8::MAX }>) -> Self {
        stored.0
    }
}

macro_rules! lists {
    ($($list:ident $(: $bound:ident)?),*) => {$(
        impl<S, T: Mirror<S> $(+ $bound)?, const MOST: usize> Mirror<List<S, MOST>> for $list<T> {
            fn stored(&self) -> List<S, MOST> {
                List(self.iter().map(T::stored).collect())
            }

            fn restored(stored: List<S, MOST>) -> Self {
                stored.0.into_iter().map(T::restored).collect()
            }
        }
    )*};
}
lists!(Vec, VecDeque, BTreeSet: Ord);
