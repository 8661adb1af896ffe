__global__ void blur(cudaTextureObject_t image, cudaTextureObject_t mask, float4* out, int width) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    const float4 a = tex2D<float4>(image, x, y), b = tex2D<float4>(image, x + 1, y);
    const float m = tex1Dfetch<float>(mask, x);
    out[y * width + x] = {m * a.x + b.x, m * a.y + b.y, m * a.z + b.z, m * a.w + b.w};
}
