//! Parses the arguments of script calls.

use clew::maze::Point;
use clew_app::options::values::RawParameter;
use clew_app::options::{Pairs, Request};
use clew_app::{Error, Model, OpenCommand, Result};
use js_sys::{Array, JSON, JsString, Object};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::browser::files::to_file;
use crate::dom::get_property;

/// Longer text goes to the worker as a `Blob`, and so is never copied into the page's memory.
const MAX_INLINE_TEXT_LEN: u32 = 1 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String, catch)]
    fn try_to_string(value: &JsValue) -> std::result::Result<JsString, JsValue>;
}

fn to_string(value: &JsValue) -> String {
    try_to_string(value).map_or("?".into(), String::from)
}

/// Returns `value` if it is a string, and otherwise its JSON.
fn to_maze_text(function: &'static str, value: &JsValue) -> Result<JsString> {
    let text =
        if value.is_object() { JSON::stringify(value).ok().map(JsValue::from) } else { Some(value.clone()) };
    let expected = "a maze object, a string, a Blob or a File";
    text.and_then(|text| text.dyn_into().ok()).ok_or(Error::ArgumentType { function, expected })
}

pub fn parse_source(source: &JsValue) -> Result<OpenCommand> {
    if let Some(blob) = source.dyn_ref() {
        return Ok(OpenCommand::Files(vec![to_file(blob)]));
    }
    let text = to_maze_text("open", source)?;
    if text.length() <= MAX_INLINE_TEXT_LEN {
        return Ok(OpenCommand::Text(text.into()));
    }
    let blob = Blob::new_with_str_sequence(&Array::of1(&text)).map_err(crate::canvas::to_error)?;
    Ok(OpenCommand::Files(vec![to_file(&blob)]))
}

/// Parses the object of link parameters that `function` was given.
pub fn parse_request(function: &'static str, options: &JsValue) -> Result<Request> {
    if !(options.is_object() || options.is_undefined()) {
        return Err(Error::ArgumentType {
            function,
            expected: "an object of options, such as {algorithm: \"astar\"}",
        });
    }
    let format_point =
        |point: JsValue| ["x", "y"].map(|name| to_string(&get_property(&point, name))).join(",");
    let mut pairs = Pairs::new();
    for name in options.dyn_ref::<Object>().map_or_default(Object::keys).iter().map(|name| to_string(&name)) {
        let value = get_property(options, &name);
        let value = match (name.as_str(), value.dyn_ref::<Array>()) {
            _ if value.is_undefined() => continue,
            _ if value.is_null() => String::new(),
            ("maze", _) => to_maze_text("maze", &value)?.into(),
            ("start" | "end", Some(points)) if points.get(0).is_object() => {
                points.iter().map(format_point).collect::<Vec<_>>().join(";")
            }
            ("start" | "end", None) if value.is_object() => format_point(value),
            _ => to_string(&value),
        };
        pairs.push((name, value));
    }
    Request::from_pairs(pairs)
}

/// Parses the argument called `name` as an integer or an infinity.
pub fn parse_integer(name: &str, value: &JsValue) -> Result<f64> {
    let integer = value.as_f64().filter(|number| *number == number.floor());
    Ok(integer.ok_or_else(|| RawParameter { name, value: &to_string(value) }.invalid("a whole number"))?)
}

pub fn parse_pane(model: &Model, value: &JsValue) -> Result<usize> {
    let index = if value.is_undefined() { 0.0 } else { parse_integer("pane", value)? };
    let expected = if model.pane_count() == 1 { "0, as there is no race" } else { "0 or 1" };
    let pane = (0..model.pane_count()).find(|&pane| pane as f64 == index);
    Ok(pane.ok_or_else(|| RawParameter { name: "pane", value: &to_string(value) }.invalid(expected))?)
}

/// A negative coordinate gives a position outside every grid.
pub fn parse_position(x: &JsValue, y: &JsValue) -> Result<Point> {
    let to_u32 = |coordinate: f64| if coordinate < 0.0 { u32::MAX } else { coordinate as u32 };
    Ok(Point::new(to_u32(parse_integer("x", x)?), to_u32(parse_integer("y", y)?)))
}
