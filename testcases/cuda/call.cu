// A local call, and two calls that leave the listing: printf and assert.
#include <cassert>
#include <cstdio>

__device__ __noinline__ int collatz(int n) { return n % 2 ? 3 * n + 1 : n / 2; }

__global__ void call(int* values) {
    const int start = values[threadIdx.x];
    assert(start > 0);
    const int next = collatz(collatz(start));
    if (next == 1) printf("%d is done\n", start);
    values[threadIdx.x] = next;
}
