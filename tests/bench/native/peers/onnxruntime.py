from base64 import b64decode

import onnxruntime as ort
from onnxruntime.capi import onnxruntime_pybind11_state as errors

VERSION = ort.__version__
REFUSALS = (
    errors.Fail,
    errors.InvalidArgument,
    errors.InvalidGraph,
    errors.NotImplemented,
    errors.RuntimeException,
)

OPTIONS = ort.SessionOptions()
OPTIONS.intra_op_num_threads = 1
ort.set_default_logger_severity(4)


def runner(form, arrays):
    session = ort.InferenceSession(b64decode(form["model"]), OPTIONS)
    shaped = [x.reshape(spec["dims"]) for x, spec in zip(arrays, form["inputs"])]
    feeds = {f"x{index}": x for index, x in enumerate(shaped)}
    return lambda: session.run(["y"], feeds)[0]


def bytes_of(array):
    return array.tobytes()


def ways(row, arrays):
    for form in row["models"]:
        try:
            run = runner(form, arrays)
            run()
        except REFUSALS:
            continue  # Only trying tells which types, ranks and modes it refuses.
        yield run
