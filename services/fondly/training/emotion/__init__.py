"""`fondly train emotion`: from a folder of labelled faces to ONNX, a SavedModel and a report."""
