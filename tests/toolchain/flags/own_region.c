/* A target region in a file that knows nothing of Ferry. */
int own_region(int device);

int own_region(int device) {
    int ran = 0;
#pragma omp target device(device) map(tofrom : ran)
    ran = 1;
    return ran;
}
