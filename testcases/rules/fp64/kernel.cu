// new: -DTENTH=0.1
#ifndef TENTH
#define TENTH 0.1f
#endif
__global__ void shrink(float* x) { x[threadIdx.x] *= TENTH; }
