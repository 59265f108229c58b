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

/// The same for optional points, which are taken as anything that converts.
macro_rules! point_setters {
    ($($setter:ident sets $field:ident),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        pub fn $setter(self, $field: impl Into<[f32; 3]>) -> Self {
            Self { $field: Some($field.into()), ..self }
        }
    )*};
}
pub(crate) use point_setters;
