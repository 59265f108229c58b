//! Little-endian values in and out of bytes. Reading checks every length before it allocates.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Bounds;
use crate::math::{IVec2, IVec3, Lists, Vec2, Vec3};

pub(crate) fn damaged(what: &str) -> Error {
    Error::new(
        ErrorKind::Damaged,
        format!("the saved data is damaged: {what}; copy it again, or bake or save it again"),
    )
}

/// Refuses the file unless `holds`.
pub(crate) fn verify(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(what)) }
}

/// Something with a layout of its own in a file.
pub(crate) trait Stored: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(input: &mut &[u8]) -> Result<Self>;
}

pub(crate) fn take<T: Stored>(input: &mut &[u8]) -> Result<T> {
    T::take(input)
}

/// Writes a count and then the items, as a `Vec` is stored.
pub(crate) fn put_list<T: Stored>(items: &[T], out: &mut Vec<u8>) {
    (items.len() as u32).put(out);
    items.iter().for_each(|item| item.put(out));
}

fn take_bytes<const N: usize>(input: &mut &[u8]) -> Result<[u8; N]> {
    let (bytes, rest) = input.split_first_chunk().ok_or_else(|| damaged("a part is cut short"))?;
    *input = rest;
    Ok(*bytes)
}

macro_rules! stored_integers {
    ($($integer:ty),*) => {$(
        impl Stored for $integer {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            fn take(input: &mut &[u8]) -> Result<Self> {
                take_bytes(input).map(Self::from_le_bytes)
            }
        }
    )*};
}

stored_integers!(u8, u16, u32, u64, i32);

/// Stores a struct as the listed fields, in that order.
macro_rules! stored_fields {
    ($name:ty { $($field:ident),* }) => {
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(input: &mut &[u8]) -> Result<Self> {
                Ok(Self { $($field: take(input)?),* })
            }
        }
    };
}
pub(crate) use stored_fields;

/// Stores an enum as one byte. A variant that is not listed does not compile.
macro_rules! stored_choices {
    ($name:ty { $($variant:ident = $byte:literal),* }) => {
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                out.push(match self { $(Self::$variant => $byte),* });
            }

            fn take(input: &mut &[u8]) -> Result<Self> {
                match u8::take(input)? {
                    $($byte => Ok(Self::$variant),)*
                    _ => Err(damaged("a choice is out of range")),
                }
            }
        }
    };
}
pub(crate) use stored_choices;

/// Stores a struct of one unnamed field as that.
macro_rules! stored_wrappers {
    ($($name:ty),*) => {$(
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                self.0.put(out);
            }

            fn take(input: &mut &[u8]) -> Result<Self> {
                take(input).map(Self)
            }
        }
    )*};
}
pub(crate) use stored_wrappers;

stored_fields!(Vec2 { x, y });
stored_fields!(Vec3 { x, y, z });
stored_fields!(IVec2 { x, y });
stored_fields!(IVec3 { x, y, z });
stored_fields!(Bounds { min, max });

impl Stored for f32 {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_bits().put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Some(Self::from_bits(take(input)?))
            .filter(|value| value.is_finite())
            .ok_or_else(|| damaged("a number is not finite"))
    }
}

impl Stored for f64 {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_bits().put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let value = Self::from_bits(take(input)?);
        verify(value.is_finite(), "a number is not finite").map(|()| value)
    }
}

impl Stored for bool {
    fn put(&self, out: &mut Vec<u8>) {
        u8::from(*self).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let byte = u8::take(input)?;
        verify(byte <= 1, "a switch is neither on nor off").map(|()| byte == 1)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Ok((take(input)?, take(input)?))
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = take(input)?;
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        bool::take(input)?.then(|| take(input)).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        put_list(self, out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let count = u32::take(input)? as usize;
        verify(count <= input.len(), "a list is longer than its part")?;
        let mut items = Vec::with_capacity(count.min(input.len() / size_of::<T>() + 1));
        for _ in 0..count {
            items.push(take(input)?);
        }
        Ok(items)
    }
}

impl Stored for Lists<u32> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        self.iter().for_each(|list| put_list(list, out));
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let mut lists = Self::default();
        Vec::<Vec<u32>>::take(input)?.into_iter().for_each(|list| lists.push(list));
        Ok(lists)
    }
}

impl Stored for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_list(self.as_bytes(), out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Self::from_utf8(take(input)?).map_err(|_| damaged("a name is not UTF-8"))
    }
}

impl Stored for usize {
    fn put(&self, out: &mut Vec<u8>) {
        (*self as u32).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        u32::take(input).map(|number| number as Self)
    }
}

impl<T: Stored> Stored for std::sync::Arc<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        take(input).map(Self::new)
    }
}

impl<T: Stored> Stored for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        take(input).map(Self::new)
    }
}
