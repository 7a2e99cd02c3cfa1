#include "base/cores.h"

#include <omp.h>
#include <sched.h>

static cpu_set_t noted; /* empty on a machine that has more cores than it holds */
static bool binds;

void ferry_note_cores(void) {
    (void)sched_getaffinity(0, sizeof noted, &noted);
    binds = omp_get_proc_bind() != omp_proc_bind_false;
}

static cpu_set_t cores_of_all_places(void) {
    cpu_set_t cores = {0};
    int ids[CPU_SETSIZE];
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place);
        if (count <= CPU_SETSIZE) {
            omp_get_place_proc_ids(place, ids);
            for (int i = 0; i < count; i++) {
                CPU_SET((size_t)ids[i], &cores);
            }
        }
    }
    return cores;
}

/* libomp binds a thread once, when it first asks about places or teams. So that comes first. */
void ferry_take_cores(bool leads_team) {
    cpu_set_t cores = binds ? cores_of_all_places() : noted;
    if (!(binds && leads_team)) {
        (void)sched_setaffinity(0, sizeof cores, &cores);
    }
}
