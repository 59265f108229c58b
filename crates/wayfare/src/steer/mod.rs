//! Moving among others, seen from above: finding neighbours, avoiding them, and parting those who touch.
//!
//! This knows bodies and walls, and nothing of orders or routes.

mod avoidance;
mod contacts;
mod grid;
mod limits;
mod walls;

pub use avoidance::Avoidance;
pub(crate) use contacts::{Contact, Contacts};
pub(crate) use grid::{Cylinder, Grid, Neighbours};
pub(crate) use limits::{Encounter, Limit};
pub(crate) use walls::{NearWalls, Stretch, Walls};
