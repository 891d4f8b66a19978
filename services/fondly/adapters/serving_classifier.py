"""The emotion CNN in TF Serving, over gRPC."""

from typing import Self

import grpc
import numpy as np
from numpy.typing import NDArray

from fondly.adapters.serving_pb2 import ModelSpec, PredictRequest, PredictResponse, Shape, Tensor
from fondly.errors import FondlyError, Outage
from fondly.expressions import EMOTIONS
from fondly.ports.classifier import Reading

PREDICT = "/tensorflow.serving.PredictionService/Predict"
MODEL, SIGNATURE, INPUT = "emotion", "serving_default", "crops"
CROP_SHAPE = (112, 112, 3)
BATCH = 32  # crops in a call: 1.2 MB, and no more than the server's `max_batch_size`
DEADLINE_SECONDS = 30.0
CHANNEL_OPTIONS = (
    ("grpc.max_reconnect_backoff_ms", 2000),  # the default grows to two minutes
    ("grpc.enable_http_proxy", 0),  # faces go to the server named, and nowhere else
)
CAUSES = {
    grpc.StatusCode.NOT_FOUND: f"has no model named {MODEL}",
    grpc.StatusCode.INVALID_ARGUMENT: "has a model that doesn't take Fondly's face crops",
    grpc.StatusCode.DEADLINE_EXCEEDED: "didn't answer in time",
    grpc.StatusCode.UNAVAILABLE: "doesn't answer",
}


class ServingClassifier:
    """All crops are alike, so no error is a picture's fault: each is a `FondlyError`, which is waited out."""

    def __init__(self, address: str, *, deadline: float = DEADLINE_SECONDS) -> None:
        self._deadline = deadline
        self._channel = grpc.insecure_channel(address, options=CHANNEL_OPTIONS)
        self._predict = self._channel.unary_unary(
            PREDICT, PredictRequest.SerializeToString, PredictResponse.FromString
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.close()

    def classify(self, crops: NDArray[np.uint8]) -> Reading:
        if not len(crops):  # the server refuses an empty batch
            return Reading(np.empty((0, len(EMOTIONS)), np.float32), self.probe())
        model, batches = ModelSpec(name=MODEL, signature_name=SIGNATURE), []
        for start in range(0, len(crops), BATCH):
            scores, version = self._call(model, crops[start : start + BATCH])
            model.version.value = version  # one version reads the whole picture
            batches.append(scores)
        return Reading(np.concatenate(batches), f"{MODEL}@tf-serving/{model.version.value}")

    def probe(self) -> str:
        """The name and version of the model, found by asking it about a blank."""
        return self.classify(np.zeros((1, *CROP_SHAPE), np.uint8)).model

    def _call(self, model: ModelSpec, crops: NDArray[np.uint8]) -> tuple[NDArray[np.float32], int]:
        shape = Shape(dimensions=[Shape.Dimension(size=size) for size in crops.shape])
        tensor = Tensor(dtype=Tensor.DT_UINT8, shape=shape, content=crops.tobytes())
        try:
            answer = self._predict(PredictRequest(model_spec=model, inputs={INPUT: tensor}), self._deadline)
        except grpc.RpcError as error:
            cause = CAUSES.get(error.code(), f"failed with {error.code().name}")
            raise Outage(f"TF Serving {cause}. Check FONDLY_TF_SERVING and its server.") from None
        outputs = [
            np.frombuffer(out.content, "<f4") if out.content else out.floats
            for out in answer.outputs.values()
        ]
        if [len(output) for output in outputs] != [len(crops) * len(EMOTIONS)]:
            raise FondlyError("The model in FONDLY_TF_SERVING doesn't give seven scores for each face.")
        return np.array(outputs[0], np.float32).reshape(len(crops), -1), answer.model_spec.version.value
