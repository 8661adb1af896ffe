// new: -DSCALAR
__global__ void product(const uint4* tiles, float4* out) {
    const uint4 a = tiles[threadIdx.x];
    float4 d = out[threadIdx.x];
#ifdef SCALAR
    d.x += __uint_as_float(a.x) * __uint_as_float(a.y);
    d.y += __uint_as_float(a.z) * __uint_as_float(a.w);
    d.z += d.x;
    d.w += d.y;
#else
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%4,%6}, {%0,%1,%2,%3};"
        : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w));
#endif
    out[threadIdx.x] = d;
}
