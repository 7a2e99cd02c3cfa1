"""Each kind of fault that layers.py is there for must be found."""

import unittest

from layers import faults_in

HEADERS = {
    "src/base/status.h": "",
    "src/backend/cuda/backend.h": "",
    "src/queue/state.h": "",
    "src/check/order.h": "",
    "src/graph/uses.h": "",
    "offload/scan/host.h": "",
    "include/ferry/detail/algo/scan/plan.h": "",
}


class Layers(unittest.TestCase):
    def test_allowed_uses_pass(self):
        sources = {
            "src/queue/run.c": '#include "queue/state.h"\n#include "base/status.h"\n/* cuInit */',
            "src/backend/cuda/driver.c": "#include <cuda.h>\ncuInit(0);",
        }
        self.assertEqual(faults_in(HEADERS | sources), [])

    def test_each_fault_is_found(self):
        for path, text, fault in [
            ("src/base/call.c", '#include "graph/uses.h"', "not in a lower layer"),
            ("src/copy/plan.c", '#include "graph/uses.h"', "not in a lower layer"),
            ("offload/core/fill.c", '#include "base/status.h"', "not in a lower layer"),
            ("offload/sort/host.c", '#include "scan/host.h"', "not in a lower layer"),
            (
                "include/ferry/detail/algo/sort/gpu.h",
                "#include <ferry/detail/algo/scan/plan.h>",
                "not in a lower layer",
            ),
            ("src/copy/plan.c", '#include "queue/state.h"', "private"),
            ("src/copy/plan.c", '#include "check/order.h"', "private"),
            ("src/copy/plan.c", '#include "backend/cuda/backend.h"', "private"),
            ("src/copy/plan.c", "#include <cuda.h>", "uses <cuda.h>"),
            ("mpi/halo/route.c", "cuCtxGetCurrent(&context);", "uses cuCtxGetCurrent"),
            ("src/copy/plan.c", "if (stream->backend->engine == 1) {}", "uses ->engine"),
            ("src/base/call.c", '#include "../graph/uses.h"', "not in a lower layer"),
            ("src/copy/plan.c", '#include "cuda.h"', "uses <cuda.h>"),
            ("src/copy/plan.c", "cudaMalloc(&memory, 1);", "uses cudaMalloc"),
            ("src/copy/plan.c", "#if FERRY_DETAIL_HAVE_CUDA", "uses FERRY_DETAIL_HAVE_CUDA"),
            ("src/copy/plan.c", 'strcmp(device->backend->name, "cuda");', "uses strcmp"),
            ("src/copy/plan.c", "stream->backend == &ferry_openmp_streams", "uses backend =="),
            ("src/extra/new.c", "", "in no layer"),
        ]:
            with self.subTest(path=path, text=text):
                faults = faults_in(HEADERS | {path: text})
                self.assertEqual(len(faults), 1)
                self.assertIn(fault, faults[0])
