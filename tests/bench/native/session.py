"""Does the tasks of engines/native.mjs: one JSON request a line, and one JSON answer."""

import importlib
import json
import statistics
import sys
from base64 import b64decode
from functools import partial
from math import ceil
from timeit import Timer

import numpy as np
import shim

# A peer has `VERSION`; `ways(row, arrays)`, which yields functions that return a new tensor of its
# own kind; and `bytes_of(tensor)`.
PEERS = {"ONNX Runtime": "onnxruntime", "PyTorch": "pytorch", "OpenCV": "opencv"}
TARGETS = ["AVX-512", "AVX2", "SSE4", "NEON"]
TURNS = 5
BATCH_SECONDS = 2e-4


def storage(type_name):
    return np.uint16 if type_name == "bfloat16" else np.dtype(type_name)


def values(result, type_name):
    array = np.frombuffer(result, storage(type_name))
    if type_name == "bfloat16":
        array = (array.astype(np.uint32) << 16).view(np.float32)
    return array.astype(np.float64)


def agree(row, expected, result):
    actual = values(result, row["type"])
    if actual.shape != expected.shape:
        return False
    errors = np.abs(actual - expected)
    return errors.max() <= row["tolerance"]["max"] and errors.mean() <= row["tolerance"]["mean"]


def time_in_turns(functions, budget_ms):
    """The median time of each function in milliseconds, taken as timing.mjs takes it."""
    turn = budget_ms / 1000 / TURNS
    timers = [Timer(function) for function in functions]
    estimates = [min(timer.repeat(2, 1)) for timer in timers]
    samples = [[] for _ in timers]
    for _ in range(TURNS):
        for timer, estimate, times in zip(timers, estimates, samples):
            calls = ceil(BATCH_SECONDS / estimate)
            batches = timer.repeat(ceil(turn / (calls * estimate)), calls)
            times.extend(1000 * seconds / calls for seconds in batches)
    return [statistics.median(times) for times in samples]


class Session:
    def start(self, settings):
        self.budget_ms = settings["budgetMs"]
        self.pool = shim.ThreadPool(2)
        wanted = PEERS if settings["withPeers"] else {}
        self.peers = {name: importlib.import_module(f"peers.{PEERS[name]}") for name in wanted}

    def versions(self, _):
        return [f"{name} {peer.VERSION}" for name, peer in self.peers.items()]

    def our_forms(self, row, arrays):
        best = shim.target()
        job = shim.Job(row, arrays)
        forms = {"plain": job.run}
        for target in TARGETS:
            if target != best and shim.set_target(target):
                forms[target] = shim.Job(row, arrays).run
        shim.set_target(best)
        forms["with planning"] = lambda: shim.Job(row, arrays).run()
        forms["two threads"] = partial(job.run, self.pool)
        return forms

    def timeRow(self, row):
        arrays = [
            np.frombuffer(b64decode(x["data"]), storage(x["type"])).reshape(x["dims"]).copy()
            for x in row["tensors"]
        ]
        ours = self.our_forms(row, arrays)
        output = ours["plain"]()
        expected = values(output, row["type"])
        for form, run in ours.items():
            if not agree(row, expected, run()):
                sys.exit(f'{row["name"]}: "{form}" differs')
        if row["family"] == "copy":
            ours["memcpy"] = np.frombuffer(output, np.uint8).copy

        ways = [(name, run) for name, peer in self.peers.items() for run in peer.ways(row, arrays)]
        sound = [
            (name, run)
            for name, run in ways
            if agree(row, expected, self.peers[name].bytes_of(run()))
        ]
        times = time_in_turns([*ours.values(), *(run for _, run in sound)], self.budget_ms)
        peers = {}
        for (name, _), time in zip(sound, times[len(ours) :]):
            peers[name] = min(time, peers.get(name, time))
        differing = sorted({name for name, _ in ways} - peers.keys())
        return {"times": dict(zip(ours, times)), "peers": peers, "differing": differing}


session = Session()
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(getattr(session, request["task"])(request["argument"])), flush=True)
