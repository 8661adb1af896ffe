// A bytecode interpreter whose switch becomes a jump table.
__global__ void interpret(const int* program, int length, float* state) {
    float v = state[threadIdx.x];
#pragma unroll 1
    for (int pc = 0; pc < length; ++pc) {
        switch (program[pc]) {
            case 0: v += state[32]; break;
            case 1: v *= state[33]; break;
            case 2: v = __sinf(v); break;
            case 3: v = __cosf(v); break;
            case 4: v = __expf(v); break;
            case 5: v = __logf(v); break;
            case 6: state[34] = v; break;
            case 7: v = fmaxf(v, state[35]); break;
            case 8: v = floorf(v); break;
            case 9: atomicAdd(state + 36, v); break;
        }
    }
    state[threadIdx.x] = v;
}
