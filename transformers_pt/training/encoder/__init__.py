"""Adapting the sentence encoder to points and frames: its network, its batches and the loop."""
