# The stress suite. docs/guarantees.md says how to run it for longer.
ferry_add_suite(stress)
ferry_repeat_suite_checked(stress budget growth scale)

# exhaustion/resources.c stands between the library and these.
set_target_properties(test-stress PROPERTIES FERRY_STATIC_RUNTIME ON)
set(wrapped malloc calloc realloc reallocarray aligned_alloc posix_memalign strdup free
            tsearch tdelete pthread_create pthread_join mmap mprotect munmap
            ferry_omp_alloc ferry_omp_free)
if(FERRY_HAVE_CUDA)
    list(APPEND wrapped dlsym)
    target_compile_definitions(test-stress PRIVATE TEST_WRAP_DRIVER)
endif()
# growth/ counts the calls of these.
list(APPEND wrapped ferry_boxes_share_a_byte ferry_queue_has_passed ferry_block_split
                    ferry_block_join)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(test-stress PRIVATE ${wrapped})

# So a CPU device stages its copies as a GPU does.
if(FERRY_HAVE_CPU_DEVICES)
    add_test(NAME stress.exhaustion.gpu_path COMMAND test-stress exhaustion boxes_*)
    set_tests_properties(stress.exhaustion.gpu_path PROPERTIES
        ENVIRONMENT FERRY_CPU_ALGORITHMS=gpu LABELS gpu_path)
endif()

if(FERRY_SANITIZE MATCHES thread)
    # The algorithms' group kernels, on fibers.
    ferry_repeat_suite(graphs gpu_path FERRY_CPU_ALGORITHMS=gpu)
    foreach(race IN ITEMS queues items groups)
        add_test(NAME stress.planted_race.${race} COMMAND test-stress --child race_of_${race})
        set_tests_properties(stress.planted_race.${race} PROPERTIES
            PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race.*add_one"
            ENVIRONMENT OMP_NUM_THREADS=2)
    endforeach()
endif()
