//! Parsing of option values, such as `astar` or `no-corner-cutting`, from their names.

use strum::VariantArray;

use crate::text::{format_list, quote_truncated};

/// The error returned when a string is not a valid value of an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{parameter} cannot be {}. Use {expected}.", quote_truncated(value))]
pub struct ParseOptionError {
    /// The option's name, such as `heuristic`.
    pub parameter: &'static str,
    /// The rejected string.
    pub value: String,
    /// A description of the valid values, such as "sqrt2, 1.4 or 1".
    pub expected: String,
}

/// Returns the variant of `T` whose name equals `value`, ignoring ASCII case.
pub(crate) fn parse_variant<T>(parameter: &'static str, value: &str) -> Result<T, ParseOptionError>
where
    T: VariantArray + Copy + Into<&'static str>,
{
    let variants = T::VARIANTS.iter().copied();
    variants.clone().find(|&variant| value.eq_ignore_ascii_case(variant.into())).ok_or_else(|| {
        let names: Vec<String> = variants.map(|variant| variant.into().to_owned()).collect();
        ParseOptionError { parameter, value: value.to_owned(), expected: format_list(&names, "or") }
    })
}

/// Implements `FromStr` and the serde traits for an enum from its `strum` names. `$parameter` names the
/// option in errors.
macro_rules! impl_named_variants {
    ($type:ty, $parameter:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::ParseOptionError;

            fn from_str(value: &str) -> std::result::Result<Self, Self::Err> {
                $crate::option::parse_variant($parameter, value)
            }
        }

        $crate::option::impl_serde_as_string!($type);
    };
}

/// Implements `Serialize` with `Display`, and `Deserialize` with `FromStr`.
macro_rules! impl_serde_as_string {
    ($type:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {impl_named_variants, impl_serde_as_string};
