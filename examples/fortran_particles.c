/* The kernel of fortran_particles.f90, and the function through which Fortran launches it. */
#include <ferry/ferry.h>

static inline void kinetic_energy(ferry_item it, double *energy, const double *velocity,
                                  double mass) {
    size_t i = ferry_global_id(it, 0);
    const double *v = &velocity[3 * i]; /* Fortran's velocity(:, i + 1) */
    energy[i] = 0.5 * mass * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}
FERRY_KERNEL(kinetic_energy, double *, const double *, double);

ferry_status find_energies(ferry_queue *queue, double *energy, const double *velocity, double mass,
                           size_t n);

ferry_status find_energies(ferry_queue *queue, double *energy, const double *velocity, double mass,
                           size_t n) {
    return kinetic_energy_launch(queue, ferry_range_1d(n), energy, velocity, mass);
}
