//! The symbols that a maze is written in, and their roles.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::option::impl_named_variants;

/// A distinct symbol in a maze's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Symbol {
    /// The symbol as written. A blank tile is one space.
    pub text: String,
    /// The number of tiles that have this symbol.
    pub tile_count: u32,
    /// The role that the parser assigned.
    pub role: SymbolRole,
}

#[cfg(feature = "import")]
impl Symbol {
    /// Returns the value of a one-digit symbol.
    pub(super) fn digit(&self) -> Option<u8> {
        match *self.text.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(digit - b'0'),
            _ => None,
        }
    }

    /// Returns `true` if the symbol occurs in the text, unlike a structural wall or an unused blank.
    pub(super) fn is_in_text(&self) -> bool {
        self.tile_count > 0 && !self.text.is_empty()
    }
}

/// What a symbol stands for. `Display` and `FromStr` use the lowercase name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SymbolRole {
    /// A tile that cannot be entered.
    Wall,
    /// Floor with a cost of 1.
    Floor,
    /// The start.
    Start,
    /// An exit.
    Exit,
    /// Floor whose cost is the symbol's digit.
    Cost,
}

impl_named_variants!(SymbolRole, "role");

/// A role that the caller of `import` assigns to a symbol, replacing the detected one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RoleOverride {
    /// The [`Symbol::text`] to match.
    pub symbol: String,
    /// The role to assign.
    pub role: SymbolRole,
}
