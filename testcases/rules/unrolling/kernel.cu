// new: -DUNROLL=1
#ifndef UNROLL
#define UNROLL 4
#endif
constexpr int unroll = UNROLL;

__global__ void dot(const float* a, const float* b, float* out, int n) {
    float sum = 0;
#pragma unroll unroll
    for (int i = 0; i < n; ++i) sum += a[i] * b[i];
    out[threadIdx.x] = sum;
}
