#include "copy.h"
#include "cuda_peer.cuh"

namespace {
cudaMemcpyKind kind_of(const copy_problem &p) {
    if (p.to != copy_on_device) {
        return cudaMemcpyDeviceToHost;
    }
    return p.from == copy_on_device ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice;
}

cudaPitchedPtr pointer_to(const ferry_pitched &array, size_t elem_size) {
    return make_cudaPitchedPtr(array.data, array.row_pitch * elem_size, array.row_pitch * elem_size,
                               array.plane_pitch / array.row_pitch);
}

cudaPos origin_of(const ferry_pitched &array, size_t elem_size) {
    return make_cudaPos(array.origin[0] * elem_size, array.origin[1], array.origin[2]);
}
} // namespace

void copy_flat_cuda(bench_call *call) {
    const auto &p = bench_problem<copy_problem>(call);
    const ferry_box_transfer &copy = *p.copies;
    bench_cuda_require(cudaMemcpyAsync(copy.dst.data, copy.src.data,
                                       copy.extent.size[0] * copy.elem_size, kind_of(p),
                                       bench_stream(call)));
}

void copy_2d_cuda(bench_call *call) {
    const auto &p = bench_problem<copy_problem>(call);
    const ferry_box_transfer &copy = *p.copies;
    size_t size = copy.elem_size;
    bench_cuda_require(cudaMemcpy2DAsync(copy.dst.data, copy.dst.row_pitch * size, copy.src.data,
                                         copy.src.row_pitch * size, copy.extent.size[0] * size,
                                         copy.extent.size[1], kind_of(p), bench_stream(call)));
}

void copy_3d_cuda(bench_call *call) {
    const auto &p = bench_problem<copy_problem>(call);
    for (const ferry_box_transfer *copy = p.copies; copy < p.copies + p.count; copy++) {
        const size_t *size = copy->extent.size;
        cudaMemcpy3DParms box = {};
        box.dstPtr = pointer_to(copy->dst, copy->elem_size);
        box.dstPos = origin_of(copy->dst, copy->elem_size);
        box.srcPtr = pointer_to(copy->src, copy->elem_size);
        box.srcPos = origin_of(copy->src, copy->elem_size);
        box.extent = make_cudaExtent(size[0] * copy->elem_size, size[1], size[2]);
        box.kind = kind_of(p);
        bench_cuda_require(cudaMemcpy3DAsync(&box, bench_stream(call)));
    }
}
