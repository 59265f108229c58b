//! How agents take links.

pub(super) mod crossing;
pub(super) mod itinerary;
pub(super) mod queues;
