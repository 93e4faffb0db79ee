"""DeBERTa-v3 (He et al. 2021): in 8 bits on ONNX Runtime for a CPU, and on torch for a GPU or training."""
