//! A dynamically typed JSON value. A single visitor keeps the compiled parser small, and lets errors name keys.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{JsonError, TextPosition};
use crate::text::{format_decimal, quote_truncated};

/// A parsed value. Strings without escapes borrow from the input.
pub enum Value<'t> {
    Null,
    Bool(bool),
    Number(f64),
    String(Cow<'t, str>),
    Array(Vec<Self>),
    /// Alternating keys and values.
    Object(Vec<Self>),
}

impl<'t> Value<'t> {
    /// Parses `text` as JSON5. The caller must have checked its nesting depth.
    pub fn parse(text: &'t str) -> Result<Self, JsonError> {
        json5::from_str(text).map_err(|error| {
            let message = error.to_string();
            let position =
                error.position().map(|it| TextPosition { line: it.line + 1, column: it.column + 1 });
            if message.starts_with("EOF") {
                JsonError::UnexpectedEnd { position }
            } else {
                JsonError::Syntax { message, position }
            }
        })
    }

    /// Returns an object's value for `key`, unless it is absent or null. The last duplicate key wins.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        let entry = entries.rchunks_exact(2).find(|entry| matches!(&entry[0], Self::String(it) if it == key));
        entry.map(|entry| &entry[1]).filter(|value| !matches!(value, Self::Null))
    }

    /// Returns the value of a number or of a numeric string.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Returns `true` for `true`, quoted or not.
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true)) || matches!(self, Self::String(text) if text == "true")
    }

    /// Returns a short description for an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) if number.is_nan() => "NaN".into(),
            Self::Number(number) if number.abs() > 1e15 => "a huge number".into(),
            Self::Number(number) => {
                format!("{}{}", if *number < 0.0 { "-" } else { "" }, format_decimal(number.abs()))
            }
            Self::String(text) => quote_truncated(text),
            Self::Array(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
        }
    }
}

impl<'t> Deserialize<'t> for Value<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'t> Visitor<'t> for ValueVisitor {
    type Value = Value<'t>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value<'t>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'t>, E> {
        Ok(Value::Bool(value))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'t>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'t>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value<'t>, E> {
        Ok(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'t str) -> Result<Value<'t>, E> {
        Ok(Value::String(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'t>, E> {
        Ok(Value::String(text.to_owned().into()))
    }

    fn visit_string<E>(self, text: String) -> Result<Value<'t>, E> {
        Ok(Value::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut sequence: A) -> Result<Value<'t>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            try_push(&mut items, item)?;
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Value<'t>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            try_push(&mut entries, key)?;
            try_push(&mut entries, value)?;
        }
        Ok(Value::Object(entries))
    }
}

fn try_push<'t, E: de::Error>(values: &mut Vec<Value<'t>>, value: Value<'t>) -> Result<(), E> {
    values.try_reserve(1).map_err(|_| E::custom("out of memory"))?;
    values.push(value);
    Ok(())
}
