//! Corridor generators. Each builds a spanning tree of the cells, to which [`Braid`] can add loops.

mod backtracker;
mod braid;
mod division;
mod eller;
mod hunt_and_kill;
mod kruskal;
mod prim;
mod sidewinder;
mod wilson;

pub use backtracker::Backtracker;
pub use braid::Braid;
pub use division::Division;
pub use eller::Eller;
pub use hunt_and_kill::HuntAndKill;
pub use kruskal::Kruskal;
pub use prim::Prim;
pub use sidewinder::Sidewinder;
pub use wilson::Wilson;
