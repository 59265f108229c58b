//! The chainable setters that settings have.

/// A chainable setter for each field.
macro_rules! setters {
    ($($setter:ident sets $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        pub fn $setter(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}
pub(crate) use setters;
