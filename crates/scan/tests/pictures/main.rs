//! Scans of synthetic images with a known ground truth, of the corpus, and of images that are no maze.

// Support.
mod camera;
mod canvas;
mod fixture;
mod geometry;
mod ground_truth;
mod image_io;
mod rng;
mod scoring;
mod surroundings;
mod walls;

// Tests.
mod blocks;
mod corpus;
mod drawn;
mod errors;
mod gallery;
mod hints;
mod no_maze;
mod properties;
mod results;
mod screenshots;
