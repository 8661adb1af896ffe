// A shared histogram, then a compare-and-swap loop published behind a fence.
__global__ void atomics(const unsigned char* bytes, unsigned* bins, unsigned long long* best) {
    __shared__ unsigned local[256];
    local[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&local[bytes[blockIdx.x * 256 + threadIdx.x]], 1);
    __syncthreads();
    const unsigned long long mine = atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
    __threadfence();
    for (unsigned long long seen = *best; seen < mine;) seen = atomicCAS(best, seen, mine);
}
