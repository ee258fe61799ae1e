//! Reading an ONNX file, which may be damaged.

use std::collections::BTreeSet;
use std::io::Cursor;

use rten_onnx::onnx::{GraphProto, ModelProto};
use rten_onnx::protobuf::{DecodeMessage, ErrorKind, OwnedValues, ProtobufError, ReadValue, ValueReader};

/// The model in these bytes, if there is one.
pub fn parse(bytes: &[u8]) -> Option<ModelProto> {
    ModelProto::decode(BoundedReader { reader: ValueReader::from_buf(bytes), length: bytes.len() }).ok()
}

/// The names of the files in which a model keeps weights. PyTorch writes one by default.
pub fn external_files(bytes: &[u8]) -> Vec<String> {
    fn add(graph: &GraphProto, names: &mut BTreeSet<String>) {
        let attributes = || graph.node.iter().flat_map(|node| &node.attribute);
        let tensors = graph.initializer.iter().chain(attributes().flat_map(|attribute| &attribute.t));
        let entries = tensors.flat_map(|tensor| &tensor.external_data);
        names.extend(entries.filter(|entry| entry.key.as_deref() == Some("location")).flat_map(|it| it.value.clone()));
        attributes().flat_map(|attribute| &attribute.g).for_each(|inner| add(inner, names));
    }
    let mut names = BTreeSet::new();
    parse(bytes).iter().flat_map(|model| &model.graph).for_each(|graph| add(graph, &mut names));
    names.into_iter().collect()
}

/// The library's own reader makes room for whatever length a file claims, which would end the process.
struct BoundedReader<'a> {
    reader: ValueReader<Cursor<&'a [u8]>>,
    length: usize,
}

impl BoundedReader<'_> {
    fn checked(&self, length: usize) -> Result<usize, ProtobufError> {
        if length <= self.length { Ok(length) } else { Err(ProtobufError::new(ErrorKind::Eof)) }
    }
}

impl ReadValue for BoundedReader<'_> {
    type Types = OwnedValues;

    fn read_i32(&mut self) -> Result<i32, ProtobufError> {
        self.reader.read_i32()
    }

    fn read_i64(&mut self) -> Result<i64, ProtobufError> {
        self.reader.read_i64()
    }

    fn read_varint(&mut self) -> Result<u64, ProtobufError> {
        self.reader.read_varint()
    }

    fn read_bytes(&mut self, length: usize) -> Result<Vec<u8>, ProtobufError> {
        self.reader.read_bytes(self.checked(length)?)
    }

    fn read_string(&mut self, length: usize) -> Result<String, ProtobufError> {
        self.reader.read_string(self.checked(length)?)
    }

    fn skip(&mut self, length: usize) -> Result<(), ProtobufError> {
        self.reader.skip(self.checked(length)?)
    }

    fn position(&self) -> u64 {
        self.reader.position()
    }
}
