/* The same kernel in OpenCL, on PoCL's CPU device. The OpenCL library is opened at run time, so the
 * program also starts on a machine that has none. */
#include "transpose.h"

#ifdef BENCH_HAVE_OPENCL

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Looking a function up at each call costs nothing beside a transpose. */
#define OPENCL(function) ((__typeof__(&function))look_up(#function))
#define REQUIRE(function, ...) require(OPENCL(function)(__VA_ARGS__), #function)
#define MAKE(object, function, ...)                                                                \
    do {                                                                                           \
        cl_int error = CL_SUCCESS;                                                                 \
        (object) = OPENCL(function)(__VA_ARGS__, &error);                                          \
        require(error, #function);                                                                 \
    } while (0)

static const char source[] =
    "__kernel __attribute__((reqd_work_group_size(SIDE, STEP, 1)))\n"
    "void transpose(__global float *restrict out, __global const float *restrict in,\n"
    "               ulong rows, ulong cols) {\n"
    "    __local float tile[SIDE][SIDE + 1];\n"
    "    size_t x = get_local_id(0), y = get_local_id(1);\n"
    "    size_t row = get_group_id(0) * SIDE, col = get_group_id(1) * SIDE;\n"
    "#pragma unroll\n"
    "    for (size_t j = 0; j < SIDE; j += STEP)\n"
    "        if (row + x < rows && col + y + j < cols)\n"
    "            tile[y + j][x] = in[row + x + (col + y + j) * rows];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "#pragma unroll\n"
    "    for (size_t j = 0; j < SIDE; j += STEP)\n"
    "        if (col + x < cols && row + y + j < rows)\n"
    "            out[col + x + (row + y + j) * cols] = tile[x][y + j];\n"
    "}\n";

struct transpose_pocl {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem out, in;
};

static void *library;

static void *look_up(const char *name) {
    void *function = dlsym(library, name);
    if (function == NULL) {
        bench_fail("the OpenCL library has no %s", name);
    }
    return function;
}

static void require(cl_int error, const char *call) {
    if (error != CL_SUCCESS) {
        bench_fail("PoCL: %s failed with OpenCL error %d", call, error);
    }
}

static cl_device_id find_device(void) {
    /* PoCL gets as many threads as Ferry, unless the user has chosen otherwise. */
    char threads[16];
    snprintf(threads, sizeof threads, "%d", omp_get_max_threads());
    setenv("POCL_MAX_PTHREAD_COUNT", threads, 0);

    library = library != NULL ? library : dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_platform_id platforms[16];
    cl_uint count = 0;
    if (library == NULL ||
        OPENCL(clGetPlatformIDs)(BENCH_COUNT(platforms), platforms, &count) != CL_SUCCESS) {
        return NULL;
    }
    for (size_t i = 0; i < count && i < BENCH_COUNT(platforms); i++) {
        char name[256];
        REQUIRE(clGetPlatformInfo, platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        cl_device_id device = NULL;
        if (strcmp(name, "Portable Computing Language") == 0) {
            cl_int error =
                OPENCL(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL);
            return error == CL_SUCCESS ? device : NULL;
        }
    }
    return NULL;
}

struct transpose_pocl *transpose_pocl_open(const transpose_problem *problem) {
    cl_device_id device = find_device();
    if (device == NULL) {
        return NULL;
    }
    static struct transpose_pocl pocl;
    MAKE(pocl.context, clCreateContext, NULL, 1, &device, NULL, NULL);
    MAKE(pocl.queue, clCreateCommandQueue, pocl.context, device, 0);

    char options[64];
    snprintf(options, sizeof options, "-DSIDE=%d -DSTEP=%d", transpose_peer_tile,
             transpose_peer_columns);
    MAKE(pocl.program, clCreateProgramWithSource, pocl.context, 1, &(const char *){source}, NULL);
    REQUIRE(clBuildProgram, pocl.program, 1, &device, options, NULL, NULL);
    MAKE(pocl.kernel, clCreateKernel, pocl.program, "transpose");

    size_t bytes = problem->rows * problem->cols * sizeof(float);
    MAKE(pocl.out, clCreateBuffer, pocl.context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, bytes,
         problem->out);
    MAKE(pocl.in, clCreateBuffer, pocl.context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes,
         (void *)problem->in);
    REQUIRE(clSetKernelArg, pocl.kernel, 0, sizeof(cl_mem), &pocl.out);
    REQUIRE(clSetKernelArg, pocl.kernel, 1, sizeof(cl_mem), &pocl.in);
    REQUIRE(clSetKernelArg, pocl.kernel, 2, sizeof(cl_ulong), &(cl_ulong){problem->rows});
    REQUIRE(clSetKernelArg, pocl.kernel, 3, sizeof(cl_ulong), &(cl_ulong){problem->cols});
    return &pocl;
}

static size_t tiles_in(size_t size) {
    return (size + transpose_peer_tile - 1) / transpose_peer_tile;
}

/* PoCL's CPU device works in the host's arrays themselves, so there is nothing to read back. */
void transpose_pocl_run(bench_call *call) {
    const transpose_problem *p = call->problem;
    const size_t local[] = {transpose_peer_tile, transpose_peer_columns};
    const size_t global[] = {tiles_in(p->rows) * local[0], tiles_in(p->cols) * local[1]};
    REQUIRE(clEnqueueNDRangeKernel, p->pocl->queue, p->pocl->kernel, 2, NULL, global, local, 0,
            NULL, NULL);
    REQUIRE(clFinish, p->pocl->queue);
}

void transpose_pocl_close(struct transpose_pocl *pocl) {
    if (pocl != NULL) {
        REQUIRE(clReleaseMemObject, pocl->in);
        REQUIRE(clReleaseMemObject, pocl->out);
        REQUIRE(clReleaseKernel, pocl->kernel);
        REQUIRE(clReleaseProgram, pocl->program);
        REQUIRE(clReleaseCommandQueue, pocl->queue);
        REQUIRE(clReleaseContext, pocl->context);
    }
}

#else

struct transpose_pocl *transpose_pocl_open(const transpose_problem *problem) {
    (void)problem;
    return NULL;
}

void transpose_pocl_run(bench_call *call) {
    (void)call;
    bench_fail("this build has no OpenCL");
}

void transpose_pocl_close(struct transpose_pocl *pocl) {
    (void)pocl;
}

#endif
