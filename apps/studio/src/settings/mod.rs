//! Every setting of a scene, described once. The editors are made from these descriptions.

pub(crate) mod agents;
pub(crate) mod flocks;
mod form;
pub(crate) mod level;
pub(crate) mod profiles;
#[cfg(test)]
mod tests;

use toml_edit::Value;

use crate::document::values::number;
pub(crate) use form::{Edit, checkbox, form, row, switch_row};

/// One key of a scene's table.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    key: &'a str,
    label: &'a str,
    tooltip: &'a str,
    kind: Kind<'a>,
    unit: &'static str,
    /// Whether its default follows from other settings. The one here is then only where its editor starts.
    is_automatic: bool,
    /// Whether that default is to have no such limit at all.
    is_optional: bool,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    /// The range is that of the slider. A number that is typed in may lie beyond it.
    Number {
        range: [f64; 2],
        default: f64,
        is_whole: bool,
    },
    Switch(bool),
    Choice {
        options: &'a [&'a str],
        default: &'a str,
    },
    /// A list of names.
    Words,
    Text,
    Triple([f64; 3]),
    /// A number with a bit for each group.
    Bits(u32),
}

impl<'a> Setting<'a> {
    const fn new(key: &'a str, label: &'a str, kind: Kind<'a>) -> Self {
        Self { key, label, tooltip: "", kind, unit: "", is_automatic: false, is_optional: false }
    }

    pub(crate) const fn number(key: &'a str, label: &'a str, range: [f64; 2], default: f64) -> Self {
        Self::new(key, label, Kind::Number { range, default, is_whole: false })
    }

    pub(crate) const fn metres(key: &'a str, label: &'a str, range: [f64; 2], default: f64) -> Self {
        Self::number(key, label, range, default).unit(" m")
    }

    pub(crate) const fn whole(key: &'a str, label: &'a str, range: [f64; 2], default: f64) -> Self {
        Self::new(key, label, Kind::Number { range, default, is_whole: true })
    }

    pub(crate) const fn switch(key: &'a str, label: &'a str, default: bool) -> Self {
        Self::new(key, label, Kind::Switch(default))
    }

    pub(crate) const fn choice(
        key: &'a str,
        label: &'a str,
        options: &'a [&'a str],
        default: &'a str,
    ) -> Self {
        Self::new(key, label, Kind::Choice { options, default })
    }

    pub(crate) const fn text(key: &'a str, label: &'a str) -> Self {
        Self::new(key, label, Kind::Text)
    }

    const fn words(key: &'a str, label: &'a str) -> Self {
        Self::new(key, label, Kind::Words).automatic()
    }

    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn automatic(self) -> Self {
        Self { is_automatic: true, ..self }
    }

    const fn optional(self) -> Self {
        Self { is_automatic: true, is_optional: true, ..self }
    }

    pub(crate) const fn about(self, tooltip: &'a str) -> Self {
        Self { tooltip, ..self }
    }

    fn default_value(&self) -> Value {
        match self.kind {
            Kind::Number { default, .. } => number(default),
            Kind::Switch(default) => default.into(),
            Kind::Choice { default, .. } => default.into(),
            Kind::Words => toml_edit::Array::new().into(),
            Kind::Text => "".into(),
            Kind::Triple(default) => default.into_iter().map(number).collect(),
            Kind::Bits(default) => i64::from(default).into(),
        }
    }
}
