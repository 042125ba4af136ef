//! A streaming view of an XML document, without namespaces.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::format::ParseError;
use crate::{Error, Result};

pub enum XmlEvent<'e> {
    /// A start tag, with its local name.
    Start(&'e str, Attributes<'e>),
    /// Part of an element's text.
    Text(&'e str),
    /// An end tag, or the end of an empty element, with its local name.
    End(&'e str),
}

pub struct Attributes<'e>(&'e BytesStart<'e>);

impl Attributes<'_> {
    /// Returns the value of the attribute whose local name is `name`.
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let attribute =
            attributes.with_checks(false).flatten().find(|it| it.key.local_name().into_inner() == name)?;
        Some(attribute.normalized_value(XmlVersion::default()).ok()?.into_owned())
    }

    pub fn parse<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }
}

/// Calls `visit` for each event of `text`. Fails if it is malformed or truncated, with a message naming `format`.
pub fn visit_events(
    text: &str,
    format: &'static str,
    mut visit: impl FnMut(XmlEvent) -> Result<()>,
) -> Result<()> {
    let to_damaged = |detail: String| Error::from(ParseError::Damaged { format, detail });
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|error| to_damaged(error.to_string()))? {
            Event::Start(tag) => {
                depth += 1;
                visit(XmlEvent::Start(tag.local_name().into_inner(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(XmlEvent::End(tag.local_name().into_inner()))?;
            }
            Event::Text(content) => visit(XmlEvent::Text(&content))?,
            Event::GeneralRef(reference) => {
                visit(XmlEvent::Text(&escape::unescape(&format!("&{};", &*reference)).unwrap_or_default()))?;
            }
            Event::Eof if depth > 0 => return Err(to_damaged("an element is never closed".into())),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
