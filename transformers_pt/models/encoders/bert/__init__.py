"""MiniLM, rebuilt from its weights: in 8 bits on ONNX Runtime for a CPU, and on torch for a GPU."""
