import os

# The solver's matrices are small: NumPy's threads would spend longer waiting than working.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
