// C = A * B for square matrices whose side is a multiple of the tile.
template <int Tile>
__global__ void __launch_bounds__(Tile* Tile) gemm(const float* a, const float* b, float* c, int n) {
    __shared__ float as[Tile][Tile], bs[Tile][Tile];
    const int row = blockIdx.y * Tile + threadIdx.y, column = blockIdx.x * Tile + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int k0 = 0; k0 < n; k0 += Tile) {
        as[threadIdx.y][threadIdx.x] = a[row * n + k0 + threadIdx.x];
        bs[threadIdx.y][threadIdx.x] = b[(k0 + threadIdx.y) * n + column];
        __syncthreads();
        for (int k = 0; k < Tile; ++k) sum += as[threadIdx.y][k] * bs[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}
template __global__ void gemm<16>(const float*, const float*, float*, int);
