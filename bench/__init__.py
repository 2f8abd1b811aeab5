"""Measurements of speed. Run each as `python -m bench.NAME`."""
