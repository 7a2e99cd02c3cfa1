// What C++ adds: `this`, references, lambdas, templates and types with constructors.
#include "cases.h"

#include <array>
#include <complex>
#include <vector>

namespace {

constexpr int N = 200;

class Scaler {
  public:
    explicit Scaler(int by) : factor(by) {}

    void fill() {
#pragma omp target teams distribute parallel for map(tofrom : this[0 : 1])
        for (int i = 0; i < N; i++) {
            values[i] = factor * i;
        }
    }

    int sum() const {
        int total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
        for (int i = 0; i < N; i++) {
            total += values[i];
        }
        return total;
    }

  private:
    int factor;
    int values[N] = {};
};

class Resident {
  public:
    explicit Resident(int *host) : data(host) {
#pragma omp target enter data map(to : this[0 : 1], data[0 : N])
    }
    Resident(const Resident &) = delete;
    Resident &operator=(const Resident &) = delete;
    ~Resident() {
#pragma omp target exit data map(from : data[0 : N]) map(release : this[0 : 1])
    }

    void add(int amount) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < N; i++) {
            data[i] += amount;
        }
    }

  private:
    int *data;
};

// Its default is not zero, so a private copy that skips the constructor shows.
class Product {
  public:
    Product() = default;
    explicit Product(long start) : product(start) {}
    Product &operator*=(const Product &other) {
        product *= other.product;
        return *this;
    }
    long value() const {
        return product;
    }

  private:
    long product = 1;
};

#pragma omp declare reduction(times:Product : omp_out *= omp_in)
#pragma omp declare reduction(+ : std::complex<double> : omp_out += omp_in)

template <typename Body> void for_each_index(int count, Body body) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; i++) {
        body(i);
    }
}

template <typename T> void add_up(const std::vector<T> &items, T &total) {
    const T *data = items.data();
    const size_t count = items.size();
#pragma omp target teams distribute parallel for map(to : data[0 : count]) reduction(+ : total)
    for (size_t i = 0; i < count; i++) {
        total += data[i];
    }
}

} // namespace

// NOLINTBEGIN(misc-use-anonymous-namespace): CASE is shared with C.
CASE(classes_members_through_this) {
    Scaler scaler(3);
    scaler.fill();
    EXPECT_SAME(scaler.sum(), 3 * N * (N - 1) / 2);
}

CASE(classes_an_object_keeps_its_data_present) {
    int a[N] = {};
    {
        Resident resident(a);
        resident.add(2);
        resident.add(5);
        EXPECT_EACH(N, a[i], 0);
    }
    EXPECT_EACH(N, a[i], 7);
    EXPECT(!is_present(a));
}

CASE(classes_a_lambda_captures_a_pointer_by_value) {
    int a[N] = {};
    int *data = a;
    const long offset = opaque(4);
#pragma omp target data map(tofrom : a)
    for_each_index(N, [=](int i) { data[i] = i + static_cast<int>(offset); });
    EXPECT_EACH(N, a[i], i + 4);
}

CASE(classes_a_lambda_captures_by_reference) {
    int a[N] = {};
    long offset = opaque(4);
#pragma omp target data map(tofrom : a) map(to : offset)
    for_each_index(N, [&](int i) { a[i] = i + static_cast<int>(offset); });
    EXPECT_EACH(N, a[i], i + 4);
}

CASE(classes_a_template_reduces_into_a_reference) {
    long whole = 1;
    add_up(std::vector<long>(N, 3), whole);
    EXPECT_SAME(whole, 3 * N + 1);
    float real = 1;
    add_up(std::vector<float>(N, 0.5f), real);
    EXPECT_SAME(real, 0.5 * N + 1);
}

CASE(classes_complex_numbers) {
    std::array<std::complex<double>, N> z;
    std::complex<double> sum(1, 2);
#pragma omp target teams distribute parallel for map(from : z) reduction(+ : sum)
    for (size_t i = 0; i < N; i++) {
        z[i] = std::complex<double>(static_cast<double>(i), 1) * std::complex<double>(0, 2);
        sum += z[i];
    }
    EXPECT_EACH(N, z[static_cast<size_t>(i)].imag(), 2 * i);
    EXPECT_SAME(sum.real(), 1 - 2 * N);
    EXPECT_SAME(sum.imag(), 2 + N * (N - 1));
}

CASE(classes_private_copies_are_constructed) {
    Product total(3);
    Product scratch(5); // NOLINT(misc-const-correctness): private copies are not const.
    const Product two(opaque(2));
#pragma omp target teams distribute parallel for reduction(times : total) private(scratch)         \
    firstprivate(two)
    for (int i = 0; i < N; i++) {
        total *= i % 10 == 0 ? two : scratch;
    }
    EXPECT_SAME(total.value(), 3L << 20);
    EXPECT_SAME(scratch.value(), 5);
}
// NOLINTEND(misc-use-anonymous-namespace)
