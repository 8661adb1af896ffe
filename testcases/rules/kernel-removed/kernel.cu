// new: -DLEAN
__global__ void clear(float* x) { x[threadIdx.x] = 0; }
#ifndef LEAN
__global__ void negate(float* x) { x[threadIdx.x] = -x[threadIdx.x]; }
#endif
