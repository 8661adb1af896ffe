// new: -DSLOTS=12000
#ifndef SLOTS
#define SLOTS 1024
#endif
__global__ void __launch_bounds__(128) gather(const int* order, float* values) {
    __shared__ float slots[SLOTS];
    slots[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = slots[order[threadIdx.x]];
}
