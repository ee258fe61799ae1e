//! Reading the weights of earlier versions of the network.

use super::layout::*;

/// Version 1 had one expert, one output layer, one phase in its first rows of evidence, and nothing for custom cards.
/// These are the lengths of its tensors, each with today's tensors that begin as it.
const VERSION_1: [(usize, &[Tensor]); 6] = [
    (475 * 64, &[ROWS]),
    (320 * 64, &[TURTLE_WEIGHTS]),
    (60 * 64, &[TABLE_WEIGHTS]),
    (5 * 64, &[POLICY_HEAD, VALUE_HEAD]),
    (2430 * 8, &[SPACING_EVIDENCE]),
    (1950 * 8, &[OTHER_EVIDENCE]),
];

/// Today's weights, which give the same outputs as those that a file of version 1 begins with.
pub fn from_version_1(mut numbers: &[u8]) -> Option<Vec<u8>> {
    let mut weights = vec![0; WEIGHTS];
    for (length, tensors) in VERSION_1 {
        let old = numbers.split_off(..length)?;
        for slice in tensors.iter().flat_map(|tensor| (0..tensor.slices).map(|number| tensor.slice(number))) {
            weights[slice.range()][..length].copy_from_slice(old);
        }
    }
    Some(weights)
}
