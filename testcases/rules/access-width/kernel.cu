// new: -DALIGN=4
#ifndef ALIGN
#define ALIGN 16
#endif
struct alignas(ALIGN) Body { float x, y, z, mass; };

__global__ void weigh(const Body* bodies, float* out) {
    const Body body = bodies[threadIdx.x];
    out[threadIdx.x] = body.mass * (body.x + body.y + body.z);
}
