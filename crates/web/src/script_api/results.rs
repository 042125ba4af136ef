//! Converts the results of script calls to JavaScript values.

use clew::maze::Point;
use clew::solve::{Route, Solution};
use clew_app::Reply;
use js_sys::{Object, Uint32Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dom::build_object;

#[wasm_bindgen]
extern "C" {
    /// The result of `solve`. Setting its properties by name from Rust would cost as much as solving a small maze.
    type JsSolution;
    #[wasm_bindgen(method, setter)]
    fn set_status(this: &JsSolution, status: &str);
    #[wasm_bindgen(method, setter)]
    fn set_ticks(this: &JsSolution, ticks: u32);
    #[wasm_bindgen(method, setter)]
    fn set_explored(this: &JsSolution, explored: u32);
    #[wasm_bindgen(method, setter)]
    fn set_cost(this: &JsSolution, cost: JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_route(this: &JsSolution, route: JsValue);
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

pub fn point_to_js(point: kurbo::Point) -> JsValue {
    build_object(&[("x", &point.x.into()), ("y", &point.y.into())])
}

pub fn route_to_js(route: Option<&Route>) -> JsValue {
    Uint32Array::from(bytemuck::cast_slice::<Point, u32>(route.map_or(&[], |route| &route.points))).into()
}

pub fn opened_to_js(reply: Reply) -> JsValue {
    let Reply::Opened(maze, notices) = reply else { return JsValue::UNDEFINED };
    build_object(&[
        ("width", &maze.grid().width().into()),
        ("height", &maze.grid().height().into()),
        ("start", &to_js(&maze.start())),
        ("end", &if let [exit] = maze.exits() { to_js(exit) } else { to_js(&maze.exits()) }),
        ("notes", &notices.iter().map(|notice| JsValue::from(notice.to_string())).collect::<js_sys::Array>()),
    ])
}

pub fn solution_to_js(reply: Reply) -> JsValue {
    let Reply::Solved(Solution { status, tick_count, explored_count, route }) = reply else {
        return JsValue::UNDEFINED;
    };
    let solution: JsSolution = Object::new().unchecked_into();
    solution.set_status(status.into());
    solution.set_ticks(tick_count);
    solution.set_explored(explored_count);
    solution.set_cost(route.as_ref().map_or(JsValue::NULL, |route| route.cost.into()));
    solution.set_route(route_to_js(route.as_ref()));
    solution.into()
}
