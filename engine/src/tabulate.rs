//! Tables that the compiler works out.

/// Does what `std::array::from_fn` does, which a constant cannot call.
///
/// ```
/// const SQUARES: [usize; 4] = shell_sprint_engine::tabulate!(|number| number * number);
/// assert_eq!(SQUARES, [0, 1, 4, 9]);
/// ```
#[macro_export]
macro_rules! tabulate {
    (|$index:ident| $entry:expr) => {{
        let mut $index: usize = 0;
        let mut table = [$entry; _];
        while $index + 1 < table.len() {
            $index += 1;
            table[$index] = $entry;
        }
        table
    }};
}
