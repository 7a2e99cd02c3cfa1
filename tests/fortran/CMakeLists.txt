# One program, with OpenMP of its own. It takes a topic, and runs it on each kind of device.

add_executable(test-fortran main.F90 support.f90 runtime.f90 arrays.f90 buffers.f90 refusals.f90
               reductions.f90 orderings.f90 linear.f90 random.f90 finds.f90 columns.f90
               segments.f90 layouts.c)
target_link_libraries(test-fortran PRIVATE ferry::fortran)
target_compile_definitions(test-fortran PRIVATE
    HAVE_CPU_DEVICES=$<BOOL:${FERRY_HAVE_CPU_DEVICES}>)
# Optimising them further would take longer than they run.
target_compile_options(test-fortran PRIVATE
    "$<$<COMPILE_LANGUAGE:Fortran>:-fopenmp;-O1>" $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fcheck=bounds>)
ferry_enable_warnings(test-fortran)
if(FERRY_SANITIZE)
    set_target_properties(test-fortran PROPERTIES LINKER_LANGUAGE C)
else()
    target_link_options(test-fortran PRIVATE -fopenmp)
endif()

foreach(topic IN ITEMS runtime arrays buffers refusals reductions orderings linear random finds
                       columns segments)
    ferry_register_topic(fortran ${topic} fortran.${topic})
endforeach()
