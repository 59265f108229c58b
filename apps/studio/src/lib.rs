//! The Wayfare studio: a desktop program to see, try and edit scenes.
//!
//! What is edited is the text of a scene file, and what is shown is a run of that text. So whatever is
//! saved runs the same under `wayfare sim`.

// Each module uses only those before it in this order: job, document, session, view, settings, panels, app.
mod app;
mod document;
mod job;
mod panels;
mod session;
mod settings;
mod view;

pub use app::Studio;
