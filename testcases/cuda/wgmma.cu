// Two warpgroup matrix products a trip, in flight together unless SERIAL. Needs sm_90a.
__device__ void product(float (&d)[8], unsigned long long a, unsigned long long b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n16k16.f32.f16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, %8, %9, 1, 1, 1, 0, 0;"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7])
                 : "l"(a), "l"(b));
}
__device__ void begin() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ void finish() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
}

__global__ void __launch_bounds__(128) wgmma(unsigned long long a, unsigned long long b, float* out, int count) {
    float d[8] = {};
#pragma unroll 1
    for (int t = 0; t < count; ++t) {
        begin();
        product(d, a + 4 * t, b + 4 * t);
#ifdef SERIAL
        finish();
        begin();
#endif
        product(d, a + 4 * t + 2, b + 4 * t + 2);
        finish();
    }
    for (int i = 0; i < 8; ++i) out[i * 128 + threadIdx.x] = d[i];
}
