//! The studio's main flows, as a user goes through them: by its buttons, the mouse and the keys.

mod baking;
mod building;
mod crowds;
mod files;
mod flocks;
mod paths;
mod playing;
mod typing;
mod user;
