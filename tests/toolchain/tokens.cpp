// A task's private objects are not moved, and are destroyed once its queue has run it.
#include "languages.h"

#include <chrono>
#include <memory>
#include <string>
#include <thread>

static ferry_status begin_late(void *text) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    *static_cast<std::string *>(text) += "First, ";
    return FERRY_OK;
}

static void append_in_order(ferry_queue *queue) {
    char *order = ferry_queue_token(queue); // NOLINT(*.DeadStores): the clause reads it
    auto text = std::make_shared<std::string>();
    EXPECT(ferry_enqueue(queue, begin_late, text.get(), 0) == FERRY_OK);
    for (std::string word : {"short, ", "and one that is too long to lie inside its string"}) {
#pragma omp task firstprivate(text, word) depend(inout : *order)
        *text += word;
    }
#pragma omp taskwait
    EXPECT(*text == "First, short, and one that is too long to lie inside its string");
    EXPECT(text.use_count() == 1);
}

static void append_in_and_out_of_teams(ferry_queue *queue) {
    append_in_order(queue);
#pragma omp parallel num_threads(2)
#pragma omp single
    append_in_order(queue);
}

int main() {
    return run_on_each_kind(append_in_and_out_of_teams);
}
