//! Damaging a file behind its checksums.

use std::ops::Range;

use wayfare_testing::Random;

/// Where things are in a file, in bytes.
pub(crate) const VERSION: usize = 8;
pub(crate) const PART_COUNT: usize = 12;
pub(crate) const DIRECTORY: usize = 16;
pub(crate) const ENTRY_SIZE: usize = 40;
pub(crate) const ENTRY_KEY: usize = 8;
pub(crate) const ENTRY_OFFSET: usize = 20;
pub(crate) const ENTRY_LENGTH: usize = 28;
pub(crate) const ENTRY_CHECKSUM: usize = 36;

pub(crate) fn number_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// Where each part's entry starts, and where the part lies.
pub(crate) fn parts(bytes: &[u8]) -> Vec<(usize, Range<usize>)> {
    let part = |entry| {
        let start = number_at(bytes, entry + ENTRY_OFFSET);
        (entry, start..start + number_at(bytes, entry + ENTRY_LENGTH))
    };
    (0..number_at(bytes, PART_COUNT)).map(|index| part(DIRECTORY + index * ENTRY_SIZE)).collect()
}

pub(crate) fn repair_checksums(bytes: &mut [u8]) {
    let end = DIRECTORY + number_at(bytes, PART_COUNT) * ENTRY_SIZE;
    let of_parts = parts(bytes).into_iter().map(|(entry, part)| (entry + ENTRY_CHECKSUM, part));
    for (at, covered) in of_parts.chain([(end, 0..end)]) {
        let checksum = crc32fast::hash(&bytes[covered]);
        bytes[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
}

pub(crate) fn last_part(bytes: &[u8]) -> Range<usize> {
    parts(bytes).pop().unwrap().1
}

/// Changes a few bytes of a stretch, as a faulty writer would.
pub(crate) fn damage(bytes: &mut [u8], target: Range<usize>, random: &mut Random) {
    for _ in 0..1 + random.below(3) {
        let [at, other] = [(); 2].map(|()| target.start + random.below(target.len() - 3));
        let aligned = at - (at - target.start) % 4;
        let word = match random.below(5) {
            0 => random.pick(&[0, 1, 2, 7, 0x7fff_ffff, 0x8000_0000, u32::MAX - 1, u32::MAX]),
            1 => random.pick(&[f32::MAX, f32::MIN, 1e-40, 1e-9, 1e9, -1.0]).to_bits(),
            2 => number_at(bytes, other - (other - target.start) % 4) as u32,
            3 => number_at(bytes, aligned) as u32 ^ 1 << random.below(32),
            _ => {
                bytes[at + random.below(4)] = random.bits() as u8;
                continue;
            }
        };
        bytes[aligned..aligned + 4].copy_from_slice(&word.to_le_bytes());
    }
    repair_checksums(bytes);
}
