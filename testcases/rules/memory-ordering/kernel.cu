// new: -DFENCE=__threadfence_block
#ifndef FENCE
#define FENCE __threadfence
#endif
__global__ void publish(int* data, volatile int* ready) {
    data[threadIdx.x] = threadIdx.x;
    FENCE();
    *ready = 1;
}
