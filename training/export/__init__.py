"""From a torch network to the ONNX graphs of a model folder."""
