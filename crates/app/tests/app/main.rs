//! The application, driven natively through a fake browser.

mod browser;
mod drawing;
mod limits;
mod links;
mod ordering;
mod playback;
mod state_machine;
mod store;
mod strategies;
mod views;
