//! Every way to give some keys one value each, as `--vary` asks for.

use serde::{Deserialize, Serialize};

/// A key of the rules or of a bot, and the values to try for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    /// The key's name, such as `stones` or `deck.red++`.
    pub key: String,
    /// The values, as a user would type them.
    pub values: Vec<String>,
}

/// The points that some axes span. They are numbered from 0, and the last axis changes fastest.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a>(&'a [Axis]);

impl<'a> Grid<'a> {
    /// The grid of these axes. With none, it has one point.
    pub fn new(axes: &'a [Axis]) -> Self {
        Self(axes)
    }

    /// The number of points, or `usize::MAX` if there are more.
    pub fn size(self) -> usize {
        self.0.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
    }

    /// The length of each axis, such as `3 x 4`.
    pub fn shape(self) -> String {
        self.0.iter().map(|axis| axis.values.len().to_string()).collect::<Vec<_>>().join(" x ")
    }

    /// The first key that two axes have.
    pub fn repeated_key(self) -> Option<&'a str> {
        let is_repeat = |&(place, axis): &(usize, &Axis)| self.0[..place].iter().any(|earlier| earlier.key == axis.key);
        self.0.iter().enumerate().find(is_repeat).map(|(_, axis)| &*axis.key)
    }

    /// A point's place on each axis.
    pub(crate) fn places(self, mut number: usize) -> Vec<usize> {
        let mut places = vec![0; self.0.len()];
        for (place, axis) in places.iter_mut().zip(self.0).rev() {
            *place = number % axis.values.len();
            number /= axis.values.len();
        }
        places
    }

    /// Each key, with the value at its place.
    pub(crate) fn at(self, places: &[usize]) -> Vec<(&'a str, &'a str)> {
        self.0.iter().zip(places).map(|(axis, &place)| (&*axis.key, &*axis.values[place])).collect()
    }

    /// Each point in turn: every key, with one of its values.
    pub fn points(self) -> impl Iterator<Item = Vec<(&'a str, &'a str)>> {
        (0..self.size()).map(move |number| self.at(&self.places(number)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_holds_every_combination_and_its_last_axis_changes_fastest() {
        let axes = [("a", ["1", "2"]), ("b", ["x", "y"])]
            .map(|(key, values)| Axis { key: key.into(), values: values.map(String::from).into() });
        let points = [["1", "x"], ["1", "y"], ["2", "x"], ["2", "y"]].map(|[a, b]| vec![("a", a), ("b", b)]);
        assert!(Grid::new(&axes).points().eq(points));
        assert_eq!(Grid::new(&axes).shape(), "2 x 2");
    }
}
