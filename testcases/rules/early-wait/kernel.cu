// new: -DEAGER
// The load is used before the polynomial instead of after it, so nothing covers its latency.
__global__ void iterate(const float* x, float* out, int n) {
    float v = out[threadIdx.x];
#pragma unroll 1
    for (int i = 0; i < n; ++i) {
        const float loaded = x[i];
#ifdef EAGER
        v += loaded;
#endif
        for (int k = 0; k < 16; ++k) v = v * v + k;
#ifndef EAGER
        v += loaded;
#endif
    }
    out[threadIdx.x] = v;
}
