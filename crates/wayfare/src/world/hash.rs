//! A number by which two machines, or two runs, can tell that they agree.

use super::World;

/// Those of 64-bit FNV-1a.
const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

impl World {
    /// A hash of the bits of every agent's and every member's position and velocity. Worlds that were given the same calls
    /// have the same one on every machine, so players in lockstep can compare it to notice at once that they have parted.
    pub fn hash(&self) -> u64 {
        let agents = self.agents().map(|agent| [agent.position(), agent.velocity()]);
        let members = self.flocks.all.iter().flat_map(|flock| flock.members());
        let motions = agents.chain(members.map(|member| [member.position(), member.velocity()]));
        let bytes = motions.flatten().flatten().flat_map(f32::to_le_bytes);
        bytes.fold(OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
    }
}
