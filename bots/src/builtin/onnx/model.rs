//! Loading and running an ONNX model, with the runtime `rten`.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rten::{DataType, Dimension, LoadErrorKind, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueType};
use shell_sprint_engine::Rules;

use super::file;
use crate::encoding::action::actions;
use crate::encoding::layout::size;

const INPUT: &str = "observation";
const OUTPUT: &str = "logits";
const NAMES: &str = r#"Export it with input_names=["observation"] and output_names=["logits"]."#;
/// For one row the runtime adds up in another order, and a game must not depend on which others share its batch.
const FEWEST_ROWS: usize = 2;
const MOST_FIXED_ROWS: usize = 1 << 16;

pub struct Model {
    graph: rten::Model,
    input: NodeId,
    output: NodeId,
    /// The numbers in an observation, and the number of actions.
    widths: (usize, usize),
    /// The rows of its input, if it was exported for just one number of them.
    fixed_rows: Option<usize>,
}

impl Model {
    /// The error is the rest of a sentence that begins with the file's name.
    pub fn load<'a>(
        bytes: &[u8],
        external: impl Iterator<Item = (&'a str, &'a [u8])>,
        rules: &Rules,
    ) -> Result<Self, String> {
        let mut options = ModelOptions::with_all_ops();
        // The optimiser would start a thread on every core, and exporters have done most of its work.
        options.enable_optimization(false);
        for (name, bytes) in external {
            options.external_data(name, bytes.to_vec());
        }
        let damaged = "is no ONNX model, or a damaged one. Write it with `torch.onnx.export`, or the like.";
        file::parse(bytes).ok_or(damaged)?;
        let loaded = catch_unwind(AssertUnwindSafe(|| options.load(bytes.to_vec()))).map_err(|_| damaged)?;
        let graph = loaded.map_err(|error| match error.kind() {
            LoadErrorKind::ParseError | LoadErrorKind::UnknownFileType => damaged.to_owned(),
            LoadErrorKind::ExternalDataError => format!("cannot have its weights: {error}. Save it as one file."),
            _ => {
                format!("cannot be run: {error}. Build it of standard ONNX operators, with none that draws at random.")
            }
        })?;
        let names = |ids: &[NodeId]| -> Vec<String> {
            ids.iter().filter_map(|&id| Some(graph.node_info(id)?.name()?.to_owned())).collect()
        };
        let (inputs, outputs) = (names(graph.input_ids()), names(graph.output_ids()));
        let (Some(input), true) = (graph.find_node(INPUT), inputs == [INPUT]) else {
            return Err(format!("has the inputs {inputs:?}, and must have `{INPUT}` alone. {NAMES}"));
        };
        let Some(output) = graph.find_node(OUTPUT).filter(|output| graph.output_ids().contains(output)) else {
            return Err(format!("has the outputs {outputs:?}, and none named `{OUTPUT}`. {NAMES}"));
        };
        let widths = (size(rules.definitions().len()), actions(rules.definitions().len()));
        let fixed_rows = check_input(&graph, input, widths.0)?;
        Ok(Self { graph, input, output, widths, fixed_rows })
    }

    /// A row of logits for each row of the observations. The error names the cause and the remedy.
    pub fn logits(&self, observations: &[u8]) -> Result<Vec<f32>, String> {
        let (size, actions) = self.widths;
        let rows = self.fixed_rows.unwrap_or(FEWEST_ROWS.max(observations.len() / size));
        let mut logits = Vec::new();
        for part in observations.chunks(rows * size) {
            let mut numbers: Vec<f32> = part.iter().map(|&number| number.into()).collect();
            while numbers.len() < rows * size {
                numbers.extend_from_within(..size);
            }
            logits.extend_from_slice(&self.run(rows, numbers)?[..part.len() / size * actions]);
        }
        Ok(logits)
    }

    fn run(&self, rows: usize, numbers: Vec<f32>) -> Result<Vec<f32>, String> {
        let (size, actions) = self.widths;
        let input = Value::from_shape([rows, size], numbers).expect("the rows are whole");
        let options = RunOptions::default().with_thread_pool(Some(own_pool()));
        let run = || self.graph.run_n(vec![(self.input, input.into())], [self.output], Some(options));
        let ran = catch_unwind(AssertUnwindSafe(run)).map_err(|_| "the runtime gave up".to_owned());
        let [output] = ran.and_then(|ran| ran.map_err(|error| error.to_string())).map_err(|error| {
            format!("it cannot be run on {rows} games: {error}. Export it with a first dimension of any size.")
        })?;
        let (shape, logits) = output.into_shape_vec::<f32, 2>().map_err(|error| {
            format!("its `{OUTPUT}` are no table of float32: {error}. Give a row for each game, and a column for each action.")
        })?;
        if shape != [rows, actions] {
            return Err(format!(
                "its `{OUTPUT}` have the shape {shape:?}, and need {:?}. Give a row for each game, and a column for each action.",
                [rows, actions]
            ));
        }
        Ok(logits)
    }
}

/// Returns the input's number of rows, if that is fixed.
fn check_input(graph: &rten::Model, input: NodeId, size: usize) -> Result<Option<usize>, String> {
    let about = graph.node_info(input);
    if about.as_ref().and_then(|it| it.dtype()).is_some_and(|found| found != ValueType::Tensor(DataType::Float)) {
        return Err(format!("takes an `{INPUT}` that is not float32. Export it with an example of that type."));
    }
    match about.and_then(|it| it.shape()).as_deref() {
        Some([_, Dimension::Fixed(columns)]) if *columns != size => Err(format!(
            "takes an `{INPUT}` of {columns} numbers, and under these rules one has {size}. Use the rules that it was trained for."
        )),
        Some([Dimension::Fixed(rows @ 1..=MOST_FIXED_ROWS), _]) => Ok(Some(*rows)),
        None | Some([Dimension::Symbolic(_), _]) => Ok(None),
        Some(_) => Err(format!("must take an `{INPUT}` with a row of {size} numbers for each game. Export it so.")),
    }
}

/// The runtime works in a pool. Each thread that plays has a pool of one, so that a run keeps to its `--threads`.
fn own_pool() -> Arc<ThreadPool> {
    thread_local! {
        static POOL: RefCell<Option<(u32, Arc<ThreadPool>)>> = const { RefCell::new(None) };
    }
    POOL.with_borrow_mut(|pool| {
        // A forked process has the pool without its thread.
        std::mem::forget(pool.take_if(|(owner, _)| *owner != std::process::id()));
        pool.get_or_insert_with(|| (std::process::id(), Arc::new(ThreadPool::with_num_threads(1)))).1.clone()
    })
}
