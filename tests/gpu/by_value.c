/* Nothing here is in a thread's local memory, once the call is inlined. */
typedef struct triple {
    int x, y, z;
} triple;

#pragma omp begin declare target
triple kept;

static int total_of(triple value) {
    return value.x + value.y + value.z;
}

int total_of_kept(void) {
    return total_of(kept);
}
#pragma omp end declare target
