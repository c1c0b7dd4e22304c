import os

# Read when NumPy loads. Without it, one review takes every core from the games.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
