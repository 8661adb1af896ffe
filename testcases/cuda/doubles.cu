// Double-precision division calls a slow path that sits after the kernel's EXIT.
__global__ void doubles(const double* x, const float* w, double* y) {
    const double v = x[threadIdx.x];
    y[threadIdx.x] = fma(v, v, double(w[threadIdx.x])) / (v + threadIdx.x);
}
