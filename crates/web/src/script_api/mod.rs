//! `window.clew`. A method that only reads returns at once, and every other returns a promise.

mod arguments;
mod results;

use std::rc::Rc;

use arguments::{parse_integer, parse_pane, parse_position, parse_request, parse_source};
use clew::run::Run;
use clew_app::view_model::build_view;
use clew_app::{Command, Error, LAST_TICK, OpenCommand, PlaybackCommand, Result};
use gloo_utils::window;
use js_sys::{JSON, Object, Promise, Reflect};
use results::{opened_to_js, point_to_js, route_to_js, solution_to_js, to_js};
use wasm_bindgen::prelude::*;

use crate::promises::{ReplyConverter, error_to_js};
use crate::protocol::get_memory_bytes;
use crate::web_app::WebApp;

type Method = fn(&Rc<WebApp>, [JsValue; 3]) -> Result<JsValue>;

const METHODS: [(&str, Method); 16] = [
    ("open", |web, [source, ..]| call(web, parse_source(&source).map(Command::Open), opened_to_js)),
    ("configure", |web, [options, ..]| {
        let command = parse_request("configure", &options)
            .map(|request| Command::Open(OpenCommand::Configure(request)));
        call(web, command, |_| JsValue::UNDEFINED)
    }),
    ("solve", |web, [options, ..]| {
        call(web, parse_request("solve", &options).map(Command::Solve), solution_to_js)
    }),
    ("step", |web, [count, ..]| {
        let count = if count.is_undefined() { 1 } else { parse_integer("n", &count)? as i64 };
        call_playback(web, PlaybackCommand::Step(count))
    }),
    ("seek", |web, [tick, ..]| {
        let tick = if tick == "end" { LAST_TICK } else { parse_integer("tick", &tick)? as u32 };
        call_playback(web, PlaybackCommand::Seek(tick))
    }),
    ("play", |web, _| call_playback(web, PlaybackCommand::Play)),
    ("pause", |web, _| call_playback(web, PlaybackCommand::Pause)),
    ("maze", |web, _| {
        JSON::parse(&web.with_app(|app| app.model().document().to_json())).map_err(crate::canvas::to_error)
    }),
    ("link", |web, _| Ok(web.with_app(|app| app.link())?.into())),
    ("state", |web, [pane, ..]| query_run(web, &pane, &|run, tick| to_js(&run.state(tick)))),
    ("route", |web, [pane, ..]| query_run(web, &pane, &|run, tick| route_to_js(run.route_at(tick)))),
    ("tile", |web, [x, y, pane]| {
        let position = parse_position(&x, &y)?;
        query_run(web, &pane, &|run, tick| to_js(&run.tile_state(position, tick)))
    }),
    ("toPage", |web, [x, y, pane]| {
        let position = parse_position(&x, &y)?;
        // A resize may not have been rendered yet.
        web.render();
        let (pane, view) = web.with_app(|app| (parse_pane(app.model(), &pane), build_view(app)));
        Ok(point_to_js(
            web.get_canvas_origin(pane?) + view.tile_center(position).to_vec2() / view.viewport.pixel_ratio,
        ))
    }),
    ("toPicture", |web, [x, y, _]| {
        let position = parse_position(&x, &y)?;
        web.with_app(|app| app.model().document().tile_to_image(position)).map(point_to_js)
    }),
    ("fromPicture", |web, [x, y, _]| {
        let [x, y] = [x, y].map(|coordinate| coordinate.as_f64().filter(|coordinate| coordinate.is_finite()));
        let point = x
            .zip(y)
            .ok_or(Error::ArgumentType { function: "fromPicture", expected: "two numbers, x and y" })?;
        Ok(to_js(&web.with_app(|app| app.model().document().image_to_floor_tile(point.into()))?))
    }),
    ("memory", |_, _| Ok(get_memory_bytes().into())),
];

/// Sets `window.clew`, and tells www/start.js.
pub fn install(web_app: &Rc<WebApp>) {
    let api = Object::new();
    for (name, method) in METHODS {
        let web_app = web_app.clone();
        let method =
            move |first, second, third| method(&web_app, [first, second, third]).map_err(error_to_js);
        let method =
            Closure::<dyn Fn(JsValue, JsValue, JsValue) -> std::result::Result<JsValue, JsValue>>::new(
                method,
            );
        let _ = Reflect::set(&api, &name.into(), &method.into_js_value());
    }
    let _ = Reflect::set(&window(), &"clew".into(), &api);
    let _ = web_sys::Event::new("clew-ready").map(|event| window().dispatch_event(&event));
}

/// Returns the promise for `command`, which is rejected if the arguments could not be parsed.
fn call(web_app: &Rc<WebApp>, command: Result<Command>, convert: ReplyConverter) -> Result<JsValue> {
    Ok(command
        .map_or_else(|error| Promise::reject(&error_to_js(error)), |command| web_app.call(command, convert))
        .into())
}

fn call_playback(web_app: &Rc<WebApp>, command: PlaybackCommand) -> Result<JsValue> {
    call(web_app, Ok(Command::Playback(command)), |_| JsValue::UNDEFINED)
}

/// Returns the result of `query` on a pane's run and the tick that is shown.
fn query_run(web_app: &WebApp, pane: &JsValue, query: &dyn Fn(&Run, u32) -> JsValue) -> Result<JsValue> {
    web_app.with_app(|app| {
        let pane = parse_pane(app.model(), pane)?;
        app.start_runs();
        Ok(query(app.model().run(pane).ok_or(Error::RunStopped)?, app.model().tick()))
    })
}
