// new: -DCHAINED
// The same eight products a trip, as one dependent chain instead of eight short ones.
__global__ void decay(float* state, int steps) {
    float v[8];
    for (int k = 0; k < 8; ++k) v[k] = state[32 * k + threadIdx.x];
#pragma unroll 1
    for (int i = 0; i < steps; ++i) {
        for (int k = 0; k < 8; ++k) {
#ifdef CHAINED
            v[k] = v[k] * v[(k + 7) % 8] + 1;
#else
            v[k] = v[k] * v[k] + 1;
#endif
        }
    }
    for (int k = 0; k < 8; ++k) state[32 * k + threadIdx.x] = v[k];
}
