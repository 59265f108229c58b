//! The layout of ids, and of lists of things that have them.

use super::bytes::{Stored, stored_fields, stored_wrappers, take, verify};
use crate::error::Result;
use crate::handle::{
    Address, AgentId, Arena, AvoidanceId, FilterId, InCrowd, Key, PolygonId, ProfileId, PropId,
};

stored_fields!(Key { index, generation });
stored_fields!(Address { tile, index });
stored_fields!(PolygonId { address, generation });
stored_fields!(ProfileId { index, generation });
stored_wrappers!(InCrowd, AgentId, AvoidanceId, FilterId, PropId);

/// Free places are stored too, so that a short file cannot ask for much memory.
impl<T: Stored + Clone> Stored for Arena<T> {
    fn put(&self, out: &mut Vec<u8>) {
        let mut places = Vec::new();
        for (key, item) in self.iter() {
            places.resize(key.index as usize, None);
            places.push(Some((key.generation, item.clone())));
        }
        (self.added, places).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let mut arena = Self::default();
        arena.added = take(input)?;
        let count = u32::take(input)?;
        verify(count as usize <= input.len(), "a list is longer than its part")?;
        for index in 0..count {
            if let Some((generation, item)) = take(input)? {
                Arena::put(&mut arena, Key { index, generation }, item);
            }
        }
        Ok(arena)
    }
}
