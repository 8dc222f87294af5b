import torch
import torch.nn.functional as F

VERSION = torch.__version__
NEAREST = {"floor": "nearest", "centre": "nearest-exact"}
LINEAR = {1: "linear", 2: "bilinear", 3: "trilinear"}

torch.set_num_threads(1)
torch.set_grad_enabled(False)


def interpolation(row, rank):
    """The arguments with which `interpolate` has the row's filter, or None."""
    wanted = row["filter"]
    if wanted["mode"] == "nearest":
        return wanted["common"] and {"mode": NEAREST[wanted["common"]]}
    antialias, aligned = wanted["antialias"], wanted["coordinates"] == "align_corners"
    if wanted["coordinates"] != "half_pixel" and (antialias or not aligned):
        return None
    if wanted["mode"] == "cubic" and wanted["cubicCoeffA"] != (-0.5 if antialias else -0.75):
        return None
    mode = "bicubic" if wanted["mode"] == "cubic" else LINEAR[rank]
    return {"mode": mode, "align_corners": aligned, "antialias": antialias}


def resize(row):
    before, after = row["inputs"][0], row["outputDims"]
    how = interpolation(row, len(before) - 2)
    if how and before[1] == after[1]:
        yield lambda x: F.interpolate(x, after[2:], **how)
    if how and before[-1] == after[-1]:
        # Channels-last memory has kernels of its own, and moving an axis copies nothing.
        yield lambda x: F.interpolate(x.movedim(-1, 1), after[1:-1], **how).movedim(1, -1)


def grid_sample(row):
    options = row["options"]
    mode = options.get("mode", "linear")
    mode = mode if mode == "nearest" else f"bi{mode}"
    padding, aligned = options.get("paddingMode", "zeros"), options.get("alignCorners", False)
    yield lambda x, grid: F.grid_sample(x, grid, mode, padding, aligned)


def tile(row):
    repeats = row["options"]["repeats"]
    yield lambda x: x.repeat(repeats)


def concat(row):
    axis = row["options"]["axis"]
    yield lambda *xs: torch.cat(xs, axis)


OPERATORS = {
    "resize": resize,
    "nearestUpsample": resize,
    "gridSample": grid_sample,
    "tile": tile,
    "concat": concat,
}


def through_float32(operator):
    def run(x, *others):
        y = operator(x.float(), *others)
        if not x.is_floating_point():
            y = y.round_() if x.is_signed() else y.round_().relu_()
        return y.to(x.dtype)

    return run


def bytes_of(tensor):
    return tensor.flatten().view(torch.uint8).numpy()


def ways(row, arrays):
    xs = [
        torch.from_numpy(array).view(getattr(torch, tensor["type"]))
        for array, tensor in zip(arrays, row["tensors"])
    ]
    operators = list(OPERATORS[row["op"]](row))
    if row["type"] != "float32" and row["op"] not in ("tile", "concat"):
        operators += [through_float32(operator) for operator in operators]
    for operator in operators:
        try:
            operator(*xs)
        except (RuntimeError, ValueError):
            continue  # Only trying tells which types, ranks and modes it refuses.
        yield lambda operator=operator: operator(*xs).contiguous()
