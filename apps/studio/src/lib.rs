//! The Wayfare studio: a desktop program to see, try and edit scenes.
//!
//! What is edited is the text of a scene file, and what is shown is a run of that text. So whatever is
//! saved runs the same under `wayfare sim`.

// Each module uses only those before it in this order: words, job, document, session, view, settings, panels, app.
mod app;
mod document;
mod job;
mod panels;
mod session;
mod settings;
mod view;
mod words;

pub use app::Studio;
