// Tensor cores fed by a two-stage cp.async pipeline. Needs sm_80.
#ifndef IN_FLIGHT
#define IN_FLIGHT 1
#endif
__device__ void fetch(uint4* to, const uint4* from) {
    const unsigned shared = __cvta_generic_to_shared(to);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared), "l"(from) : "memory");
    asm volatile("cp.async.commit_group;" ::: "memory");
}

__global__ void tensor(const uint4* tiles, float4* out, int count) {
    __shared__ uint4 stage[2][32];
    float4 d = {};
    fetch(&stage[0][threadIdx.x], tiles + threadIdx.x);
#pragma unroll 1
    for (int t = 0; t < count; ++t) {
        fetch(&stage[~t & 1][threadIdx.x], tiles + 32 * (t + 1) + threadIdx.x);
        asm volatile("cp.async.wait_group %0;" ::"n"(IN_FLIGHT) : "memory");
        __syncthreads();
        const unsigned row = __cvta_generic_to_shared(&stage[t & 1][threadIdx.x]);
        uint4 a;
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(a.x), "=r"(a.y), "=r"(a.z), "=r"(a.w) : "r"(row) : "memory");
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%4,%6}, {%0,%1,%2,%3};"
            : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w));
        __syncthreads();
    }
    out[threadIdx.x] = d;
}
