"""Test collections and training data, and their registration with ir_datasets."""
