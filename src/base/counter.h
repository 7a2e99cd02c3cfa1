/* A rising number that threads can wait for, spinning at first and then asleep. */
#ifndef FERRY_BASE_COUNTER_H
#define FERRY_BASE_COUNTER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ferry_counter {
    _Atomic uint64_t value;
    _Atomic uint64_t wake_at; /* the least value that a sleeper waits for */
    pthread_mutex_t lock;
    pthread_cond_t reached;
} ferry_counter;

void ferry_counter_init(ferry_counter *counter);
void ferry_counter_destroy(ferry_counter *counter);
uint64_t ferry_counter_read(const ferry_counter *counter);

/* The caller must keep the counter alive, since a waiter may return before this does. */
void ferry_counter_increment(ferry_counter *counter);

void ferry_counter_wait(ferry_counter *counter, uint64_t target, uint64_t spin_ns);

/* Gives up after `limit_ns`. Returns whether the counter has reached `target`. */
bool ferry_counter_wait_for(ferry_counter *counter, uint64_t target, uint64_t spin_ns,
                            uint64_t limit_ns);

/* Spins until `*value` reaches `target`, for at most `spin_ns`. Returns whether it did. */
bool ferry_spin_until(const _Atomic uint64_t *value, uint64_t target, uint64_t spin_ns);

uint64_t ferry_now_ns(void);

/* For short critical sections: it spins a little before it sleeps. */
void ferry_mutex_init(pthread_mutex_t *mutex);

#endif
