"""Stands in for TF Serving: its own gRPC stubs, running a SavedModel in TensorFlow."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import tensorflow as tf
from tensorflow_serving.apis import predict_pb2, prediction_service_pb2_grpc

LARGEST_BATCH = 64  # as in deploy/batching.config


class StandIn(prediction_service_pb2_grpc.PredictionServiceServicer):
    def __init__(self, base_path):
        (folder,) = base_path.iterdir()
        self.name, self.version = base_path.name, int(folder.name)
        self.model = tf.saved_model.load(str(folder))
        self.packs_outputs = False  # the real server does so by a flag

    def Predict(self, request, context):
        spec = request.model_spec
        if spec.name != self.name or (spec.HasField("version") and spec.version.value != self.version):
            context.abort(grpc.StatusCode.NOT_FOUND, "Servable not found")
        inputs = {name: tf.make_ndarray(tensor) for name, tensor in request.inputs.items()}
        if not all(0 < len(batch) <= LARGEST_BATCH for batch in inputs.values()):
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "Bad batch size")
        response = predict_pb2.PredictResponse()
        response.model_spec.name, response.model_spec.version.value = self.name, self.version
        for name, value in self.model.signatures[spec.signature_name](**inputs).items():
            output = response.outputs[name]
            output.CopyFrom(tf.make_tensor_proto(value.numpy()))
            if not self.packs_outputs:
                output.ClearField("tensor_content")
                output.float_val.extend(value.numpy().ravel())
        return response


@contextmanager
def serving(servicer):
    server = grpc.server(ThreadPoolExecutor(2))
    prediction_service_pb2_grpc.add_PredictionServiceServicer_to_server(servicer, server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        server.stop(0)
