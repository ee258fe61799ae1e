//! Small ONNX models, good and bad.

use std::cell::RefCell;

use rten_onnx::onnx::*;
use shell_sprint::{Key, Stream};

pub const SIZE: i64 = 230;
pub const ACTIONS: i64 = 75;

/// A size of 0 is any.
pub fn value(name: &str, kind: DataType, shape: &[i64]) -> ValueInfoProto {
    let dimension = |&size: &i64| Dimension {
        dim_value: (size > 0).then_some(size),
        dim_param: (size == 0).then(|| "games".into()),
    };
    let shape = Some(TensorShapeProto { dim: shape.iter().map(dimension).collect() });
    let tensor_type = Some(TypeProtoTensor { elem_type: Some(kind), shape });
    ValueInfoProto { name: Some(name.into()), r#type: Some(TypeProto { tensor_type, sequence: None }) }
}

pub fn node(operator: &str, inputs: &[&str], output: &str) -> NodeProto {
    let input = inputs.iter().map(|&name| name.into()).collect();
    NodeProto { op_type: Some(operator.into()), input, output: vec![output.into()], ..NodeProto::default() }
}

fn tensor(name: &str, kind: DataType, dims: &[i64], bytes: impl Iterator<Item = u8>) -> TensorProto {
    let (name, raw_data) = (Some(name.into()), Some(RefCell::new(bytes.collect())));
    TensorProto { name, dims: dims.into(), data_type: Some(kind), raw_data, ..TensorProto::default() }
}

pub fn weights(rows: i64, columns: i64, mut number: impl FnMut() -> f32) -> TensorProto {
    tensor("weights", DataType::FLOAT, &[rows, columns], (0..rows * columns).flat_map(|_| number().to_le_bytes()))
}

/// The observation times a matrix of random numbers.
pub fn linear(seed: u64) -> GraphProto {
    let mut stream = Stream::new(Key::from_seed(seed));
    GraphProto {
        node: vec![node("MatMul", &["observation", "weights"], "logits")],
        initializer: vec![weights(SIZE, ACTIONS, || stream.fraction())],
        input: vec![value("observation", DataType::FLOAT, &[0, SIZE])],
        output: vec![value("logits", DataType::FLOAT, &[0, ACTIONS])],
        value_info: Vec::new(),
    }
}

/// [`linear`] with its weights in another file, and the bytes of that file.
pub fn with_weights_in(file: &str) -> (GraphProto, Vec<u8>) {
    let mut graph = linear(1);
    let bytes = graph.initializer[0].raw_data.take().unwrap().into_inner();
    let entries = [("location", file.into()), ("offset", "0".into()), ("length", bytes.len().to_string())];
    let entry = |(key, value): (&str, String)| StringStringEntryProto { key: Some(key.into()), value: Some(value) };
    graph.initializer[0].external_data = entries.map(entry).into();
    graph.initializer[0].data_location = Some(DataLocation::EXTERNAL);
    (graph, bytes)
}

/// [`linear`], which also adds up a square of this many numbers a side, or else its product with itself.
pub fn wasteful(side: i64, multiplies: bool) -> GraphProto {
    let mut graph = linear(1);
    graph.initializer.push(tensor("sides", DataType::INT64, &[2], [side; 2].into_iter().flat_map(i64::to_le_bytes)));
    graph.initializer.push(tensor("one", DataType::FLOAT, &[1, 1], 1.0_f32.to_le_bytes().into_iter()));
    graph.node = vec![
        node("MatMul", &["observation", "weights"], "useful"),
        node("Expand", &["one", "sides"], "square"),
        node(if multiplies { "MatMul" } else { "Add" }, &["square", "square"], "waste"),
        node("ReduceMean", &["waste"], "mean"),
        node("Add", &["useful", "mean"], "logits"),
    ];
    graph
}

pub fn file(graph: GraphProto) -> Vec<u8> {
    let opset_import = vec![OperatorSetIdProto { domain: Some(String::new()), version: Some(18) }];
    ModelProto { ir_version: Some(8), graph: Some(graph), opset_import, ..ModelProto::default() }.write_buf().unwrap()
}
