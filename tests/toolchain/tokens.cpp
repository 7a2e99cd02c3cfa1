// A construct's private objects live, in place, until its queue has run it.
#include "languages.h"

#include <atomic>
#include <memory>
#include <string>
#include <thread>

static ferry_status await_flag(void *flag) {
    while (!*static_cast<std::atomic<bool> *>(flag)) {
        std::this_thread::yield();
    }
    return FERRY_OK;
}

static void append_in_order(ferry_queue *queue) {
    char *order = ferry_queue_token(queue);
    std::atomic<bool> is_open{false};
    auto text = std::make_shared<std::string>();
    EXPECT(ferry_enqueue(queue, await_flag, &is_open, 0) == FERRY_OK);
    for (std::string word : {"short, ", "and one that is too long to lie inside its string"}) {
#pragma omp task firstprivate(text, word) depend(inout : *order)
        *text += word;
    }
    EXPECT(text->empty() && text.use_count() == 3);
    is_open = true;
#pragma omp taskwait
    EXPECT(*text == "short, and one that is too long to lie inside its string");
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
