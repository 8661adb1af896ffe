// One source for AMD GCN, R600, PTX and NVVM IR. Builtins stand in for the OpenCL library.
#if defined(__AMDGCN__)
#define LANE __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define SYNC() (__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"), __builtin_amdgcn_s_barrier())
#elif defined(__R600__)
#define LANE __builtin_r600_read_tidig_x()
#define GROUP __builtin_r600_read_tgid_x()
void group_barrier(void) __asm("llvm.r600.group.barrier");
#define SYNC() group_barrier()
#else
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define GROUP __nvvm_read_ptx_sreg_ctaid_x()
#define SYNC() __syncthreads()
#endif

kernel void saxpy(float a, global const float* restrict x, global float* restrict y, unsigned n) {
    const unsigned i = GROUP * 64 + LANE;
    if (i < n) y[i] += a * x[i];
}

kernel void reduce(global const float* in, global float* out, int n) {
    local float partial[64];
    float sum = 0;
#pragma unroll 1
    for (int i = LANE; i < n; i += 64) sum += in[i];
    partial[LANE] = sum;
#pragma unroll 1
    for (unsigned step = 32; step; step /= 2) {
        SYNC();
        if (LANE < step) partial[LANE] += partial[LANE + step];
    }
    if (LANE == 0) out[GROUP] = partial[0];
}

kernel void mix(global const uint4* in, global uint* out, uint seed) {
    const uint4 a = in[LANE], b = in[LANE + 64];
    uint h = seed;
    h = (h ^ a.x) * 2654435761u + (a.y >> 3) - b.x;
    h = (h ^ a.z) * 40503u + (a.w << 5) - b.y;
    out[LANE] = h > b.z ? h - b.w : h + 7;
}
