//! The native part of `shell_sprint`. `shell_sprint/_native.pyi` gives its types.

mod bot;
mod classes;
mod errors;
mod experiment;
mod game;
mod moves;
mod pickling;
mod policy;
mod records;
mod rows;
mod rules;
mod sampling;
mod vector;
mod view;
mod watching;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use shell_sprint::BotKind;
    use shell_sprint_bots::encoding::layout::VERSION;

    #[pymodule_export]
    use crate::bot::PyBot;
    #[pymodule_export]
    use crate::classes::PyGame;
    #[pymodule_export]
    use crate::classes::PyView;
    #[pymodule_export]
    use crate::experiment::{main, run_job, set_host};
    #[pymodule_export]
    use crate::moves::PyMove;
    #[pymodule_export]
    use crate::policy::serve;
    #[pymodule_export]
    use crate::records::read_records;
    #[pymodule_export]
    use crate::rows::layout;
    #[pymodule_export]
    use crate::rules::rule_arguments;
    #[pymodule_export]
    use crate::vector::Games;

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("OBSERVATION_VERSION", VERSION)?;
        module.add("USUAL_BATCH", BotKind::USUAL_BATCH)?;
        module.add("LARGEST_BATCH", BotKind::LARGEST_BATCH)
    }
}
