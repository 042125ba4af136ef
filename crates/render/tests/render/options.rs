//! The text and binary forms of the display options.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use clew_render::{Labels, Visibility, WallStyle};
use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::VariantArray;

fn assert_round_trips<T>(expected_names: &[&str])
where
    T: VariantArray + Display + FromStr + Serialize + DeserializeOwned + Debug + PartialEq,
{
    assert_eq!(T::VARIANTS.iter().map(T::to_string).collect::<Vec<_>>(), expected_names);
    for variant in T::VARIANTS {
        assert_eq!(variant.to_string().parse().ok().as_ref(), Some(variant));
        assert_eq!(&postcard::from_bytes::<T>(&postcard::to_vec(variant).unwrap()).unwrap(), variant);
    }
    assert!("unknown".parse::<T>().is_err());
}

#[test]
fn options_round_trip_through_link_values_and_postcard() {
    assert_round_trips::<Visibility>(&["above", "underground"]);
    assert_round_trips::<Labels>(&["auto", "none", "ghf", "order", "contours"]);
    assert_round_trips::<WallStyle>(&["auto", "tiles", "thin-walls"]);
}
