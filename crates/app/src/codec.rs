//! The encoding of everything that the page stores: a version byte, and then the value in `postcard`.
//!
//! `postcard` stores no field names, so a change to any stored type needs a new version, and a decoder for each
//! earlier one.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The version of the saved maze format. Version 1 is read by [`journal`](crate::store::journal).
pub(crate) const FORMAT_VERSION: u8 = 2;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(&(FORMAT_VERSION, value))
        .unwrap_or_else(|_| unreachable!("every stored type is serializable"))
}

/// Returns `None` if `bytes` are damaged, or have another version.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(&[FORMAT_VERSION])?).ok()
}

/// Returns `value` in base64, for the stores that hold only text.
pub fn encode_text(value: &impl Serialize) -> String {
    URL_SAFE_NO_PAD.encode(encode(value))
}

/// Returns the value that [`encode_text`] wrote as `text`, or `None` if it is unreadable.
pub fn decode_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    decode(&URL_SAFE_NO_PAD.decode(text).ok()?)
}
