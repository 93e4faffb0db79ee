"""Running the models over a discussion. Nothing else in `analysis` loads one."""
