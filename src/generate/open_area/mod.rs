//! Open-area generators. The endpoints are in opposite corners, and all floor is connected.

mod cave;
mod connect_regions;
mod obstacles;
mod rooms;
mod terrain;

pub use cave::Cave;
pub use connect_regions::RegionConnector;
pub use obstacles::Obstacles;
pub use rooms::Rooms;
pub use terrain::Terrain;
