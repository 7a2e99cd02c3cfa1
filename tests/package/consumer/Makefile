# The same program, built with pkg-config. Only `program` has kernels, and so needs Clang.
CFLAGS = -O2
sources = main.c powers.c

program: $(sources)
	$(CC) $(CFLAGS) `pkg-config --cflags ferry` -c $^
	$(CC) $(CFLAGS) -o $@ $(^:.c=.o) `pkg-config --libs ferry`

openmp: $(sources)
	$(CC) $(CFLAGS) -fopenmp -o $@ $^ `pkg-config --cflags --libs ferry-gcc`

fortran: squares.f90
	$(FC) -fopenmp -o $@ $^ `pkg-config --cflags --libs ferry-fortran`

# Ferry must still find the devices of LLVM's runtime.
libgomp_first: $(sources)
	$(CC) $(CFLAGS) -fopenmp -o $@ $^ -lgomp `pkg-config --cflags --libs ferry-gcc`
