//! Frames, views, exports and thumbnails.

// Support.
mod fixtures;
mod skia;

// Tests.
mod frames;
mod options;
mod png_export;
mod svg_export;
mod text_export;
mod thumbnails;
mod views;
