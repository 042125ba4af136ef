//! Reads and writes the document. Text is only ever inserted as text.

use gloo_utils::{document, window};
use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement, HtmlTemplateElement};

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

/// Returns the milliseconds on a monotonic clock.
pub fn get_monotonic_time() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn get_property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn build_object(properties: &[(&str, &JsValue)]) -> JsValue {
    let object = js_sys::Object::new();
    for (name, value) in properties {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// Returns the element of `index.html` with this `id`.
pub fn element_by_id(id: &str) -> ElementHandle {
    ElementHandle(document().get_element_by_id(id).expect_throw(id))
}

/// Returns a copy of the element in the `<template>` with this `id`.
pub fn clone_template(id: &str) -> ElementHandle {
    let element =
        element_by_id(id).cast::<HtmlTemplateElement>().content().first_element_child().unwrap_throw();
    ElementHandle(document().import_node_with_deep(&element, true).unwrap_throw().unchecked_into())
}

/// The last value that was rendered.
pub struct Memo<T>(Option<T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Memo<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Stores `value`, and returns it if it differs from the previous one.
    pub fn update(&mut self, value: T) -> Option<&T> {
        (self.0.as_ref() != Some(&value)).then(|| &*self.0.insert(value))
    }
}

/// An element. Its setters do not touch the document if nothing would change.
#[derive(Clone, PartialEq)]
pub struct ElementHandle(pub Element);

impl ElementHandle {
    pub fn new(tag: &str) -> Self {
        Self(document().create_element(tag).unwrap_throw())
    }

    pub fn body() -> Self {
        Self(gloo_utils::body().into())
    }

    pub fn from_event(event: &Event) -> Option<Self> {
        event.target()?.dyn_into().ok().map(Self)
    }

    pub fn cast<T: JsCast>(&self) -> &T {
        self.0.unchecked_ref()
    }

    pub fn try_find(&self, selector: &str) -> Option<Self> {
        self.0.query_selector(selector).ok()?.map(Self)
    }

    pub fn find(&self, selector: &str) -> Self {
        self.try_find(selector).expect_throw(selector)
    }

    /// Returns the form control with this `name`.
    pub fn find_field(&self, name: &str) -> Self {
        self.find(&format!("[name={name}]"))
    }

    pub fn find_all(&self, selector: &str) -> Vec<Self> {
        let list = self.0.query_selector_all(selector).unwrap_throw();
        (0..list.length()).filter_map(|index| Some(Self(list.get(index)?.unchecked_into()))).collect()
    }

    pub fn closest(&self, selector: &str) -> Option<Self> {
        self.0.closest(selector).ok()?.map(Self)
    }

    /// Appends `child` and returns it.
    pub fn append(&self, child: Self) -> Self {
        let _ = self.0.append_child(&child.0);
        child
    }

    /// Appends and returns a new element with this `tag` and `text`.
    pub fn append_text(&self, tag: &str, text: &str) -> Self {
        let child = self.append(Self::new(tag));
        child.set_text(text);
        child
    }

    /// Appends a table row of `cells`. With `has_button`, the first cell is a header that holds a button.
    pub fn append_row(&self, cells: &[&str], has_button: bool) -> Self {
        let row = self.append(Self::new("tr"));
        for (index, cell) in cells.iter().enumerate() {
            match index == 0 && has_button {
                true => row.append(Self::new("th")).append_text("button", cell),
                false => row.append_text("td", cell),
            };
        }
        row
    }

    pub fn clear(&self) -> &Self {
        self.0.set_text_content(None);
        self
    }

    pub fn focus(&self) {
        let _ = self.cast::<HtmlElement>().focus();
    }

    pub fn contains_focus(&self) -> bool {
        self.0.contains(document().active_element().as_deref())
    }

    pub fn set_text(&self, text: &str) -> &Self {
        if self.0.text_content().as_deref() != Some(text) {
            self.0.set_text_content(Some(text));
        }
        self
    }

    pub fn get_attribute(&self, name: &str) -> String {
        self.0.get_attribute(name).unwrap_or_default()
    }

    pub fn set_attribute(&self, name: &str, value: &str) -> &Self {
        self.set_optional_attribute(name, Some(value))
    }

    /// Sets an attribute, or with `None` removes it.
    pub fn set_optional_attribute(&self, name: &str, value: Option<&str>) -> &Self {
        if self.0.get_attribute(name).as_deref() != value {
            let _ = value
                .map_or_else(|| self.0.remove_attribute(name), |value| self.0.set_attribute(name, value));
        }
        self
    }

    pub fn set_visible(&self, is_visible: bool) -> &Self {
        self.set_optional_attribute("hidden", (!is_visible).then_some(""))
    }

    pub fn set_enabled(&self, is_enabled: bool) -> &Self {
        self.set_optional_attribute("disabled", (!is_enabled).then_some(""))
    }

    pub fn set_class(&self, name: &str, is_present: bool) -> &Self {
        let _ = self.0.class_list().toggle_with_force(name, is_present);
        self
    }

    pub fn set_style(&self, property: &str, value: &str) -> &Self {
        let _ = self.cast::<HtmlElement>().style().set_property(property, value);
        self
    }

    /// Returns the value of an input, a select, a button or a text area.
    pub fn value(&self) -> String {
        self.cast::<HtmlInputElement>().value()
    }

    pub fn set_value(&self, value: &str) -> &Self {
        if self.value() != value {
            self.cast::<HtmlInputElement>().set_value(value);
        }
        self
    }

    pub fn is_checked(&self) -> bool {
        self.cast::<HtmlInputElement>().checked()
    }

    pub fn set_checked(&self, is_checked: bool) {
        self.cast::<HtmlInputElement>().set_checked(is_checked);
    }

    /// Returns a form control's value as a link would have it.
    pub fn read_field(&self) -> String {
        if self.get_attribute("type") == "checkbox" {
            u8::from(self.is_checked()).to_string()
        } else {
            self.value()
        }
    }

    /// Makes every control inside this element that has this `name` show `value`, as a link would have it.
    pub fn write_fields(&self, name: &str, value: &str) {
        for field in self.find_all(&format!("[name={name}]")) {
            match field.get_attribute("type").as_str() {
                "radio" => field.set_checked(field.value() == value),
                "checkbox" => field.set_checked(value == "1"),
                _ => _ = field.set_value(value),
            }
        }
    }
}
