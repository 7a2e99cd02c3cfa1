/* Nothing here is in a thread's local memory, once the call is inlined. */
typedef struct triple {
    int x, y, z;
} triple;

#pragma omp begin declare target
triple kept;

static int total_of(triple value) {
    return value.x + value.y + value.z;
}

/* Its loads are merged into one. */
static int member_of(triple value, int number) {
    switch (number) {
    case 0:
        return value.x;
    case 1:
        return value.y;
    default:
        return value.z;
    }
}

int total_of_kept(int number) {
    return total_of(kept) + member_of(kept, number);
}
#pragma omp end declare target
