//! Files for other programs: PNG, SVG and CSV.

mod csv;
mod error;
mod file_name;
mod png;
mod svg;

pub use self::csv::format_route_csv;
pub use self::error::ExportError;
pub use self::file_name::build_file_name;
pub(crate) use self::png::encode_png;
pub use self::png::{MAX_PIECE_SIDE, render_png};
pub use self::svg::render_svg;
