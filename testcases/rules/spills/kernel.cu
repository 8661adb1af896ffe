// new: -maxrregcount=24
// Thirty-two running sums no longer fit once the registers are capped.
__global__ void moments(const float* x, float* out, int n) {
    float sums[32] = {};
#pragma unroll 1
    for (int i = threadIdx.x; i < n; i += 32) {
        float power = x[i];
        for (int k = 0; k < 32; ++k) power = sums[k] += power;
    }
    for (int k = 0; k < 32; ++k) out[32 * k + threadIdx.x] = sums[k];
}
